"""Reading one campaign's entries, either by number or by following their links from a head."""

from collections.abc import Iterator
from itertools import count
from typing import cast

import msgspec
from eventsourcing.persistence import EventStore

from pb_events.errors import BadUsage, Damaged, Refusal, Unusable
from pb_events.games import load_game
from pb_events.journal import stray_wal
from pb_events.journal.entry import STREAM, Entry, Links
from pb_events.journal.mapper import TOPIC, mapper_for, read_row
from pb_events.journal.rewording import reworded
from pb_events.journal.staging import PAGE, Staging
from pb_events.journal.store import Store, require_format
from pb_events.messages import AtTerminal, Message, UserText
from pb_events.model.events import Reworded
from pb_events.model.game import AnyGame


class _Opening(msgspec.Struct):
    """The first event of entry 1, which every format keeps readable."""

    system: str = ""
    format: int = 0
    package: str = ""


class _First(msgspec.Struct):
    number: int
    events: tuple[_Opening, ...]


def system_of(first_row: bytes) -> str:
    """Return the name of a campaign's game, without importing the game."""
    return _opening(first_row).system


def _opening(first_row: bytes) -> _Opening:
    first: _First = read_row(msgspec.json.Decoder(_First).decode, 1, first_row)
    events = first.events
    if not events or not events[0].system:
        raise Damaged(1, "it does not start a campaign")
    require_format(events[0].format, "This campaign")
    return events[0]


def game_of(first_row: bytes) -> AnyGame:
    system, _, package = msgspec.structs.astuple(_opening(first_row))
    try:
        return load_game(system)
    except BadUsage:
        message = f"This pb does not know the game {system!r}."
        missing = Message("Install the package ", UserText(package), ", which provides it.")
        hint = missing if package else "Upgrade pb, or install that game."
        raise Unusable(message, hint) from None


class Journal(Staging):
    def __init__(self, store: Store, game: AnyGame | None = None) -> None:
        super().__init__(store)
        self.game = game or game_of(b"".join(store.rows(1, 1)))
        self.mapper = mapper_for(self.game)
        self.events = EventStore(self.mapper, self)

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        """Yield the entries from `first` to `last`, whether or not they are in force."""
        last = len(self) if last is None else last
        for after in range(first - 1, last, PAGE):
            page = self.events.get(STREAM, gt=after, lte=min(after + PAGE, last))
            yield from cast("Iterator[Entry]", page)

    def entry(self, number: int) -> Entry:
        self._require(number)
        return next(self.entries(number, number))

    def links(self, number: int) -> Links:
        self._require(number)
        (row,) = self.select_events(STREAM, gt=number - 1, lte=number)
        links: Links = read_row(self.mapper.links, number, row.state)
        backwards = links.parent < number and links.reworded <= number
        if not (backwards and 0 <= links.fork < (links.run or number) <= number):
            raise Damaged(number, "its links lead forwards")
        return links

    def holds(self, number: int, digest: str) -> bool:
        """Return whether this entry has this digest, so that a cache made there is valid."""
        return 0 < number <= len(self) and self.links(number).digest == digest

    def _require(self, number: int) -> None:
        if not 1 <= number <= len(self):
            raise Refusal(
                f"There is no entry {number}.",
                Message(f"They run from 1 to {len(self)}", AtTerminal(": see `history`"), "."),
            )

    def runs(self, head: int, after: int = 0) -> Iterator[tuple[int, int]]:
        """Yield the entries in force at `head` as (first, last) ranges of numbers, newest first."""
        while head > after:
            links = self.links(head)
            yield max(links.run, after + 1), head
            head = links.fork

    def numbers(self, head: int) -> Iterator[int]:
        """Yield the numbers of the entries in force at `head`, newest first."""
        for first, last in self.runs(head):
            yield from range(last, first - 1, -1)

    def line(self, head: int, after: int = 0, last: int | None = None) -> Iterator[Entry]:
        """Yield the entries in force at `head`, after `after` and up to `last`, as reworded."""
        words = self.rewordings(head, after)
        for entry in self.as_stored(head if last is None else last, after):
            yield reworded(entry, words[entry.number]) if entry.number in words else entry

    def as_stored(self, head: int, after: int = 0) -> Iterator[Entry]:
        bulk = head - after > PAGE
        for first, last in reversed(list(self.runs(head, after))):
            if bulk:
                yield from map(self.mapper.entry, count(first), self.rows(first, last))
            else:
                yield from self.entries(first, last)

    def rewordings(self, head: int, after: int = 0) -> dict[int, dict[str, str]]:
        """Return the new texts, by entry and field, of the words-only amendments after `after`."""
        words: dict[int, dict[str, str]] = {}
        number = self.links(head).reworded if head else 0
        while number > after:
            entry = self.entry(number)
            for event in entry.events:
                if isinstance(event, Reworded):
                    words[event.entry] = dict(event.words) | words.get(event.entry, {})
            number = self.links(entry.parent).reworded
        return words

    def in_force(self, number: int, head: int) -> bool:
        """Return whether an entry is in force at `head`, hopping over whole scenes to reach it."""
        while head > number:
            links = self.links(head)
            if links.run <= number:
                return True
            earlier = (links.skip, links.opened, links.fork)
            head = min((each for each in earlier if number <= each < head), default=0)
        return head == number

    def divergence(self, old: int, new: int) -> tuple[int, list[range], list[range]]:
        """Return the last entry that two heads share, and the ranges in force at each alone."""
        old_runs: list[range] = []
        new_runs: list[range] = []
        while old != new:
            if old > new:
                old = self._step_back(old, new, old_runs)
            else:
                new = self._step_back(new, old, new_runs)
        return old, old_runs[::-1], new_runs[::-1]

    def _step_back(self, head: int, other: int, passed: list[range]) -> int:
        """Step back over one run, or as far as `other`, and add those entries to `passed`."""
        links = self.links(head)
        passed.append(range(max(links.run, other + 1), head + 1))
        return other if links.run <= other else links.fork

    def stage(self, entry: Entry, previous: str) -> Entry:
        """Give an entry its digest, chained to the `previous` digest, and hold it for `commit`."""
        topic = TOPIC if self._staged else stray_wal.OPENS_A_WRITE
        self.events.put([(entry, previous, topic)])  # type: ignore[list-item]
        # Decoding checks every type, so no row is written that a replay could not read.
        return self.mapper.to_domain_event(self._staged[-1])
