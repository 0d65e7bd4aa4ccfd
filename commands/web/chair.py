"""A seat at the live table: the pipeline, with the table's notes in reach."""

from hashlib import blake2b

from commands.language.catalog import Catalog
from commands.seat import Seat
from commands.web.notebook import REFEREE, Going, Notes, Question
from pb_events import Campaign
from pb_events.errors import Refusal
from projections.board import public_turn


class Stale(Refusal):
    """It was meant for a moment that has passed."""


class Chair(Seat):
    def __init__(
        self, campaign: Campaign, seat: str, catalog: Catalog, notes: Notes, address: str
    ) -> None:
        super().__init__(campaign, None if seat == REFEREE else seat, catalog)
        self.seat, self.notes, self.address = seat, notes, address

    def beside(self, seat: str) -> "Chair":
        return Chair(self.campaign, seat, self.catalog, self.notes, self.address)

    def link(self, seat: str) -> str:
        return f"{self.address}/{self.notes.keys[seat]}/"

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
