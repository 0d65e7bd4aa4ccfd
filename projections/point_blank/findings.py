"""What an Honour audit points out, each finding with the command that settles it."""

from collections.abc import Iterator

from msgspec import Struct

from pb_events import Campaign
from pb_events.commands import Set
from pb_events.events import Overruled
from pb_events.journal import points
from pb_events.journal.entry import Entry
from pb_events.point_blank.commands import Award, Excuse, Lose
from pb_events.point_blank.events.honour import HonourChanged
from pb_events.point_blank.state import Encounter
from projections.lines import entered, line_of, quoted
from projections.point_blank.ledger import scenes_read, what_for


class Finding(Struct, frozen=True, omit_defaults=True):
    kind: str
    scene: int
    text: str
    settle: str
    """A command, without the `pb`."""
    otherwise: str = ""
    player: str = ""
    victim: str = ""
    suggested: int | None = None
    entry: int | None = None


def open_items(now: Encounter, scene: int | None) -> Iterator[Finding]:
    for name, player in now.players.items():
        for death in player.unjudged:
            if scene in (None, death.scene):
                earlier = death.scene if death.scene < now.scene else None
                yield Finding(
                    "unjudged-death",
                    death.scene,
                    f"The death of {death.victim} may cost {name} {death.points}"
                    f" ({death.offence}).",
                    line_of(Lose(name, death.offence, death.victim, scene=earlier)),
                    line_of(Excuse(name, death.victim, earlier)),
                    name,
                    death.victim,
                    -death.points,
                )
        for owed_for, parts in player.owed.items():
            if len(parts) == 2 and scene in (None, owed_for):
                earlier_ = f" --scene {owed_for}" * (owed_for < now.scene)
                yield Finding(
                    "missing-award",
                    owed_for,
                    f"{name} has had no award for flair and effectiveness.",
                    f"honour award {quoted(name)} --flair N --effect N{earlier_}",
                    player=name,
                )


def interventions(entry: Entry) -> Iterator[Finding]:
    """Overrides and rerolls."""
    scene, number, line = entry.at.scene, entry.number, line_of(entry.command)
    player = next((e.player for e in entry.events if isinstance(e, HonourChanged)), "")
    overruled = [event for event in entry.events if isinstance(event, Overruled)]
    drop, explain = f"amend {number} --drop", f"explain {number}"
    if entry.force:
        award = isinstance(entry.command, Award) and bool(overruled)
        refusals = " ".join(event.refusal for event in overruled[:3])
        yield Finding(
            "award-outside-limits" if award else "override",
            scene,
            f"#{number} `{line}` was forced (“{entry.force}”). {refusals}".strip(),
            f"amend {number} -- {line}" if award else explain,
            drop,
            player,
            entry=number,
        )
    if isinstance(entry.command, Set):
        text = f"#{number} `{entered(entry)}` is the referee's word."
        yield Finding("override", scene, text, explain, drop, player, entry=number)
    if entry.reroll:
        text = f"#{number} `{line}` had its dice rolled anew (“{entry.reroll}”)."
        yield Finding("reroll", scene, text, explain, drop, player, entry=number)


def taken_back(
    campaign: Campaign, head: int, now: Encounter, scene: int | None, upto: int
) -> Iterator[Finding]:
    """Changes that an undo or amendment removed, and that nobody has entered again."""
    journal, (first, last) = campaign.journal, scenes_read(now, scene)
    opening = journal.entry(points.opening_of(journal, head, first).number)
    start = journal.links(opening.origin or opening.number).parent
    if last < now.scene:
        upto = points.opening_of(journal, head, last + 1).number
    standing = [range(low, high + 1) for low, high in journal.runs(min(head, upto), start)]
    gone: dict[int, list[tuple[Entry, HonourChanged]]] = {}
    for entry in journal.entries(start + 1, upto):
        while standing and entry.number >= standing[-1].stop:
            standing.pop()
        origin = entry.origin or entry.number
        changes = [e for e in entry.events if isinstance(e, HonourChanged)]
        if not (standing and entry.number in standing[-1]):
            if changes:
                gone.setdefault(origin, [(entry, change) for change in changes])
            continue
        for change in changes:
            for key in sorted(gone, key=lambda key: key != origin):
                if same := [pair for pair in gone[key] if _alike(pair[1], change, key == origin)]:
                    gone[key].remove(same[0])
                    gone = {key: pairs for key, pairs in gone.items() if pairs}
                    break
    for entry, change in (pair for pairs in gone.values() for pair in pairs):
        if scene in (None, change.scene):
            yield Finding(
                "honour-taken-back",
                change.scene,
                f"{change.player}'s {change.points:+} in #{entry.number} ({what_for(change)})"
                " was taken back.",
                entered(entry),
                "history --all",
                change.player,
                suggested=change.points,
                entry=entry.number,
            )


def _alike(old: HonourChanged, new: HonourChanged, replaces: bool) -> bool:
    same = (type(old), old.player, old.points) == (type(new), new.player, new.points)
    return same and (replaces or (old.scene, what_for(old)) == (new.scene, what_for(new)))
