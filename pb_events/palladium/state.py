"""The aggregates: the roster, and each character."""

from msgspec import field

from pb_events import stage, turn


class Character(stage.Character):
    level: str = ""
    attributes: dict[str, int] = field(default_factory=dict)
    sdc: int | None = None
    unspent: int = 0


class Roster(stage.Stage[Character]):
    uses_sdc: bool = True


Turn = turn.Turn[Roster, Character]
