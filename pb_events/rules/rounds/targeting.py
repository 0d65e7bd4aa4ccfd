"""Choose the weapon and the targets of an attack."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from pb_events.commands import Give
from pb_events.errors import BadUsage, Refusal
from pb_events.messages import Message, MessageLike, Term
from pb_events.model.events import FieldSet, PassedOver
from pb_events.model.names import choose, slug
from pb_events.model.state import C, Character, Stage
from pb_events.rules.decision import AnyDecision, Decision
from pb_events.rules.declaring import is_resolving
from pb_events.rules.hints import NO_FIGHT, SEE_SHEET, START_FIGHT
from pb_events.rules.joining import good_name
from pb_events.rules.rounds.state import A, Fighter

F = TypeVar("F", bound=Fighter)
Aim = Callable[[Any, F], object] | None
"""A check that refuses a target who is out of reach, and changes nothing."""


def wielded(
    decision: AnyDecision, character: Fighter, typed: str, suitable: Mapping[str, A], bare: str
) -> tuple[str, A]:
    """Return the weapon named, or else the character's first suitable one.

    `bare` is the unarmed attack, which everyone has.
    """
    owned = [kind for kind in (*character.weapons, bare) if kind in suitable]
    if not (typed or owned):
        raise Refusal(Message(character.person, " has no weapon for that."), SEE_SHEET)
    kind = choose(typed, suitable, "suitable weapon") if typed else owned[0]
    if kind not in owned:
        decision.refuse(
            "weapons", Message(character.person, " has no ", Term(kind), "."), SEE_SHEET, kind
        )
    return kind, suitable[kind]


def living(decision: Decision[Stage[C], C], typed: str) -> list[C]:
    """Return the living characters that a name means, and refuse if all of them are dead."""
    named = decision.many(typed)
    if alive := [character for character in named if character.alive]:
        return alive
    decision.refuse("dead", Message(named[0].person, " is dead."), "Name another.", named[0].id)
    return named


def modelled(typed: str, like: str, book: Mapping[str, A], own: Mapping[str, A]) -> tuple[str, A]:
    """Return a custom weapon's id, and the statistics of the weapon that it is based on."""
    name, known = slug(good_name(typed)), {**book, **own}
    if name in book:
        raise Refusal(
            Message(Term(name), " is one of the game's own weapons."), "Give yours another name."
        )
    return name, known[choose(like, known, "weapon")]


def given(
    decision: Decision[Stage[F], F], command: Give, known: Collection[str], bare: str
) -> list[tuple[str, str]]:
    """Return (character id, weapon id) for each character named in `give` who lacks the weapon."""
    kind = choose(command.weapon, known, "weapon")
    decision.settle(weapon=kind)
    # An entry that is already stored stands when it is decided again.
    if kind == bare and not decision.exact:
        raise Refusal(Message("Everyone has the ", Term(bare), " attack."), "Name a weapon.")
    if lacking := [(c.id, kind) for c in living(decision, command.who) if kind not in c.weapons]:
        return lacking
    raise Refusal(
        Message(decision.named(command.who), " has a ", Term(kind), " already."), SEE_SHEET
    )


def placed_range(bands: Sequence[A], *ends: Character) -> A | None:
    """Return the longest range that `place` has set for any of the characters, or None."""
    ranges = (bands.index(c.place.range) for c in ends if c.place and c.place.range is not None)
    return bands[furthest] if (furthest := max(ranges, default=-1)) >= 0 else None


def carried(typed: Iterable[str], known: Collection[str], bare: str) -> tuple[str, ...]:
    """Return the ids of the typed weapons, less the unarmed attack `bare`.

    On a sheet, that attack would be chosen before any weapon that is given later.
    """
    return tuple(kind for each in typed if (kind := choose(each, known, "weapon")) != bare)


def require_known(
    decision: AnyDecision, character: Fighter, known: Collection[str], bare: str
) -> None:
    """Expand any abbreviated weapons that `set` gave the character, and refuse unknown ones."""
    weapons = carried(character.weapons, known, bare)
    if weapons != character.weapons:
        decision.emit(FieldSet(character.id, "weapons", weapons))


def present(decision: Decision[Stage[C], C], names: Iterable[str]) -> list[str]:
    """Return the names, omitting any who left the stage after the action was declared."""
    if not is_resolving(decision):
        return list(names)
    here = []
    for name in names:
        with suppress(Refusal):
            decision.many(name)
            here.append(name)
    return here


def _already_dead(character: Character) -> Message:
    return Message(character.person, " is already dead.")


class TargetDealer(Generic[F]):
    """Assigns targets to a group's attackers in rotation.

    The list of targets is fixed before the first roll.
    """

    def __init__(self, decision: Decision[Stage[F], F], who: str, names: Sequence[str]) -> None:
        self._decision, self._names, self._attackers = decision, names, decision.many(who)
        self.next = 0
        """The index of the next target to assign."""

    def deal(
        self, most: int = 1, hint: MessageLike = "Name just one.", aim: Aim[F] = None
    ) -> list[F]:
        """Return the next attacker's targets, up to `most`.

        A lone attacker who names more is refused with `hint`.
        """
        if len(self._names) > most and not (self._attackers[1:] or self._attackers[0].group):
            few = "one target" if most == 1 else f"at most {most} targets"
            raise BadUsage(f"That attack has {few}.", hint)
        return self.next_one(most, aim)

    def each_named(self) -> Iterator[F]:
        """Yield a target each time that they are named, unless they have died meanwhile."""
        met: set[str] = set()
        for target in (each for named in self._named for each in _nearest(named)):
            if target.alive or target.id not in met:
                met.add(target.id)
                self._decision.expose(target)
                yield target

    def next_one(self, most: int = 1, aim: Aim[F] = None) -> list[F]:
        """Return the next attacker's share of the targets, however many were named."""
        targets = self._targets
        dealt = self._within_reach(targets[self.next :] + targets[: self.next], most, aim)
        self.next = (targets.index(dealt[-1]) + 1) % len(targets)
        return dealt

    def everyone(self, aim: Aim[F] = None) -> list[F]:
        """Return every living target named, even if fallen or hidden, for an area attack."""
        return self._within_reach(self._living, len(self._living), aim)

    def _within_reach(self, targets: list[F], most: int, aim: Aim[F]) -> list[F]:
        """Return up to `most` targets that `aim` accepts.

        If it accepts none, return the first ones anyway, so that the attack itself gives the
        refusal.
        """
        decision, dealt, refused = self._decision, list[F](), []
        check: Decision[Stage[F], F] = replace(decision, events=[])
        for target in targets:
            try:
                if aim:
                    aim(check, target)
                dealt.append(target)
            except Refusal as refusal:
                refused.append(PassedOver.of(target.person_by_id, refusal.problem))
            if len(dealt) == most:
                break
        for event in refused if dealt else ():
            decision.emit(event)
        dealt = dealt or targets[:most]
        for target in dealt:
            decision.expose(target)
        return dealt

    @cached_property
    def _named(self) -> list[list[F]]:
        """Return the characters that each name means, without the attackers or the dead.

        Naming only dead characters is refused.
        """
        decision = self._decision
        if not decision.state.fighting:
            decision.refuse("turns", NO_FIGHT, START_FIGHT, "fight")
        attacking = {character.id for character in self._attackers}
        named = [
            others
            for typed in present(decision, self._names) or self._names
            if (others := [c for c in decision.many(typed) if c.id not in attacking])
        ]
        if not named:
            attacker = self._attackers[0]
            raise Refusal(
                Message(attacker.person, " cannot be both attacker and target."), "Name another."
            )
        living, anyone = [], any(c.alive for each in named for c in each)
        for each in named:
            first = each[0]
            if alive := [character for character in each if character.alive]:
                living.append(alive)
            elif anyone and not (decision.forced or ("dead", first.id) in decision.excused):
                decision.emit(PassedOver.of(first.person_by_id, _already_dead(first)))
            else:
                decision.refuse("dead", _already_dead(first), "Name another target.", first.id)
                living.append([first])
        return living

    @cached_property
    def _living(self) -> list[F]:
        return list({c.id: c for each in self._named for c in each}.values())

    @cached_property
    def _targets(self) -> list[F]:
        return list({c.id: c for each in self._named for c in _nearest(each)}.values())


def _nearest(group: list[F]) -> list[F]:
    """Return the members of a group to attack, preferring those who are in view and standing."""

    def remoteness(character: F) -> tuple[bool, ...]:
        return character.hidden, not character.standing

    nearest = min(map(remoteness, group))
    return [character for character in group if remoteness(character) == nearest]
