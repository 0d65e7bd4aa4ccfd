"""Damage, which comes off Endurance and then the higher of Strength and Dexterity, and healing."""

from collections.abc import Mapping

from pb_events.model.events import Died, PassedOver
from pb_events.model.names import choose
from pb_events.rules.rounds.events import Fell
from pb_events.rules.rounds.harm import cured, harmed
from pb_events.traveller.commands import Heal, Hurt
from pb_events.traveller.events import Distracted, Healed, Hit, RoundClosed, Uncovered, Wounded
from pb_events.traveller.state import Character, Decision, decides
from pb_events.traveller.tables import CHARACTERISTICS


def after_damage(stats: Mapping[str, int], damage: int) -> dict[str, int]:
    left = dict(stats)
    for name in ("end", *sorted(("str", "dex"), key=lambda name: -stats[name])):
        taken = min(damage, max(left[name], 0))
        left[name], damage = left[name] - taken, damage - taken
    return left


def hit(decision: Decision, target: Character, damage: int, by: str) -> None:
    if decision.state.fighting:
        decision.emit(Hit(by, target.id, damage))
    elif damage:
        wound(decision, target, damage, by)
    else:
        decision.emit(PassedOver.of(target.person_by_id, "That does no damage."))


def wound(decision: Decision, target: Character, damage: int, by: str) -> None:
    if damage <= 0 or not target.alive:
        return
    stats, standing = after_damage(target.stats, damage), target.standing
    serious = sum(score <= 0 for score in stats.values()) == 2
    decision.emit(Wounded(target.id, serious, damage, tuple(stats.items()), by))
    follow_stats(decision, target, standing, by)


def follow_stats(decision: Decision, target: Character, was_standing: bool, by: str = "") -> None:
    """Emit the consequences of a change in characteristics: unconsciousness or death."""
    if target.alive and target.zeroes == len(target.stats):
        decision.emit(Died(target.id, (by,) if by else ()))
    elif target.alive and target.zeroes and was_standing:
        decision.emit(Fell(target.id))
    if target.zeroes:
        lose_hold(decision, target)


def lose_cover(decision: Decision, guard: Character) -> None:
    for prisoner in decision.state.prisoners_of(guard.id):
        decision.emit(Uncovered(prisoner))


def distract(decision: Decision, guard: Character) -> None:
    """End an attacked guard's cover: at once, or in a fight when the round ends."""
    state = decision.state
    if not state.fighting:
        lose_cover(decision, guard)
    elif guard.id in state.covers and guard.id not in state.distracted:
        decision.emit(Distracted(guard.id))


def lose_hold(decision: Decision, character: Character) -> None:
    """Release a fallen character's prisoners, and stop covering the character too."""
    lose_cover(decision, character)
    if decision.state.guard_of(character.id):
        decision.emit(Uncovered(character.id))


@decides
def hurt(decision: Decision, command: Hurt) -> None:
    for target, damage, by in harmed(decision, command):
        distract(decision, target)
        hit(decision, target, max(damage - (0 if command.no_armour else target.resistance), 0), by)


@decides
def heal(decision: Decision, command: Heal) -> None:
    names = [choose(command.stat, CHARACTERISTICS, "stat")] if command.stat else CHARACTERISTICS

    def lacks(character: Character) -> int:
        return sum(max(character.whole[name] - character.stats[name], 0) for name in names)

    for character, points in cured(decision, command, lacks):
        stats = dict(character.stats)
        for _ in range(points):
            hurt = [name for name in names if stats[name] < character.whole[name]]
            stats[min(hurt, key=stats.__getitem__)] += 1
        decision.emit(Healed(character.id, tuple(stats.items())))


def close_round(decision: Decision) -> None:
    """Apply all of the round's hits, the heaviest first, whatever order they were entered in."""
    state, place = decision.state, decision.state.precedence
    blows = sorted(state.blows, key=lambda blow: (place(blow[0]), -blow[1], place(blow[2])))
    decision.emit(RoundClosed())
    for guard in sorted(state.distracted, key=place):
        lose_cover(decision, state.characters[guard])
    for target, damage, by in blows:
        wound(decision, state.characters[target], damage, by)
