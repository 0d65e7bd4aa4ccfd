"""Hit points, with `hurt` and `heal`. At 0 a hero is down, and anyone else is dead."""

from collections.abc import Iterable
from typing import Annotated, Any, Generic, TypeVar

from pb_events.commands import Set
from pb_events.model.asking import Ask
from pb_events.model.events import Died, Event, PassedOver
from pb_events.model.field_roles import Id
from pb_events.model.game import Deciders
from pb_events.rules.parts.state import Character, PartsDecision, Stage
from pb_events.rules.rounds.assaults import Assault
from pb_events.rules.rounds.commands import Cure, Harm
from pb_events.rules.rounds.events import Fell, Result
from pb_events.rules.rounds.harm import cured, follow_maximum, harmed
from pb_events.rules.set_field import set_each

MOST_HP = 10_000


class Combatant(Character):
    """A character with hit points. A game whose characters have them gets `hurt` and `heal`."""

    hp: Annotated[int, range(MOST_HP + 1), Ask(initials=True)] = 10
    max_hp: Annotated[int, range(1, MOST_HP + 1)] = 10

    @property
    def standing(self) -> bool:
        return self.alive and self.hp > 0

    def make_whole(self) -> None:
        self.hp = self.max_hp


C = TypeVar("C", bound=Combatant)


class Hurt(Harm, frozen=True, tag="hurt"):
    half: bool = False

    dice = ("damage",)


class Heal(Cure, frozen=True, tag="heal"):
    pass


class Damaged(Event, frozen=True, tag="damaged"):
    who: Id
    damage: int = 0
    by: Id = ""

    lands = True

    def apply(self, state: Stage[Combatant]) -> None:
        character = state.characters[self.who]
        character.hp = max(character.hp - self.damage, 0)


class Healed(Event, frozen=True, tag="healed"):
    who: Id
    points: int = 0

    def apply(self, state: Stage[Combatant]) -> None:
        state.characters[self.who].hp += self.points


def take_damage(decision: PartsDecision, target: Combatant, damage: int, by: str = "") -> None:
    """Take hit points from a character, who may fall or die. `by` is the id of who dealt it."""
    if damage <= 0:
        decision.emit(PassedOver.of(target.person_by_id, "That does no damage."))
        return
    before = target.hp
    decision.emit(Damaged(target.id, damage, by))
    _follow(decision, target, before, by)


def restore(decision: PartsDecision, character: Combatant, points: int) -> None:
    """Give a character back hit points, up to their maximum."""
    decision.emit(Healed(character.id, max(min(points, character.max_hp - character.hp), 0)))


def _follow(decision: PartsDecision, character: Combatant, before: int, by: str = "") -> None:
    if character.hp > 0 or not character.alive:
        return
    if not character.player:
        decision.emit(Died(character.id, (by,) if by else ()))
    elif before > 0:
        decision.emit(Fell(character.id))


class Strike(Assault[Any, C, Result, int], Generic[C], frozen=True, kw_only=True):
    """One attack on hit points, in steps that both play and exact odds can use.

    A game defines `roll`, which returns the result, and `blow`, which returns a hit's damage.
    Neither may change a sheet.
    """

    def judge(self, roll: Result, defence: Result | None) -> tuple[Result, int]:
        return roll, roll in ("hit", "critical")

    def land(self, decision: PartsDecision, blows: Iterable[int]) -> None:
        for damage in blows:
            take_damage(decision, self.target, damage, self.attacker.id)


hit_point_rules = Deciders[PartsDecision]()


@hit_point_rules
def hurt(decision: PartsDecision, command: Hurt) -> None:
    for target, damage, by in harmed(decision, command):
        take_damage(decision, target, damage // 2 if command.half else damage, by)


@hit_point_rules
def heal(decision: PartsDecision, command: Heal) -> None:
    for character, points in cured(decision, command, lambda c: c.max_hp - c.hp):
        restore(decision, character, points)


@hit_point_rules
def set_(decision: PartsDecision, command: Set) -> None:
    """Set any field. Hit points stay within their maximum, and 0 has its usual effect."""
    for c, path, was in set_each(decision, command):
        follow_maximum(decision, c, path, was, "hp", "max_hp")
        if path == "hp":
            _follow(decision, c, was)
