"""`verify`, `export` and `import`. The first two must work on a campaign too damaged to open."""

import sys
from contextlib import nullcontext
from pathlib import Path

from commands.session import Session
from pb_events import Unusable
from pb_events.commands import Name, Text
from pb_events.errors import Damaged
from pb_events.journal import transfer, verifying
from projections.text import Line, counted


def verify(session: Session, *, at: Name | None = None, json: bool = False) -> None:
    try:
        if session.scripted or at:
            campaign = session.campaign
            last = campaign.resolve(at) if at else len(campaign.journal)
            tally = verifying.verify(campaign.journal, last, campaign.timeline.cache())
        else:
            tally = transfer.verify_file(session.path)
    except Unusable as error:
        if json:
            entry = error.entry if isinstance(error, Damaged) else None
            session.screen.json({"ok": False, "entry": entry, "problem": error.message})
        raise
    _report(session, tally, "The campaign is sound", json)


def export(session: Session, *, at: Name | None = None, json: bool = False) -> None:
    if session.scripted or at:
        campaign = session.campaign
        rows = campaign.journal.rows(1, campaign.resolve(at) if at else len(campaign.journal))
    else:
        rows = transfer.salvage(session.path)
    try:
        session.screen.out.writelines(transfer.export_lines(rows))
    except Damaged as damage:
        damage.hint = (
            "The export stops before it. `pb -f NEW import` makes a campaign of that much."
        )
        raise


def import_(session: Session, file: Text, *, json: bool = False) -> None:
    session.forbid_in_script("`import`")
    try:
        source = (
            nullcontext(sys.stdin.buffer) if file == "-" else Path(file).expanduser().open("rb")
        )
    except OSError as error:
        raise Unusable(f"Cannot read {file}: {error.strerror}.", "Check the name.") from None
    with source as lines:
        tally = transfer.import_lines(lines, session.path)
    _report(session, tally, f"Made {session.path}", json)


def _report(session: Session, tally: verifying.Tally, verdict: str, json: bool) -> None:
    if json:
        session.screen.json({"ok": True, **tally._asdict()})
    else:
        counts = f"{counted(tally.entries, 'entry', 'entries')}, {counted(tally.events, 'event')}"
        session.screen.show(
            [Line(f"{verdict}: {counts}.", "good"), Line(f"Last digest: {tally.digest}")]
        )
