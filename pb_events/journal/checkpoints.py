"""Projections that are saved with the snapshots, so that a command reads only recent entries."""

from itertools import islice
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from pb_events.journal.journal import Journal
from pb_events.journal.projection import Checkpoint, P, Runner, Source
from pb_events.journal.timeline import Timeline

SAVE_INTERVAL = 128
"""A projection is saved again after this many rows. Fewer take only a millisecond or two."""
_UNDONE = 32
"""An undo seldom takes back more entries than this."""

T = TypeVar("T")


class SavedProjection(Struct):
    """A base for projections that are Structs, with a default for every field."""

    def roll_back(self, number: int) -> int:
        """Clear every field, whatever the number."""
        for name, default in asdict(type(self)()).items():
            setattr(self, name, default)
        return 0


class _Saved(Struct, Generic[T]):
    checkpoint: Checkpoint
    projection: T


def load_projection(timeline: Timeline, kind: type[P], last: int, *code: Path) -> P:
    """Return a projection as of entry `last`, starting from a saved copy if there is one.

    `code` lists the folders outside `pb_events` in which a change makes the saved copies useless.
    """
    return _from_saved(timeline, kind, last, *code).catch_up(timeline, last)


def follow_projection(timeline: Timeline, kind: type[P]) -> P:
    """Return a projection as of the head. The timeline keeps it, and the next call changes it."""
    journal, head = timeline.journal, timeline.head.number
    runner: Runner[P] | None = timeline.followed.get(kind)
    if not (
        runner
        and _can_resume(runner, journal, runner.checkpoint, head)
        # Loading it again now and then keeps the saved copies recent, for the next undo.
        and runner.checkpoint.number >= head - head % SAVE_INTERVAL
    ):
        runner = timeline.followed[kind] = _from_saved(timeline, kind, head)
    return runner.catch_up(timeline, head)


def _from_saved(timeline: Timeline, kind: type[P], last: int, *code: Path) -> Runner[P]:
    """Return a runner that holds the latest copy that is true at `last`, and renew stale copies."""
    if last < SAVE_INTERVAL:
        return Runner(kind())
    journal, cache, runner = timeline.journal, timeline.cache(), Runner(kind(), *code)
    for place, save_at in enumerate(_save_points(journal, kind.source, last)):
        # The version is in the name because other code may have saved a Struct of another shape.
        name = f"{kind.__module__}.{kind.__name__} {runner.version} {place}"
        saved = cache.get_projection(name, _Saved[kind])  # type: ignore[valid-type]
        if saved and saved.checkpoint.number > runner.checkpoint.number:
            if _can_resume(runner, journal, saved.checkpoint, last):
                runner.checkpoint, runner.projection = saved.checkpoint, saved.projection
            elif runner.still_valid(journal, saved.checkpoint, last) and kind.source == "every row":
                # The copy is sound, and the caller is only looking at an earlier row.
                break
        if save_at >= runner.checkpoint.number + SAVE_INTERVAL:
            runner.catch_up(timeline, save_at)
            cache.put_projection(name, _Saved(runner.checkpoint, runner.projection))
    return runner


def _can_resume(runner: Runner[P], journal: Journal, checkpoint: Checkpoint, last: int) -> bool:
    return runner.still_valid(journal, checkpoint, last) == checkpoint.number


def _save_points(journal: Journal, source: Source, last: int) -> list[int]:
    """Return the entries at which saved copies are likely to stay useful, oldest first.

    The later copy keeps reading short in a long scene. The earlier one outlasts an amendment.
    """
    # Staged rows may yet be discarded.
    if source == "every row":
        return [min(last, journal.stored)]
    opening = journal.links(journal.links(last).opened)
    previous_opening = journal.links(opening.parent or 1).opened
    *_, recent = islice(journal.numbers(last), _UNDONE)
    return [number if number <= journal.stored else 0 for number in (previous_opening, recent)]
