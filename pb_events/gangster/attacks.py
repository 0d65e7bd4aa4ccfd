"""Shooting, brawling and reloading."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from pb_events.errors import Refusal
from pb_events.gangster import tables
from pb_events.gangster.commands import YARDS, Reload, Shoot, Strike
from pb_events.gangster.events import Reloaded, RoundsFired
from pb_events.gangster.initiative import ROUNDS
from pb_events.gangster.rolls import hurried, roll
from pb_events.gangster.state import Arms, Character, Decision, decides
from pb_events.gangster.wounds import Blow, Exposure, lost, take_blows
from pb_events.messages import AtTerminal, Message, Option, Suggestion, Term
from pb_events.model.events import Modifier, Rolled
from pb_events.model.names import choose
from pb_events.model.notation import read_dice
from pb_events.rules.decision import read_mods
from pb_events.rules.declaring import is_resolving
from pb_events.rules.rounds.assaults import Assault
from pb_events.rules.rounds.events import Result
from pb_events.rules.rounds.targeting import TargetDealer, placed_range, wielded

_ROUND_EACH = Message("Each target takes at least one of ", Option("rounds"), ".")


class AttackRoll(NamedTuple):
    total: int
    result: Result
    """The attack's result if the total is high enough to hit."""

    @classmethod
    def of(cls, rolled: Rolled) -> "AttackRoll":
        if rolled.faces == tables.FUMBLE:
            return cls(0, "fumble")
        return cls(rolled.total or 0, "critical" if rolled.faces[2:] else "hit")


class _Attack(Assault[Decision, Character, AttackRoll, Blow], frozen=True, kw_only=True):
    arms: Arms
    exposure: Exposure
    band: int = 0
    rounds: int = 1

    @property
    def needed(self) -> int:
        return tables.BANDS[self.band][1]

    def roll(self, decision: Decision) -> AttackRoll:
        needed, skill = None if self.melee else self.needed, self.arms.skill
        return AttackRoll.of(
            roll(decision, self.attacker, "attack", skill, self.modifiers, self.target.id, needed)
        )

    def defend(self, decision: Decision) -> AttackRoll | None:
        if not self.melee:
            return None
        _, guard = wielded(decision, self.target, "", _suitable(decision, guns=False), "fist")
        modifiers = _weighed_down(self.target)
        return AttackRoll.of(
            roll(decision, self.target, "defence", guard.skill, modifiers, self.attacker.id)
        )

    def judge(self, roll: AttackRoll, defence: AttackRoll | None) -> tuple[Result, int]:
        if roll.result == "fumble":
            return "fumble", 0
        if defence:
            lands = roll.total > defence.total or defence.result == "fumble"
            return (roll.result, 1) if lands else ("blocked", 0)
        hits = min(1 + roll.total - self.needed, self.rounds)
        return (roll.result, hits) if hits > 0 else ("miss", 0)

    def blow(self, decision: Decision, result: Result) -> Blow:
        who, dice = self.attacker.id, read_dice(self.arms.damage[self.band])
        strength = tables.damage_modifier(self.attacker.stats["strength"]) if self.melee else 0
        bonus = [Modifier("strength", strength, "damage-modifier")] if strength else []
        damage = decision.roll(who, "damage", dice, "damage", bonus, self.target.id).total or 0
        return self.exposure.blow(decision, who, damage)

    def land(self, decision: Decision, blows: Iterable[Blow]) -> None:
        take_blows(decision, self.target, blows, self.attacker.id)


@decides
def attack(decision: Decision, command: Shoot | Strike) -> None:
    for assault in assaults(decision, command):
        assault.play(decision)


def assaults(decision: Decision, command: Shoot | Strike) -> Iterator[_Attack]:
    names = (command.target, *command.others)
    return ROUNDS.attacks(decision, command.who, names, partial(_attacks, command))


def _attacks(
    command: Shoot | Strike,
    decision: Decision,
    attacker: Character,
    dealer: TargetDealer[Character],
) -> Iterator[_Attack]:
    ROUNDS.take_turn(decision, attacker)
    if isinstance(command, Shoot):
        yield from _shots(decision, command, attacker, dealer)
        return
    (target,) = dealer.deal()
    kind, arms = _wield(decision, attacker, command.weapon, guns=False)
    yield _Attack(
        attacker=attacker,
        target=target,
        weapon=kind,
        melee=True,
        modifiers=(*_modifiers(decision, attacker, target, command), *_weighed_down(attacker)),
        arms=arms,
        exposure=Exposure(target, no_armour=command.no_armour),
    )


def _shots(
    decision: Decision, command: Shoot, shooter: Character, dealer: TargetDealer[Character]
) -> Iterator[_Attack]:
    kind, gun = _wield(decision, shooter, command.weapon, guns=True)
    band = partial(_band, command, shooter, kind, gun)
    targets = dealer.deal(command.rounds, _ROUND_EACH, band)
    loaded = shooter.ammunition.get(kind, 0)
    if command.rounds > gun.shots:
        decision.refuse(
            "weapons",
            Message("The ", Term(kind), f" fires at most {gun.shots} a round."),
            Message("Lower ", Option("rounds"), "."),
            "rounds",
        )
    rounds = command.rounds
    if loaded and is_resolving(decision) and ("ammunition", "") not in decision.excused:
        # A declared burst goes ahead with the rounds that are left.
        rounds = min(rounds, loaded)
        targets = targets[:rounds]
    if rounds > loaded:
        hint = (
            Message("Lower ", Option("rounds"), ".")
            if loaded
            else Message("Try ", Suggestion(f"reload {shooter.id}", "Reload"), ".")
        )
        decision.refuse(
            "ammunition", Message(shooter.person, "'s ", Term(kind), f" has {loaded} left."), hint
        )
    share, spare = divmod(rounds, len(targets))
    for place, target in enumerate(targets):
        cover = command.cover or (target.place.cover if target.place else "")
        modifiers = _modifiers(decision, shooter, target, command)
        if command.moving and not lost(target, tables.PARTS["legs"]):
            modifiers.append(Modifier("target moving", tables.MOVING, "modifiers"))
        if command.head:
            modifiers.append(Modifier("head shot", tables.HEAD_SHOT, "modifiers"))
        absorbs = tables.COVER.get(choose(cover or "none", [*tables.COVER, "none"], "cover"), 0)
        yield _Attack(
            attacker=shooter,
            target=target,
            weapon=kind,
            modifiers=tuple(modifiers),
            arms=gun,
            exposure=Exposure(
                target,
                cover=0 if command.no_cover else absorbs,
                no_armour=command.no_armour,
                location="head" if command.head else "",
            ),
            band=band(decision, target),
            rounds=share + (place < spare),
        )
    decision.emit(RoundsFired(shooter.id, kind, max(loaded - rounds, 0)))


def _band(
    command: Shoot, shooter: Character, kind: str, gun: Arms, decision: Decision, target: Character
) -> int:
    yards = placed_range(YARDS, shooter, target) if command.range is None else command.range
    if yards is None:
        hint = Message(
            AtTerminal(
                Message("Give ", Option("range"), ", or keep it with "),
                "The referee can set it for the whole scene with ",
            ),
            Suggestion(f"place {target.id} --range 10", "Place"),
            ".",
        )
        raise Refusal(Message("The range to ", target.person, " is not known."), hint)
    band = sum(yards > share * gun.range for share, _ in tables.BANDS)
    if band == len(tables.BANDS):
        message = Message("The ", Term(kind), f" reaches {2 * gun.range} yards at most.")
        decision.refuse("to-hit", message, "Get closer.")
    return min(band, len(tables.BANDS) - 1)


@decides
def reload(decision: Decision, command: Reload) -> None:
    character, guns = decision.one(command.who), _suitable(decision, guns=True)
    ROUNDS.take_turn(decision, character)
    full = [kind for kind, gun in guns.items() if character.ammunition.get(kind, 0) >= gun.holds]
    used = (kind for kind in character.weapons if kind in guns and kind not in full)
    kind, gun = wielded(decision, character, command.weapon or next(used, ""), guns, "fist")
    if kind in full:
        raise Refusal(
            Message(character.person, "'s ", Term(kind), " is full."),
            Message(Suggestion("pass", "Pass"), " lets a turn go by."),
        )
    _require_hands(decision, character, kind, 1)
    decision.emit(Reloaded(character.id, kind, gun.holds))


def _suitable(decision: Decision, *, guns: bool) -> dict[str, Arms]:
    return {
        kind: arms
        for kind, arms in tables.arsenal(decision.state).items()
        if bool(arms.holds) == guns
    }


def _wield(decision: Decision, character: Character, typed: str, *, guns: bool) -> tuple[str, Arms]:
    """Return the weapon named, or else the first that the character has enough working arms for."""
    known, hands = _suitable(decision, guns=guns), _hands(character)
    usable = (k for k in (*character.weapons, "fist") if k in known and known[k].hands <= hands)
    kind, arms = wielded(decision, character, typed or next(usable, ""), known, "fist")
    _require_hands(decision, character, kind, arms.hands)
    return kind, arms


def _hands(character: Character) -> int:
    return 2 - lost(character, tables.PARTS["arms"])


def _require_hands(decision: Decision, character: Character, kind: str, hands: int) -> None:
    if hands > _hands(character):
        left = "only one arm" if _hands(character) else "no arm"
        message = Message(character.person, f" has {left} left for the ", Term(kind), ".")
        decision.refuse(
            "crippled",
            message,
            Message("Use another weapon, or ", Suggestion("pass", "Pass"), "."),
            character.id,
        )


def _modifiers(
    decision: Decision, attacker: Character, target: Character, command: Shoot | Strike
) -> list[Modifier]:
    modifiers = []
    if target.id in decision.state.ambushed:
        modifiers.append(Modifier("ambush", tables.AMBUSH, "modifiers"))
    if command.dark:
        modifiers.append(Modifier("dark", tables.DARK, "modifiers"))
    return modifiers + hurried(decision, attacker) + read_mods(command.mod)


def _weighed_down(character: Character) -> list[Modifier]:
    return [Modifier("armour", character.melee_penalty)] if character.melee_penalty else []
