"""Switching a house rule."""

from collections.abc import Collection

from pb_events.commands import Rule
from pb_events.errors import BadUsage
from pb_events.messages import Message, Term
from pb_events.model import events
from pb_events.model.names import choose
from pb_events.rules.decision import AnyDecision, shared
from pb_events.rules.engine_dice import ENGINE_DICE
from pb_events.rules.hints import WITHOUT_SECRET


def switch(decision: AnyDecision, command: Rule, known: Collection[str]) -> str:
    """Turn one of the game's `known` house rules, or a shared one, on or off. Return its name."""
    name = choose(command.name, [*known, ENGINE_DICE], "house rule")
    if name == ENGINE_DICE and decision.secret:
        problem = Message("The players would see that ", Term(name), " has changed.")
        raise BadUsage(problem, WITHOUT_SECRET)
    decision.settle(name=name)
    decision.emit(events.RuleSwitched(name, command.state == "on"))
    return name


@shared
def rule(decision: AnyDecision, command: Rule) -> None:
    switch(decision, command, ())
