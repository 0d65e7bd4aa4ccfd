"""The present scene played to its end many times, by the rules that play uses."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, cycle, islice, repeat, starmap
from math import floor
from random import Random
from warnings import catch_warnings

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from pb_events.commands import Act, Fight, Next
from pb_events.errors import Refusal
from pb_events.model.dice import Dice
from pb_events.model.events import TABLE, Event
from pb_events.point_blank.clock import crises_due
from pb_events.point_blank.commands import Crisis, Shoot
from pb_events.point_blank.decision import Decision
from pb_events.point_blank.game import GAME
from pb_events.point_blank.gunplay import gun_of
from pb_events.point_blank.medicine import crisis
from pb_events.point_blank.phases import fight, next_
from pb_events.point_blank.shooting import Volley
from pb_events.point_blank.state import Character, Encounter
from pb_events.point_blank.tactics import Salvo, on_their_feet, plan, sides_of
from pb_events.rules.conditions import end_marks

BATCH = 100
"""Runs that share a stream of dice. Fixed, so that the number of cores changes nothing."""
_GLIMPSE = 10
"""Runs from which the time for all is judged."""
_WORTH_A_PROCESS = 1.0
"""Seconds."""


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
    cores: int | None = None,
    progress: Callable[[Results], None] = lambda so_far: None,
) -> Results:
    """With no word on `cores` it takes them all, if the work will repay starting them."""
    heroes, foes = sides_of(state)
    if not (any(hero.player for hero in on_their_feet(heroes)) and on_their_feet(foes)):
        raise Refusal("A fight needs a hero and a foe on their feet.", "See `status`.")
    play, results = partial(_batch, state, most_rounds), Results()

    def gather(batches: Iterable[Results]) -> None:
        for batch in batches:
            results.add(batch)
            progress(results)

    # The first batch is played here, run by run: for an early estimate, and while workers start.
    first = map(play, repeat(1, min(runs, BATCH)), repeat(_Quick(f"{seed} 0")))
    rest = (
        (min(BATCH, runs - n), _Quick(f"{seed} {n // BATCH}")) for n in range(BATCH, runs, BATCH)
    )
    began = time.perf_counter()
    gather(islice(first, _GLIMPSE))
    brief = (time.perf_counter() - began) * runs / _GLIMPSE < _WORTH_A_PROCESS
    if cores == 1 or runs <= BATCH or (brief and not cores):
        gather(chain(first, starmap(play, rest)))
        return results
    from joblib import Parallel, delayed

    workers, tasks = Parallel(cores or -1, return_as="generator"), starmap(delayed(play), rest)
    # After Ctrl-C, joblib would warn of the batches that nobody waited for.
    with _safe_imports(), catch_warnings(action="ignore"), closing(workers(tasks)) as later:
        gather(chain(first, later))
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
        self._random, self.attacks = Random(seed).random, 0

    def face(
        self, who: str, purpose: str, sides: int, pool: str, needed: int | None, stream: str = ""
    ) -> tuple[int, int]:
        if purpose == "attack":
            self.attacks += 1
        return floor(self._random() * sides) + 1, TABLE


class _Unrecorded(Decision):
    def emit(self, event: Event) -> None:
        event.apply(self.state)


def _batch(start: Encounter, most_rounds: int, runs: int, dice: _Quick) -> Results:
    results, dice.attacks = Results(runs), 0
    heroes, foes = ([c.id for c in side] for side in sides_of(start))
    # Nobody is watching, so no run need lift a veil or bring anyone into view.
    stage = msgspec.msgpack.encode(replace(start, characters={}, veils={}))
    for _ in range(runs):
        state = msgspec.msgpack.decode(stage, type=Encounter)
        # Of the tables on a sheet, a fight changes only these two.
        state.characters = cast = {
            c.id: replace(c, weapons=[*c.weapons], marks={**c.marks}, hidden=False)
            for c in start.characters.values()
        }
        sides = [cast[who] for who in heroes], [cast[who] for who in foes]
        _run(_Unrecorded(state, dice), *sides, most_rounds, results)
    results.attacks = dice.attacks
    return results


_SHOOT, _NEXT = Shoot("", ()), Next()


def _run(
    decision: Decision,
    heroes: list[Character],
    foes: list[Character],
    most_rounds: int,
    results: Results,
) -> None:
    state = decision.state
    if not state.fighting:
        _roll_crises(decision)
        # The crises may have left nobody to fight.
        fight(_Unrecorded(state, decision.dice, forced=True), Fight())
    first = last = state.round
    marked = any(character.marks for character in state.characters.values())
    volley = Volley(decision, _SHOOT, [])
    while state.round < first + most_rounds:
        _roll_crises(decision)
        ours, theirs = on_their_feet(heroes), on_their_feet(foes)
        if not (ours and theirs):
            break
        last = state.round
        if not state.last_step:
            _carry_out(volley, plan(state, ours, theirs))
            _carry_out(volley, plan(state, theirs, ours))
        next_(decision, _NEXT)
        if marked:
            end_marks(decision)
        # The dead stay dead, so no rule need pass over them again. The unconscious may wake.
        if fallen := [foe for foe in foes if not foe.alive]:
            foes = [foe for foe in foes if foe.alive]
            for foe in fallen:
                del state.characters[foe.id]
    results.endings[_ENDINGS[bool(on_their_feet(heroes)), bool(on_their_feet(foes))]] += 1
    results.rounds[last - first + 1] += 1
    results.fates.update((c.id, c.wound if c.alive else "dead") for c in heroes if c.player)


def _carry_out(volley: Volley, acts: Iterable[Salvo | Act]) -> None:
    """A salvo is `shoot` with nothing left to look up or refuse, so it goes straight to firing."""
    decision = volley.decision
    for act in acts:
        if isinstance(act, Salvo):
            queue, named, several = cycle(act.targets), len(act.targets), len(act.shooters) > 1
            for shooter in act.shooters:
                volley.fire(gun_of(decision, shooter, act.hand, _SHOOT, named, several), queue)
        else:
            GAME.deciders[type(act)](decision, act)


_ENDINGS = {
    (True, False): "heroes",
    (False, True): "foes",
    (False, False): "nobody",
    (True, True): "unfinished",
}


def _roll_crises(decision: Decision) -> None:
    for patient in crises_due(decision.state):
        crisis(decision, Crisis(patient.id))
