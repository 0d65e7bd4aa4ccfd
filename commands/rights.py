"""What a player may ask. A verb or an option that is not listed is the referee's alone."""

from collections.abc import Container

from commands.language.catalog import Verb, verbs_of
from pb_events.errors import Refusal
from pb_events.model.game import AnyGame

SHARED = {
    "status": "",
    "sheet": "who",
    "story": "scene evening dice format",
    "recap": "scene evening",
    "help": "verb",
    "say": "who text",
    "withdraw": "who",
    "declare pass": "who",
    "roll": "expression roll",
    "ask": "whose",
    "die": "face rest",
    "hand": "text at",
    "lower": "",
}


class Forbidden(Refusal):
    """The seat has no such right."""


def rights_of(game: AnyGame) -> dict[str, str]:
    return {**SHARED, **verbs_of(game).rights}


def require_right(game: AnyGame, player: str, verb: Verb, given: Container[str]) -> None:
    """A screen, whose `player` is "", only looks."""
    allowed = rights_of(game).get(verb.name)
    if allowed is None or (verb.command and not player):
        raise Forbidden(f"`{verb.name}` is for the referee.", "Ask them.")
    for parameter in verb.parameters:
        if parameter.name in given and parameter.name not in ("json", *allowed.split()):
            raise Forbidden(f"{parameter.label} is for the referee.", "Leave it out, or ask them.")
