"""Every verb that appends a command: do it, make the file whole, and say what happened."""

from collections.abc import Iterable

from commands.language.catalog import verbs_of
from commands.language.parsing import Values
from commands.language.requests import request_of
from commands.results import AnyResult, Fields, Result
from commands.sitting import Sitting
from pb_events.campaign import Campaign
from pb_events.commands import New
from pb_events.journal.entry import Entry
from pb_events.model.command import Command
from projections.report import entry_json, report


def write(sitting: Sitting, kind: type[Command], values: Values) -> AnyResult:
    if issubclass(kind, New) and sitting.local:
        from commands.verbs.founding import founding

        with founding(sitting, sitting.path, kind, values):
            sitting.close()
        sitting.wrote = sitting.path
        return founded(sitting.campaign)
    request, campaign = request_of(kind, values), sitting.campaign
    if sitting.player:
        from commands.verbs.players import write_as_player

        return write_as_player(sitting, request)
    if values.get("odds") and (odds := verbs_of(campaign.game).odds):
        return odds(campaign.state, request)
    entry = campaign.submit(request, sitting.ask)
    sitting.settle()
    if entry.head:
        from projections.text.revisions import move_changes, move_json, move_lines

        changed = move_changes(campaign, entry)
        moved = move_json(campaign, entry, changed)
        return Result(moved, lambda _: move_lines(campaign, entry, changed), routine=True)
    entries = campaign.journal.line(entry.number, entry.back) if entry.back else [entry]
    return _reported(campaign, entry, entries)


def founded(campaign: Campaign) -> Fields:
    return _reported(campaign, campaign.journal.entry(1), campaign.history())


def _reported(campaign: Campaign, entry: Entry, entries: Iterable[Entry]) -> Fields:
    lines = report(campaign.game, entries, campaign.state, campaign.journal)
    return Result(entry_json(entry), lambda _: lines, routine=True)
