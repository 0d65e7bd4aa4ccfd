"""`history`: the entries in force under their rounds and phases, or every entry ever made."""

import time
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from pb_events import Campaign
from pb_events.journal import points
from pb_events.journal.entry import Entry
from pb_events.model.events import Reworded, SceneOpened
from projections.text.command_text import entered
from projections.text.lines import Line, capital, place


class Listed(NamedTuple):
    entry: Entry
    undone_by: Entry | None = None
    """The undo, rewind or amendment that last took it out of force."""


def in_force(campaign: Campaign, head: int, scene: int | None) -> Iterator[Listed]:
    first, last = points.scene_span(campaign.journal, head, scene) if scene else (1, head)
    entries = campaign.journal.line(head, first - 1, last)
    return (Listed(entry) for entry in entries if scene in (None, entry.at.scene))


def everything(campaign: Campaign, last: int, scene: int | None) -> Iterator[Listed]:
    journal = campaign.journal
    undone: dict[int, Entry] = {}
    head = 0
    for entry in journal.entries(1, last):
        if entry.amending:
            continue
        new = entry.head or entry.number
        if entry.head or entry.parent != head:
            _, lost, gained = journal.divergence(head, new)
            undone |= dict.fromkeys(chain(*lost), entry)
            for number in chain(*gained):
                undone.pop(number, None)
        head = new
    for entry in journal.entries(1, last):
        if scene in (None, entry.at.scene):
            yield Listed(entry, undone.get(entry.number))


def history_lines(listed: Iterator[Listed], phases: int, times: bool) -> Iterator[Line]:
    at = None
    for entry, undone_by in listed:
        if not entry.head and entry.at != at:
            if at is None or at.scene != entry.at.scene:
                titles = [f": {e.title}" for e in entry.events if isinstance(e, SceneOpened)]
                yield Line(f"Scene {entry.at.scene}{''.join(titles)}", "head")
            if entry.at.round:
                where = place(entry.at, phases) if entry.at.phase else "after the fight"
                yield Line(f"  {capital(where)}", "head")
            at = entry.at
        yield _entry_line(entry, undone_by, times)


def _entry_line(entry: Entry, undone_by: Entry | None, times: bool) -> Line:
    notes = []
    if entry.replaces and (times or not entry.unchanged):
        notes.append(f"replaces #{entry.replaces}")
    for event in entry.events:
        if isinstance(event, Reworded):
            notes += [f"{field} now “{text}”" for field, text in event.words]
    if entry.head:
        notes.append(f"back to #{entry.head}")
    if times and (entry.head or entry.back):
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


def history_json(item: Listed) -> dict[str, Any]:
    entry, undone_by = item
    optional = {
        "why": entry.why,
        "force": entry.force,
        "reroll": entry.reroll,
        "secret": entry.secret,
        "replaces": entry.replaces,
        "head": entry.head,
        "undone_by": undone_by and undone_by.number,
    }
    return {
        "entry": entry.number,
        "scene": entry.at.scene,
        "round": entry.at.round if entry.at.phase else None,
        "phase": entry.at.phase or None,
        "command": entered(entry),
        "time": iso_time(entry),
        "in_force": not (undone_by or entry.head),
        **{key: value for key, value in optional.items() if value},
    }


def when(entry: Entry) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.time // 1000))


def iso_time(entry: Entry) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(entry.time // 1000))


def _faces(entry: Entry) -> str:
    rolls = entry.rolls
    if len(rolls) > 8:
        return f"  [{len(rolls)} rolls]"
    faces = ["+".join(map(str, roll.faces[:9])) for roll in rolls]
    return f"  [{' '.join(faces)}]" if faces else ""
