"""The head of the journal with its state, and the two ways to move it: write, or go elsewhere."""

import time
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from pb_events.commands import Adventure, HeadMove, New, Redo, Rewind, Undo
from pb_events.errors import BadUsage, Cancelled, Refusal, TooMuch
from pb_events.journal import points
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
"""The modes of an entry whose table dice were given ahead, and so are kept."""


class Timeline:
    """`tip` is the newest row and `head` the newest entry in force. They differ after an undo."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.snapshots: Snapshots | None = None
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
        """Take in what other writers have appended. True if there was any."""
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
        """Write the next entry on this one."""
        self.head, self._state = self.journal.entry(number), None

    def refusal_of(self, attempt: Callable[[], object]) -> str:
        """Why an entry that may no longer fit does not. Then the state is as it was."""
        try:
            attempt()
        except (Cancelled, TooMuch):
            raise
        except (Refusal, BadUsage) as refusal:
            self._state = None
            return refusal.message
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
        """Stage an entry whose events the state already has. `played` is its time, if not now."""
        number, state = len(self.journal) + 1, self.state
        at, parent = state.position, self.head if number > 1 else None
        adventure = parent.adventure if parent else 0
        entry = Row(
            number,
            played or time.time_ns() // 10**6,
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
            **links,
        )
        self.head = self.tip = self.journal.stage(entry, self.tip.digest if number > 1 else "")
        if not number % INTERVAL:
            self.cache().put(number, self.head.digest, state)
        return self.head

    def move(self, command: HeadMove, why: str) -> Entry:
        """Stage an undo, redo or rewind."""
        number = len(self.journal) + 1
        if isinstance(command, Redo):
            target, redo = self._redo()
        else:
            target, redo = self._aim(command), number
        head = self.journal.entry(target)
        entry: Entry = Row(
            number,
            time.time_ns() // 10**6,
            command,
            (),
            head.at,
            self.head.number,
            head=target,
            redo=redo,
            why=why,
        )
        self.tip = self.journal.stage(entry, self.tip.digest)
        self.head, self._state = head, None
        return self.tip

    def _redo(self) -> tuple[int, int]:
        """The head that the last undo left, and the undo to take back after that one."""
        latest = self._referees_row(self.tip.number)
        if not latest.redo:
            raise Refusal(
                "There is nothing to redo.",
                "`history --all` shows what was undone, and `rewind` returns to it.",
            )
        undone = self.journal.entry(latest.redo)
        return undone.parent, self._referees_row(undone.number - 1).redo

    def _referees_row(self, number: int) -> Entry:
        """The latest up to this one. What players have entered since does not end a chance."""
        while (row := self.journal.entry(number)).seat:
            number -= 1
        return row

    def _aim(self, command: HeadMove) -> int:
        head = self.head
        if isinstance(command, Rewind):
            return points.resolve(self.journal, head.number, command.point)
        assert isinstance(command, Undo)
        if command.phase and command.round:
            raise BadUsage("`undo` takes --phase or --round, not both.", "Leave one out.")
        if command.phase or command.round:
            return points.start_of(self.journal, head.number, whole_round=command.round)
        while head.seat:
            head = self.journal.entry(head.parent)
        if not head.parent:
            raise Refusal(
                "Entry 1 made the campaign, and cannot be undone.", "Start another with `new`."
            )
        return head.back or head.parent

    def close(self) -> None:
        if self.snapshots:
            self.snapshots.close()
        self.journal.store.close()
