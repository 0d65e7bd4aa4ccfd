"""The contract that every projection meets, and the runner that keeps one up to date."""

from pathlib import Path
from typing import ClassVar, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from pb_events.journal.journal import Journal
from pb_events.journal.snapshots import code_version
from pb_events.journal.timeline import Timeline

Source = Literal["every row", "events in force", "text in force"]
"""What a projection reads.

An undo only adds to "every row", but takes entries away from the other two. "text in force" also
changes when an amendment rewords an earlier entry.
"""


class Projection(Protocol):
    """Data derived from the journal, which is the same whether it is read in one step or many."""

    source: ClassVar[Source]

    def read(self, timeline: Timeline, after: int, last: int) -> None:
        """Add the entries of the source that follow `after`, up to and including `last`."""

    def roll_back(self, number: int) -> int:
        """Forget every entry after `number`, and return the last one that is still remembered.

        A projection that cannot forget entries one by one clears itself, and returns 0.
        """


P = TypeVar("P", bound=Projection)


class Checkpoint(Struct, frozen=True):
    """The last entry that a projection has read, and the version of the code that read it."""

    number: int = 0
    digest: str = ""
    version: int = 0


class Runner(Generic[P]):
    """Brings a projection to any entry, redoing only the part that no longer holds.

    `code` lists the folders of the code on which a saved copy of the projection depends.
    """

    def __init__(self, projection: P, *code: Path) -> None:
        self.projection = projection
        self.version = code_version(*code)
        self.checkpoint = Checkpoint()

    def catch_up(self, timeline: Timeline, last: int) -> P:
        """Return the projection as it stands at entry `last`."""
        if self.checkpoint == Checkpoint(last, timeline.head.digest, self.version):
            return self.projection
        after = self.still_valid(timeline.journal, self.checkpoint, last)
        # If the projection fails part of the way, the next call starts it again.
        previous, self.checkpoint = self.checkpoint, Checkpoint()
        if after < previous.number or not after:
            after = self.projection.roll_back(after)
        if after != last:
            self.projection.read(timeline, after, last)
        self.checkpoint = Checkpoint(last, timeline.journal.links(last).digest, self.version)
        return self.projection

    def still_valid(self, journal: Journal, checkpoint: Checkpoint, last: int) -> int:
        """Return the entry up to which what was read by `checkpoint` is also true at `last`."""
        read, source = checkpoint.number, self.projection.source
        if checkpoint.version != self.version:
            return 0
        if not journal.holds(read, checkpoint.digest):
            return 0
        if source == "every row":
            return min(read, last)
        shared, _, _ = journal.divergence(read, last)
        if source == "events in force":
            return shared
        reworded = journal.rewordings(read, shared) | journal.rewordings(last, shared)
        return min([shared, *(number - 1 for number in reworded)])
