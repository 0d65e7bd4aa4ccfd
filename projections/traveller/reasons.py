"""For `explain`: the rules behind each event."""

from pb_events import rounds
from pb_events.traveller import events
from projections.explain import by_type

reasons = by_type(
    {
        rounds.Attacked: "attacks",
        rounds.Tested: "morale checks",
        events.SurpriseRolled: "surprise surprise-round",
        events.Hit: "simultaneous",
        events.Wounded: "damage damage-order",
        events.Covered: "covering capacity",
        events.Cowed: "rushing",
        events.Defied: "free-shot",
        events.Bound: "binding",
        events.Finished: "finishing",
    }
)
