"""A standoff's SQL table."""

from collections.abc import Iterator

from pb_events.model.events import Event
from pb_events.traveller.events import Wounded
from projections.views.parts import Row, Tables

_WOUNDS = {"attacker": str, "target": str, "damage": int}


def rows(event: Event) -> Iterator[tuple[str, Row]]:
    if isinstance(event, Wounded):
        yield "wounds", (event.by, event.who, event.damage)


TABLES = Tables({"wounds": _WOUNDS}, rows)
