"""Findings among the entries that are no longer in force: Honour changes, and rerolls."""

from collections.abc import Iterator

from pb_events import Campaign, Entry
from pb_events.journal import points
from pb_events.point_blank.events.honour import HonourAwarded, HonourChanged
from pb_events.point_blank.state import Encounter
from projections.lines import entered, line_of
from projections.point_blank.findings import Finding
from projections.point_blank.ledger import scenes_read, what_for


def taken_back(
    campaign: Campaign, head: int, now: Encounter, scene: int | None, upto: int
) -> list[Finding]:
    gone: dict[int, Entry] = {}
    rerolls: dict[int, Entry] = {}
    findings = []
    for entry, in_force in _rows(campaign, head, now, scene, upto):
        # An amendment's copies of an entry all count as the first.
        origin = entry.origin or entry.number
        if not in_force:
            if _changes(entry):
                gone.setdefault(origin, entry)
            if entry.reroll:
                rerolls.setdefault(origin, entry)
        elif entry.reroll:
            rerolls.pop(origin, None)
        if in_force and gone and _changes(entry):
            successors = (key for key, old in gone.items() if _takes_the_place_of(entry, old))
            old = gone.pop(origin if origin in gone else next(successors, 0), None)
            if old and _points(old) != _points(entry):
                findings.append(_honour(old, entry))
    findings += [_honour(old, None) for old in gone.values()]
    findings += map(_reroll, rerolls.values())
    return [finding for finding in findings if scene in (None, finding.scene)]


def _rows(
    campaign: Campaign, head: int, now: Encounter, scene: int | None, upto: int
) -> Iterator[tuple[Entry, bool]]:
    """Every entry written while these scenes were played, and whether it is in force."""
    journal, (first, last) = campaign.journal, scenes_read(now, scene)
    opening = journal.entry(points.opening_of(journal, head, first).number)
    start = journal.links(opening.origin or opening.number).parent
    if last < now.scene:
        upto = points.opening_of(journal, head, last + 1).number
    runs = list(journal.runs(min(head, upto), start))
    for entry in journal.entries(start + 1, upto):
        while runs and entry.number > runs[-1][1]:
            runs.pop()
        yield entry, bool(runs) and entry.number >= runs[-1][0]


def _changes(entry: Entry) -> list[HonourChanged]:
    return [event for event in entry.events if isinstance(event, HonourChanged)]


def _points(entry: Entry) -> tuple[str, int]:
    changes = _changes(entry)
    return changes[0].player, sum(change.points for change in changes)


def _takes_the_place_of(new: Entry, old: Entry) -> bool:
    """It is the same change entered again, or another go at the same scene's one award."""
    was, now = _changes(old)[0], _changes(new)[0]
    if new.origin or (type(was), was.player) != (type(now), now.player):
        return False
    if isinstance(was, HonourAwarded) and isinstance(now, HonourAwarded):
        once = {"flair", "effect"}.intersection(dict(was.parts), dict(now.parts))
        if once:
            return was.scene == now.scene
    return (was.points, what_for(was)) == (now.points, what_for(now))


def _honour(old: Entry, new: Entry | None) -> Finding:
    """Entering a change again is no remedy if another stands in its place: both would count."""
    change, (player, total) = _changes(old)[0], _points(old)
    fate = f"became {_points(new)[1]:+} in #{new.number}" if new else "was taken back"
    return Finding(
        "honour-taken-back",
        change.scene,
        f"{player}'s {total:+} in #{old.number} ({what_for(change)}) {fate}.",
        f"amend {new.number} -- {entered(old)}" if new else entered(old),
        "history --all",
        player,
        suggested=total,
        entry=old.number,
    )


def _reroll(entry: Entry) -> Finding:
    line = line_of(entry.command)
    text = f"#{entry.number} `{line}` was rolled anew (“{entry.reroll}”), and undone."
    return Finding("reroll", entry.at.scene, text, "history --all", entry=entry.number)
