"""Surprise, morale, skill rolls and attacks."""

from collections.abc import Sequence

from pb_events.errors import Refusal
from pb_events.events import Modifier
from pb_events.names import slug
from pb_events.notation import read_dice
from pb_events.rounds import Attacked, Rounds, Tested, living
from pb_events.stagecraft import REFEREE
from pb_events.traveller import tables
from pb_events.traveller.characters import weapon_of
from pb_events.traveller.commands import Attack, Check, Morale, Strike, Surprise
from pb_events.traveller.events import Hit, SurpriseRolled
from pb_events.traveller.state import Arms, Character, Side, Standoff, Turn
from pb_events.traveller.wounds import close_round, wound
from pb_events.turn import read_mods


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


ROUNDS = Rounds(unable, lambda turn, command: None, close_round, ordered=False)


def surprise(turn: Turn, command: Surprise) -> None:
    if turn.state.fighting:
        raise Refusal("Surprise is rolled before the fight.", "`undo`, or `amend N --insert` it.")
    heroes = turn.roll(REFEREE, "heroes' surprise", tables.D6, "roll", read_mods(command.mod))
    foes = turn.roll(REFEREE, "foes' surprise", tables.D6, "vs-roll", read_mods(command.vs_mod))
    lead = (heroes.total or 0) - (foes.total or 0)
    side: Side = ""
    if abs(lead) >= tables.SURPRISE:
        side = "heroes" if lead > 0 else "foes"
    turn.emit(SurpriseRolled(side))


def morale(turn: Turn, command: Morale) -> None:
    named = living(turn, command.who)
    if not (awake := [character for character in named if not character.zeroes]):
        turn.refuse("damage", f"{named[0].name} is unconscious.", "Name another.", named[0].id)
    for character in awake or named:
        holds(turn, character, command.mod)


def holds(turn: Turn, character: Character, mods: Sequence[str]) -> bool:
    turn.involve(character)
    roll = turn.roll(
        character.id, "morale", tables.TWO_D6, "roll", read_mods(mods), needed=tables.MORALE
    )
    turn.emit(Tested(character.id, "nerve", bool(roll.success)))
    return bool(roll.success)


def check(turn: Turn, command: Check) -> None:
    character, skill = turn.one(command.who), slug(command.skill)
    if not character.alive or character.zeroes:
        turn.refuse(
            "damage", f"{character.name} is in no state for it.", "See `status`.", character.id
        )
    turn.involve(character)
    score = (skill, character.skills.get(skill, 0))
    mods, needed = read_mods(command.mod), command.needed
    roll = turn.roll(character.id, "check", tables.TWO_D6, "roll", mods, score=score, needed=needed)
    turn.emit(Tested(character.id, skill, bool(roll.success)))


def attack(turn: Turn, command: Attack) -> None:
    attacker, melee = turn.one(command.who), isinstance(command, Strike)
    ROUNDS.take_turn(turn, attacker)
    target = ROUNDS.target(turn, attacker, command.target)
    kind, arms = weapon_of(
        turn, attacker, command.weapon, lambda arms: (arms.kind == "melee") == melee
    )
    if hits(turn, attacker, target, kind, arms, read_mods(command.mod) + armour_of(target)):
        resistance = [Modifier("resistance", -target.resistance)] if target.resistance else []
        damage = roll_damage(turn, attacker, target, arms, resistance)
        if turn.state.fighting:
            turn.emit(Hit(attacker.id, target.id, damage))
        else:
            wound(turn, target, damage, attacker.id)


def armour_of(target: Character) -> list[Modifier]:
    return [Modifier("armour", -target.armour)] if target.armour else []


def roll_to_hit(
    turn: Turn,
    attacker: Character,
    target: Character,
    kind: str,
    modifiers: list[Modifier],
    pool: str,
) -> bool:
    cover = turn.state.covers.get(attacker.id)
    if cover and (extra := len(cover.prisoners) - cover.capacity) > 0:
        stretched = Modifier("extra prisoners", tables.EXTRA_PRISONER * extra, "capacity")
        modifiers = [*modifiers, stretched]
    score = (kind, attacker.skills.get(kind, 0))
    roll = turn.roll(
        attacker.id, "attack", tables.TWO_D6, pool, modifiers, target.id, score, tables.TO_HIT
    )
    return bool(roll.success)


def hits(
    turn: Turn,
    attacker: Character,
    target: Character,
    kind: str,
    arms: Arms,
    modifiers: list[Modifier],
    pool: str = "roll",
) -> bool:
    hit = roll_to_hit(turn, attacker, target, kind, modifiers, pool)
    turn.emit(
        Attacked(attacker.id, target.id, kind, "hit" if hit else "miss", arms.kind == "melee")
    )
    return hit


def roll_damage(
    turn: Turn,
    attacker: Character,
    target: Character,
    arms: Arms,
    modifiers: Sequence[Modifier] = (),
) -> int:
    rolled = turn.roll(
        attacker.id, "damage", read_dice(arms.damage), "damage", modifiers, target.id
    )
    return max(rolled.total or 0, 0)
