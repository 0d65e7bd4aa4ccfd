"""The aggregates: the gunfight, and each character."""

from msgspec import field

from pb_events.model.game import Deciders
from pb_events.model.marks import Ids
from pb_events.rules import decision
from pb_events.rules.rounds.state import Fighter, RoundStage


class Character(Fighter):
    stats: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    shock_save: int = 0
    ammunition: dict[str, int] = field(default_factory=dict)
    armour: dict[str, int] = field(default_factory=dict)
    """What each location's armour absorbs."""
    melee_penalty: int = 0
    wounds: dict[str, int] = field(default_factory=dict)
    joined: int = 0
    """Their place in the order of joining."""
    shocked: bool = False
    shaken_in: int = 0
    """The round of the wound. Shock costs the rounds after it."""

    open_fields = ("skills",)


class Gunfight(RoundStage[Character, object]):
    joined: int = 0
    ambushed: Ids = ()
    snapping: Ids = ()

    on_show = ("ambushed", "snapping")

    def on_phase(self) -> None:
        super().on_phase()
        self.ambushed = self.snapping = ()
        if not self.fighting:
            for character in self.characters.values():
                character.shocked, character.shaken_in = False, 0

    def on_leaving(self, who: str) -> None:
        super().on_leaving(who)
        self.ambushed = tuple(other for other in self.ambushed if other != who)
        self.snapping = tuple(other for other in self.snapping if other != who)


Decision = decision.Decision[Gunfight, Character]
decides = Deciders[Decision]()
