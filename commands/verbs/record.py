"""`verify`, `export` and `import`. The first two must work on a campaign too damaged to open."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path

from commands.terminal.output import ELSEWHERE, destination, save
from commands.terminal.session import Session, path_of
from pb_events import Unusable
from pb_events.commands import Name, Text
from pb_events.errors import Damaged
from pb_events.journal import transfer, verifying
from projections.text.lines import Line, counted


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


def export(
    session: Session, *, output: Text = "", at: Name | None = None, json: bool = False
) -> None:
    path = destination(session, output) if output else None
    if session.scripted or at:
        campaign = session.campaign
        rows = campaign.journal.rows(1, campaign.resolve(at) if at else len(campaign.journal))
    else:
        rows = transfer.salvage(session.path)
    try:
        if path:
            _save_export(session, path, transfer.export_lines(rows))
        else:
            session.screen.out.writelines(transfer.export_lines(rows))
    except Damaged as damage:
        damage.hint = (
            "The export stops before it. `pb -f NEW import` makes a campaign of that much."
        )
        raise
    if path and json:
        session.screen.json({"ok": True, "output": output})
    elif path:
        session.screen.show([Line(f"Wrote {output}.", "code")])


def _save_export(session: Session, path: Path, lines: Iterator[bytes]) -> None:
    """It replaces only an export whose every entry it holds. What comes before damage is saved."""
    earlier = f'"digest":"{_last_digest(path)}"'.encode() if path.is_file() else b""
    damage: Damaged | None = None

    def checked() -> Iterator[bytes]:
        nonlocal damage
        holds_it = False
        try:
            for line in lines:
                holds_it = holds_it or earlier in line
                yield line
        except Damaged as error:
            damage = error
        if not holds_it:
            reason = damage.message if damage else "It is of another campaign, or a later one."
            lost = f"{path.name} holds entries that this export would not. " if earlier else ""
            raise Unusable(lost + reason, ELSEWHERE if earlier else "Nothing was written.")

    save(session, path, checked())
    if damage:
        raise damage


def _last_digest(path: Path) -> str:
    with suppress(Unusable), path.open("rb") as source:
        return transfer.last_digest(source)
    raise Unusable(f"{path.name} exists, and is not a whole export of this campaign.", ELSEWHERE)


def import_(session: Session, file: Text, *, json: bool = False) -> None:
    session.forbid_in_script("`import`")
    try:
        source = nullcontext(sys.stdin.buffer) if file == "-" else path_of(file).open("rb")
    except OSError as error:
        raise Unusable(f"Cannot read {file}: {error.strerror}.", "Check the name.") from None
    with source as lines:
        tally = transfer.import_lines(lines, session.path)
    session.wrote = session.path
    _report(session, tally, f"Made {session.path}", json)


def _report(session: Session, tally: verifying.Tally, verdict: str, json: bool) -> None:
    if json:
        session.screen.json({"ok": True, **tally._asdict()})
    else:
        counts = f"{counted(tally.entries, 'entry', 'entries')}, {counted(tally.events, 'event')}"
        session.screen.show(
            [Line(f"{verdict}: {counts}.", "good"), Line(f"Last digest: {tally.digest}")]
        )
