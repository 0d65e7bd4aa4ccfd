"""What an Honour audit points out, each finding with the command that settles it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pb_events.commands import Set
from pb_events.journal.entry import Entry
from pb_events.model.events import Overruled
from pb_events.point_blank.commands import Award, Excuse, Lose
from pb_events.point_blank.events.honour import HonourChanged
from pb_events.point_blank.state import Encounter
from pb_events.point_blank.tables import AWARDS
from projections.text.command_text import entered, line_of, quoted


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
                option = f" --scene {owed_for}" if owed_for < now.scene else ""
                yield Finding(
                    "missing-award",
                    owed_for,
                    f"{name} has had no award for flair and effectiveness.",
                    f"honour award {quoted(name)} --flair N --effect N{option}",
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
            _within_limits(entry) if award else explain,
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


def _within_limits(entry: Entry) -> str:
    """The command that makes a forced award a lawful one."""
    if any(isinstance(event, Overruled) and event.rule == "scene-award" for event in entry.events):
        return f"amend {entry.number} --drop"
    given = {kind: getattr(entry.command, kind) for kind in AWARDS}
    lawful = {
        kind: min(max(points, AWARDS[kind][0]), AWARDS[kind][1])
        for kind, points in given.items()
        if points is not None
    }
    return f"amend {entry.number} -- {line_of(replace(entry.command, **lawful))}"
