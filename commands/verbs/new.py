"""The `new` and `adventure` verbs, which can load a scenario: a script of prepared scenes."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from commands.context import Context
from commands.language.catalog import Catalog, Verb, named_system, verb_name
from commands.language.parsing import Values
from commands.language.requests import request_of
from commands.language.scripts import at_line, commands_of, path_of, read_script, shipped_scenarios
from pb_events import BadUsage, Campaign, Request
from pb_events.commands import Adventure, HeadMove, New, Scene
from pb_events.errors import Refusal
from pb_events.journal.preparation import packed, title_of
from pb_events.messages import AtTerminal, Message, UserText
from pb_events.model import limits
from pb_events.model.command import Command
from pb_events.model.game import AnyGame
from pb_events.model.names import slug, suggest

Lines = list[tuple[int, list[str]]]
"""Each line's number and words."""
Parts = list[list[Request[Command]]]
"""The requests for setting up, then those of each scene."""


@contextmanager
def new_campaign(
    context: Context, path: Path | None, new: Verb, values: Values
) -> Iterator[Campaign]:
    """Create a campaign from the values of `new`. Its file appears only if the block succeeds."""
    values = values | {"system": values.get("system", New().system).lower()}
    parts: Parts = []
    if name := values.get("scenario"):
        new, values, parts = _scenario(context, name, new, values)
    with Campaign.draft(path, _new(new, values), parts) as campaign:
        yield campaign


def _new(new: Verb, values: Values) -> Request[New]:
    return cast("Request[New]", request_of(new, values))


def _lines_of(context: Context, name: str) -> Lines:
    shipped = shipped_scenarios()
    if name.lower() not in shipped:
        if context.local and not path_of(name).exists():
            raise BadUsage(
                Message("There is no scenario or file called ", UserText(repr(name)), "."),
                suggest(name, shipped),
            )
        context.require_local("a scenario's file")
    return list(
        commands_of(read_script(shipped.get(name.lower(), name), limits.SCENARIO_BYTES), name)
    )


def _opens_with_new(lines: Lines) -> bool:
    return any(words[0].lower() == "new" for _, words in lines[:1])


def adventure(context: Context, name: str) -> Adventure:
    """Read a scenario into an `Adventure`. Its syntax is checked now, and its rules in play."""
    return adventure_from(context, name, _lines_of(context, name))


def adventure_from(context: Context, name: str, lines: Lines) -> Adventure:
    game = context.campaign.game
    if _opens_with_new(lines):
        system = named_system(lines.pop(0)[1])
        if system != game.name:
            raise Refusal(f"{name} is for {system}, and this is {game.name}.", "Choose another.")
    parts = _parts(context.catalog, game, name, lines)
    if not any(parts):
        raise BadUsage(f"{name} has no commands.", "A scenario has one on each line.")
    return Adventure(Path(name).stem, packed(parts))


def _scenario(context: Context, name: str, new: Verb, values: Values) -> tuple[Verb, Values, Parts]:
    lines = _lines_of(context, name)
    if _opens_with_new(lines):
        # Its own `new` gives the game and the setting, unless the command line does.
        number, words = lines.pop(0)
        with at_line(name, number):
            verb, rest = context.verb(words)
            values = (verb.parser.parse(rest) or {}) | values | {"system": named_system(words)}
            new = verb
    values["scenario"] = Path(name).stem
    # A rehearsal, so that a mistake in the last scene shows now and not with the players waiting.
    with Campaign.draft(None, _new(new, values)) as rehearsal:
        return new, values, _parts(context.catalog, rehearsal.game, name, lines, rehearsal)


def _parts(
    catalog: Catalog, game: AnyGame, name: str, lines: Lines, rehearsal: Campaign | None = None
) -> Parts:
    parts: Parts = [[]]
    titles: set[str] = set()
    for number, words in lines:
        with at_line(name, number):
            if request := scenario_line(catalog, game, words):
                if rehearsal:
                    rehearsal.submit(request)
                if isinstance(request.command, Scene):
                    titles.add(new_title(title_of([request]), titles))
                    parts.append([])
                parts[-1].append(request)
    return parts


def new_title(title: str, taken: Container[str]) -> str:
    """Return the key of a scene's title, which must not be among the keys that are `taken`."""
    if slug(title) in taken:
        raise BadUsage(
            Message("Another scene is called “", UserText(title), "”."),
            "Give each its own title, by which it is known to have been played.",
        )
    return slug(title)


def is_preparable(verb: Verb) -> bool:
    """Return whether a scenario's line can use the verb."""
    kind = verb.command
    return bool(kind and not issubclass(kind, HeadMove | New | Adventure) and verb.mode != "go")


def scenario_line(catalog: Catalog, game: AnyGame, words: list[str]) -> Request[Command] | None:
    """Parse a scenario's line, or return None for an assertion, which a scenario ignores."""
    verb, rest = catalog.find(lambda: game, words)
    if verb.name == "expect":
        return None
    values = verb.parser.parse(rest) if is_preparable(verb) else None
    if verb.command is None or values is None or values.get("odds"):
        problem = Message("A scenario cannot use ", verb_name(verb.name), " so.")
        raise BadUsage(problem, "It only sets scenes up.")
    request = request_of(verb, values)
    if isinstance(request.command, Scene):
        if not request.command.title.strip():
            raise BadUsage(
                "A scenario's scene needs a title.", AtTerminal('Try `scene "The docks"`.')
            )
        return replace(request, command=replace(request.command, next=False))
    return request
