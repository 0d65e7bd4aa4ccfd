"""The plot, preparation and thrown dice take no more work late in a campaign than early.

Work is counted in the lines of our own code that run, so no test here depends on a clock.
"""

import sys
from collections import Counter
from contextlib import closing
from functools import partial

import pytest

from commands.web.notices import new_channel, owed
from commands.web.table_store import REFEREE
from commands.web.views import PageRenderer
from tests.support.hosting import Hosted
from tests.support.long_play import OPENING, SEATS, chapter, play

CHAPTERS = 4, 12, 20
OURS = ("pb_events.", "projections.", "commands.")
READING_THE_ADVENTURE = (
    "prepare a scene",
    "prepare a line",
    "prepare a note",
    "prepare --drop",
    "scene --open",
)
OLD_ENTRY = "disclose, an old entry"
DRAWN_AFTER = ("note --to, off stage", "disclose", "undo", "die")


def lines_run(job):
    count = 0

    def trace(frame, event, _):
        nonlocal count
        count += 1
        return trace if frame.f_globals.get("__name__", "").startswith(OURS) else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        job()
    finally:
        sys.settrace(before)
    return count


def work_of(table, n):
    """Play chapter `n`, and return the work of each step, and of each page and notification."""
    pages, work = PageRenderer(), Counter()
    channels = {seat: new_channel(table.seat(seat), "") for seat in SEATS if seat != REFEREE}

    def notify(seat):
        channels[seat], _ = owed(table.seat(seat), channels[seat])

    for seat in SEATS:
        pages.view(table.seat(seat))
    for name, sender, line in chapter(table, n):
        first = name not in work
        work[name] += lines_run(partial(table.do, sender, line))
        for seat in SEATS if first and name in DRAWN_AFTER else ():
            work[f"page of {seat!r}"] += lines_run(partial(pages.view, table.seat(seat)))
            if seat in channels:
                work[f"notices for {seat!r}"] += lines_run(partial(notify, seat))
    return work


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """The work in an early, a middle and a late chapter."""
    found, played = [], 0
    with closing(Hosted(tmp_path_factory.mktemp("long") / "c.db", OPENING)) as table:
        for n in CHAPTERS:
            play(table, range(played + 1, n))
            found.append(work_of(table, played := n))
    return found


def test_work_does_not_grow_with_history(work):
    early, _, late = work
    flat = [name for name in early if name not in (*READING_THE_ADVENTURE, OLD_ENTRY)]
    assert {name: late[name] / early[name] for name in flat if late[name] > 1.1 * early[name]} == {}


@pytest.mark.parametrize("name", READING_THE_ADVENTURE)
def test_each_prepared_scene_adds_no_more_work_than_the_one_before(work, name):
    early, middle, late = (each[name] for each in work)
    assert late - middle < 1.05 * (middle - early)


def test_an_old_entry_is_found_without_passing_over_every_scene(work):
    early, middle, late = (each[OLD_ENTRY] for each in work)
    assert late - middle < 0.75 * (middle - early)


def test_a_whisper_does_not_reread_a_long_scene(tmp_path):
    with closing(Hosted(tmp_path / "c.db", OPENING)) as table:
        whisper, work = partial(table.terminal, "note Psst --to green"), []
        for length in (256, 640):
            while len(table.seat().campaign.journal) < length:
                table.do(REFEREE, "note Psst --to red")
            work.append(lines_run(whisper))
    assert work[1] < 1.2 * work[0]
