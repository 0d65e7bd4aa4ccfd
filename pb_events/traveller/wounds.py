"""Damage, which comes off Endurance and then the higher of Strength and Dexterity."""

from pb_events.model.events import Died
from pb_events.rules.rounds.events import Fell
from pb_events.traveller.events import RoundClosed, Uncovered, Wounded
from pb_events.traveller.state import Character, Decision


def wound(decision: Decision, target: Character, damage: int, by: str) -> None:
    if damage <= 0 or not target.alive:
        return
    stats, left, standing = dict(target.stats), damage, not target.zeroes
    for name in ("end", *sorted(("str", "dex"), key=lambda name: -stats[name])):
        taken = min(left, max(stats[name], 0))
        stats[name], left = stats[name] - taken, left - taken
    zeroes = sum(score <= 0 for score in stats.values())
    decision.emit(Wounded(target.id, zeroes == 2, damage, tuple(stats.items()), by))
    if zeroes == len(stats):
        decision.emit(Died(target.id, (by,)))
    elif zeroes and standing:
        decision.emit(Fell(target.id))
    if zeroes:
        lose_hold(decision, target)


def lose_hold(decision: Decision, character: Character) -> None:
    """Someone who falls covers nobody, and needs no covering."""
    state, who = decision.state, character.id
    freed = state.prisoners_of(who)
    if state.guard_of(who):
        freed += (who,)
    for prisoner in freed:
        decision.emit(Uncovered(prisoner))


def close_round(decision: Decision) -> None:
    """The round's hits land together: the heaviest first, whatever order they were entered in."""
    cast = list(decision.state.characters)
    blows = sorted(decision.state.blows, key=lambda blow: (cast.index(blow[0]), -blow[1], blow[2]))
    decision.emit(RoundClosed())
    for target, damage, by in blows:
        wound(decision, decision.state.characters[target], damage, by)
