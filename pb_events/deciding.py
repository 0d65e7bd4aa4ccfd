"""One order, decided: the steps that are the same around every game's rule."""

from typing import Any

from pb_events.commands import Advance, Command, Order
from pb_events.dice import Cup
from pb_events.errors import BadUsage
from pb_events.events import ActedUnseen, Begun
from pb_events.game import Game, tag_of
from pb_events.turn import Turn

REROLL_STRIDE = 10**6
"""A reroll draws from this many times its entry number: past any die drawn or undone before."""


def decide(game: Game[Any], turn: Turn[Any, Any], order: Order[Command]) -> Command:
    """Emit the order's events on `turn`, and return its command with the names resolved."""
    command, stage = order.command, turn.state
    if order.secret and command.public:
        raise BadUsage(f"`{tag_of(command)}` cannot be secret.", "Leave out --secret.")
    # A secret entry must not be what decides that the next scene is number 2.
    if not (stage.begun or command.setup or order.secret):
        turn.emit(Begun())
    waiting = game.to_act(stage) if order.secret else []
    game.deciders[type(command)](turn, command)
    if isinstance(turn.dice, Cup):
        turn.dice.finish()
    if waiting and (spent := set(turn.unseen).intersection(waiting) - set(game.to_act(stage))):
        turn.emit(ActedUnseen(tuple(sorted(spent))))
    if isinstance(command, Advance):
        turn.settle(to=(stage.round, stage.phase))
    return turn.resolved(command)
