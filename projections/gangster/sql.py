"""A gunfight's SQL table."""

from collections.abc import Iterator

from pb_events.gangster.events import Wounded
from pb_events.model.events import Event
from projections.views.parts import Row, Tables

_WOUNDS = {"attacker": str, "target": str, "damage": int, "location": str, "wounds": int}


def rows(event: Event) -> Iterator[tuple[str, Row]]:
    if isinstance(event, Wounded):
        yield "wounds", (event.by, event.who, event.damage, event.location, event.wounds)


TABLES = Tables({"wounds": _WOUNDS}, rows)
