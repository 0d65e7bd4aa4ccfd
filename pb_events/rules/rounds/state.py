"""Whose turn it is."""

from msgspec import field

from pb_events.model.marks import Id, Ids
from pb_events.model.state import C, Character, Stage


class RoundStage(Stage[C]):
    order: Ids = ()
    """Initiative, first to last. Anyone not in it comes after."""
    acted: list[Id] = field(default_factory=list)

    def on_phase(self) -> None:
        self.acted = []
        if not self.phase:
            self.order = ()

    def on_leaving(self, who: str) -> None:
        self.order = tuple(other for other in self.order if other != who)
        self.acted = [other for other in self.acted if other != who]


AnyRound = RoundStage[Character]
