"""For `explain`: the rules behind each event."""

from pb_events import rounds
from pb_events.events import Died
from pb_events.gangster import events
from projections.explain import by_type

reasons = by_type(
    {
        rounds.OrderSet: "initiative initiative-ties",
        rounds.Attacked: "to-hit doubles doubles-ruling brawls automatic-fire",
        rounds.Tested: "checks",
        events.CharacterMade: "scores shock-save",
        events.Ambushed: "ambush",
        events.Reloaded: "reloading",
        events.Absorbed: "location absorbing",
        events.Wounded: "location absorbing wound-modifier destroyed",
        events.Shocked: "shock shock-ruling",
        events.Recovered: "shock shock-ruling",
        Died: "killing",
    }
)
