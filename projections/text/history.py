"""The lines of `history`: one for each entry, under headings for scenes, rounds and phases."""

import time
from collections.abc import Iterator

from pb_events.commands import Amend
from pb_events.journal.entry import Entry
from pb_events.model.events import Reworded, SceneOpened
from pb_events.rules.declaring import Lapsed
from projections.formatting.command_text import entered
from projections.formatting.lines import Line, capital, place, scene_heading
from projections.views.history import Listed


def history_lines(listed: Iterator[Listed], phases: int, times: bool) -> Iterator[Line]:
    at = None
    for entry, undone_by in listed:
        if not entry.head and entry.at != at:
            if at is None or at.scene != entry.at.scene:
                title = next((e.title for e in entry.events if isinstance(e, SceneOpened)), "")
                yield Line(scene_heading(entry.at.scene, title), "head")
            if entry.at.round:
                where = place(entry.at, phases) if entry.at.phase else "after the fight"
                yield Line(capital(where), "head", indent=2)
            at = entry.at
        yield _entry_line(entry, undone_by, times)


def _entry_line(entry: Entry, undone_by: Entry | None, times: bool) -> Line:
    notes = []
    if entry.replaces and (times or not entry.unchanged):
        notes.append(f"replaces #{entry.replaces}")
    for event in entry.events:
        if isinstance(event, Reworded):
            notes += [f"{field} now “{text}”" for field, text in event.words]
    if entry.seat:
        notes.append(f"by {entry.seat}")
    if entry.mode == "skip" or (entry.mode == "resolve" and isinstance(entry.events[0], Lapsed)):
        notes.append("lapsed" if entry.mode == "resolve" else "passed over")
    if entry.head and not entry.is_revision:
        notes.append(f"back to #{entry.head}")
    if times and (entry.head or isinstance(entry.command, Amend)):
        notes.append(when(entry))
    if undone_by:
        why = f": {undone_by.why}" if undone_by.why else ""
        notes.append(f"undone by #{undone_by.number} on {when(undone_by)}{why}")
    text = f"{entry.number:>6}  {entered(entry)}{_faces(entry)}"
    if notes:
        text += f"  ({'; '.join(notes)})"
    if undone_by:
        return Line(text, "dim")
    return Line(text, "warn" if entry.head or entry.force else "")


def when(entry: Entry) -> str:
    """Return the local date and time at which an entry was written."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.time // 1000))


def _faces(entry: Entry) -> str:
    rolls = entry.rolls
    if len(rolls) > 8:
        return f"  [{len(rolls)} rolls]"
    faces = ["+".join(map(str, roll.faces[:9])) for roll in rolls]
    return f"  [{' '.join(faces)}]" if faces else ""
