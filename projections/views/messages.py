"""The private messages in force, kept up to date for live pages."""

from pathlib import Path
from typing import ClassVar

from msgspec import Struct, field

from pb_events.journal.checkpoints import load_projection
from pb_events.journal.projection import Checkpoint, Runner, Source
from pb_events.journal.timeline import Timeline
from pb_events.model.events import Disclosed, Noted, Said
from pb_events.model.state import person_named
from pb_events.rules.audiences import audience_of


class PrivateMessage(Struct, frozen=True):
    """A private message. Its players have the names that they had when it was sent."""

    number: int
    first_number: int
    text: str
    to: tuple[str, ...]
    audience: tuple[str, ...]
    seat: str
    """The player who sent it, or "" for the referee."""
    speaker: str = ""
    """The speaker's true name, or "" for a note."""
    heard_as: str = ""
    """The speaker's name as the players knew it."""


class _Messages(Struct):
    source: ClassVar[Source] = "text in force"
    messages: list[PrivateMessage] = field(default_factory=list)
    disclosures: list[tuple[int, int]] = field(default_factory=list)
    """The number of each disclosure, with the first number of the entry that it discloses."""

    def roll_back(self, number: int) -> int:
        self.messages = [each for each in self.messages if each.number <= number]
        self.disclosures = [each for each in self.disclosures if each[0] <= number]
        return number

    def read(self, timeline: Timeline, after: int, last: int) -> None:
        for entry in timeline.journal.line(last, after):
            for event in entry.events:
                if type(event) is Disclosed:
                    self.disclosures.append((entry.number, event.entry))
                elif isinstance(event, Said | Noted) and event.to:
                    state, names = timeline.state_at(entry.parent), ("", "")
                    if isinstance(event, Said):
                        c = state.characters[event.who]
                        public = person_named(c.billed_as, c.billing_number).name
                        names = c.person.name, "A voice" if c.hidden else public
                    audience = audience_of(entry.command, entry.secret, state).players
                    message = (event.text, event.to, audience, entry.seat, *names)
                    self.messages.append(PrivateMessage(entry.number, entry.first_number, *message))


class Inboxes:
    """Follows one campaign's private messages, reading only the entries that have changed."""

    def __init__(self) -> None:
        self._runner = Runner(_Messages())
        self._selected: dict[str | None, list[PrivateMessage]] = {}
        """Each reader's messages, which last until a message or a player's name changes."""
        self._selected_from: object = None

    def of(self, timeline: Timeline, player: str | None) -> list[PrivateMessage]:
        """Return the messages that a player, or with None the referee, may read, oldest first."""
        messages, now = self._latest(timeline).messages, timeline.state.called_now
        # The list is only appended to, or replaced by a roll-back, so comparing it is quick.
        if (basis := (len(messages), messages, timeline.state.renames)) != self._selected_from:
            self._selected, self._selected_from = {}, basis
        if player not in self._selected:
            self._selected[player] = [
                each for each in messages if player is None or player in map(now, each.audience)
            ]
        return self._selected[player]

    def disclosed(self, timeline: Timeline) -> set[int]:
        """Return the first number of each entry that has been disclosed."""
        return {entry for _, entry in self._latest(timeline).disclosures}

    def _latest(self, timeline: Timeline) -> _Messages:
        runner, head = self._runner, timeline.head
        if not runner.checkpoint.number:
            runner.projection = load_projection(
                timeline, _Messages, head.number, Path(__file__).parent
            )
            runner.checkpoint = Checkpoint(head.number, head.digest, runner.version)
        return runner.catch_up(timeline, head.number)
