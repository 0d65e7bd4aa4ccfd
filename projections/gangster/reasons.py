"""For `explain`: the rules behind each event."""

from pb_events import rounds
from pb_events.events import Died, Event, Rolled
from pb_events.gangster import events
from pb_events.gangster.state import Gunfight
from pb_events.gangster.tables import GUNS, wound_modifier
from projections.explain import Reason, by_type

_always = by_type(
    {
        rounds.OrderSet: "initiative initiative-ties",
        rounds.Tested: "checks",
        events.CharacterMade: "scores shock-save",
        events.Ambushed: "ambush",
        events.Reloaded: "reloading",
        events.Absorbed: "location absorbing",
        events.Shocked: "shock shock-ruling",
        events.Recovered: "shock shock-ruling",
        Died: "killing",
    }
)


def reasons(event: Event, state: Gunfight) -> list[Reason]:
    match event:
        case Rolled(sides=10, purpose="attack" | "defence" | "check") if (
            len(set(event.faces[:2])) == 1
        ):
            rules = "doubles doubles-ruling"
        case Rolled(purpose="shock"):
            rules = "shock shock-ruling"
        case rounds.Attacked(melee=True):
            rules = "brawls brawl-ties melee-damage"
        case rounds.Attacked():
            rules = "to-hit weapons" + " automatic-fire" * (GUNS[event.weapon].shots > 1)
            rules += " shotgun-bands" * (event.weapon == "shotgun")
        case events.Wounded():
            modifier = wound_modifier(state.characters[event.who].stats["endurance"])
            how = f"{event.damage} less {event.absorbed} absorbed, wound modifier {modifier:+}"
            found = [("location", ""), ("absorbing", ""), ("wound-modifier", how)]
            return found + [("destroyed", "")] * event.destroyed
        case _:
            return list(_always(event, state))
    return [(rule, "") for rule in rules.split()]
