"""A seat at the live table: the pipeline, with the table's notes in reach."""

from collections.abc import Container
from hashlib import blake2b
from typing import NamedTuple

from commands.language.catalog import Catalog
from commands.seat import Seat
from commands.web.notebook import REFEREE, Going, Notes, Question
from commands.web.wording import Names
from pb_events import Campaign
from projections.board import public_turn


class Room(NamedTuple):
    """What all the seats share."""

    campaign: Campaign
    catalog: Catalog
    notes: Notes
    address: str
    present: Container[str]
    """The seats that have a page open."""


class Chair(Seat):
    def __init__(self, room: Room, seat: str) -> None:
        super().__init__(room.campaign, None if seat == REFEREE else seat, room.catalog)
        self.room, self.seat, self.notes = room, seat, room.notes

    def link(self, seat: str) -> str:
        return f"{self.room.address}/{self.notes.keys[seat]}/"

    def names(self) -> Names:
        return Names.of(self.campaign.state, self.lens())

    @property
    def going(self) -> Going | None:
        going = self.notes.going
        return going if going and going.at == self.campaign.state.position else None

    @property
    def question(self) -> Question | None:
        """The die that is wanted, of any seat. It lapses if the referee changes a declaration."""
        going = self.going
        return going.question if going and going.declared == self.declarations() else None

    def declarations(self) -> str:
        return digest(self.campaign.state.declared)

    def seen(self) -> str:
        """The phase, the die that is wanted of them and, for the referee, the latest entry.

        A player's is made only of what they know, so it tells them nothing.
        """
        campaign, question = self.campaign, self.question
        state, lens = campaign.state, self.lens()
        if lens.referee:
            parts = state.position, question and question.key, campaign.timeline.tip.digest
            return ".".join(map(digest, parts))
        phase, _ = public_turn(campaign.game, lens.seeming(state), lens)
        asked = question.key if question and question.seat == self.seat else ""
        return ".".join(map(digest, ((state.scene, state.round, phase), asked, "")))


def digest(value: object) -> str:
    return blake2b(repr(value).encode(), digest_size=6).hexdigest()
