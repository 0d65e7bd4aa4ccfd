"""`new`, with any scenario: a script whose `scene` lines cut it into scenes to open one by one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from commands.language.catalog import find_verb, named_system
from commands.language.requests import request_of
from commands.terminal.scripts import REPLAYS, at_line, commands_of, read_script
from commands.terminal.session import Session, path_of
from pb_events import BadUsage, Campaign, Request
from pb_events.commands import Command, HeadMove, New, Scene
from pb_events.games import load_game
from pb_events.model import limits
from pb_events.model.names import suggest


@contextmanager
def founding(
    session: Session, path: Path | None, kind: type[Command], values: dict[str, Any]
) -> Iterator[Campaign]:
    """The campaign that a `new` with these values makes, which exists once the block succeeds."""
    values = values | {"system": values.get("system", New().system).lower()}
    parts: list[list[Request[Command]]] = []
    if name := values.get("scenario"):
        kind, values, parts = _scenario(session, name, kind, values)
    with Campaign.draft(path, request_of(kind, values), parts) as campaign:
        yield campaign


def _scenario(
    session: Session, name: str, kind: type[Command], values: dict[str, Any]
) -> tuple[type[Command], dict[str, Any], list[list[Request[Command]]]]:
    shipped = {path.stem: path for path in (REPLAYS / "scenarios").glob("*.fight")}
    if name.lower() not in shipped:
        if not (session.scripted or path_of(name).exists()):
            raise BadUsage(f"There is no scenario or file called {name!r}.", suggest(name, shipped))
        session.forbid_in_script("a scenario's file")
    text = read_script(shipped.get(name.lower(), name), limits.SCENARIO_BYTES)
    lines = list(commands_of(text, name))
    if lines and lines[0][1][0].lower() == "new":
        # Its own `new` gives the game and the setting, unless the command line does.
        number, words = lines.pop(0)
        with at_line(name, number):
            verb, rest = find_verb(lambda: load_game(named_system(words)), words)
            assert verb.command
            values = (verb.parser.parse(rest) or {}) | values | {"system": named_system(words)}
            kind = verb.command
    values["scenario"] = Path(name).stem
    parts: list[list[Request[Command]]] = [[]]
    # A rehearsal, so that a mistake in the last scene shows now and not with the players waiting.
    with Campaign.draft(None, request_of(kind, values)) as rehearsal:
        for number, words in lines:
            with at_line(name, number):
                if request := _order(rehearsal, words):
                    rehearsal.submit(request)
                    if isinstance(request.command, Scene):
                        parts.append([])
                    parts[-1].append(request)
    return kind, values, parts


def _order(rehearsal: Campaign, words: list[str]) -> Request[Command] | None:
    verb, rest = find_verb(lambda: rehearsal.game, words)
    if verb.name == "expect":
        return None
    playable = verb.command and not issubclass(verb.command, HeadMove)
    values = verb.parser.parse(rest) if playable else None
    if verb.command is None or values is None or values.get("odds"):
        raise BadUsage(f"A scenario cannot use `{verb.name}` so.", "It only sets scenes up.")
    request = request_of(verb.command, values)
    if isinstance(request.command, Scene):
        return replace(request, command=replace(request.command, next=False))
    return request
