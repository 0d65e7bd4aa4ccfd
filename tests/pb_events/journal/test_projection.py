"""The runner gives a projection what a fresh reading would, and reads no more than it must."""

from contextlib import suppress
from random import Random

import pytest

from pb_events import Campaign, Refusal
from pb_events.commands import New, Note, Scene
from pb_events.journal.projection import Runner


class Commands:
    """Lists the commands that it reads."""

    def __init__(self, source):
        self.source, self.seen, self.starts = source, {}, []

    def read(self, timeline, after, last):
        journal = timeline.journal
        entries = {
            "every row": journal.entries(after + 1, last),
            "events in force": journal.as_stored(last, after),
            "text in force": journal.line(last, after),
        }[self.source]
        self.starts.append(after)
        self.seen |= {entry.number: entry.command for entry in entries}

    def roll_back(self, number):
        self.seen = {n: command for n, command in self.seen.items() if n <= number}
        return number


@pytest.fixture
def campaign():
    with Campaign.create(None, New()) as campaign:
        for text in "abcd":
            campaign.do(Note(text))
        yield campaign


@pytest.mark.parametrize("source", ["every row", "events in force", "text in force"])
def test_catching_up_gives_what_a_fresh_reading_does(campaign, source):
    random, runner = Random(1), Runner(Commands(source))
    moves = [
        lambda: campaign.do(Note("e")),
        lambda: campaign.do(Scene("Next")),
        lambda: campaign.amend(random.randint(2, 5), Note(str(random.random()))),
        lambda: campaign.amend(campaign.head, None),
        lambda: campaign.rewind(random.randint(5, len(campaign.journal))),
        campaign.undo,
        campaign.redo,
    ]
    for _ in range(150):
        with suppress(Refusal):
            random.choice(moves)()
        last = len(campaign.journal) if source == "every row" else campaign.head
        fresh = Commands(source)
        fresh.read(campaign.timeline, 0, last)
        assert runner.catch_up(campaign.timeline, last).seen == fresh.seen


def test_only_what_has_changed_is_read_again(campaign):
    runner = Runner(Commands("text in force"))
    runner.catch_up(campaign.timeline, 5)
    campaign.undo()
    runner.catch_up(campaign.timeline, campaign.do(Note("e")).number)
    runner.catch_up(campaign.timeline, campaign.amend(3, Note("B")).entry.number)
    runner.catch_up(campaign.timeline, campaign.head)
    assert runner.projection.starts == [0, 4, 2]


def test_a_projection_that_failed_starts_again(campaign, monkeypatch):
    runner = Runner(Commands("text in force"))
    runner.catch_up(campaign.timeline, 3)
    with monkeypatch.context() as broken:
        broken.setattr(Commands, "read", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            runner.catch_up(campaign.timeline, 5)
    assert list(runner.catch_up(campaign.timeline, 5).seen) == [1, 2, 3, 4, 5]
    assert runner.projection.starts == [0, 0]


def test_an_entry_is_in_force_if_it_is_among_the_heads_parents(campaign):
    random, journal = Random(2), campaign.journal
    moves = [
        *[lambda: campaign.do(Note("e")), lambda: campaign.do(Scene("Next"))] * 4,
        lambda: campaign.amend(campaign.timeline.head.opened, Note("f"), insert=True),
        lambda: campaign.rewind(len(journal) - random.randint(0, 4)),
        campaign.undo,
    ]
    for _ in range(100):
        with suppress(Refusal):
            random.choice(moves)()
    assert campaign.state.scene > 16
    for head in [entry for entry in journal.entries() if not entry.head][::-9]:
        parents = [head.number]
        while parent := journal.entry(parents[-1]).parent:
            parents.append(parent)
        assert list(journal.numbers(head.number)) == parents
        in_force = [n for n in range(len(journal), 0, -1) if journal.in_force(n, head.number)]
        assert in_force == parents
