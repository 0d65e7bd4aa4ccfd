"""For `explain`: the rules behind each event."""

from pb_events.palladium import events
from projections.explain import by_type

reasons = by_type(
    {events.CharacterMade: "costs bonus-dice levels sdc overspending random-spending"}
)
