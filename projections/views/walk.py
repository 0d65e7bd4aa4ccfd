"""The one walk over entries, with the state as it was at each event."""

from collections.abc import Iterable, Iterator

from pb_events.journal.entry import Entry
from pb_events.model.events import Appeared, Event, Rolled
from pb_events.model.state import AnyStage, copy_of
from projections.secrets import Lens


def walk(entries: Iterable[Entry], state: AnyStage) -> Iterator[tuple[Entry, Event]]:
    """Each entry's events. `state` is changed, and stands just before each, as a lens needs it.

    But someone who appears has already done so, since only then can they be named. And the count
    of dice drawn is not kept up, since no view shows it.
    """
    for entry in entries:
        for event in entry.events:
            if (kind := type(event)) is Appeared:
                event.apply(state)
            yield entry, event
            if kind is not Appeared and kind is not Rolled:
                event.apply(state)


def as_seen(entry: Entry, before: AnyStage, lens: Lens) -> list[Event]:
    """An entry as a viewer may see it, given the state before it."""
    state = copy_of(before)
    return [seen for _, event in walk([entry], state) if (seen := lens.event(event, entry, state))]
