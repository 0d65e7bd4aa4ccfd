"""Where faces come from: the table, an entry being amended, or the campaign's seed."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Literal, NamedTuple

from pb_events.errors import Refusal
from pb_events.model.events import TABLE, Rolled, series_of
from pb_events.model.state import AnyStage

Throw = tuple[tuple[int, ...], tuple[int, ...]]
"""Faces, and the engine's index for each, as `Rolled` keeps them."""


def throw_of(thrown: Sequence[tuple[int, int]]) -> Throw:
    """From dice that were taken one `face` at a time."""
    faces, draws = zip(*thrown, strict=True)
    return faces, draws if max(draws) > TABLE else ()


class Wanted(NamedTuple):
    """A die that the rules are about to need."""

    who: str
    purpose: str
    sides: int
    needed: int | None
    after: int | None = None
    """The face just given, if it has earned this die."""
    target: str = ""
    place: int = 1
    of: int = 1
    """It is this one of so many shots, or dice."""
    secret: bool = False
    """It is for a secret entry."""


Ask = Callable[[Wanted], int | None]


class Seed:
    """Engine dice, as BLAKE2b keyed with the seed. Stored campaigns depend on every detail."""

    def __init__(self, secret: str) -> None:
        self._keyed = blake2b(key=blake2b(secret.encode()).digest(), digest_size=16)

    def face(self, scene: int, who: str, purpose: str, index: int, sides: int) -> int:
        hashed = self._keyed.copy()
        hashed.update(f"{scene}\n{who}\n{purpose}\n{index}".encode())
        return int.from_bytes(hashed.digest()) % sides + 1


class Dice:
    """A source of faces. Play, odds and simulation differ only in `face`."""

    def face(
        self, who: str, purpose: str, sides: int, pool: str, needed: int | None, stream: str = ""
    ) -> tuple[int, int]:
        """One face, and its engine index. `pool` is the table's list that would hold it."""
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
        thrown, source = [], pool
        while count:
            face, draw = self.face(who, purpose, sides, source, needed, stream)
            thrown.append((face, draw))
            if explodes and face == sides:
                source = self.onward(source)
            else:
                count, source = count - 1, pool
        # Nearly every throw is of one die.
        return throw_of(thrown) if len(thrown) > 1 else ((face,), (draw,) if draw > TABLE else ())

    def announce(self, target: str, place: int = 1, of: int = 1) -> None:
        """What the next throw is for, in case the table is to be asked for it."""

    def onward(self, pool: str) -> str:
        """The list for a die that the last one has earned. Whoever threw that one throws this."""
        return pool

    def at_most(self, pool: str, count: int, because: str) -> None:
        """Refuse a table's list that holds more than `count` faces."""

    def unused(self, pool: str) -> bool:
        """Whether the table gave faces in this list, and none has been wanted."""
        return False

    def finish(self, pool: str) -> None:
        """Refuse a table's list that has faces to spare."""


class Unrolled(Exception):
    """A die is wanted that nobody has seen, and that is not to be rolled yet."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted


class Cup(Dice):
    """The dice of one entry.

    The faces of the `kept` rolls are used again, by roller, purpose and order. No index is drawn
    below `floor`, or below what `past` has for a scene, roller and series. A `blind` cup raises
    `Unrolled` in place of drawing. Faces that were given `ahead` of time may be too many or too
    few, and where they have been used once already, the kept ones stand.
    """

    def __init__(
        self,
        seed: Seed,
        stage: AnyStage,
        given: Mapping[str, tuple[int | None, ...]],
        *,
        ask: Ask | None = None,
        kept: Iterable[Rolled] = (),
        past: Mapping[tuple[int, str, str], int] | None = None,
        floor: int = 0,
        blind: bool = False,
        ahead: Literal["", "new", "used"] = "",
    ) -> None:
        self._seed, self._stage, self._given, self._ask = seed, stage, given, ask
        self._past, self._floor, self._blind, self._ahead = past or {}, floor, blind, ahead
        self._about = ("", 1, 1)
        self._taken: dict[str, int] = {}
        self._kept: dict[tuple[str, str, int], deque[tuple[int, int]]] = {}
        for roll in kept:
            for sides, face, draw in roll.each_die():
                self._kept.setdefault((roll.who, roll.purpose, sides), deque()).append((face, draw))
        self._next: dict[tuple[str, str], int] = {}
        self._typed: tuple[str, str, int] | None = None
        """The roller, purpose and face of the last die, if the table has just given it."""
        self._earned = False
        """The last die has earned another."""
        self._drawn: set[tuple[str, str, int]] = set()

    def spare(self) -> tuple[Rolled, ...]:
        """The kept faces that were not wanted."""
        return tuple(
            Rolled(who, purpose, *throw_of(faces), sides)
            for (who, purpose, sides), faces in self._kept.items()
            if faces
        )

    def drew(self, roll: Rolled) -> bool:
        """Whether any of this roll's dice is new from the seed."""
        return any((roll.who, roll.series, draw) in self._drawn for draw in roll.draws)

    def face(
        self, who: str, purpose: str, sides: int, pool: str, needed: int | None, stream: str = ""
    ) -> tuple[int, int]:
        kept = self._kept.get((who, purpose, sides)) if self._kept else None
        old = kept.popleft() if kept else None
        face = None
        given, taken = self._given.get(pool), self._taken.get(pool, 0)
        if given is not None and (taken < len(given) or not self._ahead):
            face = self._from_table(who, purpose, sides, pool)
            face = None if old and self._ahead == "used" else face
        elif self._ask and pool and not old:
            after = self._typed[2] if self._typed and self._earned else None
            face = self._ask(Wanted(who, purpose, sides, needed, after, *self._about))
        self._earned = False
        self._typed = None if face is None else (who, purpose, read_face(face, sides))
        if self._typed:
            return self._typed[2], TABLE
        if old:
            return old
        if self._blind:
            raise Unrolled(Wanted(who, purpose, sides, needed))
        series = series_of(purpose, stream)
        key, scene = (who, series), self._stage.scene
        index = max(
            self._next.get(key, self._floor),
            self._stage.drawn.get(key, 0),
            self._past.get((scene, who, series), 0),
        )
        self._next[key] = index + 1
        self._drawn.add((who, series, index))
        return self._seed.face(scene, who, series, index, sides), index

    def announce(self, target: str, place: int = 1, of: int = 1) -> None:
        self._about = target, place, of

    def onward(self, pool: str) -> str:
        self._earned = True
        return pool if self._typed else ""

    def _from_table(self, who: str, purpose: str, sides: int, pool: str) -> int | None:
        faces, taken = self._given[pool], self._taken.get(pool, 0)
        if taken == len(faces):
            again = self._earned and faces[-1:] in ((sides,), (0,))
            raise Refusal(
                f"--{pool} runs short: die {taken + 1} is wanted, a d{sides} for {who}'s {purpose}"
                + (f" (a {sides} may be rolled again and added)." if again else "."),
                "Add its face to the list, or x to let the engine roll it.",
            )
        self._taken[pool] = taken + 1
        return faces[taken]

    def at_most(self, pool: str, count: int, because: str) -> None:
        given = len(self._given.get(pool, ()))
        if given > count and not self._ahead:
            raise Refusal(f"--{pool} has {given} faces, but {because}.", "Leave the others out.")

    def unused(self, pool: str) -> bool:
        given = any(face is not None for face in self._given.get(pool, ()))
        return given and pool not in self._taken and not self._ahead

    def finish(self, pool: str) -> None:
        taken = self._taken.get(pool, 0)
        spare = [face for face in self._given.get(pool, ())[taken:] if face is not None]
        if spare and not self._ahead:
            wanted = {0: f"no {pool} die is", 1: "only 1 is"}.get(taken, f"only {taken} are")
            raise Refusal(
                f"--{pool} has faces to spare ({','.join(map(str, spare))}): {wanted} wanted.",
                f"Give {pool} dice only for the attacks that hit.",
            )


def read_face(face: int, sides: int) -> int:
    """A face as the table reads it: a d10 is often numbered from 0."""
    if face == 0 and sides == 10:
        return 10
    if not 1 <= face <= sides:
        raise Refusal(
            f"A d{sides} cannot show {face}.",
            f"Give each die's own face, from 1 to {sides}, with commas between them: {sides},3.",
        )
    return face
