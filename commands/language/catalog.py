"""Find a verb by its name.

Each of a game's commands is a verb that writes an entry, and needs no code here. Every other verb
is a function with the verb's name.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Generic

from msgspec import Struct, field
from msgspec.structs import replace

from commands.language.parameters import Parameter, Words, of_command, of_function
from commands.language.parsing import Parser
from commands.language.words import split
from commands.results import AnyResult
from pb_events.commands import Act, Next, Redo, Rewind, Undo
from pb_events.errors import BadUsage
from pb_events.games import DEFAULT, folder_of, value_of
from pb_events.messages import AtTerminal, Message, Program, Term, UserText
from pb_events.model.asking import Source
from pb_events.model.command import Command, Mode, Request, tag_of
from pb_events.model.game import AnyGame
from pb_events.model.names import british, suggest
from pb_events.model.state import AnyStage, S
from projections.formatting.lines import Line

Function = Callable[..., AnyResult]
GO_OPTIONS = Parameter("when_ready", bool, False), Parameter("cancel", bool, False)
"""The options of `go` that only the live table can act on."""


class Guide(Struct, frozen=True):
    """The callbacks with which a game leads a user through a dialogue at the prompt."""

    state: Callable[[], AnyStage]
    show: Callable[[Iterable[Line]], None]
    ask: Callable[[str], str]
    do: Callable[[list[str]], None]
    """Runs a command's words, and shows the result or the error."""


class Verbs(Struct, Generic[S], frozen=True, kw_only=True):
    """What a game adds beyond its commands."""

    folder: Path | None = None
    """The folder that holds the game's help.toml. It is that of the game's state by default."""
    functions: tuple[Function, ...] = ()
    quick: tuple[Function, ...] = ()
    """Those of the `functions` that are too fast to need a worker process at the live table."""
    odds: Callable[[S, Request[Command]], AnyResult] | None = None
    """Answers the option `odds`, which every command with a `Mods` field then has."""
    forecast: Callable[[S, int], Iterable[Line]] | None = None
    """Says in a few lines how a prepared scene's fight may go, having tried it so many times."""
    choices: Mapping[Source, Callable[[S], Iterable[str]]] = field(default_factory=dict)
    """The game's own lists for the fields whose `Ask` names a `Source`."""
    unarmed: str = ""
    """The one of the game's weapons that everyone has, and so no form offers to give."""
    dice_labels: Mapping[str, str] = field(default_factory=dict)
    """A form's label for a list of table dice, where "<Name> dice" would not do."""
    walk_through: Callable[[Guide, str], None] | None = None
    """Finishes making a hero at the prompt, given the id of one with only a name and a player."""
    needs: str = "a total of {} or more"
    """How a page words the number that a roll needs, which is put at {}."""
    forms: Mapping[str, Callable[[S, str, str], object]] = field(default_factory=dict)
    """By verb, a player's forms that the game designs itself, as macros in `folder`/forms.html.

    Each function returns its macro's facts, given the state as the player knows it, the player's
    name and the actor's id.
    """
    reprieve: str = ""
    """The line by which a player, named by {}, saves a hero from a wound that would kill."""
    reprieve_offer: tuple[str, str, str] = ("", "", "")
    """How a player's page offers the `reprieve`: a headline, a sentence and the button's label."""
    stakes: tuple[str, str, Callable[[S, str | None], object]] | None = None
    """A verb, an option and a function. A page's use of them is stale if the result has changed.

    The function is given the state as the seat knows it, and its player or None for the referee.
    """
    ledger: tuple[str, str] | None = None
    """A page for the referee: its title, and the verb whose JSON fills ledger.html in `folder`."""


@cache
def verbs_of(game: AnyGame) -> Verbs[AnyStage]:
    verbs: Verbs[AnyStage] = value_of(game.name, "commands", "VERBS", Verbs) or Verbs()
    return replace(verbs, folder=verbs.folder or folder_of(game))


class Verb:
    def __init__(
        self, target: Function | type[Command], game: AnyGame | None = None, mode: Mode = ""
    ) -> None:
        self.game, self.target, self.mode = game, target, mode
        self.command: type[Command] | None = target if isinstance(target, type) else None
        own = tag_of(self.command) if self.command else target.__name__.replace("_", " ").strip()
        self.name = {"declare": f"declare {own}", "go": "go"}.get(mode, own)
        self.action = "go" if mode == "go" else own
        """The name without `declare`."""

    @property
    def short_form(self) -> str:
        """The letter that can be typed in place of the verb, if there is one."""
        if self.mode == "go" or self.target is declare:
            return self.name[0]
        return self.command.short_form if self.command else ""

    @property
    def makes_hero(self) -> bool:
        return bool(self.command and self.command.makes_hero)

    @property
    def declarable(self) -> bool:
        """Whether the verb is an action that can be declared, which takes a game with fights."""
        kind, has_fights = self.command, not self.game or self.game.phases
        return bool(kind and issubclass(kind, Act) and kind.declarable and has_fights)

    @cached_property
    def declared(self) -> "Verb":
        if not self.declarable:
            raise BadUsage(
                Message(verb_name(self.name), " is not an action, so it cannot be declared."),
                AtTerminal("Leave out `declare`."),
            )
        return Verb(self.target, self.game, "declare")

    @cached_property
    def parameters(self) -> list[Parameter]:
        if self.command and self.game:
            own = verbs_of(self.game)
            usual = of_command(self.command, odds=bool(own.odds), dice_labels=own.dice_labels)
            return [*GO_OPTIONS, *usual] if self.mode == "go" else usual
        return of_function(self.target)

    @cached_property
    def parser(self) -> Parser:
        return Parser(self.name, self.parameters)


def declare(context: object, command: Words) -> AnyResult:
    """Reject a bare `declare`. With an action after it, `Catalog.find` returns that action."""
    raise BadUsage("`declare` needs an action.", "Try `declare pass joe`.")


@cache
def own_verbs(game: AnyGame) -> dict[str, Verb]:
    commands: list[type[Command]] = [*game.deciders, Undo, Redo, Rewind]
    own = [Verb(each, game) for each in commands if not each.verb]
    own += [Verb(each, game) for each in verbs_of(game).functions]
    for each in commands:
        if issubclass(each, Next):
            own += [Verb(each, game, "go"), Verb(declare, game)]
    return {verb.name: verb for verb in own}


class Catalog:
    """The verbs of a front end: `functions` that all games share, and each game's own."""

    def __init__(self, *functions: Function) -> None:
        self.shared = {verb.name: verb for verb in map(Verb, functions)}

    def of(self, game: AnyGame) -> dict[str, Verb]:
        return self.shared | own_verbs(game)

    def find(self, game: Callable[[], AnyGame], words: Sequence[str]) -> tuple[Verb, list[str]]:
        """Return the verb that the words begin with, and the words after it.

        `game` is not called for a shared verb, because there may be no campaign to ask.
        """
        first = british(words[0].lower())
        verbs = self.shared if first in self.shared else self.of(game())
        first = first if first in verbs else _in_full(first, verbs)
        if first == "declare" and first in verbs and words[1:] and words[1][:1] != "-":
            verb, rest = self.find(
                game, split(words[1]) if len(words) == 2 and " " in words[1] else words[1:]
            )
            return verb.declared, rest
        if first in verbs:
            return verbs[first], list(words[1:])
        second = words[1].lower() if len(words) > 1 else ""
        if f"{first} {second}" in verbs:
            return verbs[f"{first} {second}"], list(words[2:])
        if family := second_words(verbs, first):
            if second in ("--help", "-h"):
                return verbs["help"], [first]
            raise BadUsage(
                Message(verb_name(first), f" needs one of {', '.join(family)} after it."),
                suggest(second, family),
            )
        raise BadUsage(
            Message("There is no verb ", UserText(repr(words[0])), " in ", Term(game().name), "."),
            suggest(
                first,
                first_words(verbs),
                AtTerminal(Message("`", Program(), "--help` lists the verbs.")),
            ),
        )


def verb_name(name: str) -> AtTerminal:
    return AtTerminal(f"`{name}`", f"“{name.capitalize()}”")


def _in_full(word: str, verbs: Mapping[str, Verb]) -> str:
    """Expand a verb's short form, or two or more letters with which only one verb begins."""
    for verb in verbs.values():
        if word and verb.short_form == word:
            return verb.name
    fitting = [verb for verb in first_words(verbs) if word[1:] and verb.startswith(word)]
    if len(fitting) > 1 and word not in fitting:
        raise BadUsage(f"{word!r} could be {' or '.join(fitting)}.", "Type more of it.")
    return fitting[0] if len(fitting) == 1 else word


def first_words(verbs: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name.partition(" ")[0] for name in verbs))


def second_words(verbs: Iterable[str], first: str) -> list[str]:
    """Return the second words of the two-word verbs that begin with `first`."""
    return [name.partition(" ")[2] for name in verbs if name.startswith(f"{first} ")]


def named_system(words: Sequence[str]) -> str:
    """Return the game that the words of a `new` name, which decides its other options."""
    lowered = [word.lower() for word in words]
    named = [after for word, after in pairwise(lowered) if word == "--system"]
    named += [word.removeprefix("--system=") for word in lowered if word.startswith("--system=")]
    return named[-1] if named else DEFAULT
