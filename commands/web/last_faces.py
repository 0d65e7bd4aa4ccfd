"""Remembers each player's last face after its use, so that they can still report a mistap."""

from typing import ClassVar

from commands.web.lapses import rows_as_made
from pb_events import Campaign, Entry
from pb_events.journal import points
from pb_events.journal.projection import Runner, Source
from pb_events.journal.timeline import Timeline
from pb_events.model.state import Thrown
from pb_events.rules.throwing import DieDiscarded, DieThrown


class _LatestFaces:
    """Each player's latest entry, if it gave a face that has not been discarded."""

    source: ClassVar[Source] = "every row"

    def __init__(self) -> None:
        self.faces: dict[str, tuple[Entry, Thrown]] = {}

    def roll_back(self, number: int) -> int:
        self.faces = {}
        return 0

    def read(self, timeline: Timeline, after: int, last: int) -> None:
        for row in rows_as_made(timeline, after, last):
            self.faces.pop(row.seat, None)
            for event in row.events:
                if isinstance(event, DieThrown) and row.seat and event.die.face:
                    self.faces[row.seat] = row, event.die
                elif isinstance(event, DieDiscarded):
                    self.faces = {s: each for s, each in self.faces.items() if each[1] != event.die}


class LastFaces:
    """Follows the journal for the faces that players have given.

    A face is shown until its player's next entry, the end of the next round or of the scene, or
    the start or end of a fight. Every player can see those happen, so they give away no secret.
    """

    def __init__(self) -> None:
        self._runner = Runner(_LatestFaces())

    def of(self, campaign: Campaign, player: str) -> list[Thrown]:
        """Return the player's last face, if it is recent."""
        timeline, state = campaign.timeline, campaign.state
        faces = self._runner.catch_up(timeline, timeline.tip.number).faces
        return [
            die
            for seat, (entry, die) in faces.items()
            if state.called_now(seat) == player
            and state.fighting == bool(entry.at.phase)
            and entry.at.scene == state.scene
            and state.round <= entry.at.round + 1
            and points.successor(campaign.journal, campaign.head, entry.number)
        ][-1:]
