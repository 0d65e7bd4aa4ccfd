"""Shooting, brawling, reloading and other rolls of 2d10."""

from collections.abc import Collection

from pb_events.dice import throw_of
from pb_events.errors import Refusal
from pb_events.events import Modifier, Rolled
from pb_events.gangster import tables
from pb_events.gangster.commands import Check, Reload, Shoot, Strike
from pb_events.gangster.events import Reloaded, RoundsFired
from pb_events.gangster.initiative import ROUNDS
from pb_events.gangster.state import Character, Turn
from pb_events.gangster.tables import GUNS, MELEE
from pb_events.gangster.wounds import take_hits
from pb_events.names import choose
from pb_events.rounds import Attacked, Result, Tested, wielded
from pb_events.turn import read_mods


def shoot(turn: Turn, command: Shoot) -> None:
    shooter = turn.one(command.who)
    ROUNDS.take_turn(turn, shooter)
    target = ROUNDS.target(turn, shooter, command.target)
    kind = _weapon(turn, shooter, command.weapon, GUNS)
    gun, loaded = GUNS[kind], shooter.ammunition.get(kind, 0)
    if command.rounds > gun.shots:
        turn.refuse(
            "weapons", f"The {kind} fires at most {gun.shots} a round.", "Lower --rounds.", "rounds"
        )
    if command.rounds > loaded:
        hint = "Lower --rounds." if loaded else f"Try `reload {shooter.id}`."
        turn.refuse("ammunition", f"{shooter.name}'s {kind} has {loaded} left.", hint)
    band = sum(command.range > share * gun.range for share, _ in tables.BANDS)
    if band == len(tables.BANDS):
        turn.refuse("to-hit", f"The {kind} reaches {2 * gun.range} yards at most.", "Get closer.")
        band -= 1
    cover = tables.COVER[choose(command.cover, tables.COVER, "cover")] if command.cover else 0
    modifiers = _modifiers(turn, shooter, target, command)
    if command.moving:
        modifiers.append(Modifier("target moving", tables.MOVING, "modifiers"))
    if command.head:
        modifiers.append(Modifier("head shot", tables.HEAD_SHOT, "modifiers"))
    needed = tables.BANDS[band][1]
    roll = _roll(turn, shooter, "attack", gun.skill, modifiers, target.id, needed)
    turn.emit(Attacked(shooter.id, target.id, kind, _result(roll, bool(roll.success), "miss")))
    if roll.success:
        hits = min(1 + (roll.total or 0) - needed, command.rounds)
        take_hits(turn, shooter, target, hits, gun.damage[band], (), cover, command.head)
    turn.emit(RoundsFired(shooter.id, kind, max(loaded - command.rounds, 0)))


def strike(turn: Turn, command: Strike) -> None:
    attacker = turn.one(command.who)
    ROUNDS.take_turn(turn, attacker)
    target = ROUNDS.target(turn, attacker, command.target)
    kind = _weapon(turn, attacker, command.weapon, MELEE)
    skill, damage = MELEE[kind]
    modifiers = _modifiers(turn, attacker, target, command) + _weighed_down(attacker)
    attack = _roll(turn, attacker, "attack", skill, modifiers, target.id)
    guard = MELEE["knife" if "knife" in target.weapons else "fist"][0]
    defence = _roll(
        turn, target, "defence", guard, _weighed_down(target), attacker.id, pool="vs-roll"
    )
    outrolled = (attack.total or 0) > (defence.total or 0)
    lands = not _fumbled(attack) and (outrolled or _fumbled(defence))
    turn.emit(Attacked(attacker.id, target.id, kind, _result(attack, lands, "blocked"), melee=True))
    if lands:
        strength = tables.damage_modifier(attacker.stats["strength"])
        bonus = (Modifier("strength", strength, "damage-modifier"),) if strength else ()
        take_hits(turn, attacker, target, 1, damage, bonus)


def reload(turn: Turn, command: Reload) -> None:
    character = turn.one(command.who)
    ROUNDS.take_turn(turn, character)
    used = [
        kind
        for kind in character.weapons
        if kind in GUNS and character.ammunition.get(kind, 0) < GUNS[kind].holds
    ]
    kind = _weapon(turn, character, command.weapon or next(iter(used), ""), GUNS)
    if character.ammunition.get(kind, 0) >= GUNS[kind].holds:
        raise Refusal(f"{character.name}'s {kind} is full.", "`pass` lets a turn go by.")
    turn.emit(Reloaded(character.id, kind, GUNS[kind].holds))


def check(turn: Turn, command: Check) -> None:
    character = turn.one(command.who)
    if command.free:
        ROUNDS.require_fit(turn, character)
    else:
        ROUNDS.take_turn(turn, character)
    known = {*tables.STATS, *tables.WEAPON_SKILLS, *character.skills}
    skill = choose(command.skill, sorted(known), f"stat or skill of {character.name}'s")
    stat = skill if skill in tables.STATS else choose(command.stat, tables.STATS, "stat")
    modifiers = read_mods(command.mod) + _hurried(turn, character)
    roll = _roll(turn, character, "check", skill, modifiers, "", command.needed, stat=stat)
    turn.emit(Tested(character.id, skill, bool(roll.success)))


def _roll(
    turn: Turn,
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
    thrown = [turn.dice.face(who, purpose, 10, pool, None) for _ in range(2)]
    if thrown[0][0] == thrown[1][0] != 1:
        pool = turn.dice.onward(pool)
        thrown += [turn.dice.face(who, purpose, 10, pool, None) for _ in range(2)]
    faces, draws = throw_of(thrown)
    total = base + sum(faces) + sum(modifier.value for modifier in modifiers)
    success = None if needed is None else total >= needed and faces != (1, 1)
    basis = stat if skill == stat else f"{stat} and {skill}"
    roll = Rolled(
        who,
        purpose,
        faces,
        draws,
        10,
        tuple(modifiers),
        target,
        basis,
        base,
        needed,
        success,
        total,
    )
    turn.emit(roll)
    return roll


def _fumbled(roll: Rolled) -> bool:
    return roll.faces == (1, 1)


def _result(roll: Rolled, lands: bool, otherwise: Result) -> Result:
    if lands:
        return "critical" if len(roll.faces) > 2 else "hit"
    return "fumble" if _fumbled(roll) else otherwise


def _modifiers(
    turn: Turn, attacker: Character, target: Character, command: Shoot | Strike
) -> list[Modifier]:
    modifiers = []
    if target.id in turn.state.ambushed:
        modifiers.append(Modifier("ambush", tables.AMBUSH, "modifiers"))
    if command.dark:
        modifiers.append(Modifier("dark", tables.DARK, "modifiers"))
    return modifiers + _hurried(turn, attacker) + read_mods(command.mod)


def _hurried(turn: Turn, character: Character) -> list[Modifier]:
    if character.id in turn.state.snapping:
        return [Modifier("snap action", tables.SNAP_ACTIONS, "snap")]
    return []


def _weighed_down(character: Character) -> list[Modifier]:
    return [Modifier("armour", character.melee_penalty)] if character.melee_penalty else []


def _weapon(turn: Turn, character: Character, typed: str, kinds: Collection[str]) -> str:
    """The one named, or their first of these kinds."""
    owned = [kind for kind in (*character.weapons, "fist") if kind in kinds]
    return wielded(turn, character, typed, owned, kinds)
