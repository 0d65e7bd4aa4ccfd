"""`--scene 2-3` and `--evening N|last`: which of the entries in force are meant."""

import re
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta

from pb_events.commands import Amend
from pb_events.errors import BadUsage, Refusal
from pb_events.journal import points
from pb_events.journal.entry import Entry
from pb_events.journal.journal import Journal

Scenes = Annotated[str, Meta(min_length=1, max_length=40)]
Evening = Annotated[str, Meta(min_length=1, max_length=20)]

_PAGE = 64
LONGEST_BREAK = 6 * 3_600_000
_SCENES = r"[#+]?([0-9]+)(?: *[-–—] *([0-9]+))?"


class Span(NamedTuple):
    """From one entry in force to another, both included.

    An entry that opens a scene first closes the one before, so part of either may lie outside.
    """

    first: int
    last: int
    scenes: range

    def entries(self, journal: Journal, head: int) -> Iterator[Entry]:
        """Those that end within its scenes."""
        line = journal.line(head, self.first - 1, self.last)
        return (entry for entry in line if entry.at.scene in self.scenes)


def span_of(
    journal: Journal, head: int, scene: Scenes | None = None, evening: Evening | None = None
) -> Span:
    """With neither it is the whole campaign, and with both what they have in common."""
    span = _evening(journal, head, evening) if evening else _between(journal, 1, head)
    if not scene:
        return span
    match = re.fullmatch(_SCENES, scene.strip())
    if not match or not 0 < int(match[1]) <= int(match[2] or match[1]):
        raise BadUsage(f"--scene cannot be {scene!r}.", "Give a number, or a range such as 2-3.")
    low, high = int(match[1]), int(match[2] or match[1])
    first = max(span.first, points.scene_span(journal, head, low)[0])
    last = min(span.last, points.scene_span(journal, head, high)[1])
    if first > last:
        raise Refusal(f"Scene {scene} was not played on that evening.", "Leave out --evening.")
    return Span(first, last, range(low, high + 1))


def evenings_back(journal: Journal, head: int) -> Iterator[Span]:
    """The latest first. Each costs only the reading of its own entries."""
    last, later = head, None
    for entry in filter(_was_played, _backwards(journal, head)):
        if later and later.time - entry.time > LONGEST_BREAK:
            yield _between(journal, later.number, last)
            last = later.parent
        later = entry
    yield _between(journal, 1, last)


def _evening(journal: Journal, head: int, typed: str) -> Span:
    word = typed.strip().lower()
    if word == "last":
        return next(evenings_back(journal, head))
    if not re.fullmatch("0*[1-9][0-9]*", word):
        raise BadUsage(f"--evening cannot be {typed!r}.", "Give its number, from 1, or last.")
    evenings = list(evenings_back(journal, head))
    if int(word) > len(evenings):
        raise Refusal(f"There is no evening {word}.", f"The latest is evening {len(evenings)}.")
    return evenings[-int(word)]


def _was_played(entry: Entry) -> bool:
    """An amendment's own entry has the time of the correction, and goes with the one before it."""
    return not isinstance(entry.command, Amend)


def _backwards(journal: Journal, head: int) -> Iterator[Entry]:
    for first, last in journal.runs(head):
        for end in range(last, first - 1, -_PAGE):
            yield from reversed(list(journal.entries(max(first, end - _PAGE + 1), end)))


def _between(journal: Journal, first: int, last: int) -> Span:
    before = journal.links(first).parent
    opening = journal.links(before).at.scene if before else 1
    return Span(first, last, range(opening, journal.links(last).at.scene + 1))
