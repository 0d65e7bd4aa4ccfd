"""For `explain`: the rules behind each event."""

from collections.abc import Iterator

from pb_events.gangster import events
from pb_events.gangster.state import Gunfight
from pb_events.gangster.tables import PARTS, STATS, arsenal, wound_modifier
from pb_events.gangster.wounds import lost
from pb_events.model.events import Died, Event, Rolled
from pb_events.rules.rounds import events as rounds
from projections.game_views import Reason, Reasons, cited

_RULES: dict[type[Event] | str, str] = {
    rounds.OrderSet: "initiative initiative-ties order",
    rounds.Tested: "checks",
    events.CharacterMade: "scores shock-save",
    events.WeaponDefined: "own-weapons",
    events.Healed: "healing",
    events.Ambushed: "ambush",
    events.Reloaded: "reloading",
    events.Absorbed: "location absorbing",
    events.Wounded: "location absorbing",
    events.Shocked: "shock shock-ruling",
    events.Recovered: "shock shock-ruling",
    Died: "killing",
    "shock": "shock shock-ruling",
    **dict.fromkeys(STATS, "random-stats"),
}


def reasons(event: Event, state: Gunfight) -> Iterator[Reason]:
    match event:
        case Rolled(sides=10, purpose="attack" | "defence" | "check"):
            if len(set(event.faces[:2])) == 1:
                yield from cited("doubles doubles-ruling")
        case rounds.Attacked(melee=True):
            yield from cited("brawls brawl-ties melee-damage")
        case rounds.Attacked():
            yield from cited("to-hit weapons")
            if arsenal(state)[event.weapon].shots > 1:
                yield from cited("automatic-fire sweeping")
            if lost(state.characters[event.target], PARTS["legs"]):
                yield "crippled", ""
            if event.weapon == "shotgun":
                yield "shotgun-bands", ""
        case events.Wounded():
            modifier = wound_modifier(state.characters[event.who].stats["endurance"])
            how = f"{event.damage} less {event.absorbed} absorbed, wound modifier {modifier:+}"
            yield "wound-modifier", how
            if event.destroyed:
                yield from cited("destroyed crippled")


REASONS = Reasons(_RULES, reasons)
