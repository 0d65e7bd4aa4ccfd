"""Finds players' entries that an undo or a redo dropped, so that their pages can say so."""

from collections.abc import Iterator
from typing import ClassVar

from pb_events import Campaign, Entry
from pb_events.journal import points
from pb_events.journal.journal import Journal
from pb_events.journal.projection import Runner, Source
from pb_events.journal.timeline import Timeline
from pb_events.model.command import tag_of
from pb_events.model.events import EntryDropped


class _Dropped:
    """The dropped entries of which players must still be told.

    A notice lasts until its player's next entry, the next round, or the entry's return. Every
    player can see those happen, so the end of a notice gives away no secret.
    """

    source: ClassVar[Source] = "every row"

    def __init__(self) -> None:
        self.open: list[tuple[Entry, Entry]] = []
        """Each dropped entry, with the undo or redo that dropped it."""

    def roll_back(self, number: int) -> int:
        self.open = []
        return 0

    def read(self, timeline: Timeline, after: int, last: int) -> None:
        journal = timeline.journal
        for row in rows_as_made(timeline, after, last):
            self.open = [each for each in self.open if not _ends(journal, row, *each)]
            dropped = (e.entry for e in row.events if row.head and isinstance(e, EntryDropped))
            self.open += [(journal.entry(number), row) for number in dropped]


class Lapses:
    """Follows the journal for the entries that an undo or a redo has dropped."""

    def __init__(self) -> None:
        self._runner = Runner(_Dropped())

    def of(self, campaign: Campaign, player: str) -> list[Entry]:
        """Return the player's dropped entries."""
        dropped = self._runner.catch_up(campaign.timeline, campaign.timeline.tip.number).open
        return [entry for entry, _ in dropped if campaign.state.called_now(entry.seat) == player]


def rows_as_made(timeline: Timeline, after: int, last: int) -> Iterator[Entry]:
    """Yield the rows that are no amendment's copies. With no `after`, start in this scene."""
    journal = timeline.journal
    after = after or journal.entry(timeline.head.opened).first_number
    return (row for row in journal.entries(after + 1, last) if not row.amending)


def lapse_text(entry: Entry) -> str:
    """Return the notice for a dropped entry.

    The notice names no character, because the entry holds true ids that its player may not know.
    """
    verb = entry.command.verb or tag_of(entry.command)
    what = f"declaration to {verb}" if entry.mode == "declare" else f"“{verb}”"
    return f"Your {what} has lapsed."


def _ends(journal: Journal, row: Entry, lapsed: Entry, move: Entry) -> bool:
    """Return whether a new `row` ends the notice for an entry that `move` dropped."""
    if row.seat == lapsed.seat or (row.at.scene, row.at.round) > (move.at.scene, move.at.round):
        return True
    return bool(row.head and points.successor(journal, row.head, lapsed.number))
