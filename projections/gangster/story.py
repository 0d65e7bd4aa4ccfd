"""The shared narrator, sparing the reader every bullet of a burst."""

from collections.abc import Iterator, Sequence

from pb_events.gangster.events import Absorbed, Wounded
from pb_events.model.events import Event
from pb_events.rules.rounds.events import Attacked
from projections.story.narrator import Block, Narrator


class GunfightNarrator(Narrator):
    def sentences(self, events: Sequence[Event]) -> Iterator[str | Block]:
        """Of one attack's hits on a location, only the worst is told."""
        told: list[Event] = []
        places: dict[tuple[str, str], int] = {}
        for event in events:
            if isinstance(event, Attacked):
                places = {}
            if isinstance(event, Absorbed | Wounded):
                place = places.setdefault((event.who, event.location), len(told))
                if place < len(told):
                    told[place] = max(told[place], event, key=_gravity)
                    continue
            told.append(event)
        return super().sentences(told)


def _gravity(event: Event) -> int:
    if not isinstance(event, Wounded):
        return 0
    return 2 if event.destroyed else 1
