"""Play the present scene to its end many times, using the same rules as real play."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from itertools import cycle
from math import floor
from random import Random

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from pb_events.commands import Act, Fight, Next
from pb_events.errors import Refusal
from pb_events.model.dice import Dice
from pb_events.model.events import TABLE, Event
from pb_events.point_blank.clock import crises_due
from pb_events.point_blank.commands import Crisis, Shoot, Strike
from pb_events.point_blank.decision import Decision
from pb_events.point_blank.game import GAME
from pb_events.point_blank.guns import gun_of
from pb_events.point_blank.medicine import crisis
from pb_events.point_blank.melee import Flurry
from pb_events.point_blank.parallel import spread
from pb_events.point_blank.phases import fight, next_
from pb_events.point_blank.shooting import Volley
from pb_events.point_blank.state import Character, Encounter
from pb_events.point_blank.tactics import Salvo, on_their_feet, plan, sides_of
from pb_events.rules.hints import SEE_STATUS
from pb_events.rules.marks import end_marks


class Results(Struct):
    """How many simulated fights ended in each way."""

    runs: int = 0
    attacks: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    """The runs by winner: "heroes", "foes", "nobody" (both sides fell) or "unfinished"."""
    rounds: Counter[int] = field(default_factory=Counter)
    fates: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The runs by hero's id and final state, which is "dead" or a wound."""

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
    heroes, foes = sides_of(state)
    if not (any(hero.player for hero in on_their_feet(heroes)) and on_their_feet(foes)):
        raise Refusal("A fight needs a hero and a foe on their feet.", SEE_STATUS)
    results = Results()
    with closing(spread(partial(_batch, state, most_rounds, seed), runs, cores)) as batches:
        for batch in batches:
            results.add(batch)
            progress(results)
    return results


class _SeededDice(Dice):
    """Seeded dice for simulation. They use `random()`, whose sequence Python promises to keep."""

    def __init__(self) -> None:
        stream = Random()
        self.seed, self._random, self.attacks = stream.seed, stream.random, 0

    def face(
        self, who: str, purpose: str, sides: int, pool: str, needed: int | None, stream: str = ""
    ) -> tuple[int, int]:
        if purpose == "attack":
            self.attacks += 1
        return floor(self._random() * sides) + 1, TABLE


class _Unrecorded(Decision):
    def emit(self, event: Event) -> None:
        event.apply(self.state)


def _batch(start: Encounter, most_rounds: int, seed: str, runs: range) -> Results:
    results, dice = Results(len(runs)), _SeededDice()
    heroes, foes = ([c.id for c in side] for side in sides_of(start))
    # A simulation has no viewers, so veils and hiding are dropped.
    stage = msgspec.msgpack.encode(replace(start, characters={}, veils={}, items={}))
    for run in runs:
        # Each run has its own seed, so that the number of cores changes nothing.
        dice.seed(f"{seed} {run}")
        state = msgspec.msgpack.decode(stage, type=Encounter)
        # Weapons and marks are the only mutable fields of a sheet that a fight changes.
        state.characters = cast = {
            c.id: replace(c, weapons=[*c.weapons], marks={**c.marks}, hidden=False)
            for c in start.characters.values()
        }
        sides = [cast[who] for who in heroes], [cast[who] for who in foes]
        _run(_Unrecorded(state, dice), *sides, most_rounds, results)
    results.attacks = dice.attacks
    return results


_SHOOT, _STRIKE, _NEXT = Shoot("", ()), Strike("", ()), Next()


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
    volley, flurry = Volley(decision, _SHOOT, []), Flurry(decision, _STRIKE, [], several=False)
    while state.round < first + most_rounds:
        _roll_crises(decision)
        ours, theirs = on_their_feet(heroes), on_their_feet(foes)
        if not (ours and theirs):
            break
        last = state.round
        if not state.last_step:
            _carry_out(volley, flurry, plan(state, ours, theirs))
            _carry_out(volley, flurry, plan(state, theirs, ours))
        next_(decision, _NEXT)
        if marked:
            end_marks(decision)
        # Dead foes are removed so that no rule loops over them again. The unconscious may wake.
        if fallen := [foe for foe in foes if not foe.alive]:
            foes = [foe for foe in foes if foe.alive]
            for foe in fallen:
                del state.characters[foe.id]
    results.endings[_ENDINGS[bool(on_their_feet(heroes)), bool(on_their_feet(foes))]] += 1
    results.rounds[last - first + 1] += 1
    results.fates.update((c.id, c.wound if c.alive else "dead") for c in heroes if c.player)


def _carry_out(volley: Volley, flurry: Flurry, acts: Iterable[Salvo | Act]) -> None:
    """Carry out planned actions. Attacks skip the lookups and refusals, since a plan is valid."""
    decision, cast = volley.decision, volley.decision.state.characters
    for act in acts:
        if isinstance(act, Salvo):
            queue, named, several = cycle(act.targets), len(act.targets), len(act.shooters) > 1
            for shooter in act.shooters:
                volley.fire(gun_of(decision, shooter, act.hand, _SHOOT, named, several), queue)
        elif isinstance(act, Strike):
            flurry.blow(cast[act.who], (cast[act.targets[0]],) * 2)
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
