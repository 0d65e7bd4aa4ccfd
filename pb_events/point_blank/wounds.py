"""Wounds of central characters. Only the worst one counts."""

from collections.abc import Sequence
from typing import cast

from pb_events.events import Rolled
from pb_events.point_blank.deaths import die
from pb_events.point_blank.events.harm import KnockedOut, Remedy, ShruggedOff, WoundEased, Wounded
from pb_events.point_blank.events.sheets import Disarmed
from pb_events.point_blank.state import Blow, Character, Encounter, Timer, Wound
from pb_events.point_blank.tables import ROUND, SEVERITY, WOUNDS
from pb_events.point_blank.turn import Turn, switched


def actions_with(state: Encounter, full_actions: int, wound: Wound) -> int:
    least = min(full_actions, 1) if switched(state, "keep-one-action") else 0
    return max(full_actions - WOUNDS[wound].actions_lost, least)


def roll_duration(turn: Turn, roller: str, target: str, basis: str, stream: str = "") -> int:
    faces, draws = turn.dice.throw(roller, "timer", 10, "timer", stream=stream)
    turn.emit(
        Rolled(roller, "timer", faces, draws, 10, (), target, basis, total=faces[0], stream=stream)
    )
    return faces[0]


def roll_crisis(turn: Turn, roller: str, target: str, wound: Wound, stream: str = "") -> int:
    return roll_duration(turn, roller, target, "crisis", stream) * WOUNDS[wound].timer


def roll_timers(
    turn: Turn, roller: str, target: str, wound: Wound, stream: str = ""
) -> tuple[int, int | None]:
    """Seconds until the crisis, and for a mortal wound until waking."""
    crisis_in = roll_crisis(turn, roller, target, wound, stream)
    if wound != "mortal":
        return crisis_in, None
    return crisis_in, roll_duration(turn, roller, target, "unconscious", stream) * ROUND


def take_wounds(
    turn: Turn, character: Character, blows: Sequence[Blow], timers: Sequence[Timer]
) -> None:
    """Land one step's blows on a central character."""
    by_wound: dict[Wound, list[str]] = {}
    for blow in sorted(blows, key=lambda blow: (-SEVERITY[blow.harm], blow.who)):
        by_wound.setdefault(cast(Wound, blow.harm), []).append(blow.who)
    for wound, dealers in by_wound.items():
        if SEVERITY[wound] > SEVERITY[character.wound]:
            inflict(turn, character, wound, tuple(dict.fromkeys(dealers)), timers)
            dealers = dealers[1:]
        if wound != "none":
            for dealer in dealers:
                turn.emit(ShruggedOff(character.id, wound, (dealer,)))


def inflict(
    turn: Turn,
    character: Character,
    wound: Wound,
    by: tuple[str, ...] = (),
    timers: Sequence[Timer] = (),
) -> None:
    state, row = turn.state, WOUNDS[wound]
    crisis_in = wakes_in = None
    if row.timer:
        # Of equal wounds in one step the shortest timer counts, as neither came first.
        rolled = [
            (t.crisis_in, t.wakes_in)
            for t in timers
            if (t.target, t.wound) == (character.id, wound)
        ]
        crisis_in, wakes_in = min(rolled or [roll_timers(turn, character.id, character.id, wound)])
    actions = actions_with(state, character.full_actions, wound)
    turn.emit(Wounded(character.id, wound, row.penalty, actions, by, crisis_in))
    if wound == "fatal":
        die(turn, character, by)
    disarm(turn, character, row.drops)
    if wakes_in is not None:
        if state.fighting:
            wakes_in += ROUND  # The rest of this round does not count toward waking.
        turn.emit(KnockedOut(character.id, wakes_in))


def ease(
    turn: Turn,
    character: Character,
    wound: Wound,
    remedy: Remedy,
    crisis_in: int | None = None,
    rested: int = 0,
) -> None:
    actions = actions_with(turn.state, character.full_actions, wound)
    penalty = WOUNDS[wound].penalty
    turn.emit(WoundEased(character.id, wound, penalty, actions, remedy, crisis_in, rested))


def disarm(turn: Turn, character: Character, count: int) -> None:
    """Knock weapons from their hands, the off hand's first."""
    for hand in ("off", "main"):
        if count and (slot := character.holding(hand)) is not None:
            turn.emit(Disarmed(character.id, slot, character.weapons[slot].kind))
            count -= 1
