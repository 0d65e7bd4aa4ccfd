"""The adventure that the referee has prepared, and which of its scenes have been played.

A revision is a row that leaves the head where it is, so it is never in force and no undo or rewind
passes over it. Every later row links to it. The preparation is the latest revision, unless an
adventure that was loaded after it is in force.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import ClassVar

import msgspec
from msgspec import Struct, field

from pb_events.commands import Adventure, Scene
from pb_events.errors import Damaged, Refusal
from pb_events.journal.checkpoints import SavedProjection, load_projection
from pb_events.journal.entry import Entry
from pb_events.journal.journal import Journal
from pb_events.journal.projection import Source
from pb_events.journal.timeline import Timeline
from pb_events.messages import AtTerminal, Message, UserText
from pb_events.model.command import Command, Request
from pb_events.model.events import SceneOpened
from pb_events.model.names import slug
from pb_events.rules.scenes import AdventureLoaded

Requests = Sequence[Request[Command]]


class PreparedScene(Struct):
    number: int
    lines: list[Request[Command]]
    """The `scene` line that opens it, and then the others."""
    played: bool = False

    @property
    def title(self) -> str:
        return title_of(self.lines)


class Preparation(Struct):
    name: str
    row: int
    """The journal's row that holds it."""
    setup: list[Request[Command]]
    """The lines before the first scene. Each is done once, when a prepared scene next opens."""
    since: Sequence[int]
    """For each line of the setup, the first row that held it."""
    scenes: list[PreparedScene]
    stored: dict[str, tuple[int, int]]
    """The row and index at which each packed part is stored, for a revision to refer to."""
    latest: int = 0
    """The number of the scene that was opened last, or 0."""
    opened_at: int = 0
    """The entry that last opened a prepared scene, or 0."""

    @property
    def due(self) -> dict[int, Request[Command]]:
        """The lines of the setup that are still to be done, by their index."""
        return {n: line for n, line in enumerate(self.setup) if self.since[n] > self.opened_at}

    @property
    def parts(self) -> list[list[Request[Command]]]:
        """A copy of the setup's lines and each scene's, less those for unused ready-made heroes."""
        return unskipped([self.setup, *(scene.lines for scene in self.scenes)])

    @property
    def next(self) -> PreparedScene | None:
        return next((scene for scene in self.scenes[self.latest :] if not scene.played), None)

    def titled(self, title: str) -> list[PreparedScene]:
        return self.by_title().get(slug(title), [])

    def by_title(self) -> dict[str, list[PreparedScene]]:
        """Return the scenes by the slugs of their titles."""
        found: dict[str, list[PreparedScene]] = {}
        for scene in self.scenes:
            found.setdefault(slug(scene.title), []).append(scene)
        return found

    def find(self, typed: str) -> PreparedScene:
        """Return the scene with this number, this title, or the only title that has these words."""
        key = slug(typed)
        found = (
            [scene for scene in self.scenes if str(scene.number) == key]
            or self.titled(typed)
            or [s for s in self.scenes if not key.isdigit() and key and key in slug(s.title)]
        )
        if len(found) != 1:
            count = "More than one prepared scene is" if found else "No prepared scene is"
            raise Refusal(
                Message(f"{count} called ", UserText(repr(typed)), "."),
                AtTerminal("`prepared` lists their numbers and titles."),
            )
        return found[0]


def title_of(scene: Requests) -> str:
    opening = scene[0].command
    assert isinstance(opening, Scene)
    return opening.title.strip()


def unskipped(parts: Sequence[Requests]) -> list[list[Request[Command]]]:
    return [[line for line in part if line.mode != "skip"] for part in parts]


def packed(parts: Sequence[Requests]) -> tuple[str, ...]:
    """Encode each part's requests as JSON Lines, so that the campaign needs no scenario file."""
    encode = msgspec.json.encode
    return tuple("\n".join(encode(request).decode() for request in part) for part in parts)


def unpacked(timeline: Timeline, parts: Sequence[str]) -> list[list[Request[Command]]]:
    read = timeline.journal.mapper.request
    return [[read(line) for line in part.split("\n") if line] for part in parts]


def as_written(timeline: Timeline) -> Preparation:
    """Return what is prepared, if anything, without looking up which scenes have been played."""
    journal = timeline.journal
    row = journal.entry(timeline.head.adventure or 1)
    if timeline.tip.revised > row.first_number:
        row = journal.entry(timeline.tip.revised)
    if isinstance(row.command, Adventure):
        own = tuple((row.number, index) for index in range(len(row.command.parts)))
        sources = (row.command.revise and row.command.sources) or own
        parts = _stored_parts(journal, row.number, sources)
        stored = dict(zip(parts, sources, strict=True))
        setup, *scenes = unpacked(timeline, parts)
        name, since = row.command.scenario, row.command.since or (row.first_number,) * len(setup)
    else:
        scenes, stored = unpacked(timeline, timeline.founding.scenes), {}
        setup = _founding_setup(timeline) if scenes else []
        # These entries stay in force when the first scene is undone, so they are never due.
        name, since = timeline.founding.scenario, (0,) * len(setup)
    numbered = [PreparedScene(n, lines) for n, lines in enumerate(scenes, 1)]
    return Preparation(name, row.number, setup, since, numbered, stored)


def _stored_parts(journal: Journal, number: int, sources: Sequence[tuple[int, int]]) -> list[str]:
    """Return the packed parts to which row `number` refers."""
    commands = {row: journal.entry(row).command for row in dict(sources) if 0 < row <= number}
    held = {row: each.parts for row, each in commands.items() if isinstance(each, Adventure)}
    try:
        return [held[row][index] for row, index in sources]
    except LookupError:
        raise Damaged(number, "it refers to a prepared scene that is not stored") from None


def _founding_setup(timeline: Timeline) -> list[Request[Command]]:
    """Return the setup of the scenario that `new` loaded, which is stored only as its entries."""
    before = takewhile(lambda row: not isinstance(row.command, Scene), timeline.journal.entries(2))
    return [row.request(row.command) for row in before]


def preparation_of(timeline: Timeline) -> Preparation:
    """Return what is prepared as of the head, with what has been played of it."""
    preparation = as_written(timeline)
    if not (preparation.setup or preparation.scenes):
        return preparation
    opened = load_projection(timeline, _Opened, timeline.head.number)
    preparation.opened_at, is_revised = opened.entry, preparation.row == timeline.tip.revised
    by_title = preparation.by_title()
    for title in opened.titles:
        # An earlier release allowed a title to repeat, and an amendment may have changed one.
        alike = by_title.get(slug(title), [])
        scene = next((each for each in alike if not each.played), alike[-1] if alike else None)
        if scene := scene or (None if is_revised else preparation.next):
            scene.played, preparation.latest = True, scene.number
    return preparation


class _Opened(SavedProjection):
    """The projection of the prepared scenes that were opened since an adventure was last loaded."""

    source: ClassVar[Source] = "events in force"
    titles: list[str] = field(default_factory=list)
    entry: int = 0
    """The first number of the latest entry that opened one."""

    def read(self, timeline: Timeline, after: int, last: int) -> None:
        for entry in timeline.journal.as_stored(last, after):
            for event in entry.events:
                if isinstance(event, AdventureLoaded):
                    self.titles = []
                elif isinstance(event, SceneOpened) and event.cued:
                    self.titles.append(event.title)
                    self.entry = entry.first_number


def store_revision(
    timeline: Timeline, old: Preparation, name: str, parts: Sequence[Requests], why: str = ""
) -> Entry:
    """Stage the row that makes `parts` the preparation, in place of `old`."""
    held: dict[str, list[int]] = {}
    for line, row in zip(packed([[line] for line in old.setup]), old.since, strict=True):
        held.setdefault(line, []).append(row)
    new = len(timeline.journal) + 1
    lines = packed([[line] for line in parts[0]])
    since = tuple(held[line].pop(0) if held.get(line) else new for line in lines)
    texts = packed(parts)
    changed = tuple(text for text in texts if text not in old.stored)
    stored = old.stored | {text: (new, index) for index, text in enumerate(changed)}
    sources = tuple(stored[text] for text in texts)
    return timeline.record_revision(Adventure(name, changed, True, since, sources), why)
