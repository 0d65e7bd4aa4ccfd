"""For `explain`: the rules behind each event."""

from pb_events import rounds
from pb_events.whitehack import events
from projections.explain import by_type

reasons = by_type(
    {
        rounds.OrderSet: "initiative initiative-lasts",
        rounds.Attacked: "attacks criticals double-rolls",
        rounds.Tested: "tasks double-rolls",
        rounds.Fell: "hit-points",
        events.Moved: "movement",
        events.Emptied: "automatic-fire",
        events.Reloaded: "reloading",
        events.Swept: "special-weapons suppression blasts",
        events.Hurt: "hit-points weapons",
        events.FoeDropped: "cleave",
        events.Dying: "hit-points",
        events.Afflicted: "burning suppression burden",
        events.Waited: "time-units",
    }
)
