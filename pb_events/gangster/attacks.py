"""Shooting, brawling, reloading and other rolls of 2d10."""

from msgspec.structs import replace

from pb_events.errors import Refusal
from pb_events.gangster import tables
from pb_events.gangster.commands import Check, Reload, Shoot, Strike
from pb_events.gangster.events import Reloaded, RoundsFired
from pb_events.gangster.initiative import ROUNDS
from pb_events.gangster.state import Character, Decision, decides
from pb_events.gangster.tables import GUNS, MELEE
from pb_events.gangster.wounds import take_hits
from pb_events.model.dice import throw_of
from pb_events.model.events import Modifier, Rolled
from pb_events.model.names import choose
from pb_events.rules.decision import read_mods
from pb_events.rules.rounds.choosing import wielded
from pb_events.rules.rounds.events import Attacked, Result, Tested


@decides
def shoot(decision: Decision, command: Shoot) -> None:
    shooter = decision.one(command.who)
    ROUNDS.take_turn(decision, shooter)
    target = ROUNDS.target(decision, shooter, command.target)
    kind, gun = wielded(decision, shooter, command.weapon, GUNS, "fist")
    loaded = shooter.ammunition.get(kind, 0)
    if command.rounds > gun.shots:
        decision.refuse(
            "weapons", f"The {kind} fires at most {gun.shots} a round.", "Lower --rounds.", "rounds"
        )
    if command.rounds > loaded:
        hint = "Lower --rounds." if loaded else f"Try `reload {shooter.id}`."
        decision.refuse("ammunition", f"{shooter.name}'s {kind} has {loaded} left.", hint)
    band = sum(command.range > share * gun.range for share, _ in tables.BANDS)
    if band == len(tables.BANDS):
        decision.refuse(
            "to-hit", f"The {kind} reaches {2 * gun.range} yards at most.", "Get closer."
        )
        band -= 1
    cover = tables.COVER[choose(command.cover, tables.COVER, "cover")] if command.cover else 0
    modifiers = _modifiers(decision, shooter, target, command)
    if command.moving:
        modifiers.append(Modifier("target moving", tables.MOVING, "modifiers"))
    if command.head:
        modifiers.append(Modifier("head shot", tables.HEAD_SHOT, "modifiers"))
    needed = tables.BANDS[band][1]
    roll = _roll(decision, shooter, "attack", gun.skill, modifiers, target.id, needed)
    decision.emit(Attacked(shooter.id, target.id, kind, _result(roll, bool(roll.success), "miss")))
    if roll.success:
        hits = min(1 + (roll.total or 0) - needed, command.rounds)
        take_hits(decision, shooter, target, hits, gun.damage[band], (), cover, command.head)
    decision.emit(RoundsFired(shooter.id, kind, max(loaded - command.rounds, 0)))


@decides
def strike(decision: Decision, command: Strike) -> None:
    attacker = decision.one(command.who)
    ROUNDS.take_turn(decision, attacker)
    target = ROUNDS.target(decision, attacker, command.target)
    kind, (skill, damage) = wielded(decision, attacker, command.weapon, MELEE, "fist")
    modifiers = _modifiers(decision, attacker, target, command) + _weighed_down(attacker)
    attack = _roll(decision, attacker, "attack", skill, modifiers, target.id)
    guard = MELEE["knife" if "knife" in target.weapons else "fist"][0]
    defence = _roll(
        decision, target, "defence", guard, _weighed_down(target), attacker.id, pool="vs-roll"
    )
    outrolled = (attack.total or 0) > (defence.total or 0)
    lands = not _fumbled(attack) and (outrolled or _fumbled(defence))
    decision.emit(
        Attacked(attacker.id, target.id, kind, _result(attack, lands, "blocked"), melee=True)
    )
    if lands:
        strength = tables.damage_modifier(attacker.stats["strength"])
        bonus = (Modifier("strength", strength, "damage-modifier"),) if strength else ()
        take_hits(decision, attacker, target, 1, damage, bonus)


@decides
def reload(decision: Decision, command: Reload) -> None:
    character = decision.one(command.who)
    ROUNDS.take_turn(decision, character)
    full = [kind for kind, gun in GUNS.items() if character.ammunition.get(kind, 0) >= gun.holds]
    used = (kind for kind in character.weapons if kind in GUNS and kind not in full)
    kind, gun = wielded(decision, character, command.weapon or next(used, ""), GUNS, "fist")
    if kind in full:
        raise Refusal(f"{character.name}'s {kind} is full.", "`pass` lets a turn go by.")
    decision.emit(Reloaded(character.id, kind, gun.holds))


@decides
def check(decision: Decision, command: Check) -> None:
    character = decision.one(command.who)
    if command.free:
        ROUNDS.require_fit(decision, character)
    else:
        ROUNDS.take_turn(decision, character)
    known = {*tables.STATS, *tables.WEAPON_SKILLS, *character.skills}
    skill = choose(command.skill, sorted(known), f"stat or skill of {character.name}'s")
    stat = skill if skill in tables.STATS else choose(command.stat, tables.STATS, "stat")
    modifiers = read_mods(command.mod) + _hurried(decision, character)
    roll = _roll(decision, character, "check", skill, modifiers, "", command.needed, stat=stat)
    decision.emit(Tested(character.id, skill, bool(roll.success)))


def _roll(
    decision: Decision,
    character: Character,
    purpose: str,
    skill: str,
    modifiers: list[Modifier],
    target: str,
    needed: int | None = None,
    pool: str = "roll",
    stat: str = "agility",
) -> Rolled:
    """Stat + skill + 2d10. Double 1 fumbles, and any other double adds 2d10, once."""
    who, base = character.id, character.stats[stat] + character.skills.get(skill, 0)
    thrown = [decision.dice.face(who, purpose, 10, pool, None) for _ in range(2)]
    if thrown[0][0] == thrown[1][0] != 1:
        pool = decision.dice.onward(pool)
        thrown += [decision.dice.face(who, purpose, 10, pool, None) for _ in range(2)]
    faces, draws = throw_of(thrown)
    total = base + sum(faces) + sum(modifier.value for modifier in modifiers)
    success = None if needed is None else total >= needed and faces != (1, 1)
    basis = stat if skill == stat else f"{stat} and {skill}"
    roll = Rolled(who, purpose, faces, draws, sides=10, modifiers=tuple(modifiers), target=target)
    roll = replace(roll, basis=basis, base=base, needed=needed, success=success, total=total)
    decision.emit(roll)
    return roll


def _fumbled(roll: Rolled) -> bool:
    return roll.faces == (1, 1)


def _result(roll: Rolled, lands: bool, otherwise: Result) -> Result:
    if lands:
        return "critical" if len(roll.faces) > 2 else "hit"
    return "fumble" if _fumbled(roll) else otherwise


def _modifiers(
    decision: Decision, attacker: Character, target: Character, command: Shoot | Strike
) -> list[Modifier]:
    modifiers = []
    if target.id in decision.state.ambushed:
        modifiers.append(Modifier("ambush", tables.AMBUSH, "modifiers"))
    if command.dark:
        modifiers.append(Modifier("dark", tables.DARK, "modifiers"))
    return modifiers + _hurried(decision, attacker) + read_mods(command.mod)


def _hurried(decision: Decision, character: Character) -> list[Modifier]:
    if character.id in decision.state.snapping:
        return [Modifier("snap action", tables.SNAP_ACTIONS, "snap")]
    return []


def _weighed_down(character: Character) -> list[Modifier]:
    return [Modifier("armour", character.melee_penalty)] if character.melee_penalty else []
