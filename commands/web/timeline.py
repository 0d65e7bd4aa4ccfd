"""The referee's timeline: the entries in force, grouped by phase."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from commands.web.table_store import Hand
from commands.web.wording import Names
from pb_events import Campaign, Entry
from pb_events.commands import Act, Amend, Enter, Join, New, Note, Pass, Say, Scene, Withdraw
from pb_events.model.command import Command, tag_of
from pb_events.model.field_roles import named_in
from pb_events.model.game import AnyGame
from pb_events.model.names import members_of, people
from pb_events.model.state import AnyStage, Position
from pb_events.rules.declaring import Declared
from pb_events.rules.throwing import Die
from projections.formatting.command_summary import CommandSummary
from projections.formatting.lines import Line, capital, place
from projections.report import happenings
from projections.secrets import Lens

_ENTRIES, _ENTRIES_IN_BRIEF = 150, 40
_MOST_LINES = 8
_SEARCHED = 2_000
Item = tuple[Entry, CommandSummary, list[Line]]


class Phase(NamedTuple):
    """Consecutive entries that were made in one phase, or between two fights."""

    heading: str
    entries: list[Entry]
    newest_first: bool

    def items(self, campaign: Campaign) -> list[Item]:
        """Return each entry with its summary and report lines."""
        state_at = campaign.timeline.state_at
        before, after = state_at(self.entries[0].parent), state_at(self.entries[-1].number)
        found = list(_items(campaign.game, self.entries, before, after))
        return found[::-1] if self.newest_first else found


def phases(campaign: Campaign, last: int, *, brief: bool = False) -> tuple[list[Phase], int]:
    """Return a page of phases ending at entry `last`, newest first, and the entry before the page.

    A `brief` page has only the last two phases, and omits passes and thrown faces, which would
    crowd out the actions.
    """
    journal = campaign.journal
    *_, first = islice(journal.numbers(last), _ENTRIES_IN_BRIEF if brief else _ENTRIES)
    before = journal.links(first).parent
    placed, at = [], journal.links(before or 1).at
    for entry in journal.line(campaign.head, before, last):
        if not (_only_plans(entry) or (brief and isinstance(entry.command, Pass | Die))):
            # An entry is listed where it was made, but one that opens a scene is listed in it.
            placed.append((at if at.scene == entry.at.scene else entry.at, entry))
        at = entry.at
    found = [
        # The time between fights can be long, so a brief list puts its newest entries first.
        Phase(_heading(at, campaign), [entry for _, entry in pairs], brief and not at.phase)
        for at, pairs in groupby(placed, lambda pair: pair[0])
    ]
    return found[::-1][: 2 if brief else None], before


def last_of(campaign: Campaign, hand: Hand) -> int:
    """Return the last entry of the phase that a raised hand is about, or else the head."""
    journal = campaign.journal
    for number in islice(journal.numbers(campaign.head), _SEARCHED if hand.moment else 0):
        made_at = journal.links(journal.links(number).parent or 1).at
        later = 0 < hand.scene < made_at.scene
        if not later and capital(place(made_at, campaign.game.phases)) == hand.moment:
            return number
    return campaign.head


def names_of(before: AnyStage, after: AnyStage) -> Names:
    """Return the names of everyone who is on stage in either state."""
    return Names(Names.of(before, Lens()) | Names.of(after, Lens()))


def _items(
    game: AnyGame, entries: list[Entry], before: AnyStage, after: AnyStage
) -> Iterator[Item]:
    """Yield each entry's item. A summary omits what the lines say."""
    names = names_of(before, after)
    for entry in entries:
        command, lines = entry.command, happenings(game, entry, after, before)
        summary = names.summary(entry.request(command), actor=True)
        if isinstance(command, New):
            summary, lines = summary._replace(text="The campaign begins", details=[]), []
        elif isinstance(command, Note | Say | Scene):
            summary = summary._replace(text=capital(tag_of(command)))
        if lines and not isinstance(command, Act):
            summary = summary._replace(details=[])
        if hidden := _hidden_in(command, after):
            summary = summary._replace(details=[*summary.details, f"hidden: {hidden}"])
        if lines[_MOST_LINES:]:
            # When lines must be cut, keep those that tell of harm.
            chosen = sorted(range(len(lines)), key=lambda n: lines[n].tone != "bad")
            lines = [*(lines[n] for n in sorted(chosen[: _MOST_LINES - 1])), Line("…", "dim")]
        yield entry, summary, lines


def _hidden_in(command: Command, state: AnyStage) -> str:
    """Name the hidden characters in a command. An arrival's own report says that it is hidden."""
    if isinstance(command, Join | Enter):
        return ""
    named = {who for word in named_in(command) for who in members_of(word)}
    hidden = [c.person for c in state.characters.values() if c.hidden and {c.id, c.group} & named]
    return people(hidden).name if hidden else ""


def _heading(at: Position, campaign: Campaign) -> str:
    if not at.phase:
        return f"Scene {at.scene}" + ", after the fight" * bool(at.round)
    return capital(place(at, campaign.game.phases, scene=at.scene != campaign.state.scene))


def _only_plans(entry: Entry) -> bool:
    """Return whether an entry only makes or withdraws a declaration."""
    declares = any(isinstance(event, Declared) for event in entry.events)
    return isinstance(entry.command, Withdraw) or (
        declares and not isinstance(entry.command, Amend)
    )
