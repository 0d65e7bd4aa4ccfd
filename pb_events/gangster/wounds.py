"""Where a hit lands, what gets through, and shock."""

from pb_events.gangster import tables
from pb_events.gangster.events import Absorbed, Recovered, Shocked, Wounded
from pb_events.gangster.state import Character, Decision, Gunfight
from pb_events.model.events import Died, Modifier, Rolled
from pb_events.model.notation import Formula


def take_hits(
    decision: Decision,
    attacker: Character,
    target: Character,
    hits: int,
    damage: Formula,
    bonus: tuple[Modifier, ...],
    cover: int = 0,
    head: bool = False,
) -> None:
    before = sum(target.wounds.values())
    for _ in range(hits):
        dealt = decision.roll(attacker.id, "damage", damage, "damage", bonus, target.id).total or 0
        face = (
            10 if head else decision.roll(attacker.id, "location", tables.D10, "location").faces[0]
        )
        location = tables.LOCATIONS[face - 1]
        absorbed = cover + target.armour[location]
        if dealt <= absorbed:
            decision.emit(Absorbed(target.id, location))
            continue
        wounds = max(dealt - absorbed + tables.wound_modifier(target.stats["endurance"]), 1)
        destroyed = target.wounds[location] < tables.DESTROYED <= target.wounds[location] + wounds
        decision.emit(Wounded(target.id, location, destroyed, wounds, attacker.id, dealt, absorbed))
    if not target.alive or sum(target.wounds.values()) == before:
        return
    if any(target.wounds[location] >= tables.DESTROYED for location in tables.VITAL):
        decision.emit(Died(target.id, (attacker.id,)))
    elif not target.shocked and not _saves(decision, target):
        decision.emit(Shocked(target.id))


def in_shock(state: Gunfight, character: Character) -> bool:
    return character.shocked and state.round > character.shaken_in


def shake_off_shock(decision: Decision) -> None:
    """A new try at the end of each round that shock has cost."""
    for character in decision.state.characters.values():
        if character.alive and in_shock(decision.state, character) and _saves(decision, character):
            decision.emit(Recovered(character.id))


def _saves(decision: Decision, character: Character) -> bool:
    who, save = character.id, character.shock_save
    faces, draws = decision.dice.throw(who, "shock", 10, "shock")
    pain = sum(character.wounds.values()) // tables.WOUNDS_A_SHOCK_POINT
    modifiers = (Modifier("wounds", pain, "shock"),) if pain else ()
    total = faces[0] + pain
    saved = total <= save
    decision.emit(
        Rolled(who, "shock", faces, draws, 10, modifiers, needed=save, success=saved, total=total)
    )
    return saved
