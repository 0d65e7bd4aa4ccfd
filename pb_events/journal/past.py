"""The journal as the rules may look it up."""

from collections.abc import Iterator

from pb_events.journal.entry import Entry
from pb_events.journal.timeline import Timeline
from pb_events.rules.past import Past


class JournalPast(Past):
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline

    def entries(self) -> Iterator[Entry]:
        entry = self._timeline.head
        while entry.parent:
            yield entry
            entry = self._timeline.journal.entry(entry.parent)
