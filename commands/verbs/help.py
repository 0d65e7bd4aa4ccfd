"""Help. The words are in help.toml, here and in each game's folder."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import NODEFAULT

from commands.language.catalog import Verb, second_words, verbs_of
from commands.language.parameters import Dice, Parameter, Words
from commands.terminal.session import Session
from pb_events import PbError
from pb_events.commands import Names
from pb_events.games import DEFAULT, FOLDERS, load_game
from pb_events.model.game import Game
from projections.text.lines import Line, columns, wrap


def help_(session: Session, verb: Names = ()) -> None:
    game = usable_game(session)
    family = " ".join(verb).lower().replace("honor", "honour")
    if not verb or second_words(verbs_of(game), family):
        session.screen.show(overview(game, session.screen.width, family))
    else:
        show_help(session, session.verb(verb)[0])


def show_help(session: Session, verb: Verb) -> None:
    session.screen.show(page(verb.game or usable_game(session), verb, session.screen.width))


def usable_game(session: Session) -> Game[Any]:
    """Help is there for those whose campaign will not open, too."""
    try:
        return session.game()
    except PbError:
        return load_game(DEFAULT)


@cache
def _texts(system: str) -> tuple[dict[str, Any], dict[str, Any]]:
    here = Path(__file__).parent.parent
    own, shared = (
        tomllib.loads((f / "help.toml").read_text("utf-8")) for f in (here / FOLDERS[system], here)
    )
    return own, shared


def about(system: str, verb: str) -> dict[str, str]:
    """A verb's job, summary and example, and its parameters' help: the game's word comes last."""
    own, shared = _texts(system)
    return {**shared["any"], **own["any"], **shared.get(verb, {}), **own.get(verb, {})}


def overview(game: Game[Any], width: int, family: str = "") -> Iterator[Line]:
    own, shared = _texts(game.name)
    verbs = verbs_of(game)
    names = [name for name in {**own, **shared} if name in verbs and name.startswith(family)]
    yield Line("Usage: pb [-f FILE] VERB ...", "head")
    yield from _paragraph(f"{shared['pb']['summary']} These are the verbs of {game.name}.", width)
    for job in shared["pb"]["jobs"]:
        texts = [(name, about(game.name, name)) for name in names]
        if rows := [(f"{name:<13}", text["summary"]) for name, text in texts if text["job"] == job]:
            yield from _section(job, rows, width)
    if not family:
        yield from _section("Options", list(shared["pb"]["options"].items()), width)
    yield from (Line(""), Line("`pb VERB --help` has each verb's options and an example."))


def page(game: Game[Any], verb: Verb, width: int) -> Iterator[Line]:
    text = about(game.name, verb.name)
    arguments = [p for p in verb.parameters if p.positional]
    options = [p for p in verb.parameters if not p.positional]
    usage = [_usage(p) for p in verb.parameters if p.positional or p.default is NODEFAULT]
    if options:
        usage.append("[OPTIONS]")
    yield Line(" ".join(["Usage: pb", verb.name, *usage]), "head")
    yield from _paragraph(" ".join([text["summary"], *text.get("more", "").split()]), width)
    for heading, parameters in (
        ("Arguments", arguments),
        ("Options", [p for p in options if not p.shared]),
        ("Options of every writing verb", [p for p in options if p.shared]),
    ):
        if parameters:
            yield from _section(heading, [(_synopsis(p), text[p.name]) for p in parameters], width)
    yield from (Line(""), Line("Example", "head"), Line(f"  pb {text['example']}"))


def _paragraph(text: str, width: int) -> Iterator[Line]:
    return map(Line, ["", *wrap(text, width, hang=0)])


def _section(heading: str, rows: list[tuple[str, str]], width: int) -> Iterator[Line]:
    yield from (Line(""), Line(heading, "head"))
    yield from (Line(f"  {line}") for lines in columns(rows, width - 2) for line in lines)


def _usage(p: Parameter) -> str:
    text = _synopsis(p)
    if p.type == Words and p.default == ():
        text = f"-- {text}"
    return text if p.default is NODEFAULT else f"[{text}]"


def _synopsis(p: Parameter) -> str:
    choices, flags = "|".join(p.choices), ", ".join(p.flags)
    more = "..." if p.repeats else ""
    if p.positional:
        return choices or p.label + more
    if p.type == Dice:
        return f"{flags} FACES"
    value = choices if 0 < len(choices) < 16 else _VALUES.get(p.bare, "TEXT")
    return f"{flags} {value}{more}".rstrip()


_VALUES = {bool: "", int: "N", float: "X"}
