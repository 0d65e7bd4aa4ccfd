"""The prepared scenes as text: a list, one scene in full, and a script."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from pb_events.commands import New
from pb_events.journal.preparation import Requests
from pb_events.messages import Message, UserText
from pb_events.model.names import person_from_id
from projections.formatting.command_summary import command_part
from projections.formatting.command_text import line_of, script_line
from projections.formatting.lines import Line, table
from projections.views.prepared import Part, PreparedLine


def script_of(founding: New, parts: Sequence[Requests]) -> str:
    """Return the scenario that has these parts, for this campaign's game and setting."""
    blocks = [[line_of(replace(founding, scenario=""))], *(map(script_line, p) for p in parts if p)]
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def part_json(part: Part) -> dict[str, object]:
    return {
        "number": part.number,
        "title": part.title,
        "played": part.played,
        "cast": part.cast,
        "lines": [script_line(line.request) for line in part.lines],
        "mistakes": [
            {"line": number, "problem": line.mistake}
            for number, line in part.numbered
            if line.mistake
        ],
    }


def list_lines(parts: Sequence[Part], width: int) -> Iterator[Line]:
    rows = [
        (str(part.number), part.title, "played" * part.played, ", ".join(part.cast))
        for part in parts[1:]
    ]
    yield from (
        table([("", "scene", "", "cast"), *rows], width)
        if rows
        else [Line("No scene is prepared.")]
    )
    yield from mistake_lines(parts)


def mistake_lines(parts: Sequence[Part]) -> Iterator[Line]:
    for part in parts:
        where = f"Scene {part.number}" if part.number else part.title
        for number, line in part.numbered:
            if line.mistake:
                yield Line(Message(f"{where}, line {number}: ", UserText(line.mistake)), "warn")
    if first := next((part.number for part in parts if part.too_far), 0):
        yield Line(f"The scenes from {first} on are too far ahead to be tried yet.", "dim")


def scene_lines(part: Part) -> Iterator[Line]:
    played = " (played)" * part.played
    yield Line(Message(f"Prepared scene {part.number}: ", UserText(part.title), played), "head")
    for number, line in part.numbered:
        yield Line(Message(f"{number:>3}  ", _cited(line)))
        if line.mistake:
            yield Line(Message(UserText(line.mistake)), "warn", indent=5)


def passed_over_lines(lines: Iterable[PreparedLine]) -> Iterator[Line]:
    for line in lines:
        yield Line(Message("Without ", _cited(line), ": ", UserText(line.mistake)), "warn")


def _cited(line: PreparedLine) -> Message:
    return Message(command_part(script_line(line.request), line.request, person_from_id))
