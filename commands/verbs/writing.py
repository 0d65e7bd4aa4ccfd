"""Every verb that appends a command: do it, make the file whole, and say what happened."""

from typing import Any

from commands.language.catalog import extras_of, load
from commands.language.requests import request_of
from commands.terminal.session import Session
from pb_events import Campaign, Entry
from pb_events.commands import Command, New
from projections.report import entry_json, report


def write(session: Session, kind: type[Command], values: dict[str, Any]) -> None:
    json = values.get("json", False)
    if issubclass(kind, New) and not session.scripted:
        from commands.scenarios import founding

        with founding(session, session.path, kind, values):
            session.close()
        session.wrote = session.path
        show_founding(session, json)
        return
    request, campaign = request_of(kind, values), session.campaign
    if values.get("odds"):
        load(extras_of(campaign.game).odds)(session, request, json)
        return
    entry = campaign.submit(request, session.ask)
    session.settle()
    if json or not session.quiet:
        _show(session, campaign, entry, json)


def show_founding(session: Session, json: bool) -> None:
    campaign = session.campaign
    if json:
        session.screen.json(entry_json(campaign.journal.entry(1)))
    elif not session.quiet:
        session.screen.show(report(campaign.game, campaign.history(), campaign.state))


def _show(session: Session, campaign: Campaign, entry: Entry, json: bool) -> None:
    screen = session.screen
    if entry.head:
        from projections.text.revisions import move_json, move_lines

        if json:
            screen.json(move_json(campaign, entry))
        else:
            screen.show(move_lines(campaign, entry))
    elif json:
        screen.json(entry_json(entry))
    else:
        entries = campaign.journal.line(entry.number, entry.back) if entry.back else [entry]
        screen.show(report(campaign.game, entries, campaign.state, campaign.journal))
