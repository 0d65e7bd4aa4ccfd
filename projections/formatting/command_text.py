"""A command written back as the line that would enter it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pb_events.commands import New, Scene
from pb_events.journal.entry import Entry
from pb_events.messages import Option
from pb_events.model.command import Command, Request, tag_of
from pb_events.rules.audiences import readers_of

# A word of only these characters needs no quotes, in a script or in a shell.
_PLAIN = re.compile(r"[\w.,:=+/@%-]+")


def option_of(field: str) -> str:
    """Return the option for a field: --dry-run for `dry_run`, and --as for `as_`."""
    return str(Option(field))


def quoted(word: object) -> str:
    text = str(word)
    plain = _PLAIN.fullmatch(text) and not re.match(r"[-–—](?![0-9])", text)
    return text if plain else '"' + text.replace('"', '""') + '"'


def given_fields(command: Command) -> Iterator[tuple[str, tuple[object, ...], bool]]:
    """Yield each field that the user gave: its name, its values, and whether it is an option.

    A campaign's seed is left out, because it would give away every die to come.
    """
    defaults = _defaults(type(command))
    for n, field in enumerate(command.__struct_fields__):
        value = getattr(command, field)
        if field in command.internal or (field in defaults and value == defaults[field]):
            continue
        if isinstance(command, New) and field == "seed":
            continue
        if isinstance(command, Scene) and field == "next" and command.title:
            continue
        yield field, value if isinstance(value, tuple) else (value,), n >= command.words


def line_of(command: Command) -> str:
    """Return the line that would enter a command."""
    words = [command.verb or tag_of(command)]
    for field, values, is_option in given_fields(command):
        for value in values:
            if is_option:
                words.append(option_of(field))
            if value is not True:
                words.append(quoted(value))
    return " ".join(words)


def script_line(request: Request[Command]) -> str:
    """Return the whole line that would enter a request, with its table dice and options."""
    declare = ["declare"] if request.mode == "declare" else []
    return " ".join([*declare, line_of(request.command), *options_of(request)])


def typed(entry: Entry) -> str:
    """Return an entry's line, as a `declare` or a `go` if that is how it was entered."""
    if entry.mode in ("go", "pause"):
        return "go"
    line = line_of(entry.command)
    return f"declare {line}" if entry.mode == "declare" else line


def entered(entry: Entry) -> str:
    """Return an entry's whole line, with its table dice and options such as --why."""
    return " ".join([typed(entry), *options_of(entry.request(entry.command))])


def options_of(request: Request[Command]) -> Iterator[str]:
    """Yield the options that every writing verb shares, such as --roll and --why, as typed."""
    # A resolved declaration keeps its dice in its rolls, so they are not repeated here.
    for pool, faces in request.faces.items() if request.mode != "resolve" else ():
        yield f"--{pool} {','.join('x' if face is None else str(face) for face in faces)}"
    for name in ("how", "why", "force", "reroll"):
        if text := getattr(request, name):
            yield f"--{name} {quoted(text)}"
    if request.secret and not readers_of(request.command):
        yield "--secret"


@cache
def _defaults(kind: type[Command]) -> dict[str, Any]:
    # The defaults belong to the last fields.
    fields, defaults = reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__)
    return dict(zip(fields, defaults, strict=False))
