"""Previews what a line would do, without writing it or showing any die that it would roll."""

from contextlib import suppress
from itertools import islice

from commands.language.catalog import verbs_of
from commands.language.requests import request_of
from commands.language.words import split
from commands.rights import require_right
from commands.verbs.amend import amend
from commands.verbs.players import try_as_player
from commands.verbs.preparing import prepare
from commands.verbs.proposing import points_left, try_hero
from commands.web.rendering import macro
from commands.web.table_seat import TableSeat
from pb_events.commands import HeadMove
from pb_events.errors import Cancelled
from pb_events.journal.past import JournalPast
from pb_events.model.command import Command, Request
from pb_events.model.events import Joined, Rolled
from pb_events.rules.deciding import rehearse
from pb_events.rules.declaring import Declared
from projections.board import board_of
from projections.formatting.lines import Line
from projections.text.revisions import move_changes, move_lines
from projections.views.sheets import sheet_of

_MOST_LISTED = 60


def preview(seat: TableSeat, line: str = "") -> str:
    """Draw the outcome of an amendment or undo, a hero's sheet, or the rolls an action needs."""
    campaign, call = seat.campaign, seat.read(split(line))
    verb, values, _ = call
    require_right(seat.player, verb, values or ())
    if values is None:
        return ""
    if verb.target is amend or (verb.command and issubclass(verb.command, HeadMove)):
        values |= {"dry_run": True} if verb.target is amend else {}
        lines: list[Line] = []

        def trial() -> None:
            report = seat.run(call).lines(0)
            if verb.command:
                move = campaign.timeline.tip
                report = move_lines(campaign, move, move_changes(campaign, move), _MOST_LISTED)
            lines.extend(islice(report, 1, None))
            raise Cancelled("")

        with suppress(Cancelled):
            campaign.atomically(trial)
        return macro("bits", "preview", lines, seat.seen())
    if verb.target is prepare:
        with campaign.rehearsing():
            return macro("bits", "lines", list(islice(seat.run(call).lines(0), 1, _MOST_LISTED)))
    if seat.player and verb.makes_hero:
        return _hero(seat, request_of(verb, values))
    if verb.mode != "declare":
        return ""
    request, past = request_of(verb, values), JournalPast(campaign.timeline)
    if seat.player:
        events = try_as_player(seat, request)[2]
    else:
        events = rehearse(campaign.game, campaign.state, request, past)[1].events
    declared = [event for event in events if isinstance(event, Declared)]
    needs = dict.fromkeys(number for event in declared for number in event.needs)
    cautions = [text for event in declared for text in event.cautions]
    return macro("bits", "needs", list(needs), verbs_of(seat.game()).needs, cautions)


def _hero(seat: TableSeat, request: Request[Command]) -> str:
    """Draw a proposed hero's unspent points, and the sheet too unless it depends on dice."""
    _, stage, events = try_hero(seat, request)
    game, lens, sheet = seat.game(), seat.lens(), None
    if not any(isinstance(event, Rolled) for event in events):
        made = next(event for event in events if isinstance(event, Joined))
        hero = stage.characters[made.identity.id]
        stage.characters, stage.declared, who = {hero.id: hero}, (), lens.id_of(hero)
        sheet = sheet_of(game, board_of(game, stage, lens), who)
    return macro("bits", "budget", points_left(events), sheet)
