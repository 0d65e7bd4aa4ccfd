"""Sources of die faces: table dice, the old faces of an amended entry, and engine dice."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Literal, NamedTuple

from msgspec import Struct, field

from pb_events.errors import Refusal
from pb_events.messages import Message, MessageLike, Option, Term
from pb_events.model.events import TABLE, Rolled, series_of
from pb_events.model.names import person_from_id
from pb_events.model.state import Action, AnyStage, Thrown

Throw = tuple[tuple[int, ...], tuple[int, ...]]
"""The faces of a roll, and the engine's index for each, as `Rolled` stores them."""


def throw_of(thrown: Sequence[tuple[int, int]]) -> Throw:
    """Combine the (face, index) pairs that `Dice.face` returned into one `Throw`."""
    faces, draws = zip(*thrown, strict=True)
    return faces, draws if max(draws) > TABLE else ()


class Wanted(NamedTuple):
    """A die that a rule needs, described so that the table can be asked to throw it."""

    who: str
    purpose: str
    sides: int
    needed: int | None
    after: int | None = None
    """The previous face, if that face earned this extra die by exploding."""
    target: str = ""
    place: int = 1
    of: int = 1
    """This die is number `place` in a series of `of` shots or dice."""
    stream: str = ""
    action: Action = Action("")


AskForDie = Callable[[Wanted], int | None]


class Seed:
    """Derive engine dice from the campaign's seed with keyed BLAKE2b.

    Stored campaigns depend on every detail of the derivation.
    """

    def __init__(self, secret: str) -> None:
        self._keyed = blake2b(key=blake2b(secret.encode()).digest(), digest_size=16)

    def face(self, scene: int, who: str, purpose: str, index: int, sides: int) -> int:
        hashed = self._keyed.copy()
        hashed.update(f"{scene}\n{who}\n{purpose}\n{index}".encode())
        return int.from_bytes(hashed.digest()) % sides + 1


class Dice:
    """A source of die faces. Play, odds and simulation each override `face`."""

    __slots__ = ()

    def face(
        self, who: str, purpose: str, sides: int, pool: str, needed: int | None, stream: str = ""
    ) -> tuple[int, int]:
        """Return one face and its engine index.

        `pool` names the option, such as --roll, in which the table could give the face.
        """
        raise NotImplementedError

    def throw(
        self,
        who: str,
        purpose: str,
        sides: int,
        pool: str,
        count: int = 1,
        explodes: bool = False,
        needed: int | None = None,
        stream: str = "",
    ) -> Throw:
        """Throw `count` dice. With `explodes`, each highest face earns one more die."""
        thrown, source = [], pool
        while count:
            face, draw = self.face(who, purpose, sides, source, needed, stream)
            thrown.append((face, draw))
            if explodes and face == sides:
                source = self.onward(source)
            else:
                source, count = pool, count - 1
        return throw_of(thrown)

    def announce(self, target: str, place: int = 1, of: int = 1) -> None:
        """Record the next throw's target and place in a series, for use in asking the table."""

    def offer(self, dice: Iterable[Thrown]) -> None:
        """Supply dice that the table has already thrown, to be used before any new ones."""

    def onward(self, pool: str) -> str:
        """Return the pool for an exploding die's extra throw, made by whoever threw the first."""
        return pool

    def at_most(self, pool: str, count: int, because: MessageLike) -> None:
        """Refuse the command if the table gave more than `count` faces in this pool."""

    def unused(self, pool: str) -> bool:
        """Return whether the table gave faces in this pool and no rule has used any of them."""
        return False

    def finish(self, pool: str) -> None:
        """Refuse the command if the table gave more faces in this pool than the rules used."""


class Unrolled(Exception):
    """Raised when a rule needs a new engine die, and the dice are not allowed to draw one."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted


Kept = dict[tuple[str, str, int], deque[tuple[int, int] | None]]
"""Earlier faces and their engine indexes, by roller, purpose and sides. None means roll anew."""


def kept_of(rolls: Iterable[Rolled]) -> Kept:
    kept: Kept = {}
    for roll in rolls:
        for sides, face, draw in roll.each_die():
            kept.setdefault((roll.who, roll.purpose, sides), deque()).append((face, draw))
    return kept


class EntryDice(Struct, Dice, eq=False):
    """The dice for one entry.

    A face comes from the command's options, an earlier version of the entry, the table when asked,
    or else the seed.
    """

    seed: Seed
    stage: AnyStage
    given: Mapping[str, tuple[int | None, ...]]
    ask: AskForDie | None = None
    kept: Kept | None = None
    """Faces from an earlier version of the entry, which are used again in order."""
    past: Mapping[tuple[int, str, str], int] | None = None
    floor: int = 0
    """The lowest engine index to draw. `past` sets a further floor by scene, roller and series."""
    blind: bool = False
    """If true, raise `Unrolled` instead of drawing an engine die."""
    ahead: Literal["", "new", "used"] = ""
    """Set when the faces were given with a declaration, so too many or too few is no error.

    With "used" they have been used once already, and the `kept` faces take priority.
    """
    asked: bool = False
    """Whether the table has given a face through `ask`."""
    _thrown: dict[tuple[str, str, int, str], deque[int | None]] = field(default_factory=dict)
    _about: tuple[str, int, int] = ("", 1, 1)
    _taken: dict[str, int] = field(default_factory=dict)
    _next: dict[tuple[str, str], int] = field(default_factory=dict)
    _drawn: set[tuple[str, str, int]] = field(default_factory=set)
    _typed: int | None = None
    """The last die's face, if the table has just given it."""
    _earned: bool = False
    """Whether the last die exploded, and so earned another."""

    def spare(self) -> tuple[Rolled, ...]:
        """Return the `kept` faces that no rule used, as rolls."""
        return tuple(
            Rolled(who, purpose, *throw_of(faces), sides)
            for (who, purpose, sides), kept in (self.kept or {}).items()
            if (faces := list(filter(None, kept)))
        )

    def drew(self, roll: Rolled) -> bool:
        """Return whether any die of this roll was newly drawn from the seed."""
        return any((roll.who, roll.series, draw) in self._drawn for draw in roll.draws)

    def face(
        self, who: str, purpose: str, sides: int, pool: str, needed: int | None, stream: str = ""
    ) -> tuple[int, int]:
        kept = self.kept.get((who, purpose, sides)) if self.kept else None
        old = kept.popleft() if kept else None
        face = None
        given = self.given.get(pool)
        if given is not None and (self._taken.get(pool, 0) < len(given) or not self.ahead):
            face = self._from_table(who, purpose, sides, pool)
            face = None if old and self.ahead == "used" else face
        elif old or not pool:
            pass
        elif thrown := self._thrown.get((who, purpose, sides, stream)):
            face = thrown.popleft()
        elif self.ask:
            after = self._typed if self._earned else None
            face = self.ask(Wanted(who, purpose, sides, needed, after, *self._about, stream))
            self.asked |= face is not None
        self._earned = False
        self._typed = None if face is None else read_face(face, sides)
        if self._typed:
            return self._typed, TABLE
        if old:
            return old
        if self.blind:
            raise Unrolled(Wanted(who, purpose, sides, needed))
        series = series_of(purpose, stream)
        key, scene = (who, series), self.stage.scene
        index = max(
            self._next.get(key, self.floor),
            self.stage.drawn.get(key, 0),
            self.past.get((scene, who, series), 0) if self.past else 0,
        )
        self._next[key] = index + 1
        self._drawn.add((who, series, index))
        return self.seed.face(scene, who, series, index, sides), index

    def announce(self, target: str, place: int = 1, of: int = 1) -> None:
        self._about = target, place, of

    def offer(self, dice: Iterable[Thrown]) -> None:
        # An amendment with --reroll wants new dice for all.
        if self.floor and self.past is not None:
            return
        kept: list[object] = [
            (*key, each) for key, faces in (self.kept or {}).items() for each in faces
        ]
        for die in dice:
            # An entry that is decided again has the faces that it used among its kept ones.
            if (same := (die.who, die.purpose, die.sides, (die.face, TABLE))) in kept:
                kept.remove(same)
            else:
                self._thrown.setdefault(die.roll, deque()).append(die.face)

    def onward(self, pool: str) -> str:
        self._earned = True
        return pool if self._typed else ""

    def _from_table(self, who: str, purpose: str, sides: int, pool: str) -> int | None:
        faces, taken = self.given[pool], self._taken.get(pool, 0)
        if taken == len(faces):
            again = self._earned and faces[-1:] in ((sides,), (0,))
            raise Refusal(
                Message(
                    Option(pool),
                    f" runs short: die {taken + 1} is wanted, a d{sides} for ",
                    person_from_id(who),
                    "'s ",
                    Term(purpose),
                    f" (a {sides} may be rolled again and added)." if again else ".",
                ),
                "Add its face to the list, or x to let the engine roll it.",
            )
        self._taken[pool] = taken + 1
        return faces[taken]

    def at_most(self, pool: str, count: int, because: MessageLike) -> None:
        given = len(self.given.get(pool, ()))
        if given > count and not self.ahead:
            raise Refusal(
                Message(Option(pool), f" has {given} faces, but ", because, "."),
                "Leave the others out.",
            )

    def unused(self, pool: str) -> bool:
        given = pool in self.given and any(face is not None for face in self.given[pool])
        return given and pool not in self._taken and not self.ahead

    def finish(self, pool: str) -> None:
        taken = self._taken.get(pool, 0)
        spare = [face for face in self.given.get(pool, ())[taken:] if face is not None]
        if spare and not self.ahead:
            only = "only 1 is" if taken == 1 else f"only {taken} are"
            wanted = only if taken else Message("no ", Term(pool), " die is")
            raise Refusal(
                Message(
                    Option(pool),
                    f" has faces to spare ({','.join(map(str, spare))}): ",
                    wanted,
                    " wanted.",
                ),
                "Give damage dice only for the attacks that hit."
                if pool == "damage"
                else "Give one face for each die that is rolled.",
            )


def read_face(face: int, sides: int) -> int:
    """Check a face that the table gave, and return its value. On a d10, 0 means 10."""
    if face == 0 and sides == 10:
        return 10
    if not 1 <= face <= sides:
        raise Refusal(
            f"A d{sides} cannot show {face}.",
            f"Give each die's own face, from 1 to {sides}, with commas between them: {sides},3.",
        )
    return face
