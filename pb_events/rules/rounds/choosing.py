"""With what, and on whom."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Generic, TypeVar

from pb_events.commands import Give
from pb_events.errors import BadUsage, Refusal
from pb_events.model.events import FieldSet
from pb_events.model.names import choose, slug
from pb_events.model.state import C, Character, Stage
from pb_events.rules.decision import AnyDecision, Decision
from pb_events.rules.joining import good_name
from pb_events.rules.rounds.state import A, Fighter

F = TypeVar("F", bound=Fighter)


def wielded(
    decision: AnyDecision, character: Fighter, typed: str, suitable: Mapping[str, A], bare: str
) -> tuple[str, A]:
    """The weapon named, or else their first that is suitable. Everyone has their `bare` hands."""
    owned = [kind for kind in (*character.weapons, bare) if kind in suitable]
    hint = "`sheet` lists the weapons."
    if not (typed or owned):
        raise Refusal(f"{character.name} has no weapon for that.", hint)
    kind = choose(typed, suitable, "suitable weapon") if typed else owned[0]
    if kind not in owned:
        decision.refuse("weapons", f"{character.name} has no {kind}.", hint, kind)
    return kind, suitable[kind]


def living(decision: Decision[Stage[C], C], typed: str) -> list[C]:
    """Those named who are alive. A group's dead are passed over, unless they are all of it."""
    named = decision.many(typed)
    if alive := [character for character in named if character.alive]:
        return alive
    decision.refuse("dead", f"{named[0].name} is dead.", "Name another.", named[0].id)
    return named


def modelled(typed: str, like: str, book: Mapping[str, A], own: Mapping[str, A]) -> tuple[str, A]:
    """For `weapon`: the new one's name, and the numbers that it starts from."""
    name, known = slug(good_name(typed)), {**book, **own}
    if name in book:
        raise Refusal(f"{name} is one of the game's own weapons.", "Give yours another name.")
    return name, known[choose(like, known, "weapon")]


def given(
    decision: Decision[Stage[F], F], command: Give, known: Collection[str]
) -> list[tuple[str, str]]:
    """For `give`: the id of each who lacks the weapon, with its name in full."""
    kind = choose(command.weapon, known, "weapon")
    decision.settle(weapon=kind)
    if lacking := [(c.id, kind) for c in living(decision, command.who) if kind not in c.weapons]:
        return lacking
    raise Refusal(f"{command.who} has a {kind} already.", "`sheet` lists the weapons.")


def placed_range(bands: Sequence[A], *ends: Character) -> A | None:
    """The furthest that `place` has set for either end of a shot."""
    ranges = (bands.index(c.place.range) for c in ends if c.place and c.place.range is not None)
    return bands[furthest] if (furthest := max(ranges, default=-1)) >= 0 else None


def require_known(decision: AnyDecision, character: Fighter, known: Collection[str]) -> None:
    """After `set`, whose weapons may be cut short or be none of the game's."""
    weapons = tuple(choose(kind, known, "weapon") for kind in character.weapons)
    if weapons != character.weapons:
        decision.emit(FieldSet(character.id, "weapons", weapons))


class Dealer(Generic[F]):
    """Deals the targets to the attackers in turn, as they stood before the first roll."""

    def __init__(self, decision: Decision[Stage[F], F], who: str, names: Sequence[str]) -> None:
        self._decision, self._names, self._attackers = decision, names, decision.many(who)

    def deal(self, most: int = 1, hint: str = "Name just one.") -> list[F]:
        """`hint` is for a lone attacker who names more than the `most` that they can attack."""
        if len(self._names) > most and not (self._attackers[1:] or self._attackers[0].group):
            few = "one target" if most == 1 else f"at most {most} targets"
            raise BadUsage(f"That attack has {few}.", hint)
        dealt = list(islice(self._targets, most))
        self._targets.rotate(-len(dealt))
        for target in dealt:
            self._decision.expose(target)
        return dealt

    @cached_property
    def _targets(self) -> deque[F]:
        if not self._decision.state.fighting:
            hint = "Start one with `fight`."
            self._decision.refuse("turns", "There is no fight on.", hint, "fight")
        meant = {c.id: c for typed in self._names for c in self._meant(typed)}
        return deque(meant.values())

    def _meant(self, typed: str) -> list[F]:
        """Of a group, those on their feet and in view, as far as there are any."""

        def remoteness(character: F) -> tuple[bool, ...]:
            return not character.alive, character.hidden, not character.standing

        attacking = {character.id for character in self._attackers}
        named = [c for c in self._decision.many(typed) if c.id not in attacking]
        if not named:
            name = self._attackers[0].name
            raise Refusal(f"{name} cannot be both attacker and target.", "Name another.")
        first = min(named, key=remoteness)
        if not first.alive:
            message = f"{first.name} is already dead."
            self._decision.refuse("dead", message, "Name another target.", first.id)
            return [first]
        return [character for character in named if remoteness(character) == remoteness(first)]
