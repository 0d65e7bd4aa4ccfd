"""An audit as JSON, text, Markdown or CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from msgspec import to_builtins

from pb_events.messages import AtTerminal, Message, MessageLike, Program, Suggestion, UserText
from pb_events.model.names import in_order, people, person_from_id, player_from_id
from projections.formatting.lines import (
    Line,
    counted,
    markdown,
    markdown_table,
    printable,
    scene_heading,
    table,
)
from projections.point_blank.audit import Audit
from projections.point_blank.findings import Finding
from projections.point_blank.ledger import Account, Deeds, LedgerLine

_COLUMNS = "scene", "player", "kind", "entry", "points", "balance", "what", "why", "open"


def _as_shell_line(command: Suggestion) -> AtTerminal:
    return AtTerminal(Message(Program(), command.line), command)


def as_json(audit: Audit) -> dict[str, object]:
    ledger = {"players": audit.overall(), "scenes": audit.scenes}
    data: dict[str, object] = to_builtins(ledger, enc_hook=str)
    if audit.findings is not None:
        data["findings"] = [_finding_as_json(finding) for finding in audit.findings]
    return data


def _finding_as_json(finding: Finding) -> dict[str, object]:
    optional = {
        "otherwise": finding.otherwise and finding.otherwise.line,
        "player": finding.player,
        "victim": finding.victim,
        "suggested": finding.suggested,
        "entry": finding.entry,
        "dismissed": finding.dismissed,
    }
    return {
        "kind": finding.kind,
        "scene": finding.scene,
        "text": str(finding.message),
        "settle": finding.settle.line,
        "open": finding.open,
        **{name: value for name, value in optional.items() if value not in (None, "")},
    }


def as_text(audit: Audit, width: int) -> Iterator[Line]:
    for page in audit.scenes:
        yield Line(scene_heading(page.scene, page.title), "head")
        for name, account in page.players.items():
            yield Line(Message(player_from_id(name), _balances(account)), indent=2)
            if account.lines:
                yield from table(_line_rows(account), width, "    ")
            yield from (Line(deed, "dim", indent=4) for deed in _deeds(account.deeds))
        yield Line("")
    yield from table(_side_by_side(audit), width)
    if audit.findings is None:
        return
    yield Line("")
    to_settle, on_record = audit.listed(open=True), audit.listed(open=False)
    yield Line("To settle" if to_settle else "Nothing to settle.", "head")
    for finding in to_settle:
        yield Line(_in_scene(finding), "warn", indent=2)
        yield Line(_as_shell_line(finding.settle), "code", indent=6)
        if other := finding.otherwise:
            yield Line(Message("or ", _as_shell_line(other)), "code", indent=3)
    if on_record:
        yield Line("")
        yield Line("On the record", "head")
        yield from (Line(_in_scene(finding), indent=2) for finding in on_record)


def _in_scene(finding: Finding) -> Message:
    return Message(f"Scene {finding.scene}: ", finding.message)


def as_markdown(audit: Audit) -> Iterator[str]:
    yield "# Honour audit\n\n"
    yield markdown_table(_side_by_side(audit))
    for page in audit.scenes:
        yield f"## {markdown(scene_heading(page.scene, page.title))}\n\n"
        for name, account in page.players.items():
            yield f"### {markdown(name)}{_balances(account)}\n\n"
            if account.lines:
                yield markdown_table(_line_rows(account))
            yield from (f"{markdown(str(deed))}\n\n" for deed in _deeds(account.deeds))
    if audit.findings is None:
        return
    to_settle, on_record = audit.listed(open=True), audit.listed(open=False)
    yield "## To settle\n\n"
    if not to_settle:
        yield "Nothing to settle.\n\n"
    for finding in to_settle:
        commands = filter(None, (finding.settle, finding.otherwise))
        code = "".join(f"    pb {printable(command.line)}\n" for command in commands)
        yield f"Scene {finding.scene}: {markdown(str(finding.message))}\n\n{code}\n"
    if on_record:
        yield "## On the record\n\n"
        yield from (f"- Scene {f.scene}: {markdown(str(f.message))}\n" for f in on_record)


def as_csv(audit: Audit) -> str:
    """Return the audit as CSV. Only "change" rows have points, so they sum to the balance."""
    # Without the byte-order mark, Excel takes the text for the machine's old code page.
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    writer.writerows(dict(zip(_COLUMNS, map(_cell, row), strict=False)) for row in _csv_rows(audit))
    return text.getvalue()


def _csv_rows(audit: Audit) -> Iterator[Sequence[object]]:
    for page in audit.scenes:
        for name, account in page.players.items():
            if account.opening is not None:
                yield page.scene, name, "opening", "", "", account.opening, "", ""
            for line in account.lines:
                numbers = line.entry, line.points, line.balance
                yield page.scene, name, "change", *numbers, str(line.what), str(line.why)
            if account.closing is not None:
                yield page.scene, name, "closing", "", "", account.closing, "", ""
    for f in audit.findings or ():
        what, settle = str(f.message), f.settle.line
        yield f.scene, f.player, f.kind, f.entry, "", "", what, settle, str(f.open).lower()


def _cell(value: object) -> object:
    """Put an apostrophe before a cell's text if a spreadsheet would run it as a formula."""
    if not isinstance(value, str):
        return value
    return _FORMULA.sub(r"\g<0>'", printable(value))


# Some locales split cells at semicolons, so a formula may also start straight after one.
_FORMULA = re.compile(r'^(?=[\s"]*[-=+@＝＋－＠])|;(?="*[-=+@＝＋－＠])')


def _balances(account: Account) -> str:
    if account.opening is None:
        return ""
    return f": opening {account.opening}, closing {account.closing}"


def _line_rows(account: Account) -> list[tuple[str, ...]]:
    def cells(line: LedgerLine) -> tuple[str, ...]:
        reason = str(line.what) if line.why == line.what else f"{line.what}: {line.why}"
        entry = f"#{line.entry}" if line.entry else ""
        return entry, f"{line.points:+}", _number(line.balance), reason

    return _without_empty_columns(
        [("entry", "points", "balance", "reason"), *map(cells, account.lines)]
    )


def _deeds(deeds: Deeds) -> Iterator[Message]:
    parts: list[MessageLike] = []
    if deeds.kills:
        parts.append(Message("Killed ", people(map(person_from_id, in_order(deeds.kills))), "."))
    if deeds.stuns:
        parts.append(f"Stunned {deeds.stuns}.")
    if deeds.wounds_dealt:
        parts.append(f"Dealt {counted(deeds.wounds_dealt, 'wound')}.")
    if deeds.wounds_taken:
        parts.append(f"Wounds taken: {', '.join(deeds.wounds_taken)}.")
    if parts:
        yield Message.join(" ", parts)
    yield from (Message("Described “", UserText(move), "”") for move in deeds.moves)
    yield from (Message("Said “", UserText(line), "”") for line in deeds.lines_spoken)


def _side_by_side(audit: Audit) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = [
        ("player", "opening", "gained", "lost or spent", "closing", "kills", "lines")
    ]
    for name, account in audit.overall().items():
        points = [line.points for line in account.lines]
        lost = None if account.opening is None else sum(p for p in points if p < 0)
        kills = None if audit.findings is None else len(account.deeds.kills)
        gained = sum(p for p in points if p > 0)
        spoken = len(account.deeds.lines_spoken)
        numbers = account.opening, gained, lost, account.closing, kills, spoken
        rows.append((name, *map(_number, numbers)))
    return _without_empty_columns(rows)


def _number(value: int | None) -> str:
    return "" if value is None else str(value)


def _without_empty_columns(rows: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Drop the columns that are empty below their heading."""
    kept = [column for column in zip(*rows, strict=True) if any(column[1:]) or len(rows) == 1]
    return list(zip(*kept, strict=True))
