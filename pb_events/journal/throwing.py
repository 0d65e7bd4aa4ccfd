"""Finding the dice that a request wants, and what a player may change once dice have been seen."""

from collections.abc import Iterator
from copy import copy

from pb_events.errors import Refusal
from pb_events.journal import points
from pb_events.journal.playing import play
from pb_events.journal.resolving import go
from pb_events.journal.timeline import Timeline
from pb_events.model.command import Command, Request
from pb_events.model.dice import AskForDie
from pb_events.model.state import Action, AnyStage
from pb_events.rules.throwing import declaration_of, is_called


def try_request(timeline: Timeline, request: Request[Command], ask: AskForDie) -> None:
    """Call `ask` for each die that a `go` or a roll still lacks. Nothing is written or shown.

    Engine dice repeat, so the real request that follows comes to the same dice in the same order.
    """
    journal, trial = timeline.journal, copy(timeline)
    length = len(journal)
    trial.branch(timeline.head.number)
    try:
        (go if request.mode == "go" else play)(trial, journal.mapper.request(request), ask)
    finally:
        journal.discard(length)
        timeline.snapshots = trial.snapshots


def phase_start(timeline: Timeline) -> int:
    """Return the number of the entry that began this phase, as it was before any amendment."""
    journal, state = timeline.journal, timeline.state
    start = points.resolve(journal, timeline.head.number, f"r{state.round}p{state.phase}")
    return journal.entry(start).first_number


def is_unseen(stage: AnyStage, who: str, action: Action) -> bool:
    """Return whether a die is for a secret action, or for a character hidden from the players."""
    declared = declaration_of(stage, action)
    if declared and declared.secret:
        return True
    if (roller := stage.characters.get(who)) and (roller.player or roller.hidden):
        return not roller.player
    return bool(declared and all(stage.characters[each].hidden for each in declared.actors))


def require_open(timeline: Timeline, who: str) -> None:
    """Refuse to let a player change a character's action once they may have seen its dice.

    Rolls that have since been undone count too.
    """
    state = timeline.state
    for die in state.thrown:
        own_die = who in (die.who, *die.action.actors) and not is_called(die.action)
        if own_die and not is_unseen(state, die.who, die.action):
            raise Refusal("A die has been thrown for that.", "Only the referee can change it now.")
    rollers = _shown_rollers(timeline, state.characters[who].player)
    # With initiative, `go` stops for those who have yet to declare.
    settled = timeline.journal.game.simultaneous or any(who in d.actors for d in state.declared)
    if any(settled or roller == who for roller in rollers):
        raise Refusal(
            "Dice have been rolled for this phase.", "Only the referee can change it now."
        )


def _shown_rollers(timeline: Timeline, player: str) -> Iterator[str]:
    """Yield who made each roll of this phase that a player has seen, even if it was undone."""
    state, start = timeline.state, timeline.journal.entry(phase_start(timeline))
    own = {c.id for c in state.characters.values() if c.player == player}
    for row in timeline.journal.entries(start.number + 1):
        # An amendment may have renumbered the scene since the phase began.
        this_phase = row.at == state.position or (row.at == start.at and not row.amending)
        if this_phase and row.mode == "resolve":
            # A hero's secret roll is shown to their player.
            yield from (roll.who for roll in row.rolls if not row.secret or roll.who in own)
