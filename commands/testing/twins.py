"""Two campaigns that differ only in their secrets."""

from collections.abc import Iterator
from random import Random

from commands.testing.random_play import random_line
from commands.testing.table import Table
from pb_events import BadUsage, Refusal
from pb_events.model import events
from pb_events.model.command import tag_of
from pb_events.rules.items import ItemsLeft, ItemsReturned
from pb_events.rules.marks import MarkEnded
from pb_events.rules.returning import CameOn

_MARKS = [
    "mark {who} traitor --mod -1",
    "mark {who} mole --for {n}p",
    "mark {who} blinded --mod {n}",
    "unmark {who} blinded",
]
_OTHER_SECRETS = [
    "set {who} pronouns {pronouns}",
    "set {who} name Abel{n}",
    "say {who} Psst",
    "note Treason",
    "note Treason --to blue",
    "say {who} Psst --to blue,referee",
    "roll d6 --roll {n}",
    "honour award blue --cool 1 --why Informing",
    "item letter --text Treason{n} --with {who}",
    "item letter --with {who}",
    "item key --with {who}",
    "item key --gone",
    "track bomb --of 6",
    "track bomb --add {n}",
    "track alarm --add {n}",
    "track alarm --end",
    "side {who} heroes",
    "side {who} neither",
]
_COMINGS_AND_GOINGS = [
    "remove {who}",
    "enter {gone}",
    "enter {gone}",
    "enter {gone} --hidden",
    "set {who} hidden yes",
    "reveal {hidden}",
    "reveal {hidden}",
    "add Copy{count} --like {who}",
    "add Copy{count} --like {gone}",
    "add thug",
    "mark {who} blinded --mod -2 --for {n}p",
    "mark {who} soaked",
    "item key --text Brass{n} --with {who}",
    "item key --with joe",
    "give {who} key",
    "item key --gone",
    "track alarm --of 6",
    "track alarm --add {n}",
    "side {who} foes",
]
# These count entries, or change who may know what.
_LEFT_OUT = (
    "undo",
    "redo",
    "rewind",
    "amend",
    "disclose",
    "highlight",
    "adventure",
    "rename-player",
)


def twin_play(
    plain: Table, secretive: Table, seed: int, steps: int, changes: list[str]
) -> Iterator[tuple[str, bool]]:
    """Play at random at two tables, one of which has secrets that the player red may not know.

    It yields each line that stands, and whether it is such a secret. A secret may rightly change
    what comes of an open line, as a modifier turns a hit into a miss. That line is taken back.
    `changes` are lines that change the sheet of {who}, perhaps by a small number {n}.
    """
    random, gone = Random(seed), {"thug"}
    for count in range(steps):
        cast = secretive.campaign.state.characters
        who = random.choice([*cast, *(c.id for c in cast.values() if c.player or c.hidden), "joe"])
        words = {
            "who": who,
            "gone": random.choice(sorted(gone - cast.keys()) or ["thug"]),
            "hidden": random.choice([c.id for c in cast.values() if c.hidden] or [who]),
            "n": random.randint(1, 6),
            "pronouns": random.choice(["he/him", "she/her"]),
            "count": count,
        }
        gone.update(cast)
        if (chance := random.random()) < 0.3:
            reds = who in cast and cast[who].player == "red"
            others = [*_OTHER_SECRETS, *changes * 3]
            line = random.choice(_MARKS if reds else _MARKS + others).format(**words) + " --secret"
            head, outcome = secretive.head, _outcome(secretive, line)
            if any("red" in getattr(event, "players", ()) for event in outcome or ()):
                # Red is told when an item leaves their hero.
                secretive(f"rewind {head}")
            elif outcome is not None:
                yield line, True
            continue
        line = random.choice(_COMINGS_AND_GOINGS).format(**words)
        if chance > 0.55:
            line = random_line(plain.campaign, random, _LEFT_OUT)
        if line.startswith("set") and (" player " in line or "--add" in line):
            continue
        heads = [table.head for table in (plain, secretive)]
        one, other = (_outcome(table, line) for table in (plain, secretive))
        if one != other:
            for table, head in zip((plain, secretive), heads, strict=True):
                if table.head != head:
                    table(f"rewind {head}")
        elif one is not None:
            yield line, False


def _outcome(table: Table, line: str) -> list[object] | None:
    """Do a line, and return its events without their secrets, or None if it is refused."""
    head = table.head
    try:
        table(line)
    except (Refusal, BadUsage):
        return None
    made = table.campaign.journal.line(table.head, head)
    return [kept for entry in made for event in entry.events if (kept := _plainly(event))]


def _plainly(event: events.Event) -> object:
    """Return the part of an event that no secret may change, or None if there is none."""
    match event:
        case events.Rolled():
            return event.who, event.faces, event.success
        case events.Appeared():
            return event.who
        case CameOn():
            return event.identity.id
        case MarkEnded() | ItemsLeft() | ItemsReturned():
            return None
    return None if tag_of(event) in ("veiled", "unveiled", "seemed") else event
