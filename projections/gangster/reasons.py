"""For `explain`: the rules behind each event."""

from pb_events.gangster import events
from pb_events.gangster.characters import arsenal
from pb_events.gangster.state import Gunfight
from pb_events.gangster.tables import PARTS, STATS, wound_modifier
from pb_events.gangster.wounds import lost
from pb_events.model.events import Died, Event, Rolled
from pb_events.rules.rounds import events as rounds
from projections.views.parts import Reason, cited

_RULES: dict[type[Event], str] = {
    rounds.OrderSet: "initiative initiative-ties order",
    rounds.Tested: "checks",
    events.CharacterMade: "scores shock-save",
    events.WeaponDefined: "own-weapons",
    events.Healed: "healing",
    events.Ambushed: "ambush",
    events.Reloaded: "reloading",
    events.Absorbed: "location absorbing",
    events.Shocked: "shock shock-ruling",
    events.Recovered: "shock shock-ruling",
    Died: "killing",
}


def reasons(event: Event, state: Gunfight) -> list[Reason]:
    match event:
        case Rolled(sides=10, purpose="attack" | "defence" | "check") if _is_double(event):
            rules = "doubles doubles-ruling"
        case Rolled(purpose="shock"):
            rules = "shock shock-ruling"
        case Rolled() if event.purpose in STATS:
            rules = "random-stats"
        case rounds.Attacked(melee=True):
            rules = "brawls brawl-ties melee-damage"
        case rounds.Attacked():
            rules = "to-hit weapons"
            if arsenal(state)[event.weapon].shots > 1:
                rules += " automatic-fire sweeping"
            if lost(state.characters[event.target], PARTS["legs"]):
                rules += " crippled"
            if event.weapon == "shotgun":
                rules += " shotgun-bands"
        case events.Wounded():
            modifier = wound_modifier(state.characters[event.who].stats["endurance"])
            how = f"{event.damage} less {event.absorbed} absorbed, wound modifier {modifier:+}"
            found = [*cited("location absorbing"), ("wound-modifier", how)]
            if event.destroyed:
                found += cited("destroyed crippled")
            return found
        case _:
            rules = _RULES.get(type(event), "")
    return cited(rules)


def _is_double(roll: Rolled) -> bool:
    return len(set(roll.faces[:2])) == 1
