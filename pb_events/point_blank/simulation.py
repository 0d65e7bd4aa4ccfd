"""The present scene played to its end many times, by the rules that play uses."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from random import Random

import msgspec
from msgspec import Struct, field

from pb_events.commands import Fight, Next
from pb_events.errors import Refusal
from pb_events.model.dice import Dice
from pb_events.model.events import TABLE, Rolled
from pb_events.point_blank.clock import crises_due
from pb_events.point_blank.commands import Crisis
from pb_events.point_blank.decision import Decision
from pb_events.point_blank.game import GAME
from pb_events.point_blank.medicine import crisis
from pb_events.point_blank.phases import fight, next_
from pb_events.point_blank.state import Encounter
from pb_events.point_blank.tactics import on_their_feet, plan, sides_of
from pb_events.rules.conditions import end_marks

BATCH = 100
"""Runs that share a stream of dice. Fixed, so that the number of cores changes nothing."""
_WORTH_A_PROCESS = 5


class Results(Struct):
    """Counts of runs."""

    runs: int = 0
    attacks: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    """heroes, foes, nobody (both sides fell) or unfinished."""
    rounds: Counter[int] = field(default_factory=Counter)
    fates: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By hero and "dead" or wound."""

    def add(self, other: "Results") -> None:
        self.runs += other.runs
        self.attacks += other.attacks
        self.endings += other.endings
        self.rounds += other.rounds
        self.fates += other.fates


def simulate(
    state: Encounter,
    runs: int,
    seed: str,
    most_rounds: int,
    cores: int = -1,
    progress: Callable[[int], None] = lambda runs: None,
) -> Results:
    from joblib import Parallel, delayed

    heroes, foes = sides_of(state)
    if not (any(hero.player for hero in on_their_feet(heroes)) and on_their_feet(foes)):
        raise Refusal("A fight needs a hero and a foe on their feet.", "See `status`.")
    packed = msgspec.msgpack.encode(state)
    sizes = [min(BATCH, runs - done) for done in range(0, runs, BATCH)]
    workers = Parallel(cores if len(sizes) >= _WORTH_A_PROCESS else 1, return_as="generator")
    results = Results()
    with _safe_imports():
        for batch in workers(
            delayed(_batch)(packed, size, f"{seed} {n}", most_rounds)
            for n, size in enumerate(sizes)
        ):
            results.add(batch)
            progress(results.runs)
    return results


@contextmanager
def _safe_imports() -> Iterator[None]:
    """joblib starts Python with -m and -c, which would import from the current folder first."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            os.environ.pop("PYTHONSAFEPATH", None)
        else:
            os.environ["PYTHONSAFEPATH"] = before


class _Quick(Dice):
    """`random()` is the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def face(
        self, who: str, purpose: str, sides: int, pool: str, needed: int | None, stream: str = ""
    ) -> tuple[int, int]:
        return int(self._random() * sides) + 1, TABLE


def _batch(packed: bytes, runs: int, seed: str, most_rounds: int) -> Results:
    results, dice = Results(runs), _Quick(seed)
    unpack = msgspec.msgpack.Decoder(Encounter).decode
    for _ in range(runs):
        _run(Decision(unpack(packed), dice), most_rounds, results)
    return results


def _run(decision: Decision, most_rounds: int, results: Results) -> None:
    state = decision.state
    heroes, foes = sides = sides_of(state)
    if not state.fighting:
        _roll_crises(decision)
        # The crises may have left nobody to fight.
        fight(Decision(state, decision.dice, forced=True), Fight())
    first = last = state.round
    marked = any(character.marks for character in state.characters.values())
    while state.round < first + most_rounds:
        _roll_crises(decision)
        heroes, foes = on_their_feet(heroes), on_their_feet(foes)
        if not (heroes and foes):
            break
        last = state.round
        if not state.last_step:
            for act in chain(plan(state, heroes, foes), plan(state, foes, heroes)):
                GAME.deciders[type(act)](decision, act)
        next_(decision, Next())
        if marked:
            end_marks(decision)
        # The dead stay dead, but the unconscious may wake.
        heroes, foes = sides = sides[0], [foe for foe in sides[1] if foe.alive]
    heroes, foes = on_their_feet(heroes), on_their_feet(foes)
    results.endings[_ENDINGS[bool(heroes), bool(foes)]] += 1
    results.rounds[last - first + 1] += 1
    results.fates.update((c.id, c.wound if c.alive else "dead") for c in sides[0] if c.player)
    results.attacks += sum([type(e) is Rolled and e.purpose == "attack" for e in decision.events])


_ENDINGS = {
    (True, False): "heroes",
    (False, True): "foes",
    (False, False): "nobody",
    (True, True): "unfinished",
}


def _roll_crises(decision: Decision) -> None:
    for patient in crises_due(decision.state):
        crisis(decision, Crisis(patient.id))
