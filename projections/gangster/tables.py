"""A gunfight's SQL table."""

from pb_events.gangster.events import Wounded
from projections.sql import Tables

TABLES = Tables(
    {"wounds": {"attacker": str, "target": str, "damage": int, "location": str, "wounds": int}},
    lambda e: (
        [("wounds", (e.by, e.who, e.damage, e.location, e.wounds))]
        if isinstance(e, Wounded)
        else []
    ),
)
