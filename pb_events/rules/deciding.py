"""One order, decided: the steps that are the same around every game's rule."""

from pb_events.commands import Advance
from pb_events.errors import BadUsage
from pb_events.model.command import Command, Request
from pb_events.model.events import ActedUnseen, Begun
from pb_events.model.game import AnyGame, tag_of
from pb_events.rules.decision import AnyDecision

REROLL_STRIDE = 10**6
"""A reroll draws from this many times its entry number: past any die drawn or undone before."""


def decide(game: AnyGame, decision: AnyDecision, request: Request[Command]) -> Command:
    """Emit the order's events on `turn`, and return its command with the names resolved."""
    command, stage = request.command, decision.state
    if request.secret and command.public:
        raise BadUsage(f"`{tag_of(command)}` cannot be secret.", "Leave out --secret.")
    # A secret entry must not be what decides that the next scene is number 2.
    if not (stage.begun or command.setup or request.secret):
        decision.emit(Begun())
    waiting = game.to_act(stage) if request.secret else []
    game.deciders[type(command)](decision, command)
    for pool in game.counted_dice:
        decision.dice.finish(pool)
    if waiting and (spent := set(decision.unseen).intersection(waiting) - set(game.to_act(stage))):
        decision.emit(ActedUnseen(tuple(sorted(spent))))
    if isinstance(command, Advance):
        decision.settle(to=(stage.round, stage.phase))
    return decision.resolved(command)
