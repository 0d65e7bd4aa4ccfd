"""Surprise, morale, skill rolls and attacks."""

from collections.abc import Sequence
from typing import NamedTuple

from pb_events.errors import Refusal
from pb_events.model.events import Modifier
from pb_events.model.names import REFEREE, slug
from pb_events.model.notation import read_dice
from pb_events.rules.decision import read_mods
from pb_events.rules.rounds.choosing import living
from pb_events.rules.rounds.events import Attacked, Result, Tested
from pb_events.rules.rounds.turns import Rounds
from pb_events.traveller import tables
from pb_events.traveller.characters import weapon_of
from pb_events.traveller.commands import Check, Morale, Shoot, Strike, Surprise
from pb_events.traveller.events import Hit, SurpriseRolled
from pb_events.traveller.state import Arms, Character, Decision, Side, Standoff, decides
from pb_events.traveller.wounds import close_round, wound


def helpless(character: Character) -> tuple[str, str] | None:
    if character.zeroes:
        return "damage", "is unconscious"
    return ("binding", "is bound") if character.bound else None


def unable(state: Standoff, character: Character) -> tuple[str, str] | None:
    if unfit := helpless(character):
        return unfit
    if state.guard_of(character.id):
        return "rushing", "is covered, and must `rush` first"
    if state.fighting and state.surprise not in ("", character.side):
        return "surprise-round", "is surprised, and loses this round"
    return None


ROUNDS = Rounds(unable, lambda decision, command: None, close_round, ordered=False)


@decides
def surprise(decision: Decision, command: Surprise) -> None:
    if decision.state.fighting:
        raise Refusal("Surprise is rolled before the fight.", "`undo`, or `amend N --insert` it.")
    heroes = decision.roll(REFEREE, "heroes' surprise", tables.D6, "roll", read_mods(command.mod))
    foes = decision.roll(REFEREE, "foes' surprise", tables.D6, "vs-roll", read_mods(command.vs_mod))
    lead = (heroes.total or 0) - (foes.total or 0)
    side: Side = ""
    if abs(lead) >= tables.SURPRISE:
        side = "heroes" if lead > 0 else "foes"
    decision.emit(SurpriseRolled(side))


@decides
def morale(decision: Decision, command: Morale) -> None:
    named = living(decision, command.who)
    if not (awake := [character for character in named if not character.zeroes]):
        decision.refuse("damage", f"{named[0].name} is unconscious.", "Name another.", named[0].id)
    for character in awake or named:
        holds(decision, character, command.mod)


def holds(decision: Decision, character: Character, mods: Sequence[str]) -> bool:
    decision.involve(character)
    roll = decision.roll(
        character.id, "morale", tables.TWO_D6, "roll", read_mods(mods), needed=tables.MORALE
    )
    decision.emit(Tested(character.id, "nerve", bool(roll.success)))
    return bool(roll.success)


@decides
def check(decision: Decision, command: Check) -> None:
    character, skill = decision.one(command.who), slug(command.skill)
    if not character.alive or character.zeroes:
        decision.refuse(
            "damage", f"{character.name} is in no state for it.", "See `status`.", character.id
        )
    decision.involve(character)
    score = (skill, character.skills.get(skill, 0))
    mods, needed = read_mods(command.mod), command.needed
    roll = decision.roll(
        character.id, "check", tables.TWO_D6, "roll", mods, score=score, needed=needed
    )
    decision.emit(Tested(character.id, skill, bool(roll.success)))


@decides
def attack(decision: Decision, command: Shoot | Strike) -> None:
    attacker, melee = decision.one(command.who), isinstance(command, Strike)
    ROUNDS.take_turn(decision, attacker)
    target = ROUNDS.target(decision, attacker, command.target)
    kind, arms = weapon_of(
        decision, attacker, command.weapon, lambda arms: (arms.kind == "melee") == melee
    )
    assault = Assault(attacker, target, kind, arms)
    if assault.hits(decision, read_mods(command.mod) + armour_of(target)):
        resistance = [Modifier("resistance", -target.resistance)] if target.resistance else []
        damage = assault.roll_damage(decision, resistance)
        if decision.state.fighting:
            decision.emit(Hit(attacker.id, target.id, damage))
        else:
            wound(decision, target, damage, attacker.id)


def armour_of(target: Character) -> list[Modifier]:
    return [Modifier("armour", -target.armour)] if target.armour else []


class Assault(NamedTuple):
    attacker: Character
    target: Character
    weapon: str
    arms: Arms

    def roll_to_hit(self, decision: Decision, modifiers: list[Modifier], pool: str) -> bool:
        who, cover = self.attacker.id, decision.state.covers.get(self.attacker.id)
        if cover and (extra := len(cover.prisoners) - cover.capacity) > 0:
            stretched = Modifier("extra prisoners", tables.EXTRA_PRISONER * extra, "capacity")
            modifiers = [*modifiers, stretched]
        score = (self.weapon, self.attacker.skills.get(self.weapon, 0))
        roll = decision.roll(
            who, "attack", tables.TWO_D6, pool, modifiers, self.target.id, score, tables.TO_HIT
        )
        return bool(roll.success)

    def hits(self, decision: Decision, modifiers: list[Modifier], pool: str = "roll") -> bool:
        hit, melee = self.roll_to_hit(decision, modifiers, pool), self.arms.kind == "melee"
        result: Result = "hit" if hit else "miss"
        decision.emit(Attacked(self.attacker.id, self.target.id, self.weapon, result, melee))
        return hit

    def roll_damage(self, decision: Decision, modifiers: Sequence[Modifier] = ()) -> int:
        who, dice = self.attacker.id, read_dice(self.arms.damage)
        rolled = decision.roll(who, "damage", dice, "damage", modifiers, self.target.id)
        return max(rolled.total or 0, 0)
