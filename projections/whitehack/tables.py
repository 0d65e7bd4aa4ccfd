"""A firefight's SQL table."""

from pb_events.whitehack.events import Hurt
from projections.sql import Tables

TABLES = Tables(
    {"wounds": {"attacker": str, "target": str, "damage": int, "cause": str}},
    lambda e: [("wounds", (e.by or None, e.who, e.damage, e.cause))] if isinstance(e, Hurt) else [],
)
