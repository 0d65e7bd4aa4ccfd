"""Blows, shots, automatic fire and flames."""

from pb_events.errors import BadUsage, Refusal
from pb_events.events import Modifier
from pb_events.notation import read_dice
from pb_events.rounds import Attacked
from pb_events.turn import read_mods
from pb_events.whitehack import tables
from pb_events.whitehack.characters import weapon_of
from pb_events.whitehack.commands import Attack, Reload, Shoot, Strike, Suppress
from pb_events.whitehack.events import (
    ActionSpent,
    Afflicted,
    Cause,
    Emptied,
    FoeDropped,
    Reloaded,
    Swept,
    WeaponUsed,
)
from pb_events.whitehack.harm import hurt, ignite
from pb_events.whitehack.rolls import roll, saves, succeeded
from pb_events.whitehack.state import Arms, Character, Turn
from pb_events.whitehack.turns import ROUNDS, spend


def strike(turn: Turn, command: Strike) -> None:
    attacker = _attacker(turn, command)
    kind, arms = _wield(turn, attacker, command.weapon, ranged=False)
    target = ROUNDS.target(turn, attacker, command.target)
    _attack(turn, command, attacker, target, kind, arms, _grip(turn, command, arms), [])


def shoot(turn: Turn, command: Shoot) -> None:
    shooter = _attacker(turn, command)
    kind, arms = _wield(turn, shooter, command.weapon, ranged=True)
    fire = "auto" if command.spray else command.fire
    if command.spray and not shooter.strong:
        turn.refuse(
            "spray", f"Spray is for the Strong, and {shooter.name} is not.", "Try --fire auto."
        )
    if fire:
        _require_automatic(turn, kind, arms)
    modifiers = _grip(turn, command, arms) + _sight(turn, command, kind, arms)
    if arms.cone or command.spray:
        targets = _everyone(turn, shooter, command.targets)
    elif len(command.targets) > 1:
        raise BadUsage("A shot has one target.", "A Strong character may --spray several.")
    else:
        targets = [ROUNDS.target(turn, shooter, command.targets[0])]
    if arms.cone:
        _flame(turn, command, shooter, targets, arms)
        return
    bonus = [Modifier(fire, tables.AUTOMATIC[fire][0], "automatic-fire")] if fire else []
    for target in targets:
        _attack(turn, command, shooter, target, kind, arms, modifiers, bonus)
    if fire:
        _check_ammunition(turn, shooter, kind, fire)


def suppress(turn: Turn, command: Suppress) -> None:
    shooter = turn.one(command.who)
    spend(turn, shooter, "attack")
    kind, arms = _wield(turn, shooter, command.weapon, ranged=True)
    _require_automatic(turn, kind, arms)
    targets = _everyone(turn, shooter, command.targets)
    turn.emit(Swept(shooter.id, tuple(target.id for target in targets), "suppression"))
    for target in targets:
        if not saves(turn, target):
            turn.emit(Afflicted(target.id, "suppressed"))
            if target.id in turn.state.acted:
                # Too late for this round's attack, so it must outlast the round.
                turn.emit(ActionSpent(target.id, "suppressed"))
    _check_ammunition(turn, shooter, kind, "auto")


def reload(turn: Turn, command: Reload) -> None:
    character = turn.one(command.who)
    typed = command.weapon or next(iter(character.empty), "")
    kind, _ = weapon_of(turn, character, typed, ranged=True)
    if kind not in character.empty:
        raise Refusal(
            f"{character.name}'s {kind} is not empty.", "Only automatic fire empties a gun."
        )
    spend(turn, character, "move")
    turn.emit(Reloaded(character.id, kind))


def _attacker(turn: Turn, command: Attack) -> Character:
    state, attacker = turn.state, turn.one(command.who)
    if not command.cleave:
        spend(turn, attacker, "attack")
        return attacker
    ROUNDS.require_fit(turn, attacker)
    if state.cleaving != attacker.id or (attacker.id, "cleave") in state.spent:
        message = (
            f"{attacker.name} has no cleave: it takes being Strong, and having just dropped a foe."
        )
        turn.refuse("cleave", message, "It comes once a round.", attacker.id)
    turn.emit(ActionSpent(attacker.id, "cleave"))
    return attacker


def _wield(turn: Turn, character: Character, typed: str, *, ranged: bool) -> tuple[str, Arms]:
    kind, arms = weapon_of(turn, character, typed, ranged=ranged)
    round_ = turn.state.round
    if kind in character.empty:
        turn.refuse(
            "automatic-fire",
            f"{character.name}'s {kind} is empty.",
            f"Try `reload {character.id}`.",
        )
    if (ready := character.ready_in.get(kind, 0)) > round_:
        turn.refuse(
            "special-weapons", f"The {kind} is not ready until round {ready}.", "Use another."
        )
    slow = arms.every > 1 and turn.state.fighting
    shown = kind in character.concealed and not turn.secret
    if slow or shown:
        ready_in = round_ + arms.every if slow else 0
        turn.emit(WeaponUsed(character.id, kind, ready_in, shown))
    return kind, arms


def _grip(turn: Turn, command: Attack, arms: Arms) -> list[Modifier]:
    if command.one_hand and arms.size == "large":
        turn.refuse("weapon-sizes", "A large weapon takes both hands.", "Leave out --one-hand.")
    if command.one_hand and arms.reach and arms.size != "small":
        return [Modifier("one hand", tables.ONE_HAND, "weapon-sizes")]
    return []


def _sight(turn: Turn, command: Shoot, kind: str, arms: Arms) -> list[Modifier]:
    beyond = tables.BANDS.index(command.range) - tables.BANDS.index(arms.reach or "close")
    # A shot carries one band past its reach, and a flame does not.
    if beyond > (0 if arms.cone else 1):
        turn.refuse(
            "out-of-range", f"The {kind} reaches {arms.reach}, not {command.range}.", "Get closer."
        )
    if command.cover == "whole":
        turn.refuse("cover", "Nobody wholly behind cover can be shot directly.", "Try `blast`.")
    modifiers = []
    if beyond > 0:
        modifiers.append(Modifier("beyond range", tables.BEYOND_RANGE, "range"))
    if command.cover:
        modifiers.append(Modifier("cover", tables.PARTIAL_COVER))
    elif command.concealed:
        modifiers.append(Modifier("concealment", tables.CONCEALMENT, "cover"))
    return modifiers


def _attack(
    turn: Turn,
    command: Attack,
    attacker: Character,
    target: Character,
    kind: str,
    arms: Arms,
    modifiers: list[Modifier],
    bonus: list[Modifier],
) -> None:
    advantage = [Modifier("advantage", tables.ADVANTAGE)] if command.advantage else []
    to_hit = modifiers + advantage + read_mods(command.mod)
    result = roll(turn, attacker, "attack", ("AV", attacker.av), to_hit, command.double, target)
    turn.emit(Attacked(attacker.id, target.id, kind, result, melee=not arms.reach))
    if succeeded(result):
        rolled = turn.roll(
            attacker.id, "damage", read_dice(arms.damage), "damage", bonus + advantage, target.id
        )
        damage = max(rolled.total or 0, 1)
        if result == "critical":
            damage *= 2
        _wound(turn, command, attacker, target, damage, "attack")


def _wound(
    turn: Turn, command: Attack, attacker: Character, target: Character, damage: int, cause: Cause
) -> None:
    standing = target.hp > 0
    hurt(turn, target, damage, cause, attacker.id)
    if attacker.strong and standing and target.hp <= 0 and not command.cleave:
        turn.emit(FoeDropped(attacker.id))


def _flame(
    turn: Turn, command: Shoot, shooter: Character, targets: list[Character], arms: Arms
) -> None:
    turn.emit(Swept(shooter.id, tuple(target.id for target in targets), "flame"))
    for target in targets:
        if not saves(turn, target):
            rolled = turn.roll(
                shooter.id, "damage", read_dice(arms.damage), "damage", target=target.id
            )
            _wound(turn, command, shooter, target, max(rolled.total or 0, 1), "fire")
            ignite(turn, target)


def _everyone(turn: Turn, attacker: Character, names: tuple[str, ...]) -> list[Character]:
    living = [c for c in turn.all_of(names) if c.alive and c is not attacker]
    return [ROUNDS.target(turn, attacker, name) for name in [c.id for c in living] or names[:1]]


def _require_automatic(turn: Turn, kind: str, arms: Arms) -> None:
    if not arms.automatic:
        turn.refuse(
            "automatic-fire", f"The {kind} is no automatic weapon.", "Fire single shots.", kind
        )


def _check_ammunition(turn: Turn, shooter: Character, kind: str, fire: str) -> None:
    face = turn.roll(shooter.id, "ammo", tables.D6, "ammo").faces[0]
    if face <= tables.AUTOMATIC[fire][1] and kind not in shooter.empty:
        turn.emit(Emptied(shooter.id, kind))
