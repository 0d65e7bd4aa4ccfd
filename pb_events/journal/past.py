"""The implementation of `Past`, through which rules look up earlier entries."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from pb_events.commands import Join
from pb_events.journal.checkpoints import SavedProjection, follow_projection, load_projection
from pb_events.journal.entry import Entry
from pb_events.journal.points import successor
from pb_events.journal.projection import Source
from pb_events.journal.timeline import Timeline
from pb_events.model.events import Event, Joined, Removed, StageCleared
from pb_events.model.state import AnyStage
from pb_events.rules.past import Absent, Past, PastEntry
from pb_events.rules.renaming import PlayerRenamed


class JournalPast(Struct, Past):
    timeline: Timeline
    head: int = 0
    """The entry to look back from, if not the timeline's head."""
    _absent: Mapping[str, Absent] | None = None

    @property
    def _last(self) -> int:
        return self.head or self.timeline.head.number

    def entries(self) -> Iterator[Entry]:
        entry = self.timeline.journal.entry(self.head) if self.head else self.timeline.head
        while entry.parent:
            yield entry
            entry = self.timeline.journal.entry(entry.parent)

    def entry(self, number: int) -> Entry | None:
        journal = self.timeline.journal
        return journal.entry(number) if number <= len(journal) else None

    def successor(self, number: int) -> Entry | None:
        return successor(self.timeline.journal, self._last, number)

    def in_force(self, number: int) -> bool:
        return self.timeline.journal.in_force(number, self._last)

    def absent(self) -> Mapping[str, Absent]:
        if self._last == self.timeline.head.number:
            return follow_projection(self.timeline, _OffStage).absent
        if self._absent is None:
            self._absent = load_projection(self.timeline, _OffStage, self.head).absent
        return self._absent

    def as_they_left(self, absent: Absent) -> AnyStage:
        entry = self.timeline.journal.entry(absent.entry)
        then = self.state_before(entry, next(e for e in entry.events if absent.id in _leaving(e)))
        if (player := then.characters[absent.id].player) != absent.player:
            then.rename_player(player, absent.player)
        return then

    def state_before(self, entry: PastEntry, event: Event) -> AnyStage:
        state = self.timeline.state_at(entry.parent)
        for earlier in takewhile(lambda each: each is not event, entry.events):
            earlier.apply(state)
        return state


class _OffStage(SavedProjection):
    """The projection of the characters who have left the stage, with the latest for each id."""

    source: ClassVar[Source] = "text in force"
    absent: dict[str, Absent] = field(default_factory=dict)

    def read(self, timeline: Timeline, after: int, last: int) -> None:
        # An earlier caller may still hold the old dictionary.
        state, self.absent = timeline.state_at(after), dict(self.absent)
        for entry in timeline.journal.line(last, after):
            for event in entry.events:
                for who in _leaving(event):
                    c = state.characters[who]
                    self.absent[who] = Absent(
                        id=who,
                        name=c.name,
                        alias=c.alias,
                        group=c.group,
                        number=c.number,
                        player=c.player,
                        fate=c.fate,
                        scene=state.scene,
                        title=state.title,
                        entry=entry.number,
                        for_later=isinstance(entry.command, Join),
                    )
                if isinstance(event, Joined):
                    self.absent.pop(event.identity.id, None)
                elif isinstance(event, PlayerRenamed):
                    for who, each in self.absent.items():
                        if each.player == event.old:
                            self.absent[who] = replace(each, player=event.new)
                event.apply(state)


def _leaving(event: Event) -> tuple[str, ...]:
    if isinstance(event, Removed):
        return (event.who,)
    return event.leaving if isinstance(event, StageCleared) else ()
