"""Tracks the Honour changes and seen dice that undos and amendments have taken back.

The projection follows the head through every row of the journal. It holds only the changes that
differ from how they were first entered, so it forgets one that is redone or entered again.
"""

from collections.abc import Iterator
from itertools import chain
from typing import ClassVar

from msgspec import Struct, field

from pb_events import Entry
from pb_events.commands import Amend
from pb_events.journal.checkpoints import SavedProjection
from pb_events.journal.journal import Journal
from pb_events.journal.projection import Source
from pb_events.journal.timeline import Timeline
from pb_events.model.command import tag_of
from pb_events.model.events import Event, SceneOpened
from pb_events.model.renames import Renames, all_names, latest_name
from pb_events.point_blank.events.honour import (
    Dismissed,
    HonourAwarded,
    HonourChanged,
    HonourLost,
    HonourRedeemed,
    HonourSet,
    HonourSpent,
)
from pb_events.rules.renaming import PlayerRenamed
from projections.formatting.command_text import line_of
from projections.point_blank.rerolls import Rerolls

Key = tuple[int, str]
"""An entry's first number (see `Entry.first_number`), and a player whose Honour it changes."""


class Adjustment(Struct, frozen=True):
    """The total change that one entry makes to one player's Honour."""

    entry: int
    origin: int
    line: str
    why: str
    player: str
    """The player's original name, which stays the same if the player is renamed."""
    points: int
    kind: str
    scene: int
    opening: int
    """The first number of the entry that opened the scene, since amendments can renumber scenes."""
    likeness: str
    """A key that is equal for an undone change and the same change entered again."""
    once: bool
    """True for an award for flair or effectiveness, which a player gets once in a scene."""

    @property
    def key(self) -> Key:
        return self.origin, self.player


class Change(Struct):
    """A change of Honour that is no longer as it was first entered."""

    first: Adjustment
    last: Adjustment
    """The change as it is now, or as it was when last in force."""
    stands: bool = False
    undone: bool = False
    """True if the change was undone rather than amended, so the referee may still want it."""
    instead: int = 0
    """The entry that was entered as a correction after the change was undone, or 0."""


class TakenBack(SavedProjection):
    """The projection of the Honour changes and dice that undos and amendments have taken back."""

    source: ClassVar[Source] = "every row"
    head: int = 0
    openings: dict[int, int] = field(default_factory=dict)
    changes: dict[Key, Change] = field(default_factory=dict)
    undone: dict[str, dict[Key, None]] = field(default_factory=dict)
    """The undone changes that might be entered again, by `likeness`."""
    latest: dict[Key, None] = field(default_factory=dict)
    """The changes that have been undone since the referee's latest entry."""
    amended: set[int] = field(default_factory=set)
    """The first numbers of the entries that amendments have changed or dropped."""
    dismissals: dict[int, dict[int, None]] = field(default_factory=dict)
    """The dismissals in force, by the first number of the entry whose finding they dismiss."""
    renames: Renames = ()
    """The renamings of players that are in force."""
    rerolls: Rerolls = field(default_factory=Rerolls)

    def read(self, timeline: Timeline, after: int, last: int) -> None:
        journal = timeline.journal
        for entry in journal.entries(after + 1, last):
            if entry.amending:
                continue
            head = entry.head or entry.number
            if isinstance(entry.command, Amend) and not entry.command.insert:
                self.amended.add(journal.entry(entry.command.entry).first_number)
            if not entry.head and entry.parent == self.head:
                self._move([], [entry])
                if not entry.seat:
                    self.latest = {}
            else:
                _, lost, gained = journal.divergence(self.head, head)
                self._move(_entries(journal, self.head, lost), _entries(journal, head, gained))
            self.head = head

    def scene_of(self, opening: int, number: int, latest: int) -> int:
        """Return the present number of the scene that `opening` began, or `number` if undone."""
        if self.openings.get(number, 0) == opening and number <= latest:
            return number
        return next((n for n, o in self.openings.items() if o == opening and n <= latest), number)

    def _move(self, lost: list[Entry], gained: list[Entry]) -> None:
        went = {adjustment.key: adjustment for adjustment in chain(*map(self.adjustments, lost))}
        before = [(entry, self.openings.get(entry.at.scene, 0)) for entry in lost]
        for entry, event in _events(lost):
            if isinstance(event, PlayerRenamed):
                self.renames = self.renames[:-1]
            elif isinstance(event, Dismissed):
                self.dismissals[event.origin].pop(entry.number)
                if not self.dismissals[event.origin]:
                    del self.dismissals[event.origin]
        for entry, event in _events(gained):
            if isinstance(event, SceneOpened) and event.scene > 1:
                self.openings[event.scene] = entry.first_number
            elif isinstance(event, PlayerRenamed):
                self.renames += ((event.old, event.new),)
            elif isinstance(event, Dismissed):
                self.dismissals.setdefault(event.origin, {})[entry.number] = None
        self.rerolls.move(before, [(e, self.openings.get(e.at.scene, 0)) for e in gained])
        if went:
            self._lose(went, gained)
        if self.changes:
            self._gain(gained, went)

    def _lose(self, went: dict[Key, Adjustment], gained: list[Entry]) -> None:
        remaining = {entry.first_number for entry in gained}
        amending = any(isinstance(entry.command, Amend) for entry in gained)
        for key, adjustment in went.items():
            meant = adjustment.origin in remaining or (
                amending and adjustment.origin in self.amended
            )
            first = self.changes[key].first if key in self.changes else adjustment
            self.changes[key] = Change(first, adjustment, undone=not meant)
            if not meant:
                self.undone.setdefault(adjustment.likeness, {})[key] = None
                self.latest[key] = None

    def _gain(self, gained: list[Entry], went: dict[Key, Adjustment]) -> None:
        """Match the changes now in force with earlier ones, trying each one's own entry first."""
        came = {adjustment.key: adjustment for adjustment in chain(*map(self.adjustments, gained))}
        others = {key[0]: key for key in went if key not in came}
        for key, adjustment in sorted(came.items(), key=lambda item: item[0] not in self.changes):
            old = key if key in self.changes else others.pop(adjustment.origin, None)
            old = old or self._entered_again(adjustment, gained[-1].at.scene)
            if old := old or self._repeat_of(adjustment, went):
                change = self.changes.pop(old)
                self._note_replaced(change.instead, adjustment, went)
                self.undone.get(change.last.likeness, {}).pop(old, None)
                first = change.first
                same = (first.player, first.points) == (adjustment.player, adjustment.points)
                if not same and first.line != adjustment.line:
                    self.changes[key] = Change(first, adjustment, stands=True)
            elif not went and len(gained) == 1:
                self._note_correction(adjustment)

    def _entered_again(self, adjustment: Adjustment, latest: int) -> Key | None:
        """Find the undone change that `adjustment` restores, matching by scene or by reason."""

        def fit(key: Key) -> tuple[bool, ...]:
            was = self.changes[key].last
            same_scene = self.scene_of(was.opening, was.scene, latest) == adjustment.scene
            same_why = was.why == adjustment.why
            waits = was.player == adjustment.player and was.origin not in self.dismissals
            fits = waits and (same_scene or (same_why and not adjustment.once))
            uncorrected = not self.changes[key].instead
            return fits, was.points == adjustment.points, same_scene, same_why, uncorrected

        best = max(self.undone.get(adjustment.likeness, ()), key=fit, default=None)
        return best if best and fit(best)[0] else None

    def _repeat_of(self, adjustment: Adjustment, went: dict[Key, Adjustment]) -> Key | None:
        """Find a change that this move undid, and that began as a repeat of `adjustment`."""
        for key in went:
            if (change := self.changes.get(key)) and change.undone:
                first = change.first
                alike = (first.player, first.likeness) == (adjustment.player, adjustment.likeness)
                if first.origin == adjustment.origin or (alike and first.scene == adjustment.scene):
                    return key
        return None

    def _note_replaced(
        self, correction: int, adjustment: Adjustment, went: dict[Key, Adjustment]
    ) -> None:
        """Record that `adjustment` is back in the place of the entry that had corrected it."""
        for key in went if correction else ():
            if (change := self.changes.get(key)) and change.first.origin == correction:
                change.instead = adjustment.entry

    def _note_correction(self, adjustment: Adjustment) -> None:
        """Mark a just-undone change as corrected if two of its player, kind and points match."""
        undone = [c for key in self.latest if (c := self.changes.get(key)) and c.undone]
        first = min((change.last.entry for change in undone), default=0)
        for change in undone:
            was = change.last
            alike = (
                was.player == adjustment.player,
                was.kind == adjustment.kind,
                was.points == adjustment.points,
            )
            if was.entry == first and sum(alike) >= 2:
                change.instead = adjustment.entry

    def adjustments(self, entry: Entry) -> Iterator[Adjustment]:
        by_player: dict[str, list[HonourChanged]] = {}
        for event in entry.events:
            if isinstance(event, HonourChanged):
                first_name, *_ = all_names(self.renames, latest_name(self.renames, event.player))
                by_player.setdefault(first_name, []).append(event)
        for player, changes in by_player.items():
            first, points = changes[0], sum(change.points for change in changes)
            parts = dict(first.parts) if isinstance(first, HonourAwarded) else {}
            once = next((kind for kind in ("flair", "effect") if kind in parts), "")
            yield Adjustment(
                entry=entry.number,
                origin=entry.first_number,
                line=line_of(entry.command),
                why=entry.why,
                player=player,
                points=points,
                kind=" ".join(parts) or tag_of(first),
                scene=first.scene,
                opening=self.openings.get(first.scene, 0),
                likeness=once or _likeness(first, points),
                once=bool(once),
            )


def _likeness(event: HonourChanged, points: int) -> str:
    """Return a key that two Honour changes share if they have the same cause and size."""
    cause: object = None
    match event:
        case HonourSet():
            return tag_of(event)
        case HonourAwarded():
            cause = event.parts
        case HonourLost():
            cause = event.offence, event.victim
        case HonourRedeemed():
            cause = event.loss and event.loss.offence
        case HonourSpent():
            cause = event.purchase
    return repr((tag_of(event), points, cause))


def _events(entries: list[Entry]) -> Iterator[tuple[Entry, Event]]:
    return ((entry, event) for entry in entries for event in entry.events)


def _entries(journal: Journal, head: int, runs: list[range]) -> list[Entry]:
    """Return the entries in these ranges as they read at `head`, omitting any without an effect."""
    entries = chain.from_iterable(journal.line(head, run[0] - 1, run[-1]) for run in runs)
    return [entry for entry in entries if entry.events or isinstance(entry.command, Amend)]
