"""Keeps each hero's latest move, so that its result stays on their player's page."""

from typing import ClassVar, NamedTuple

from commands.verbs.players import lines_for_player
from commands.web.table_seat import TableSeat
from commands.web.wording import Names
from pb_events import Entry
from pb_events.commands import Act
from pb_events.journal.projection import Runner, Source
from pb_events.journal.timeline import Timeline
from pb_events.model.command import actor_of
from pb_events.model.field_roles import named_in
from pb_events.rules.declaring import Lapsed, Resolved
from projections.declarations import as_known
from projections.formatting.command_summary import CommandSummary
from projections.formatting.lines import Line
from projections.views.walk import as_seen


class Move(NamedTuple):
    """What came of a hero's latest move, as their player may know it."""

    lapsed: list[CommandSummary]
    """The declarations that were not carried out. The reason may be secret, so is left out."""
    lines: list[Line]
    others: list[str]
    """The ids of the characters whom the move was aimed at."""


class _LatestEntries:
    """The open entries of each character's latest move in the current scene."""

    source: ClassVar[Source] = "events in force"

    def __init__(self) -> None:
        self.moves: dict[str, list[Entry]] = {}

    def roll_back(self, number: int) -> int:
        self.moves = {}
        return 0

    def read(self, timeline: Timeline, after: int, last: int) -> None:
        journal = timeline.journal
        before_scene = journal.links(journal.links(last).opened).parent
        if after <= before_scene:
            self.moves, after = {}, before_scene
        for entry in journal.as_stored(last, after):
            for who in _movers(entry):
                earlier = self.moves.get(who, []) if entry.mode == "resolve" else []
                same_phase = [e for e in earlier if (e.at, e.mode) == (entry.at, entry.mode)]
                self.moves[who] = [*same_phase, entry]


def _movers(entry: Entry) -> set[str]:
    """Return the characters whose move an entry is. A defence against an attack is no move."""
    command = entry.command
    if entry.secret or entry.mode not in ("", "resolve") or not isinstance(command, Act):
        return set()
    ended = (event for event in entry.events if isinstance(event, Resolved | Lapsed))
    rollers = () if command.attack else (roll.who for roll in entry.rolls)
    return {actor_of(command), *rollers, *(who for event in ended for who in event.actors)}


class LastMoves:
    """Follows the journal, and words each hero's latest move once for their player."""

    def __init__(self) -> None:
        self._runner = Runner(_LatestEntries())
        self._worded: dict[str, tuple[tuple[str, str], Move]] = {}

    def of(self, seat: TableSeat) -> dict[str, Move]:
        """Return the latest move of each of the player's heroes, by the id that they know."""
        campaign, lens, found = seat.campaign, seat.lens(), {}
        moves = self._runner.catch_up(campaign.timeline, campaign.head).moves
        for hero in lens.apparent(campaign.state).characters.values():
            if hero.player == seat.name and (entries := moves.get(hero.id)):
                key = seat.name, entries[-1].digest
                if hero.id not in self._worded or self._worded[hero.id][0] != key:
                    self._worded[hero.id] = key, _move(seat, hero.id, entries)
                found[lens.id_of(hero)] = self._worded[hero.id][1]
        return found


def _move(seat: TableSeat, who: str, entries: list[Entry]) -> Move:
    game, lens, move = seat.game(), seat.lens(), Move([], [], [])
    for entry in entries:
        before = seat.campaign.timeline.state_at(entry.parent)
        hero = lens.apparent(before).characters.get(who)
        if not (hero and lens.sees(hero)):
            continue
        own, names = lens.id_of(hero), Names.of(before, lens)
        for lapse in (event for event in entry.events if isinstance(event, Lapsed)):
            for each in (each for each in before.declared if each.meets((who,), lapse.slots)):
                if known := as_known(game, before, lens, each, hero):
                    move.lapsed.append(names.summary(known))
                    move.others.extend(named_in(known.command))
        events = as_seen(entry, before, lens)
        if not (isinstance(entry.command, Act) and entry.command.attack):
            # A roll that the whole party made is shown as this hero's part of it.
            events = [event for event in events if getattr(event, "who", own) == own]
        move.lines.extend(lines_for_player(game, events, names.person))
        move.others.extend(getattr(event, "target", "") for event in events)
        move.others[:] = [each for each in dict.fromkeys(move.others) if each not in ("", own)]
    return move
