"""For `explain`: the rules behind each event."""

from pb_events.model.events import Event, Rolled
from pb_events.palladium import events
from pb_events.palladium.state import Roster
from projections.views.parts import Reason, cited

_RULES: dict[type[Event] | str, str] = {
    events.CharacterMade: "costs levels sdc overspending",
    events.SdcIgnored: "sdc",
    "bonus": "bonus-dice",
    "spending": "random-spending",
}


def reasons(event: Event, state: Roster) -> list[Reason]:
    return cited(_RULES.get(event.purpose if isinstance(event, Rolled) else type(event), ""))
