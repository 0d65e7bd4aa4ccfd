"""`verify` and `export`. Both must work on a campaign too damaged to open."""

from collections.abc import Iterator
from contextlib import closing

from commands.context import Context
from commands.results import Export, Fields, Result, told
from pb_events.errors import Damaged, Unusable
from pb_events.journal import transfer, verifying
from pb_events.journal.verifying import Tally
from pb_events.messages import Message
from pb_events.model.command import Name, Text
from projections.formatting.lines import Line, counted


def verify(context: Context, *, at: Name | None = None) -> Fields:
    try:
        if context.borrowed or at:
            campaign = context.campaign
            last = campaign.resolve(at) if at else len(campaign.journal)
            tally = verifying.verify(campaign.journal, last, campaign.timeline.cache())
        else:
            tally = transfer.verify_file(context.path)
    except Unusable as error:
        entry = error.entry if isinstance(error, Damaged) else None
        return Result({"ok": False, "entry": entry, "problem": error.message}, error=error)
    return tallied(tally, "The campaign is sound")


def export(context: Context, *, output: Text = "", at: Name | None = None) -> Export:
    if context.borrowed or at:
        campaign = context.campaign
        rows = campaign.journal.rows(1, campaign.resolve(at) if at else len(campaign.journal))
    else:
        rows = transfer.salvage(context.path)

    def lines() -> Iterator[str]:
        try:
            with closing(rows):
                yield from map(bytes.decode, transfer.export_lines(rows))
        except Damaged as damage:
            damage.advice = Message(
                "The export stops before it. `pb -f NEW import` makes a campaign of that much."
            )
            raise

    return Export({"ok": True, "output": output}, document=lines, output=output)


def tallied(tally: Tally, verdict: str) -> Fields:
    counts = f"{counted(tally.entries, 'entry', 'entries')}, {counted(tally.events, 'event')}"
    lines = Line(f"{verdict}: {counts}.", "good"), Line(f"Last digest: {tally.digest}")
    return told({"ok": True, **tally._asdict()}, *lines)
