"""A standoff's SQL table."""

from pb_events.traveller.events import Wounded
from projections.sql import Tables

TABLES = Tables(
    {"wounds": {"attacker": str, "target": str, "damage": int}},
    lambda e: [("wounds", (e.by, e.who, e.damage))] if isinstance(e, Wounded) else [],
)
