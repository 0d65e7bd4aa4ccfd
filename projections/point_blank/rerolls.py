"""Finds actions whose dice were replaced after being seen, by a reroll, an undo or an amendment."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct, field

from pb_events import Entry
from pb_events.journal.journal import Journal
from pb_events.messages import EntryNumber, Message, Term, UserText
from pb_events.model.events import TABLE, Rolled
from pb_events.model.names import person_from_id
from pb_events.rules.throwing import DieDiscarded, DieThrown
from projections.point_blank.findings import FULL_HISTORY, Finding, mention_of
from projections.point_blank.foresight import Foresight

DieSource = Literal["engine", "typed", "asked"]
Placed = list[tuple[Entry, int]]
"""Entries, each with the first number of the entry that opened its scene."""


class FirstDie(Struct, frozen=True):
    """The first engine die of one roller in one entry."""

    origin: int
    purpose: str
    face: int
    draw: int

    @property
    def shown(self) -> str:
        return f"{self.face} {self.draw}"


class RollContext(Struct, frozen=True):
    """The entry, roller and action for which a die was rolled."""

    entry: Entry
    opening: int
    roller: tuple[int, str, str]
    """The scene's opening entry, the roller's id and the series of dice that was drawn from."""
    action: str


FirstDice = dict[tuple[FirstDie, int], RollContext]
"""First dice, under keys that amendments do not change. The count tells equal dice apart."""


class Reroll(Struct):
    entry: int
    scene: int
    opening: int
    instead_of: int = 0
    """The entry that had the original die, or 0 for a --reroll that has been undone."""


class RolledDie(Struct, frozen=True):
    """Any one die of an entry, the engine's or the table's."""

    entry: int
    face: int
    source: DieSource


class Rerolls(Struct):
    unused: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each action, its dice that were undone and not rolled again, with their entries."""
    found: dict[int, Reroll] = field(default_factory=dict)
    """The rerolls found so far, by their entry's first number."""
    faces: dict[str, RolledDie] = field(default_factory=dict)
    """Every die that was undone or amended away, by its action and its position in that action."""
    discarded: dict[int, Reroll] = field(default_factory=dict)
    """By first number, the entries that discard a thrown face, or that gave one and were undone."""
    foresight: Foresight = field(default_factory=Foresight)
    redeclared: dict[int, Reroll] = field(default_factory=dict)
    """By first number, the declarations that a player changed after seeing an undone die."""

    def move(self, lost: Placed, gained: Placed) -> None:
        for entry, opening in lost:
            if entry.reroll:
                self.found[entry.first_number] = Reroll(entry.number, entry.at.scene, opening)
        for entry, opening in gained:
            known = self.found.pop(entry.first_number, None)
            if known and (known.instead_of or not entry.reroll):
                number = entry.number if known.instead_of else known.entry
                again = Reroll(number, entry.at.scene, opening, known.instead_of)
                self.found[entry.first_number] = again
        if lost or self.unused:
            self._compare(_dice(lost), _dice(gained))
        if lost or self.faces:
            self._compare_sources(lost, gained)
        self._follow_discards(lost, DieThrown)
        self._follow_discards(gained, DieDiscarded)
        openings = {entry.number: opening for entry, opening in gained}
        for entry, seen in self.foresight.move([e for e, _ in lost], [e for e, _ in gained]):
            changed = Reroll(entry.number, entry.at.scene, openings[entry.number], seen)
            self.redeclared.setdefault(entry.first_number, changed)

    def _follow_discards(self, entries: Placed, loses: type[DieThrown | DieDiscarded]) -> None:
        """Record each entry that loses a thrown face, because it is undone or discards one."""
        for entry, opening in entries:
            if _faces_in(entry, loses):
                self.discarded[entry.first_number] = Reroll(entry.number, entry.at.scene, opening)
            elif self.discarded:
                self.discarded.pop(entry.first_number, None)

    def _compare_sources(self, lost: Placed, gained: Placed) -> None:
        """Find a die that changed between engine and table, or that a prompt asked for twice.

        Retyping a face that was typed with its command is an ordinary correction.
        """
        went, came = _faces(lost), _faces(gained)
        self.faces |= {went[key][0]: went[key][1] for key in went if key not in came}
        for key, (place, new, seen) in came.items():
            if key not in went and (old := self.faces.pop(place, None)):
                second_chance = old.source != new.source or old.source == "asked"
                if second_chance and old.face != new.face and not seen.entry.reroll:
                    self._note(seen, old.entry)

    def _compare(self, went: FirstDice, came: FirstDice) -> None:
        for key, seen in went.items():
            if key not in came:
                self.unused.setdefault(seen.action, {})[key[0].shown] = seen.entry.number
        new = [(key[0], seen) for key, seen in came.items() if key not in went]
        others = [seen for die, seen in new if not self._reuse(die, seen)]
        for seen in others:
            if self.unused.get(seen.action) and not seen.entry.reroll:
                self._note(seen, self.unused[seen.action].popitem()[1])
        # A secret roll that is dropped leaves no sign that it used up the roller's next die.
        dropped_secret = {
            s.roller: (key[0], s) for key, s in went.items() if s.entry.secret and key not in came
        }
        for key, seen in came.items() if dropped_secret else ():
            if (
                key in went
                and seen.roller in dropped_secret
                and key[0].draw > dropped_secret[seen.roller][0].draw
            ):
                self._note(seen, dropped_secret.pop(seen.roller)[1].entry.number)

    def _reuse(self, die: FirstDie, seen: RollContext) -> bool:
        unused = self.unused.get(seen.action, {})
        reused = unused.pop(die.shown, None) is not None
        if not unused:
            self.unused.pop(seen.action, None)
        return reused

    def _note(self, seen: RollContext, instead_of: int) -> None:
        reroll = Reroll(seen.entry.number, seen.entry.at.scene, seen.opening, instead_of)
        self.found.setdefault(seen.entry.first_number, reroll)

    def findings(
        self, journal: Journal, scene_of: Callable[[int, int], int], wanted: range
    ) -> Iterator[Finding]:
        for origin, reroll in sorted((self.found | self.redeclared | self.discarded).items()):
            if (scene := scene_of(reroll.opening, reroll.scene)) not in wanted:
                continue
            entry = journal.entry(reroll.entry)
            how = Message("was rolled anew (“", UserText(entry.reroll), "”), and undone")
            seen_in = EntryNumber(reroll.instead_of)
            if reroll.instead_of:
                how = Message("got a new die, in place of the one seen in ", seen_in)
            if origin in self.redeclared:
                how = Message("was chosen by its player after seeing the dice of ", seen_in)
            if origin in self.discarded:
                how = Message("gave ", _faces_in(entry, DieThrown), ", and was taken back")
                if gone := _faces_in(entry, DieDiscarded):
                    how = Message("discarded ", gone)
            yield Finding(
                kind="reroll",
                scene=scene,
                message=Message(mention_of(entry), " ", how, "."),
                settle=FULL_HISTORY,
                open=False,
                entry=entry.number,
            )


def _faces_in(entry: Entry, kind: type[DieThrown | DieDiscarded]) -> Message:
    """Describe the thrown faces in the entry's events of this kind."""
    dice = (event.die for event in entry.events if isinstance(event, kind))
    return Message.join(
        ", ",
        (
            Message(f"the {d.face} thrown for ", person_from_id(d.who), "'s ", Term(d.purpose))
            for d in dice
            if d.face
        ),
    )


def _faces(
    entries: Placed,
) -> dict[tuple[int, str, int, int, int], tuple[str, RolledDie, RollContext]]:
    """Return every die with its position in its action, keyed so as to match amended copies."""
    faces = {}
    for entry, opening in entries:
        by_hand: DieSource = "asked" if entry.asked else "typed"
        places: Counter[str] = Counter()
        equals: Counter[tuple[str, int, int]] = Counter()
        for roll in entry.rolls:
            seen = _seen(entry, opening, roll)
            for _, face, draw in roll.each_die():
                places[seen.action] += 1
                equals[same := (roll.purpose, face, draw)] += 1
                die = RolledDie(entry.number, face, by_hand if draw == TABLE else "engine")
                place = f"{seen.action} {places[seen.action]}"
                faces[entry.first_number, *same, equals[same]] = place, die, seen
    return faces


def _seen(entry: Entry, opening: int, roll: Rolled) -> RollContext:
    at = entry.at
    action = f"{opening} {at.round} {at.phase} {entry.secret} {roll.who} {roll.series}"
    return RollContext(entry, opening, (opening, roll.who, roll.series), f"{action} {roll.basis}")


def _dice(entries: Placed) -> FirstDice:
    dice: FirstDice = {}
    for entry, opening in entries:
        firsts: dict[str, Rolled] = {}
        for roll in entry.rolls:
            firsts.setdefault(roll.who, roll)
        for roll in firsts.values():
            if not roll.draws or roll.draws[0] == TABLE:
                continue
            die, count = FirstDie(entry.first_number, roll.purpose, roll.faces[0], roll.draws[0]), 0
            while (die, count) in dice:
                count += 1
            dice[die, count] = _seen(entry, opening, roll)
    return dice
