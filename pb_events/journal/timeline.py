"""The journal's head and its state, which move by writing an entry or by undo, redo and rewind."""

import time
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from pb_events.commands import Adventure, HeadMove, New
from pb_events.errors import BadUsage, Cancelled, Refusal, TooMuch
from pb_events.journal.entry import Entry, Row
from pb_events.journal.journal import Journal
from pb_events.journal.linking import links_for, rewording_link
from pb_events.journal.replay import apply_events, state_at
from pb_events.journal.snapshots import INTERVAL, Snapshots
from pb_events.model.command import Command, Request
from pb_events.model.dice import Seed
from pb_events.model.events import Event
from pb_events.model.state import AnyStage

_AHEAD = ("declare", "resolve")
"""The modes in which table dice are given in advance, and so are stored with the entry."""


def _now() -> int:
    return time.time_ns() // 10**6


class Timeline:
    """`tip` is the newest row and `head` the newest entry in force. They differ after an undo."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.snapshots: Snapshots | None = None
        self.followed: dict[type, Any] = {}
        """The runner of each projection that `follow_projection` keeps in memory."""
        self._state: AnyStage | None = None
        if len(journal):
            self.reload()

    @property
    def state(self) -> AnyStage:
        if self._state is None:
            self._state = self.state_at(self.head.number if len(self.journal) else 0)
        return self._state

    @cached_property
    def founding(self) -> New:
        new = self.journal.entry(1).command
        assert isinstance(new, New)
        return new

    @cached_property
    def seed(self) -> Seed:
        return Seed(self.founding.seed)

    def state_at(self, number: int) -> AnyStage:
        return state_at(self.journal, number, self.cache() if number >= INTERVAL else None)

    def cache(self) -> Snapshots:
        journal = self.journal
        if not self.snapshots:
            self.snapshots = Snapshots(journal.store.path, journal.game, journal.links(1).digest)
        return self.snapshots

    def reload(self) -> None:
        self._state = None
        if len(self.journal):
            self.tip = self.journal.entry(len(self.journal))
            self.head = self.journal.entry(self.tip.head) if self.tip.head else self.tip

    def catch_up(self) -> bool:
        """Read what other writers have appended, and return whether there was anything."""
        journal = self.journal
        if (count := journal.store.count()) == journal.stored:
            return False
        state, old = self._state, self.head.number
        journal.stored = count
        self.reload()
        if state and self.head.run <= old < self.head.number < old + INTERVAL:
            for entry in journal.entries(old + 1, self.head.number):
                apply_events(entry, state)
            self._state = state
        return True

    def branch(self, number: int) -> None:
        """Make entry `number` the head, so that the next entry written has it as its parent."""
        self.head, self._state = self.journal.entry(number), None

    def refusal_of(self, attempt: Callable[[], object]) -> str:
        """Call `attempt` and return "". If it is refused, restore the state and return why."""
        try:
            attempt()
        except (Cancelled, TooMuch):
            raise
        except (Refusal, BadUsage) as refusal:
            self._state = None
            return refusal.problem.in_words()
        return ""

    def write(
        self,
        request: Request[Command],
        command: Command,
        events: Sequence[Event],
        *,
        played: int = 0,
        **links: Any,
    ) -> Entry:
        """Stage an entry whose events are already applied. `played` is its time, if not now."""
        number, state = len(self.journal) + 1, self.state
        at, parent = state.position, self.head if number > 1 else None
        adventure = parent.adventure if parent else 0
        entry = Row(
            number,
            played or _now(),
            command,
            tuple(events),
            at,
            *links_for(self.journal, number, parent, at),
            why=request.why,
            force=request.force,
            reroll=request.reroll,
            secret=request.secret,
            how=request.how,
            seat=request.seat,
            mode=request.mode,
            # Sorted, so that an export is the same after `jq -S`.
            faces=dict(sorted(request.faces.items())) if request.mode in _AHEAD else {},
            adventure=number if isinstance(command, Adventure) else adventure,
            reworded=rewording_link(number, parent, events),
            revised=self.tip.revised if parent else 0,
            **links,
        )
        self.head = self.tip = self.journal.stage(entry, self.tip.digest if number > 1 else "")
        if not number % INTERVAL:
            self.cache().put(number, self.head.digest, state)
        return self.head

    def record_move(
        self, command: HeadMove, why: str, left: int, redo: int | None, events: Sequence[Event]
    ) -> Entry:
        """Stage the row of an undo, redo or rewind that has brought the head here from `left`.

        `redo` is the move that a `redo` takes back next, or None if that is this one.
        """
        redo = len(self.journal) + 1 if redo is None else redo
        return self._record(command, events, left, why=why, redo=redo, revised=self.tip.revised)

    def record_revision(self, command: Adventure, why: str) -> Entry:
        """Stage the row of a revision of the prepared scenes, which leaves the head where it is."""
        return self._record(command, (), self.head.number, why=why, revised=len(self.journal) + 1)

    def _record(
        self, command: Command, events: Sequence[Event], parent: int, **fields: Any
    ) -> Entry:
        """Stage a row that is never in force itself, and that names the head."""
        number, head = len(self.journal) + 1, self.head
        row = Row(
            number, _now(), command, tuple(events), head.at, parent, head=head.number, **fields
        )
        self.tip = self.journal.stage(row, self.tip.digest)
        return self.tip

    def close(self) -> None:
        if self.snapshots:
            self.snapshots.close()
        self.journal.store.close()
