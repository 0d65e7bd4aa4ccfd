"""What a player may ask: only what a command's `players_give` or a verb's `for_players` lists."""

from collections.abc import Container

from commands.language.catalog import Verb, verb_name
from commands.language.parameters import Parameter
from pb_events.errors import Refusal
from pb_events.messages import AtTerminal, Message, Option, Term


class Forbidden(Refusal):
    """The seat is not allowed to make this request."""


def players_parameters(verb: Verb) -> list[Parameter] | None:
    """Return the parameters that a player may give, or None if the verb is the referee's."""
    allowed = getattr(verb.target, "players_give", None)
    direct = verb.declarable and verb.mode != "declare"
    if allowed is None or (direct and not getattr(verb.command, "between_fights", False)):
        return None
    return [p for p in verb.parameters if p.for_anyone or (p.dice or p.name) in allowed]


def require_right(player: str | None, verb: Verb, given: Container[str]) -> None:
    """Refuse what a player may not ask. The screen, whose `player` is "", may only read."""
    if player is None:
        return
    allowed = players_parameters(verb)
    if allowed is None or (verb.command and not player):
        raise Forbidden(Message(verb_name(verb.name), " is for the referee."), "Ask them.")
    for p in verb.parameters:
        if p.name in given and p not in allowed:
            name = AtTerminal(p.label, Term(p.name)) if p.positional else Option(p.name)
            raise Forbidden(Message(name, " is for the referee."), "Leave it out, or ask them.")
