"""The `amend` verb, which replaces, inserts or drops an earlier entry."""

from commands.context import Context
from commands.language.parameters import Words
from commands.language.requests import read_request
from commands.results import Fields, Result
from pb_events.errors import BadUsage
from pb_events.messages import AtTerminal
from pb_events.model.command import Ordinal, Text
from projections.text.revisions import amendment_json, amendment_lines


def amend(
    context: Context,
    entry: Ordinal,
    command: Words = (),
    *,
    insert: bool = False,
    drop: bool = False,
    exactly: bool = False,
    dry_run: bool = False,
    why: Text = "",
) -> Fields:
    if drop == bool(command):
        raise BadUsage(
            AtTerminal(
                "`amend` takes a command after --, or else --drop.",
                "An amendment either changes the entry or drops it.",
            ),
            AtTerminal(f"Try `amend {entry} -- note Rain`, or `amend {entry} --drop`."),
        )
    request = read_request(context.verb, command) if command else None
    campaign = context.campaign
    amendment = campaign.amend(
        entry, request, insert=insert, why=why, dry_run=dry_run, exactly=exactly
    )
    if not dry_run:
        context.settle()
    lines = amendment_lines(campaign.game, amendment, dry_run)
    data = amendment_json(campaign.game, amendment, dry_run)
    return Result(data, lambda _: lines, routine=not dry_run)
