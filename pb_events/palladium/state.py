"""The aggregates: the roster, and each character."""

from typing import Annotated

from msgspec import field

from pb_events.model import state as core
from pb_events.model.field_roles import INTERNAL
from pb_events.model.game import Deciders
from pb_events.palladium.tables import LEVELS
from pb_events.rules import decision


class Character(core.Character):
    level: Annotated[str, tuple(LEVELS)] = ""
    attributes: dict[str, Annotated[int, range(1, 61)]] = field(default_factory=dict)
    sdc: Annotated[int | None, range(10_001)] = None
    unspent: Annotated[int, range(41)] = 0
    overspent: Annotated[int, INTERNAL] = 0
    """The points spent beyond the level's budget, which a higher level must cover first."""
    own_sdc: Annotated[bool, INTERNAL] = False
    """Whether the S.D.C. equals a human's base only by chance, and so does not follow the level."""


class Roster(core.Stage[Character]):
    uses_sdc: bool = True


Decision = decision.Decision[Roster, Character]
decides = Deciders[Decision]()
