"""`sql` and `search`."""

from typing import Any

from commands.terminal.session import Session
from pb_events.commands import Name, Text
from pb_events.model.state import Position
from projections.sql import queries
from projections.text.lines import Line, columns, counted, place, table


def sql(session: Session, query: Text, *, at: Name | None = None, json: bool = False) -> None:
    campaign, screen = session.campaign, session.screen
    names, rows = queries.query(campaign, campaign.resolve(at), query)
    if json:
        names = _distinct(names)
        screen.json([dict(zip(names, row, strict=True)) for row in rows])
        return
    cells = [["" if value is None else str(value) for value in row] for row in rows]
    if sum(map(len, names)) + 4 * len(names) <= screen.width:
        screen.show(table([names, *cells], screen.width))
        return
    # Too many columns to stand side by side, so each row is a list.
    for row in cells:
        pairs = [(name, cell) for name, cell in zip(names, row, strict=True) if cell]
        screen.show(
            [*(Line(line) for lines in columns(pairs, screen.width) for line in lines), Line("")]
        )


def _distinct(names: list[str]) -> list[str]:
    """A join can give two columns one name, and JSON would keep only the last."""
    keys: list[str] = []
    for name in names:
        key, n = name, 0
        while key in keys or (key != name and key in names):
            n += 1
            key = f"{name}_{n}"
        keys.append(key)
    return keys


def search(session: Session, text: Text, *, at: Name | None = None, json: bool = False) -> None:
    campaign = session.campaign
    found = queries.search(campaign, campaign.resolve(at), text)
    if json:
        session.screen.json(found)
        return
    session.screen.show(_found(row, campaign.game.phases) for row in found)
    session.screen.show([Line(f"{counted(len(found), 'entry', 'entries')} found.", "dim")])


def _found(row: dict[str, Any], phases: int) -> Line:
    at = Position(row["scene"], row["round"] or 0, row["phase"] or 0)
    reasons = "".join(f" ({row[key]})" for key in ("why", "force", "reroll") if row[key])
    return Line(f"#{row['entry']} {place(at, phases, scene=True)}: {row['command']}{reasons}")
