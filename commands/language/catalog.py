"""Every verb, found by name and loaded only when it is called.

A game's commands are its writing verbs, with no code of their own here. The rest are functions.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field

from commands.language.parameters import Parameter, of_command, of_function
from commands.language.parsing import Parser
from pb_events import BadUsage
from pb_events.commands import Command, Redo, Rewind, Undo
from pb_events.games import DEFAULT, part_of
from pb_events.model.game import Game, tag_of
from pb_events.model.names import suggest

if TYPE_CHECKING:
    from commands.terminal.session import Session

_FUNCTIONS = {
    "status": "status:status",
    "sheet": "status:sheet",
    "history": "history:history",
    "explain": "history:explain",
    "diff": "history:diff",
    "amend": "amend:amend",
    "story": "story:story",
    "replay": "replay:replay",
    "sql": "sql:sql",
    "search": "sql:search",
    "expect": "expect:expect",
    "verify": "record:verify",
    "export": "record:export",
    "import": "record:import_",
    "run": "run:run",
    "demo": "demo:demo",
    "play": "play:play",
    "help": "help:help_",
}


class Extras(Struct, frozen=True):
    """What a game adds beyond its commands."""

    functions: Mapping[str, str] = field(default_factory=dict)
    """Verbs, each as "module:function"."""
    odds: str = ""
    """The function behind --odds, for the commands that take --mod."""
    choices: Callable[[str, str, Any], Sequence[str]] = lambda verb, field, state: ()
    """Words to offer when completing a field of a verb."""


def extras_of(game: Game[Any]) -> Extras:
    extras: Extras = part_of(game.name, "commands", "game").EXTRAS
    return extras


def load(target: str) -> Any:
    module, _, name = target.partition(":")
    return getattr(import_module(module), name)


class Verb:
    def __init__(self, name: str, target: str | type[Command], game: Game[Any] | None) -> None:
        self.name, self.game = name, game
        self._target = target
        self.command = None if isinstance(target, str) else target

    @cached_property
    def parameters(self) -> list[Parameter]:
        if isinstance(self._target, str):
            return of_function(load(self._target))
        assert self.game
        return of_command(self._target, odds=bool(extras_of(self.game).odds))

    @cached_property
    def parser(self) -> Parser:
        return Parser(self.name, self.parameters)

    def run(self, session: "Session", words: Sequence[str]) -> None:
        values = self.parser.parse(words)
        if values is None:
            load("commands.verbs.help:show_help")(session, self)
        elif isinstance(self._target, str):
            load(self._target)(session, **values)
        else:
            load("commands.verbs.writing:write")(session, self._target, values)


@cache
def _shared() -> dict[str, Verb]:
    return {
        name: Verb(name, f"commands.verbs.{target}", None) for name, target in _FUNCTIONS.items()
    }


@cache
def verbs_of(game: Game[Any]) -> dict[str, Verb]:
    commands: list[type[Command]] = [*game.deciders, Undo, Redo, Rewind]
    own: dict[str, str | type[Command]] = {tag_of(command): command for command in commands}
    own |= extras_of(game).functions
    return _shared() | {name: Verb(name, target, game) for name, target in own.items()}


def first_words(verbs: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name.partition(" ")[0] for name in verbs))


def second_words(verbs: Iterable[str], first: str) -> list[str]:
    """What may follow a word such as `honour`."""
    return [name.partition(" ")[2] for name in verbs if name.startswith(f"{first} ")]


def find_verb(game: Callable[[], Game[Any]], words: Sequence[str]) -> tuple[Verb, list[str]]:
    """`game` is called only if the verb is not the same in all of them."""
    first = words[0].lower().replace("honor", "honour")
    if first in _FUNCTIONS:
        return _shared()[first], list(words[1:])
    verbs = verbs_of(game())
    if first in verbs:
        return verbs[first], list(words[1:])
    second = words[1].lower() if len(words) > 1 else ""
    if f"{first} {second}" in verbs:
        return verbs[f"{first} {second}"], list(words[2:])
    if family := second_words(verbs, first):
        if second in ("--help", "-h"):
            return verbs["help"], [first]
        raise BadUsage(
            f"`{first}` needs one of {', '.join(family)} after it.", suggest(second, family)
        )
    hint = suggest(first, first_words(verbs))
    raise BadUsage(
        f"There is no verb {words[0]!r} in {game().name}.",
        hint if hint.startswith("Did") else "`pb --help` lists the verbs.",
    )


def named_system(words: Sequence[str]) -> str:
    """The game that a `new` asks for, whose own options it then takes."""
    lowered = [word.lower() for word in words]
    named = [after for word, after in pairwise(lowered) if word == "--system"]
    named += [word.removeprefix("--system=") for word in lowered if word.startswith("--system=")]
    return named[-1] if named else DEFAULT
