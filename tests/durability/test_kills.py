"""SIGKILL at seeded moments: at a counted call, or by the clock, to land inside SQLite."""

import json
import os
import random
import shutil
import signal
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from tests.support.processes import FILE, Child, apart, command, evening, make, notes, warm_up

STORAGE = tuple(
    f"{name}.py" for name in ("store", "look", "sqlite", "drafts", "snapshots", "cache", "sitting")
)


def watching(step):
    """A setup that calls `step` at each call and return in the code that touches files."""

    def profile(frame, event, _):
        if frame.f_code.co_filename.endswith(STORAGE) and event in ("c_call", "return"):
            step()

    return lambda: sys.setprofile(profile)


def dying_at(moment):
    steps = count()
    return watching(lambda: next(steps) == moment and os.kill(os.getpid(), signal.SIGKILL))


def moments(line, kills):
    """Do the command once to count its steps. Then pick one in each stretch, and the last few."""
    warm_up()
    steps = count()

    def work():
        assert command(line) == 0
        sys.setprofile(None)
        print(next(steps), file=sys.stderr)

    total = int(Child(work, watching(lambda: next(steps))).wait().err)
    chance = random.Random(line)
    # Writing comes last, so the moments crowd towards the end.
    return [int(total * (1 - ((n + chance.random()) / kills) ** 2)) for n in range(kills)]


def commands(pb):
    return [entry["command"] for entry in pb("history --all --json").json["entries"]]


def clear():
    for file in Path().glob(f"{FILE}*"):
        file.unlink()


@pytest.mark.parametrize(
    "line", ["note last", "undo", "run more.fight", "amend 20 -- note changed"]
)
def test_a_killed_command_is_there_whole_or_not_at_all(pb, line):
    make(pb, 28)
    Path("more.fight").write_text("".join(f"roll 2d6 --why {n}\n" for n in range(10)))
    shutil.copy(FILE, "before.db")
    before, chosen, after = commands(pb), moments(line, 30), commands(pb)
    landed = set()
    for moment in chosen:
        clear()
        shutil.copy("before.db", FILE)
        outcome = apart(line, dying_at(moment))
        assert outcome.status in (0, -signal.SIGKILL)
        found = commands(pb)
        assert found in ([after] if outcome.out else [before, after]), moment
        pb("verify")
        landed.add(found == after)
    assert landed == {True, False}


@pytest.mark.parametrize("line", ["new --seed test", "run all.fight", "import all.jsonl"])
def test_a_campaign_killed_in_the_making_is_whole_or_absent(pb, line):
    make(pb, 5)
    Path("all.fight").write_text(evening(5))
    Path("all.jsonl").write_text(pb("export").out)
    line = f"-f {FILE} {line}"
    clear()
    chosen, whole = moments(line, 25), commands(pb)
    made = set()
    for moment in chosen:
        clear()
        outcome = apart(line, dying_at(moment))
        made.add(FILE.exists())
        if not FILE.exists():
            assert outcome == (-signal.SIGKILL, "", "")
            pb(line)
        assert commands(pb) == whole, moment
        pb("verify")
    assert made == {True, False}


def test_every_acknowledged_entry_outlives_a_run_of_kills(pb):
    pb("new")
    warm_up()
    chance, kept = random.Random(1), []
    for life in range(100):

        def write(life=life):
            for n in count():
                assert command(f"note {life}.{n} --json") == 0

        with Child(write) as writer:
            first = writer.answer()
            time.sleep(chance.uniform(0, 0.008))
            outcome = writer.kill()
        assert (outcome.status, outcome.err) == (-signal.SIGKILL, "")
        told = [json.loads(line) for line in (first, *outcome.out.splitlines())]
        kept += [(each["entry"], f"{life}.{n}") for n, each in enumerate(told)]
        if life % 10 == 9:
            pb("verify")
    found = list(enumerate(notes(), 2))
    assert set(kept) <= set(found)
    assert len({text for _, text in found}) == len(found) <= len(kept) + 100


def test_tables_killed_in_the_building_give_no_wrong_answer(pb):
    make(pb, 12)
    line = 'sql "select count(*), sum(total) from rolls" --json'
    chosen, right = moments(line, 12), pb(line).out
    for moment in chosen:
        Path(f"{FILE}.tables").unlink()
        apart(line, dying_at(moment))
        assert pb(line).out == right
