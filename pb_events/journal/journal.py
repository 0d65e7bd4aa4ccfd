"""The entries of one campaign: those stored, then those staged to be stored together."""

from collections.abc import Generator, Iterator

import msgspec
from eventsourcing.persistence import StoredEvent

from pb_events.errors import BadUsage, Damaged, Refusal, TooMuch, Unusable
from pb_events.games import load_game
from pb_events.journal.entry import Entry, Links
from pb_events.journal.mapper import mapper_for, read_row
from pb_events.journal.rewording import reworded
from pb_events.journal.store import Store, require_format
from pb_events.model import limits
from pb_events.model.events import Reworded
from pb_events.model.game import AnyGame

PAGE = 256


class _Opening(msgspec.Struct):
    """The first event of entry 1, which every format keeps readable."""

    system: str = ""
    format: int = 0


class _First(msgspec.Struct):
    number: int
    events: tuple[_Opening, ...]


def game_of(first_row: bytes) -> AnyGame:
    events = read_row(msgspec.json.Decoder(_First).decode, 1, first_row).events
    if not events or not events[0].system:
        raise Damaged(1, "it does not start a campaign")
    require_format(events[0].format, "This campaign")
    try:
        return load_game(events[0].system)
    except BadUsage:
        message = f"This pb does not know the game {events[0].system!r}."
        raise Unusable(message, "Upgrade pb, or install that game.") from None


class Journal:
    def __init__(self, store: Store, game: AnyGame | None = None) -> None:
        self.store = store
        self.stored = store.count()
        self.game = game or game_of(b"".join(store.rows(1, 1)))
        self.mapper = mapper_for(self.game)
        self._staged: list[StoredEvent] = []
        self._staged_bytes = 0

    def __len__(self) -> int:
        return self.stored + len(self._staged)

    def rows(self, first: int, last: int) -> Generator[bytes]:
        for start in range(first, min(last, self.stored) + 1, PAGE):
            end = min(start + PAGE - 1, last, self.stored)
            page = self.store.rows(start, end)
            yield from page
            if len(page) <= end - start:
                raise Damaged(start + len(page), "it is missing")
        if last > self.stored:
            for staged in self._staged[max(first - self.stored - 1, 0) : last - self.stored]:
                yield staged.state

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        """Entries by number, in force or not."""
        rows = self.rows(first, len(self) if last is None else last)
        return (self.mapper.entry(number, row) for number, row in enumerate(rows, first))

    def entry(self, number: int) -> Entry:
        return self.mapper.entry(number, self._row(number))

    def links(self, number: int) -> Links:
        links: Links = read_row(self.mapper.links, number, self._row(number))
        backwards = links.parent < number and links.reworded <= number
        if not (backwards and 0 <= links.fork < (links.run or number) <= number):
            raise Damaged(number, "its links lead forwards")
        return links

    def _row(self, number: int) -> bytes:
        if not 1 <= number <= len(self):
            raise Refusal(
                f"There is no entry {number}.", f"They run from 1 to {len(self)}: see `history`."
            )
        return next(self.rows(number, number))

    def runs(self, head: int, after: int = 0) -> Iterator[tuple[int, int]]:
        """The entries in force at `head`, as first and last of each run, the newest run first."""
        while head > after:
            links = self.links(head)
            yield max(links.run, after + 1), head
            head = links.fork

    def line(self, head: int, after: int = 0, last: int | None = None) -> Iterator[Entry]:
        """The entries in force at `head`, from past `after` to `last`, as they now read."""
        words = self.rewordings(head, after)
        for entry in self.as_stored(head if last is None else last, after):
            yield reworded(entry, words[entry.number]) if entry.number in words else entry

    def as_stored(self, head: int, after: int = 0) -> Iterator[Entry]:
        for first, last in reversed(list(self.runs(head, after))):
            yield from self.entries(first, last)

    def rewordings(self, head: int, after: int = 0) -> dict[int, dict[str, str]]:
        """The texts in force at `head` for the entries past `after` whose words were mended."""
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
        return any(first == number for first, _ in self.runs(head, number - 1))

    def divergence(self, old: int, new: int) -> tuple[int, list[range], list[range]]:
        """The last entry that two heads share, then the runs in force at the old or new alone."""
        old_runs: list[range] = []
        new_runs: list[range] = []
        while old != new:
            if old > new:
                old = self._step_back(old, new, old_runs)
            else:
                new = self._step_back(new, old, new_runs)
        return old, old_runs[::-1], new_runs[::-1]

    def _step_back(self, head: int, other: int, passed: list[range]) -> int:
        """Go to where this run forked, or to `other` if that is in it. Note the entries passed."""
        links = self.links(head)
        passed.append(range(max(links.run, other + 1), head + 1))
        return other if links.run <= other else links.fork

    def stage(self, entry: Entry, previous: str) -> Entry:
        """Seal an entry onto the digest before it, and hold it for `commit`."""
        stored = self.mapper.to_stored_event(entry, previous)
        self._staged_bytes += len(stored.state)
        if len(stored.state) > limits.ENTRY_BYTES or self._staged_bytes > limits.STAGED_BYTES:
            raise TooMuch(
                f"That is too much to write at once: the limits are {limits.ENTRY_BYTES >> 20} MB"
                f" an entry and {limits.STAGED_BYTES >> 20} MB a script or amendment.",
                "Do it in smaller steps.",
            )
        # Decoding checks every type, so no row is written that a replay could not read.
        sealed = self.mapper.to_domain_event(stored)
        self._staged.append(stored)
        return sealed

    def commit(self) -> None:
        if self._staged:
            self.store.append(self._staged)
            self.stored += len(self._staged)
            self._staged, self._staged_bytes = [], 0

    def discard(self, length: int) -> None:
        """Forget what was staged since the journal had this length."""
        del self._staged[length - self.stored :]
        self._staged_bytes = sum(len(staged.state) for staged in self._staged)
