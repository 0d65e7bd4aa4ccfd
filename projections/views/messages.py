"""The private messages in force, kept up to date for live pages."""

from bisect import bisect
from collections.abc import Container, Sequence
from pathlib import Path
from typing import ClassVar

from msgspec import Struct, field

from pb_events.journal.checkpoints import load_projection
from pb_events.journal.entry import Entry
from pb_events.journal.projection import Checkpoint, Runner, Source
from pb_events.journal.timeline import Timeline
from pb_events.model.events import Disclosed, Noted, Said
from pb_events.model.renames import all_names
from pb_events.model.state import AnyStage, person_named
from pb_events.rules.audiences import audience_of


class PrivateMessage(Struct, frozen=True):
    """A private message. Its players have the names that they had when it was sent."""

    number: int
    first_number: int
    text: str
    to: tuple[str, ...]
    seat: str
    """The player who sent it, or "" for the referee."""
    speaker: str = ""
    """The speaker's true name, or "" for a note."""
    heard_as: str = ""
    """The speaker's name as the players knew it."""


class _Messages(Struct):
    source: ClassVar[Source] = "text in force"
    inboxes: dict[str, list[PrivateMessage]] = field(default_factory=dict)
    """The messages that each player may read, and the referee, by `_inbox_name`."""
    disclosed: dict[int, int] = field(default_factory=dict)
    """The number of each entry's earliest disclosure, by the entry's first number."""

    def roll_back(self, number: int) -> int:
        for messages in self.inboxes.values():
            del messages[bisect(messages, number, key=lambda each: each.number) :]
        while next(reversed(self.disclosed.values()), 0) > number:
            self.disclosed.popitem()
        return number

    def read(self, timeline: Timeline, after: int, last: int) -> None:
        for entry in timeline.journal.line(last, after):
            for event in entry.events:
                if type(event) is Disclosed:
                    self.disclosed.setdefault(event.entry, entry.number)
                elif isinstance(event, Said | Noted) and event.to:
                    state = timeline.state_at(entry.parent)
                    message = _message(entry, event, state)
                    audience = audience_of(entry.command, entry.secret, state).players
                    for reader in {_inbox_name(state, each) for each in (None, *audience)}:
                        self.inboxes.setdefault(reader, []).append(message)


def _message(entry: Entry, event: Said | Noted, state: AnyStage) -> PrivateMessage:
    names = "", ""
    if isinstance(event, Said):
        speaker = state.characters[event.who]
        public = person_named(speaker.billed_as, speaker.billing_number).name
        names = speaker.person.name, "A voice" if speaker.hidden else public
    return PrivateMessage(
        entry.number, entry.first_number, event.text, event.to, entry.seat, *names
    )


def _inbox_name(state: AnyStage, player: str | None) -> str:
    """Return a reader's key. A player's holds their first name, which no renaming changes."""
    return "referee" if player is None else f"player {all_names(state.renames, player)[0]}"


class Inboxes:
    """Follows one campaign's private messages, reading only the entries that have changed."""

    def __init__(self) -> None:
        self._runner = Runner(_Messages())

    def of(self, timeline: Timeline, player: str | None) -> Sequence[PrivateMessage]:
        """Return the messages that a player, or with None the referee, may read, oldest first."""
        return self._latest(timeline).inboxes.get(_inbox_name(timeline.state, player), ())

    def disclosed(self, timeline: Timeline) -> Container[int]:
        """Return the first number of each entry that has been disclosed."""
        return self._latest(timeline).disclosed

    def _latest(self, timeline: Timeline) -> _Messages:
        runner, head = self._runner, timeline.head
        if not runner.checkpoint.number:
            runner.projection = load_projection(
                timeline, _Messages, head.number, Path(__file__).parent
            )
            runner.checkpoint = Checkpoint(head.number, head.digest, runner.version)
        return runner.catch_up(timeline, head.number)
