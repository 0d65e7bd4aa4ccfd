"""Damage, which comes off Endurance and then the higher of Strength and Dexterity."""

from pb_events.events import Died
from pb_events.rounds import Fell
from pb_events.traveller.events import RoundClosed, Uncovered, Wounded
from pb_events.traveller.state import Character, Turn


def wound(turn: Turn, target: Character, damage: int, by: str) -> None:
    if damage <= 0 or not target.alive:
        return
    stats, left, standing = dict(target.stats), damage, not target.zeroes
    for name in ("end", *sorted(("str", "dex"), key=lambda name: -stats[name])):
        taken = min(left, max(stats[name], 0))
        stats[name], left = stats[name] - taken, left - taken
    zeroes = sum(score <= 0 for score in stats.values())
    turn.emit(Wounded(target.id, zeroes == 2, damage, tuple(stats.items()), by))
    if zeroes == len(stats):
        turn.emit(Died(target.id, (by,)))
    elif zeroes and standing:
        turn.emit(Fell(target.id))
    if zeroes:
        lose_hold(turn, target)


def lose_hold(turn: Turn, character: Character) -> None:
    """Someone who falls covers nobody, and needs no covering."""
    state, who = turn.state, character.id
    freed = state.prisoners_of(who)
    if state.guard_of(who):
        freed += (who,)
    for prisoner in freed:
        turn.emit(Uncovered(prisoner))


def close_round(turn: Turn) -> None:
    """The round's hits land together: the heaviest first, whatever order they were entered in."""
    cast = list(turn.state.characters)
    blows = sorted(turn.state.blows, key=lambda blow: (cast.index(blow[0]), -blow[1], blow[2]))
    turn.emit(RoundClosed())
    for target, damage, by in blows:
        wound(turn, turn.state.characters[target], damage, by)
