"""Switching a house rule."""

from collections.abc import Collection, Mapping
from functools import wraps

from pb_events.commands import Rule
from pb_events.errors import BadUsage
from pb_events.messages import Message, Term
from pb_events.model import events
from pb_events.model.command import Command, tag_of
from pb_events.model.game import Decider
from pb_events.model.names import choose
from pb_events.rules.decision import AnyDecision, shared
from pb_events.rules.engine_dice import ENGINE_DICE
from pb_events.rules.hints import WITHOUT_SECRET


class HouseRule(Rule, frozen=True, tag="house-rule"):
    """The shared `rule`, in a game that uses that verb for a command of its own."""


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


def keeping_shared_switch(own: Mapping[type[Command], Decider]) -> dict[type[Command], Decider]:
    """Return what lets a game that has its own `rule` verb still switch the shared house rule."""
    kind = next((kind for kind in own if tag_of(kind) == tag_of(Rule)), None)
    if kind is None:
        return {}
    if not issubclass(kind, Rule):
        return {HouseRule: rule}

    # The game's events are found through the module of its rule, which `wraps` keeps.
    @wraps(own[kind])
    def either(decision: AnyDecision, command: Rule) -> None:
        (rule if command.name == ENGINE_DICE else own[kind])(decision, command)

    return {kind: either}
