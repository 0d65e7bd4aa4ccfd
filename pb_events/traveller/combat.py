"""Surprise, morale, skill rolls and attacks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from pb_events.errors import BadUsage, Refusal
from pb_events.messages import AtTerminal, Message, MessageLike, Suggestion
from pb_events.model.events import Modifier
from pb_events.model.names import REFEREE, slug
from pb_events.model.notation import read_dice
from pb_events.rules.decision import read_mods
from pb_events.rules.hints import SEE_STATUS
from pb_events.rules.marks import mark_modifiers
from pb_events.rules.rounds.assaults import Assault
from pb_events.rules.rounds.events import Result, Tested
from pb_events.rules.rounds.targeting import TargetDealer, living
from pb_events.rules.rounds.turns import Rounds
from pb_events.traveller import tables
from pb_events.traveller.characters import weapon_of
from pb_events.traveller.commands import Check, Morale, Shoot, Strike, Surprise
from pb_events.traveller.events import SurpriseRolled
from pb_events.traveller.state import Arms, Character, Decision, Side, Standoff, decides
from pb_events.traveller.wounds import close_round, distract, hit


def helpless(character: Character) -> tuple[str, str] | None:
    if character.zeroes:
        return "damage", "is unconscious"
    return ("binding", "is bound") if character.bound else None


def unable(state: Standoff, character: Character) -> tuple[str, MessageLike] | None:
    if unfit := helpless(character):
        return unfit
    if state.guard_of(character.id):
        return "rushing", Message(
            "is covered, and must ", Suggestion(f"rush {character.id}", "Rush"), " first"
        )
    if (
        state.fighting
        and state.surprise not in ("", character.side)
        and character.id not in state.alert
    ):
        return "surprise-round", "is surprised, and loses this round"
    return None


ROUNDS = Rounds(unable, lambda decision, command: None, close_round, ordered=False)


@decides
def surprise(decision: Decision, command: Surprise) -> None:
    if decision.state.fighting:
        raise Refusal(
            "Surprise is rolled before the fight.",
            Message(
                Suggestion("undo", "Undo"),
                AtTerminal(", or `amend N --insert` it.", " the start of the fight first."),
            ),
        )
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
        decision.refuse(
            "damage", Message(named[0].person, " is unconscious."), "Name another.", named[0].id
        )
    for character in awake or named:
        passes_morale(decision, character, command.mod)


def passes_morale(decision: Decision, character: Character, mods: Sequence[str]) -> bool:
    decision.involve(character)
    added = (*read_mods(mods), *mark_modifiers(decision, character))
    roll = decision.roll(character.id, "morale", tables.TWO_D6, "roll", added, needed=tables.MORALE)
    decision.emit(Tested(character.id, "nerve", bool(roll.success)))
    return bool(roll.success)


@decides
def check(decision: Decision, command: Check) -> None:
    character, skill = decision.one(command.who), slug(command.skill)
    if not (skill or decision.exact):
        raise BadUsage("A check needs a skill.", "Name one, such as streetwise.")
    if not character.standing:
        decision.refuse(
            "damage", Message(character.person, " is in no state for it."), SEE_STATUS, character.id
        )
    decision.involve(character)
    score = (skill, character.skills.get(skill, 0))
    mods, needed = (*read_mods(command.mod), *mark_modifiers(decision, character)), command.needed
    roll = decision.roll(
        character.id, "check", tables.TWO_D6, "roll", mods, score=score, needed=needed
    )
    decision.emit(Tested(character.id, skill, bool(roll.success)))


class Attack(Assault[Decision, Character, bool, int], frozen=True, kw_only=True):
    arms: Arms
    no_armour: bool = False
    pool: str = "roll"

    def roll(self, decision: Decision) -> bool:
        who = self.attacker.id
        modifiers = [*self.modifiers, *mark_modifiers(decision, self.attacker)]
        if self.target.armour and not self.no_armour:
            modifiers.append(Modifier("armour", -self.target.armour))
        if extra := self.extra_prisoners(decision.state):
            modifiers.append(Modifier("extra prisoners", tables.EXTRA_PRISONER * extra, "capacity"))
        score = (self.weapon, self.attacker.skills.get(self.weapon, 0))
        roll = decision.roll(
            who, "attack", tables.TWO_D6, self.pool, modifiers, self.target.id, score, tables.TO_HIT
        )
        return bool(roll.success)

    def judge(self, roll: bool, defence: bool | None) -> tuple[Result, int]:
        return ("hit", 1) if roll else ("miss", 0)

    def blow(self, decision: Decision, result: Result) -> int:
        resistance = 0 if self.no_armour else self.target.resistance
        modifiers = [Modifier("resistance", -resistance)] if resistance else []
        who, dice = self.attacker.id, read_dice(self.arms.damage)
        rolled = decision.roll(who, "damage", dice, "damage", modifiers, self.target.id)
        return max(rolled.total or 0, 0)

    def land(self, decision: Decision, blows: Iterable[int]) -> None:
        for damage in blows:
            hit(decision, self.target, damage, self.attacker.id)
        distract(decision, self.target)

    def extra_prisoners(self, state: Standoff) -> int:
        return state.extra_prisoners(self.attacker.id)


@decides
def attack(decision: Decision, command: Shoot | Strike) -> None:
    for assault in assaults(decision, command):
        assault.play(decision)


def assaults(decision: Decision, command: Shoot | Strike) -> Iterator[Attack]:
    names = (command.target, *command.others)
    return ROUNDS.attacks(decision, command.who, names, partial(_attacks, command))


def _attacks(
    command: Shoot | Strike,
    decision: Decision,
    attacker: Character,
    dealer: TargetDealer[Character],
) -> Iterator[Attack]:
    melee = isinstance(command, Strike)
    ROUNDS.take_turn(decision, attacker)
    kind, arms = weapon_of(
        decision, attacker, command.weapon, lambda arms: (arms.kind == "melee") == melee
    )
    # Each extra target adds a penalty, so a burst sweeps only targets that are named singly.
    most = min(arms.burst or 1, 1 + len(command.others))
    targets = dealer.deal(most, "An automatic takes as many as its burst number.")
    modifiers = read_mods(command.mod)
    if extra := len(targets) - 1:
        modifiers.append(Modifier("extra targets", tables.EXTRA_TARGET * extra, "sweeping"))
    for target in targets:
        yield Attack(
            attacker=attacker,
            target=target,
            weapon=kind,
            melee=melee,
            modifiers=tuple(modifiers),
            arms=arms,
            no_armour=command.no_armour,
        )
