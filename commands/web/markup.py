"""Turns a message's typed parts into HTML, for a page or for the page's command line."""

from contextlib import suppress
from urllib.parse import urlencode

from markupsafe import Markup

from commands.language.words import split
from commands.rights import require_right
from commands.seat import Seat
from pb_events.errors import BadUsage, PbError
from pb_events.messages import (
    AtTerminal,
    Citation,
    Message,
    MessageLike,
    Part,
    Person,
    Program,
    Suggestion,
    UserText,
)
from projections.formatting.lines import capital, printable
from projections.formatting.parts import Addend, DieFace
from projections.html.templates import prose

_NOT_PLAIN = (Person, UserText, Suggestion, Citation, DieFace, Addend)
"""The parts that have markup of their own, and that are never capitalised."""
_DIE = Markup('<span class="dice dx"><b class="d{}">{}</b></span>')
_BUTTON = Markup('<button type="button" class="suggestion" data-open="form?{}">{}</button>')


def worded(message: MessageLike, seat: Seat | None = None, *, sentence: bool = False) -> Markup:
    """Return a message as HTML, with names for ids and with no command-line syntax.

    A suggested command becomes a button if `seat` is given and may use it. A `sentence` starts
    with a capital letter, unless its first words are a user's own.
    """
    parts = _page_parts(message)
    if parts and isinstance(parts[0], str):
        parts[0] = parts[0].lstrip()
    if sentence and parts and not isinstance(parts[0], _NOT_PLAIN):
        parts[0] = capital(parts[0] if isinstance(parts[0], str) else parts[0].in_words())
    return Markup("".join(_html(part, seat) for part in parts).strip())


def as_typed(message: MessageLike) -> Markup:
    """Return a message as a terminal prints it, but for the program's name, which a page omits."""
    html = []
    for part in Message(message).parts:
        if isinstance(part, AtTerminal):
            html.append(as_typed(part.typed))
        elif isinstance(part, Suggestion):
            html.append(Markup("<code>{}</code>").format(prose(part.line)))
        elif not isinstance(part, Program):
            html.append(prose(str(part)))
    return Markup().join(html)


def _page_parts(message: MessageLike) -> list[str | Part]:
    """Return a message's parts, with each `AtTerminal` replaced by its wording for a page."""
    parts: list[str | Part] = []
    for part in Message(message).parts:
        parts += _page_parts(part.otherwise) if isinstance(part, AtTerminal) else [part]
    return parts


def _html(part: str | Part, seat: Seat | None) -> Markup:
    match part:
        case str():
            return prose(part)
        case Person() | UserText():
            return Markup("<bdi>{}</bdi>").format(printable(part.in_words()))
        case Citation():
            return Markup('<small class="source">{}</small>').format(part.source)
        case DieFace():
            return _DIE.format(part.sides, part.face)
        case Addend():
            return Markup('<b class="term">{}</b>').format(part.number)
        case Suggestion() if seat and (query := _form_query(seat, part.line)):
            return _BUTTON.format(urlencode(query), prose(part.label))
    return prose(part.in_words())


def _form_query(seat: Seat, line: str) -> dict[str, str] | None:
    """Return the query that opens a line's form, or None if the seat has no such form."""
    # In a fight, a player may only declare an action.
    for candidate in (line, f"declare {line}"):
        with suppress(PbError):
            verb, _ = seat.verb(words := split(candidate))
            try:
                values = seat.read(words).values
            except BadUsage:
                # The line is only the start of a command, so its form opens empty.
                values = None
            require_right(seat.player, verb, values or ())
            if verb.command:
                return {"line": candidate} if values else {"verb": verb.name}
    return None
