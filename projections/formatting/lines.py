"""The `Line` that every report is made of, its layout for a terminal, and wording helpers."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from rich.cells import cell_len, chop_cells

from pb_events.messages import AtTerminal, Message, MessageLike, Person
from pb_events.model.names import people
from pb_events.model.state import Position

Tone = Literal["", "head", "dim", "good", "bad", "warn", "code"]
"""A line of "code" is for copying, and is never wrapped."""
WIDTH = 80
_SECONDS_IN = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}

# Controls, line separators and the marks that reorder text: all could forge a line on a screen.
_CONTROLS = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_MARKDOWN = r"[\\`*_\[\]<>|~$]|(?:#|^[-+=])(?![0-9])|&(?=#?\w+;)|(?<=^[0-9])[.)]|:(?=//)|(?<=www)\."


class Line(NamedTuple):
    message: MessageLike
    tone: Tone = ""
    about: Person | str = ""
    """The line's subject. `merged` puts it in front, and joins lines that differ only in it."""
    joins: str = ""
    """If not empty, `merged` appends this line to the one before, with this separator."""
    measure: int = 0
    """For a paragraph, the width to wrap to. A paragraph has a blank line after it."""
    indent: int = 0
    """How many columns it is set in from the margin."""

    @property
    def text(self) -> str:
        """The line as a terminal prints it."""
        return " " * self.indent + str(self.message)


def printable(text: str) -> str:
    """Replace control characters, so that a user's text cannot move the cursor or start a line."""
    if text.isprintable():
        return text
    return re.sub(_CONTROLS, lambda control: " " if control[0].isspace() else "\ufffd", text)


def markdown(text: str) -> str:
    """Escape a user's text, so that Markdown shows it as it was written."""
    escaped = re.sub(_MARKDOWN, r"\\\g<0>", printable(text).strip())
    return re.sub(r"^([0-9]{2,})([.)])", r"\1\\\2", escaped)


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """Return a Markdown table whose first row holds the column headings."""
    lines = [f"| {' | '.join(map(markdown, row))} |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]]) + "\n\n"


def wrap(text: str, width: int = WIDTH, hang: int = 4) -> list[str]:
    """Break text at spaces into lines of `width` screen cells. Later lines hang by `hang`."""
    measure = len if text.isascii() else cell_len
    if measure(text) <= width:
        return [text]
    lead = len(text) - len(text.lstrip(" "))
    indent, words = min(lead + hang, width // 2), text[lead:].split(" ")
    if max(map(measure, words)) > width - indent:
        words = [part for word in words for part in chop_cells(word, width - indent) or [word]]
    lines, line, used, empty = [], " " * lead, lead, True
    for word in words:
        size = measure(word)
        if not empty and used + 1 + size > width:
            lines.append(line.rstrip())
            line, used, empty = " " * indent, indent, True
        line += word if empty else f" {word}"
        used += size if empty else size + 1
        empty = empty and not word
    return [*lines, line]


def laid_out(
    lines: Iterable[Line], width: int, paint: Callable[[str, Tone], str] | None = None
) -> Iterator[str]:
    """Yield each line as a terminal prints it: made safe, wrapped, and coloured by `paint`."""
    for line in lines:
        text = printable(line.text)
        if line.tone != "code":
            text = "\n".join(wrap(text, line.measure, 0) if line.measure else wrap(text, width))
        text = paint(text, line.tone) if paint and line.tone else text
        yield f"{text}\n\n" if line.measure else f"{text}\n"


def pad(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def columns(rows: Sequence[Sequence[str]], width: int = WIDTH) -> list[list[str]]:
    """Lay out a table, and return each row's lines. The widest columns wrap until it fits."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    used = [n for n, size in enumerate(widths) if size]
    room = max(width - 2 * (len(used) - 1), 8 * len(used))
    cap = max(widths, default=0)
    while sum(min(size, cap) for size in widths) > room:
        cap = min(cap - 1, room)
    sizes = [min(widths[n], cap) for n in used]
    table = []
    for row in rows:
        cells = [wrap(row[n], size, 0) for n, size in zip(used, sizes, strict=True)]
        lines = zip_longest(*cells, fillvalue="")
        table.append(["  ".join(map(pad, line, sizes)).rstrip() for line in lines])
    return table


def table(rows: Sequence[Sequence[str]], width: int = WIDTH, indent: str = "") -> Iterator[Line]:
    """Yield the lines of a table whose first row holds the column headings."""
    for n, lines in enumerate(columns(rows, width - len(indent))):
        yield from (Line(indent + line, "" if n else "dim") for line in lines)


def merged(lines: Iterable[Line]) -> list[Line]:
    """Put each line's subject in front, and combine lines that say one thing of several people.

    A line with `joins` is appended to the line before it.
    """
    kept: list[tuple[Line, list[Person]]] = []
    subjects_by_text: dict[str, list[Person]] = {}
    for line in lines:
        about = line.about if isinstance(line.about, Person) else Person(line.about, line.about)
        if line.joins and kept:
            last, subjects = kept.pop()
            message = Message(last.message, line.joins, line.message)
            kept.append((last._replace(message=message, tone=line.tone or last.tone), subjects))
        elif line.joins:
            kept.append((Line(Message(line.joins.lstrip(), line.message), line.tone, indent=1), []))
        elif line.about:
            if line.text not in subjects_by_text:
                kept.append((line, subjects_by_text.setdefault(line.text, [])))
            subjects_by_text[line.text].append(about)
        else:
            kept.append((line, []))
            if line.indent:
                # An indented line is a roll, and its results must not move up in front of it.
                subjects_by_text = {}
    return [
        line._replace(message=Message(people(dict.fromkeys(who)), ": ", line.message), about="")
        if who
        else line
        for line, who in kept
    ]


def series(items: Sequence[str]) -> str:
    """Join items as "A, B and C"."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def series_of_parts(items: Iterable[MessageLike]) -> Message:
    """Join parts of a message as "A, B and C"."""
    items = list(items)
    return Message(Message.join(", ", items[:-1]), " and " if items[1:] else "", *items[-1:])


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def place(at: Position, phases: int, *, scene: bool = False) -> str:
    """Word a position as "round 2, phase 3". With `scene`, the scene's number comes first."""
    parts = [f"scene {at.scene}"] if scene else []
    if at.phase:
        parts.append(f"round {at.round}")
        if phases > 1:
            parts.append(f"phase {at.phase}")
    return ", ".join(parts or ["no fight on"])


def scene_heading(scene: int, title: str) -> str:
    return f"Scene {scene}: {title}" if title else f"Scene {scene}"


def duration(seconds: int) -> str:
    """Word a length of time in its two largest units, such as "3 hours 20 minutes"."""
    parts: list[str] = []
    for unit, size in _SECONDS_IN.items():
        count, seconds = divmod(seconds, size)
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(filter(None, parts[:2])) or "no time"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def capitalised(message: MessageLike) -> Message:
    """Begin a message with a capital, in both its terminal form and its words."""
    first, *rest = Message(message).parts or ("",)
    if isinstance(first, str):
        return Message(capital(first), *rest)
    return Message(AtTerminal(capital(str(first)), capital(first.in_words())), *rest)


def shortened(text: str, most: int = 32) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
