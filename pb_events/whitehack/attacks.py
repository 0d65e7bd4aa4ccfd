"""Blows, shots, automatic fire and flames."""

from pb_events.errors import BadUsage, Refusal
from pb_events.model.events import Modifier
from pb_events.model.notation import read_dice
from pb_events.rules.decision import read_mods
from pb_events.rules.rounds.events import Attacked
from pb_events.whitehack import events, tables
from pb_events.whitehack.characters import weapon_of
from pb_events.whitehack.commands import Attack, Reload, Shoot, Strike, Suppress
from pb_events.whitehack.harm import hurt, ignite
from pb_events.whitehack.rolls import roll, saves, succeeded
from pb_events.whitehack.state import Arms, Character, Decision, decides
from pb_events.whitehack.turns import ROUNDS, spend


@decides
def strike(decision: Decision, command: Strike) -> None:
    attacker = _attacker(decision, command)
    kind, arms = _wield(decision, attacker, command.weapon, ranged=False)
    target = ROUNDS.target(decision, attacker, command.target)
    _attack(decision, command, attacker, target, kind, arms, _grip(decision, command, arms), [])


@decides
def shoot(decision: Decision, command: Shoot) -> None:
    shooter = _attacker(decision, command)
    kind, arms = _wield(decision, shooter, command.weapon, ranged=True)
    fire = "auto" if command.spray else command.fire
    if command.spray and not shooter.strong:
        decision.refuse(
            "spray", f"Spray is for the Strong, and {shooter.name} is not.", "Try --fire auto."
        )
    if fire:
        _require_automatic(decision, kind, arms)
    modifiers = _grip(decision, command, arms) + _sight(decision, command, kind, arms)
    if arms.cone or command.spray:
        targets = _everyone(decision, shooter, command.targets)
    elif len(command.targets) > 1:
        raise BadUsage("A shot has one target.", "A Strong character may --spray several.")
    else:
        targets = [ROUNDS.target(decision, shooter, command.targets[0])]
    if arms.cone:
        _flame(decision, command, shooter, targets, arms)
        return
    bonus = [Modifier(fire, tables.AUTOMATIC[fire][0], "automatic-fire")] if fire else []
    for target in targets:
        _attack(decision, command, shooter, target, kind, arms, modifiers, bonus)
    if fire:
        _check_ammunition(decision, shooter, kind, fire)


@decides
def suppress(decision: Decision, command: Suppress) -> None:
    shooter = decision.one(command.who)
    spend(decision, shooter, "attack")
    kind, arms = _wield(decision, shooter, command.weapon, ranged=True)
    _require_automatic(decision, kind, arms)
    targets = _everyone(decision, shooter, command.targets)
    decision.emit(events.Swept(shooter.id, tuple(target.id for target in targets), "suppression"))
    for target in targets:
        if not saves(decision, target):
            decision.emit(events.Afflicted(target.id, "suppressed"))
            if target.id in decision.state.acted:
                # Too late for this round's attack, so it must outlast the round.
                decision.emit(events.ActionSpent(target.id, "suppressed"))
    _check_ammunition(decision, shooter, kind, "auto")


@decides
def reload(decision: Decision, command: Reload) -> None:
    character = decision.one(command.who)
    typed = command.weapon or next(iter(character.empty), "")
    kind, _ = weapon_of(decision, character, typed, ranged=True)
    if kind not in character.empty:
        raise Refusal(
            f"{character.name}'s {kind} is not empty.", "Only automatic fire empties a gun."
        )
    spend(decision, character, "move")
    decision.emit(events.Reloaded(character.id, kind))


def _attacker(decision: Decision, command: Attack) -> Character:
    state, attacker = decision.state, decision.one(command.who)
    if not command.cleave:
        spend(decision, attacker, "attack")
        return attacker
    ROUNDS.require_fit(decision, attacker)
    if state.cleaving != attacker.id or (attacker.id, "cleave") in state.spent:
        message = (
            f"{attacker.name} has no cleave: it takes being Strong, and having just dropped a foe."
        )
        decision.refuse("cleave", message, "It comes once a round.", attacker.id)
    decision.emit(events.ActionSpent(attacker.id, "cleave"))
    return attacker


def _wield(
    decision: Decision, character: Character, typed: str, *, ranged: bool
) -> tuple[str, Arms]:
    kind, arms = weapon_of(decision, character, typed, ranged=ranged)
    round_ = decision.state.round
    if kind in character.empty:
        decision.refuse(
            "automatic-fire",
            f"{character.name}'s {kind} is empty.",
            f"Try `reload {character.id}`.",
        )
    if (ready := character.ready_in.get(kind, 0)) > round_:
        decision.refuse(
            "special-weapons", f"The {kind} is not ready until round {ready}.", "Use another."
        )
    slow = arms.every > 1 and decision.state.fighting
    shown = kind in character.concealed and not decision.secret
    if slow or shown:
        ready_in = round_ + arms.every if slow else 0
        decision.emit(events.WeaponUsed(character.id, kind, ready_in, shown))
    return kind, arms


def _grip(decision: Decision, command: Attack, arms: Arms) -> list[Modifier]:
    if command.one_hand and arms.size == "large":
        decision.refuse("weapon-sizes", "A large weapon takes both hands.", "Leave out --one-hand.")
    if command.one_hand and arms.reach and arms.size != "small":
        return [Modifier("one hand", tables.ONE_HAND, "weapon-sizes")]
    return []


def _sight(decision: Decision, command: Shoot, kind: str, arms: Arms) -> list[Modifier]:
    beyond = tables.BANDS.index(command.range) - tables.BANDS.index(arms.reach or "close")
    # A shot carries one band past its reach, and a flame does not.
    if beyond > (0 if arms.cone else 1):
        decision.refuse(
            "out-of-range", f"The {kind} reaches {arms.reach}, not {command.range}.", "Get closer."
        )
    if command.cover == "whole":
        decision.refuse("cover", "Nobody wholly behind cover can be shot directly.", "Try `blast`.")
    modifiers = []
    if beyond > 0:
        modifiers.append(Modifier("beyond range", tables.BEYOND_RANGE, "range"))
    if command.cover:
        modifiers.append(Modifier("cover", tables.PARTIAL_COVER))
    elif command.concealed:
        modifiers.append(Modifier("concealment", tables.CONCEALMENT, "cover"))
    return modifiers


def _attack(
    decision: Decision,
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
    result = roll(decision, attacker, "attack", ("AV", attacker.av), to_hit, command.double, target)
    decision.emit(Attacked(attacker.id, target.id, kind, result, melee=not arms.reach))
    if succeeded(result):
        rolled = decision.roll(
            attacker.id, "damage", read_dice(arms.damage), "damage", bonus + advantage, target.id
        )
        damage = max(rolled.total or 0, 1) * (2 if result == "critical" else 1)
        _wound(decision, command, attacker, target, damage, "attack")


def _wound(
    decision: Decision,
    command: Attack,
    by: Character,
    target: Character,
    damage: int,
    cause: events.Cause,
) -> None:
    standing = target.hp > 0
    hurt(decision, target, damage, cause, by.id)
    if by.strong and standing and target.hp <= 0 and not command.cleave:
        decision.emit(events.FoeDropped(by.id))


def _flame(
    decision: Decision, command: Shoot, shooter: Character, targets: list[Character], arms: Arms
) -> None:
    decision.emit(events.Swept(shooter.id, tuple(target.id for target in targets), "flame"))
    for target in targets:
        if not saves(decision, target):
            rolled = decision.roll(
                shooter.id, "damage", read_dice(arms.damage), "damage", target=target.id
            )
            _wound(decision, command, shooter, target, max(rolled.total or 0, 1), "fire")
            ignite(decision, target)


def _everyone(decision: Decision, attacker: Character, names: tuple[str, ...]) -> list[Character]:
    living = [c for c in decision.all_of(names) if c.alive and c is not attacker]
    return [ROUNDS.target(decision, attacker, name) for name in [c.id for c in living] or names[:1]]


def _require_automatic(decision: Decision, kind: str, arms: Arms) -> None:
    if not arms.automatic:
        decision.refuse(
            "automatic-fire", f"The {kind} is no automatic weapon.", "Fire single shots.", kind
        )


def _check_ammunition(decision: Decision, shooter: Character, kind: str, fire: str) -> None:
    face = decision.roll(shooter.id, "ammo", tables.D6, "ammo").faces[0]
    if face <= tables.AUTOMATIC[fire][1] and kind not in shooter.empty:
        decision.emit(events.Emptied(shooter.id, kind))
