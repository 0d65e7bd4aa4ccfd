"""The referee's record: the entries in force, a phase at a time."""

from itertools import chain, groupby, islice
from typing import NamedTuple

from commands.web.wording import Deed, deed_of, names_in
from pb_events import Campaign, Entry
from pb_events.commands import Amend, Pass, Withdraw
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
    journal, game, state = campaign.journal, campaign.game, campaign.state
    runs = (range(high, low - 1, -1) for low, high in journal.runs(last))
    *_, first = islice(chain.from_iterable(runs), count)
    before = journal.links(first).parent
    names, at = names_in(state, Lens()), journal.links(before or 1).at
    placed: list[tuple[Position, Item]] = []
    for entry in journal.line(campaign.head, before, last):
        if not _only_plans(entry) and (passes or not isinstance(entry.command, Pass)):
            deed = deed_of(entry.request(entry.command), names, actor=True)
            lines = happenings(game, entry, state)
            if lines[_MOST_LINES:]:
                lines[_MOST_LINES - 1 :] = [Line("…", "dim")]
            item = Item(entry.number, deed, lines, entry.why or entry.force)
            # What closes a phase belongs to it, but what opens a scene to the new one.
            placed.append((at if at.scene == entry.at.scene else entry.at, item))
        at = entry.at
    found = [
        Phase(_heading(where, campaign), [item for _, item in pairs], where.phase > 0)
        for where, pairs in groupby(placed, lambda pair: pair[0])
    ]
    return found[::-1], before


def _heading(at: Position, campaign: Campaign) -> str:
    if not at.phase:
        return f"Scene {at.scene}" + ", after the fight" * bool(at.round)
    return capital(place(at, campaign.game.phases, scene=at.scene != campaign.state.scene))


def _only_plans(entry: Entry) -> bool:
    declares = any(isinstance(event, Declared) for event in entry.events)
    return isinstance(entry.command, Withdraw) or (
        declares and not isinstance(entry.command, Amend)
    )
