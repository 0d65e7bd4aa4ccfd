"""All that can happen to a roster, beyond what happens in any game."""

from pb_events.events import Event, Joined
from pb_events.palladium.state import Character, Roster


class SdcIgnored(Event, frozen=True, tag="sdc-ignored"):
    def apply(self, state: Roster) -> None:
        state.uses_sdc = False


class CharacterMade(Joined, frozen=True, tag="character-made"):
    level: str
    attributes: tuple[tuple[str, int], ...]
    sdc: int | None
    cost: int
    unspent: int

    def apply(self, state: Roster) -> None:
        attributes = dict(self.attributes)
        state.admit(
            Character(
                *self.basics(),
                level=self.level,
                attributes=attributes,
                sdc=self.sdc,
                unspent=self.unspent,
            )
        )
