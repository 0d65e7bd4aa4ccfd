"""The referee's record: the entries in force, a phase at a time."""

from itertools import chain, groupby, islice
from typing import NamedTuple

from commands.web.wording import Deed, Names, deed_of, names_in, spelt
from pb_events import Campaign, Entry
from pb_events.commands import Act, Amend, New, Note, Pass, Say, Scene, Withdraw
from pb_events.model.command import tag_of
from pb_events.model.state import Position
from pb_events.rules.declaring import Declared
from projections.report import happenings
from projections.secrets import Lens
from projections.text.lines import Line, capital, place

_MOST_LINES = 8


class Item(NamedTuple):
    number: int
    deed: Deed
    lines: list[Line]
    why: str


class Phase(NamedTuple):
    heading: str
    items: list[Item]
    fighting: bool


def phases(
    campaign: Campaign, last: int, count: int, *, passes: bool = True
) -> tuple[list[Phase], int]:
    """Among so many entries up to `last`, the newest phase first; and the entry before them."""
    journal = campaign.journal
    runs = (range(high, low - 1, -1) for low, high in journal.runs(last))
    *_, first = islice(chain.from_iterable(runs), count)
    before = journal.links(first).parent
    names, at = names_in(campaign.state, Lens()), journal.links(before or 1).at
    placed: list[tuple[Position, Item]] = []
    for entry in journal.line(campaign.head, before, last):
        if not _only_plans(entry) and (passes or not isinstance(entry.command, Pass)):
            item = _item(campaign, entry, names)
            # What closes a phase belongs to it, but what opens a scene to the new one.
            placed.append((at if at.scene == entry.at.scene else entry.at, item))
        at = entry.at
    found = [
        Phase(_heading(where, campaign), [item for _, item in pairs], where.phase > 0)
        for where, pairs in groupby(placed, lambda pair: pair[0])
    ]
    return found[::-1], before


def _item(campaign: Campaign, entry: Entry, names: Names) -> Item:
    """Its heading does not repeat what its lines tell."""
    command, state = entry.command, campaign.state
    deed = deed_of(entry.request(command), names, actor=True)
    lines = happenings(campaign.game, entry, state)
    if isinstance(command, New):
        deed, lines = deed._replace(text="The campaign begins", details=[]), []
    elif isinstance(command, Note | Say | Scene):
        deed = deed._replace(text=capital(tag_of(type(command))))
    if lines and not isinstance(command, Act):
        deed = deed._replace(details=[])
    if lines[_MOST_LINES:]:
        # What came of it matters more than the misses.
        chosen = sorted(range(len(lines)), key=lambda n: lines[n].tone != "bad")[: _MOST_LINES - 1]
        lines = [*(lines[n] for n in sorted(chosen)), Line("…", "dim")]
    lines = lines if isinstance(command, Note) else spelt(lines, state)
    return Item(entry.number, deed, lines, entry.why or entry.force)


def _heading(at: Position, campaign: Campaign) -> str:
    if not at.phase:
        return f"Scene {at.scene}" + ", after the fight" * bool(at.round)
    return capital(place(at, campaign.game.phases, scene=at.scene != campaign.state.scene))


def _only_plans(entry: Entry) -> bool:
    declares = any(isinstance(event, Declared) for event in entry.events)
    return isinstance(entry.command, Withdraw) or (
        declares and not isinstance(entry.command, Amend)
    )
