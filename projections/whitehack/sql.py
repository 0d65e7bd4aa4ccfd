"""A firefight's SQL table."""

from collections.abc import Iterator

from pb_events.model.events import Event
from pb_events.whitehack.events import Hurt
from projections.views.parts import Row, Tables

_WOUNDS = {"attacker": str, "target": str, "damage": int, "cause": str}


def rows(event: Event) -> Iterator[tuple[str, Row]]:
    if isinstance(event, Hurt):
        yield "wounds", (event.by or None, event.who, event.damage, event.cause)


TABLES = Tables({"wounds": _WOUNDS}, rows)
