"""Rounds and phases: starting a fight, closing a phase, and stopping."""

from itertools import repeat

from pb_events import stagecraft
from pb_events.commands import Cease, Fight, Next, Scene
from pb_events.events import FightBegan, FightEnded, PhaseBegan, PhaseSkipped
from pb_events.names import in_order
from pb_events.point_blank.acting import has_action, incapacity, is_due
from pb_events.point_blank.clock import crises_due, recover, require_no_crisis
from pb_events.point_blank.events.actions import ActionLost, Moved
from pb_events.point_blank.events.harm import GotUp, RoundEnded
from pb_events.point_blank.landing import land
from pb_events.point_blank.tables import METRES_A_PHASE, PHASES, ROUND
from pb_events.point_blank.turn import Turn
from pb_events.point_blank.wounds import ease


def fight(turn: Turn, command: Fight) -> None:
    stagecraft.require_fight(turn, on=False)
    require_no_crisis(turn)
    if not any(is_due(character, PHASES) for character in turn.state.characters.values()):
        turn.refuse("fights", "Nobody here can fight.", "Bring someone on with `hero` or `add`.")
    turn.emit(FightBegan())
    _advance(turn, turn.state.round + 1, 1, stagecraft.goal_of(turn, command))


def next_(turn: Turn, command: Next) -> None:
    stagecraft.require_fight(turn)
    state, goal = turn.state, stagecraft.goal_of(turn, command)
    # One under first aid is being treated, which is what time was waiting for.
    require_no_crisis(turn, lambda patient: not patient.crisis_waits)
    _close_phase(turn, state.phase, state.acted)
    _advance(turn, *_step(turn, state.round, state.phase), goal)


def cease(turn: Turn, command: Cease) -> None:
    stagecraft.require_fight(turn)
    land(turn)
    _end_round(turn, 0 if crises_due(turn.state) else ROUND)
    turn.emit(FightEnded())


def scene(turn: Turn, command: Scene) -> None:
    if turn.state.fighting:
        cease(turn, Cease())
    for character in turn.state.characters.values():
        if character.wound == "flesh" and character.alive and turn.state.begun:
            ease(turn, character, "none", "scene")
    stagecraft.scene(turn, command)


def _advance(turn: Turn, round_: int, phase: int, goal: tuple[int, int] | None) -> None:
    """Go to the first phase from this one on in which anyone can act, or to the goal."""
    cast = turn.state.characters.values()
    while True:
        for character in cast:
            if character.down and character.alive:
                now = round_ * PHASES + phase
                if character.down < now or 0 < character.out < now:
                    turn.emit(GotUp(character.id, character.down < now))
        if goal:
            if (round_, phase) >= goal:
                break
            if due := [character.id for character in cast if is_due(character, phase)]:
                turn.emit(PhaseSkipped(round_, phase, tuple(in_order(due))))
        elif any(map(is_due, cast, repeat(phase))) or (phase == PHASES and _stalled(turn, round_)):
            break
        if phase == PHASES and round_ > turn.state.round:
            require_no_crisis(turn)
        _close_phase(turn, phase, {})
        round_, phase = _step(turn, round_, phase)
    turn.emit(PhaseBegan(round_, phase))


def _stalled(turn: Turn, round_: int) -> bool:
    """A whole round has nobody to act, and time has stopped or will not bring anyone back."""
    state = turn.state
    recovering = any(
        c.alive and c.actions and (c.out or c.dazed or c.wakes_in is not None)
        for c in state.characters.values()
    )
    waited = round_ - state.round
    return waited > 0 and (not recovering or bool(crises_due(state)) or waited > _LONGEST_LULL)


_LONGEST_LULL = 12
"""Rounds. Only the referee's word keeps anyone out for more than ten."""


def _close_phase(turn: Turn, phase: int, acted: dict[str, str]) -> None:
    for character in turn.state.characters.values():
        if not (character.dazed or character.moving) or not character.alive:
            continue
        if character.dazed and has_action(character, phase) and character.id not in acted:
            turn.emit(ActionLost(character.id))
        lost_to_wounds = character.actions <= PHASES - phase < character.full_actions
        if character.moving and not (lost_to_wounds or incapacity(character)):
            turn.emit(Moved(character.id, METRES_A_PHASE))
    land(turn)


def _step(turn: Turn, round_: int, phase: int) -> tuple[int, int]:
    if phase < PHASES:
        return round_, phase + 1
    _end_round(turn, ROUND)
    return round_ + 1, 1


def _end_round(turn: Turn, seconds: int) -> None:
    turn.emit(RoundEnded(seconds))
    recover(turn)
