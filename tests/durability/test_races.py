"""Several writers at once."""

import json
import sys
from pathlib import Path

import pytest

from pb_events import Campaign
from pb_events.commands import Note, Remove
from pb_events.journal.store import Store
from tests.support.processes import FILE, Child, assert_refused, command, make, notes, warm_up


def together(works):
    warm_up()
    children = [Child(work, lambda: sys.stdin.readline()) for work in works]
    for child in children:
        child.send("go")
    return [child.wait() for child in children]


@pytest.fixture
def overtake(monkeypatch):
    """overtake(command): a rival appends it just before the next write reaches the file."""
    append = Store.append

    def arrange(rival):
        def late(store, rows):
            monkeypatch.setattr(Store, "append", append)
            with Campaign.open(FILE) as other:
                other.do(rival)
            append(store, rows)

        monkeypatch.setattr(Store, "append", late)

    return arrange


def test_of_eight_writers_every_command_lands_once_or_is_refused(pb):
    pb("new")

    def writer(name):
        def work():
            for n in range(15):
                command(f"roll d20 --why {name}.{n} --json")

        return work

    outcomes = together(map(writer, range(8)))
    assert {outcome.status for outcome in outcomes} == {0}
    told = [json.loads(line) for outcome in outcomes for line in outcome.out.splitlines()]
    refusals = sum(outcome.err.count("Hint: ") for outcome in outcomes)
    assert len(told) == 8 * 15 - refusals > 8
    with Campaign.open(FILE) as campaign:
        entries = list(campaign.history())[1:]
    assert len({entry.why for entry in entries}) == len(entries)
    assert sorted((each["entry"], each["rolls"][0]["faces"][0]) for each in told) == [
        (entry.number, entry.rolls[0].faces[0]) for entry in entries
    ]
    pb("verify")


def test_racing_undos_each_take_back_one_entry_or_are_refused(pb):
    make(pb, 12)
    outcomes = together([lambda: command("undo")] * 8)
    for outcome in outcomes:
        if outcome.status:
            assert_refused(outcome)
    done = sum(not outcome.status for outcome in outcomes)
    with Campaign.open(FILE) as campaign:
        assert (campaign.head, len(campaign.journal)) == (15 - done, 15 + done)
    assert done


def test_the_loser_of_a_race_decides_again(pb, overtake):
    pb("new")
    overtake(Note("rival"))
    assert pb("note mine --json").json["entry"] == 3
    assert notes() == ["rival", "mine"]
    pb("verify")


def test_deciding_again_can_end_in_a_refusal(pb, overtake):
    make(pb, 0)
    overtake(Remove("thug"))
    assert_refused(pb("say thug hello", 1), "thug")
    assert pb("verify --json").json["entries"] == 4


def test_a_script_that_loses_a_race_runs_again_whole_and_speaks_once(pb, overtake):
    pb("new")
    Path("two.fight").write_text("note one --json\nnote two\n")
    overtake(Note("rival"))
    assert pb("run two.fight").json["entry"] == 3
    assert notes() == ["rival", "one", "two"]


@pytest.mark.parametrize(
    "line",
    ["undo", "redo", "rewind 2", "amend 4 --drop", "amend 4 -- note x", "next", "run next.fight"],
)
def test_a_command_that_would_now_mean_something_else_is_refused(pb, overtake, line):
    make(pb, 1)
    Path("next.fight").write_text("note first\nnext\n")
    for each in ("fight", "note undone", "undo"):
        pb(each)
    overtake(Note("rival"))
    assert_refused(pb(line, 1), "Someone else wrote")
    assert notes() == ["line0x", "rival"]
    assert pb("verify --json").json["entries"] == 8


@pytest.mark.parametrize("attempt", range(4))
def test_of_several_news_at_once_one_wins(pb, attempt):
    outcomes = together([lambda n=n: command(f"new --seed s{n}") for n in range(4)])
    (winner,) = [n for n, outcome in enumerate(outcomes) if not outcome.status]
    for outcome in outcomes[:winner] + outcomes[winner + 1 :]:
        assert_refused(outcome, "already exists")
    assert pb("export").json["command"]["seed"] == f"s{winner}"
    assert list(Path().iterdir()) == [FILE]


@pytest.mark.parametrize("links", [True, False])
def test_a_campaign_that_appears_during_new_is_not_overwritten(pb, monkeypatch, links):
    finish = Store.finish

    def no_links(*_):
        raise PermissionError

    def late(store):
        monkeypatch.setattr(Store, "finish", finish)
        pb("new --seed rival")
        finish(store)

    if not links:
        monkeypatch.setattr("os.link", no_links)
    monkeypatch.setattr(Store, "finish", late)
    assert_refused(pb("new --seed mine", 1), "already exists")
    assert pb("export").json["command"]["seed"] == "rival"


def test_queries_at_different_points_at_once_each_get_their_own_answer(pb):
    make(pb, 12)
    line = 'sql "select max(entry) as last from entries" --json --at'
    outcomes = together([lambda n=n: command(f"{line} {n}") for n in range(4, 12)])
    assert outcomes == [(0, f'[{{"last":{n}}}]\n', "") for n in range(4, 12)]
