"""For `explain`: the rules behind each event."""

from pb_events.model.events import Event, Rolled
from pb_events.palladium import events
from pb_events.palladium.state import Roster
from projections.views.parts import Reason, Reasons, cited

_RULES: dict[type[Event], str] = {
    events.CharacterMade: "costs levels sdc overspending",
    events.SdcIgnored: "sdc",
}
_ROLLS = {"bonus": "bonus-dice", "spending": "random-spending"}


def reasons(event: Event, state: Roster) -> list[Reason]:
    if isinstance(event, Rolled) and event.purpose in _ROLLS:
        return cited(_ROLLS[event.purpose])
    return cited(_RULES.get(type(event), ""))


REASONS = Reasons(reasons)
