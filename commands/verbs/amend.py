"""`amend`."""

from commands.language.parameters import Words
from commands.language.requests import read_request
from commands.terminal.session import Session
from pb_events import BadUsage
from pb_events.commands import Ordinal, Text
from projections.text.revisions import amendment_json, amendment_lines


def amend(
    session: Session,
    entry: Ordinal,
    command: Words = (),
    *,
    insert: bool = False,
    drop: bool = False,
    dry_run: bool = False,
    why: Text = "",
    json: bool = False,
) -> None:
    if drop == bool(command):
        raise BadUsage(
            "`amend` takes a command after --, or else --drop.",
            f"Try `amend {entry} -- shoot guard mei --cover hard`, or `amend {entry} --drop`.",
        )
    order, values = read_request(session, command) if command else (None, {})
    campaign = session.campaign
    amendment = campaign.amend(entry, order, insert=insert, why=why, dry_run=dry_run)
    if not dry_run:
        session.settle()
    if json or values.get("json"):
        session.screen.json(amendment_json(campaign.game, amendment, dry_run))
    elif dry_run or not session.quiet:
        session.screen.show(amendment_lines(campaign.game, amendment, dry_run))
