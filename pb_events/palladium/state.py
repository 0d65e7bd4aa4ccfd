"""The aggregates: the roster, and each character."""

from msgspec import field

from pb_events.model import state as core
from pb_events.model.game import Deciders
from pb_events.rules import decision


class Character(core.Character):
    level: str = ""
    attributes: dict[str, int] = field(default_factory=dict)
    sdc: int | None = None
    unspent: int = 0


class Roster(core.Stage[Character]):
    uses_sdc: bool = True


Decision = decision.Decision[Roster, Character]
decides = Deciders[Decision]()
