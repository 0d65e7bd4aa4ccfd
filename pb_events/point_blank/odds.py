"""Exact chances, found by running the real rules on every way that the d20s can fall.

Damage dice change no later roll, so they are not tried one by one: each is noted with its
modifiers, and its chances are worked out from the exploding d10.
"""

from copy import copy
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from math import prod
from operator import add, mul

from msgspec.structs import replace

from pb_events.errors import Refusal
from pb_events.messages import Message, Option
from pb_events.model.command import Command, Request
from pb_events.model.dice import Dice
from pb_events.model.events import TABLE, Event, Rolled
from pb_events.model.state import copy_of
from pb_events.point_blank.checks import outcome_of
from pb_events.point_blank.commands import Attack, Shoot, Strike
from pb_events.point_blank.damage import harm_of
from pb_events.point_blank.decision import Decision
from pb_events.point_blank.events.actions import Fired, Struck
from pb_events.point_blank.events.harm import Marked, SpecialHit
from pb_events.point_blank.events.sheets import Jammed
from pb_events.point_blank.game import GAME
from pb_events.point_blank.landing import close_step
from pb_events.point_blank.rolls import succeeds
from pb_events.point_blank.state import Character, Encounter
from pb_events.point_blank.tables import FAILED_STUNT, WOUNDS
from pb_events.rules.deciding import decide
from pb_events.rules.decision import Waiver
from pb_events.rules.odds import Chosen, Odds, ways

_FACES = range(1, 21)
_MOST_SHOTS = 6
_ANY_TIME = Waiver({"fights", "phases", "one-action", "hands", "last-step", "crisis", "time-stops"})
"""The rules of timing are waived, because a referee may ask the odds out of turn."""
_ZERO, _ONE = Fraction(0), Fraction(1)

AtMost = dict[str, list[Fraction]]
"""For each target, the chance of each of its outcomes or a milder one."""


def odds(state: Encounter, request: Request[Command]) -> list[Odds]:
    """Return the odds for each character whom a command affects, without using the seed."""
    events = _play(state, request, ())[0]
    if isinstance(request.command, Shoot | Strike):
        return _attack(state, request, request.command, events)
    tests = [event for event in events if isinstance(event, Rolled) and event.sides == 20]
    return [_test(state, roll, tests) for roll in tests if roll.purpose != "opposed"]


class _Scripted(Dice):
    """Dice whose d20s show the given faces and then 15, the highest face that jams no gun.

    A stunt always succeeds, since `_attack` allows for its failure.
    """

    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces, self.asked = faces, 0

    def face(
        self, who: str, purpose: str, sides: int, pool: str, needed: int | None, stream: str = ""
    ) -> tuple[int, int]:
        if sides != 20 or purpose == "stunt":
            return 1, TABLE
        self.asked += 1
        return (self._faces[self.asked - 1] if self.asked <= len(self._faces) else 15), TABLE


def _play(
    state: Encounter, request: Request[Command], faces: tuple[int, ...]
) -> tuple[list[Event], int]:
    """Decide a request with the given d20s. Return its events, and how many d20s it rolled."""
    dice = _Scripted(faces)
    decision = Decision(copy_of(state), dice, forced=bool(request.force), excused=_ANY_TIME)
    decide(GAME, decision, request)
    return decision.events, dice.asked


def _chance(state: Encounter, roll: Rolled) -> Fraction:
    return Fraction(sum(succeeds(state, face, roll.needed or 0) for face in _FACES), 20)


def _test(state: Encounter, roll: Rolled, tests: list[Rolled]) -> Odds:
    chance = partial(_chance, state)
    against = [1 - chance(r) for r in tests if r.purpose == "opposed" and r.target == roll.who]
    resisted = {True: 1 - prod(against), False: prod(against)} if against else {None: _ONE}
    outcomes: dict[str, float] = {"success": 0, "failure": 0}
    for success, mine in ((True, chance(roll)), (False, 1 - chance(roll))):
        for resists, theirs in resisted.items():
            outcome = outcome_of(success, resists)
            outcomes[outcome] = outcomes.get(outcome, 0) + float(mine * theirs)
    return Odds(roll.target or roll.who, roll.needed or 0, outcomes)


def _attack(
    state: Encounter, request: Request[Command], attack: Shoot | Strike, events: list[Event]
) -> list[Odds]:
    """Return an attack's odds. Attackers are independent, so each is worked out alone."""
    if attack.last and state.fighting and not state.last_step:
        state = copy_of(state)
        close_step(Decision(state, _Scripted(())))
    declared = [event for event in events if isinstance(event, Fired | Struck)]
    stunts = {e.who: e for e in events if isinstance(e, Rolled) and e.purpose == "stunt"}
    # Both of an attacker's guns share one stunt, so they are combined before it is allowed for.
    by_stunt: dict[str, dict[bool, AtMost]] = {}
    jam = _ZERO
    known: dict[object, tuple[AtMost, Fraction]] = {}
    bonus = attack.dishonour
    for event in declared:
        attacker = state.characters[event.who]
        alone = replace(attack, who=event.who, targets=event.targets, dishonour=None, stunt="")
        if isinstance(event, Fired) and isinstance(alone, Shoot):
            hand, hostage = event.hand == "off", alone.hostage and event.hostage
            alone = replace(alone, shots=event.shots, hostage=hostage, both=False, off_hand=hand)
        players = (state.characters[target].player for target in event.targets)
        if bonus and (len(declared) == 1 or any(p and state.players[p].bonuses for p in players)):
            alone, bonus = replace(alone, dishonour=bonus), None
        for failed, weight in _stunt_chances(state, stunts.get(event.who)).items():
            made = replace(alone, mod=(*alone.mod, str(FAILED_STUNT))) if failed else alone
            shape = replace(made, who="") if isinstance(made, Shoot) else made
            key = shape, _sheet(attacker), tuple(state.fired.get(event.who, ()))
            if key not in known:
                known[key] = _alone(_only(state, made), replace(request, command=made))
            _combine(by_stunt.setdefault(event.who, {}).setdefault(failed, {}), known[key][0])
            jam += weight * known[key][1]
    total: AtMost = {}
    for who, cases in by_stunt.items():
        weights = _stunt_chances(state, stunts.get(who))
        _combine(total, _mixed([(weights[failed], each) for failed, each in cases.items()]))
    needed = _needed(events)
    found = [
        Odds(target, needed.get(target), _outcomes(state.characters[target], chances))
        for target, chances in total.items()
    ]
    return [replace(each, jam=float(jam)) for each in found] if len(declared) == 1 else found


def _stunt_chances(state: Encounter, stunt: Rolled | None) -> dict[bool, Fraction]:
    """Return the chance that a stunt fails, under True, and that it does not."""
    made = _chance(state, stunt) if stunt else _ONE
    return {failed: chance for failed, chance in ((False, made), (True, 1 - made)) if chance}


def _combine(total: AtMost, more: AtMost) -> None:
    """Add the chances of an independent attack to `total`."""
    for target, chances in more.items():
        total[target] = list(map(mul, total[target], chances)) if target in total else chances


def _mixed(cases: list[tuple[Fraction, AtMost]]) -> AtMost:
    """Return the weighted average of cases. A character whom a case leaves out is unharmed."""
    lengths = {who: len(chances) for _, case in cases for who, chances in case.items()}
    return {
        who: [
            sum((weight * (case[who][n] if who in case else 1) for weight, case in cases), _ZERO)
            for n in range(length)
        ]
        for who, length in lengths.items()
    }


def _needed(events: list[Event]) -> dict[str, int | None]:
    """Return, for each target, the number needed by the first attack roll aimed at them."""
    needed: dict[str, int | None] = {}
    targets, share = tuple[str, ...](), 0
    for event in events:
        if isinstance(event, Fired | Struck):
            targets = event.targets
            share = len(targets) // (event.shots if isinstance(event, Fired) else 1)
        elif isinstance(event, Rolled) and event.purpose == "attack":
            needed = dict.fromkeys(targets[:share], event.needed) | needed
            targets = targets[share:]
    return needed


def _sheet(character: Character) -> str:
    return repr(replace(character, id="", name="", number=0, billing_number=0))


def _only(state: Encounter, attack: Attack) -> Encounter:
    """Return the state with only the characters in this attack, which is quicker to copy."""
    involved = (attack.who, *attack.targets, getattr(attack, "hostage", ""))
    spots = (state.characters[target].place for target in attack.targets)
    involved += tuple(spot.hostage for spot in spots if spot and spot.hostage in state.characters)
    small = copy(state)
    small.characters = {who: state.characters[who] for who in involved if who}
    small.veils = {}
    small.blows, small.timers, small.holds, small.drawn = [], [], [], {}
    return small


def _alone(state: Encounter, request: Request[Command]) -> tuple[AtMost, Fraction]:
    """Return one attacker's chances against each character, and the chance of a jam."""
    attack = request.command
    assert isinstance(attack, Attack)
    if isinstance(attack, Shoot) and (attack.shots or 0) > _MOST_SHOTS:
        raise Refusal(
            f"Odds are worked out for up to {_MOST_SHOTS} shots.",
            Message("Lower ", Option("shots"), "."),
        )
    at_most: AtMost = {
        who: [_ZERO] * len(_possible_outcomes(c)) for who, c in state.characters.items()
    }
    jam = _ZERO
    for chance, events in _results(state, request):
        if any(isinstance(event, Jammed) for event in events):
            jam += chance
        for who, character in state.characters.items():
            chances = [chance] * len(at_most[who])
            for event in events:
                if isinstance(event, Marked | SpecialHit) and event.target == who:
                    chances[0] = _ZERO
                elif isinstance(event, Rolled) and (event.purpose, event.target) == ("damage", who):
                    harms = _die(state, character, sum(m.value for m in event.modifiers))
                    chances = list(map(mul, chances, harms))
            at_most[who] = list(map(add, at_most[who], chances))
    order_shown = dict.fromkeys((*attack.targets, *state.characters))
    return {w: at_most[w] for w in order_shown if w in attack.targets or at_most[w][0] < 1}, jam


def _results(state: Encounter, request: Request[Command]) -> list[tuple[Fraction, list[Event]]]:
    """Return the chance and the events of each distinct way that an attack's d20s can fall."""

    @cache
    def play(faces: tuple[int, ...]) -> tuple[list[Event], int]:
        return _play(state, request, faces)

    @cache
    def distinct(before: tuple[int, ...]) -> list[tuple[int, int]]:
        """Group the next d20's faces by their effects. Return a face and the size of each group."""
        alike: dict[object, list[int]] = {}
        for face in _FACES:
            events, asked = _play(state, request, (*before, face))
            effects = (e.success if isinstance(e, Rolled) and e.sides == 20 else e for e in events)
            # An odd blow is worth two dice, which a parry in this one run may have hidden.
            odd = isinstance(request.command, Strike) and face % 2
            alike.setdefault((asked, odd, *effects), []).append(face)
        return [(same[0], len(same)) for same in alike.values()]

    def roll(dice: Chosen) -> tuple[int, ...]:
        faces: tuple[int, ...] = ()
        while len(faces) < play(faces)[1]:
            faces += (dice.pick(distinct(faces)),)
        return faces

    # Weighting by counts of faces, and dividing last, keeps the chances exact.
    return [
        (Fraction(count) / 20 ** len(faces), play(faces)[0]) for faces, count in ways(roll).items()
    ]


def _possible_outcomes(character: Character) -> tuple[str, ...]:
    """Return a character's possible outcomes, mildest first. A "hit" does no damage."""
    if character.central:
        return "miss", "hit", *list(WOUNDS)[1:]
    return "miss", "hit", *(("none", "wrecked") if character.inanimate else ("stunned", "dead"))


def _die(state: Encounter, target: Character, bonus: int) -> list[Fraction]:
    """Return the chance of each outcome, or a milder one, from one exploding damage die."""
    ladder = _possible_outcomes(target)
    chances = dict.fromkeys(ladder, _ZERO)
    face = 1
    while (harm := harm_of(state, target, face + bonus)) != ladder[-1]:
        if face % 10:
            chances[harm] += Fraction(1, 10 ** (face // 10 + 1))
        face += 1
    return [*accumulate(chances[harm] for harm in ladder[:-1]), _ONE]


def _outcomes(target: Character, at_most: list[Fraction]) -> dict[str, float]:
    steps = zip(_possible_outcomes(target), at_most, [_ZERO, *at_most], strict=False)
    return {
        name: float(upto - below) for name, upto, below in steps if name != "hit" or upto > below
    }
