"""Buying attributes, by hand or at random."""

from pb_events.commands import Set
from pb_events.messages import Message, Option
from pb_events.model.dice import throw_of
from pb_events.model.events import FieldSet, Rolled
from pb_events.palladium import tables
from pb_events.palladium.commands import Add, Hero, New
from pb_events.palladium.events import CharacterMade, SdcIgnored
from pb_events.palladium.state import Character, Decision, decides
from pb_events.palladium.tables import ATTRIBUTES, COSTS, HIGHEST, LEVELS, LOWEST, Level
from pb_events.rules import scenes
from pb_events.rules.joining import bring_on, identities
from pb_events.rules.set_field import set_each


@decides
def new(decision: Decision, command: New) -> None:
    scenes.new(decision, command)
    if command.no_sdc:
        decision.emit(SdcIgnored())


@decides
def make(decision: Decision, command: Hero | Add) -> None:
    level = command.as_ if isinstance(command, Add) else "heroic"
    budget = LEVELS[level].points
    given = {name: score for name in ATTRIBUTES if (score := getattr(command, name)) is not None}
    least = LOWEST if isinstance(command, Hero) else 1
    for name, score in given.items():
        if not least <= score <= HIGHEST:
            message = f"Scores are bought from {least} to {HIGHEST}, not {score}."
            decision.refuse("costs", message, Message("Change ", Option(name), "."), name)
    if (asked := cost_of(given)) > budget:
        decision.refuse(
            "overspending",
            f"That costs {asked} points, and {level} has {budget}.",
            "Lower a score.",
        )
    sdc = command.sdc
    if sdc is None and isinstance(command, Add):
        sdc = LEVELS[level].sdc(command.size)
    if not decision.state.uses_sdc:
        sdc = None
    for identity in identities(decision, command):
        scores = dict.fromkeys(ATTRIBUTES, LOWEST) | given
        if command.random or (isinstance(command, Add) and not given):
            free = [name for name in ATTRIBUTES if name not in given]
            _spend_at_random(decision, identity.id, scores, free, budget)
        cost = cost_of(scores)
        for name, score in scores.items():
            if score >= tables.EXCEPTIONAL:
                raised = decision.roll(
                    identity.id, "bonus", tables.BONUS, "roll", score=(name, score)
                )
                scores[name] = raised.total or 0
        bought, left = tuple(scores.items()), max(budget - cost, 0)
        made = CharacterMade(identity, level, attributes=bought, sdc=sdc, cost=cost, unspent=left)
        bring_on(decision, command, made)
        if cost > budget:
            decision.emit(FieldSet(identity.id, "overspent", cost - budget))


@decides
def set_(decision: Decision, command: Set) -> None:
    for c, path, was in set_each(decision, command):
        if path == "level" and was in LEVELS:
            _follow_level(decision, c, LEVELS[was], LEVELS[c.level])
        elif path == "unspent" and c.overspent:
            decision.emit(FieldSet(c.id, "overspent", 0))
        elif path == "sdc" and c.own_sdc:
            decision.emit(FieldSet(c.id, "own_sdc", False))


def _follow_level(decision: Decision, c: Character, old: Level, new: Level) -> None:
    """Give a character the points and the base S.D.C. of their new level."""
    left = c.unspent - c.overspent + new.points - old.points
    decision.emit(FieldSet(c.id, "unspent", max(left, 0)))
    if (overspent := max(-left, 0)) != c.overspent:
        decision.emit(FieldSet(c.id, "overspent", overspent))
    if c.player or c.own_sdc:
        return
    if c.sdc == old.sdc(tables.HUMAN_SIZE):
        decision.emit(FieldSet(c.id, "sdc", new.sdc(tables.HUMAN_SIZE)))
    elif c.sdc == new.sdc(tables.HUMAN_SIZE):
        decision.emit(FieldSet(c.id, "own_sdc", True))


def cost_of(scores: dict[str, int]) -> int:
    return sum(COSTS[min(max(score, LOWEST), HIGHEST)] for score in scores.values())


def _spend_at_random(
    decision: Decision, who: str, scores: dict[str, int], free: list[str], budget: int
) -> None:
    """Spend the remaining points at random, raising one attribute by 1 at a time.

    A d8 picks the attribute; if that one cannot be raised, the next that can is used.
    """
    thrown = []
    while affordable := [
        name
        for name in free
        if scores[name] < HIGHEST and cost_of(scores | {name: scores[name] + 1}) <= budget
    ]:
        face, draw = decision.dice.face(who, "spending", len(ATTRIBUTES), "", None)
        thrown.append((face, draw))
        from_face = ATTRIBUTES[face - 1 :] + ATTRIBUTES
        picked = next(name for name in from_face if name in affordable)
        scores[picked] += 1
    if thrown:
        decision.emit(Rolled(who, "spending", *throw_of(thrown), len(ATTRIBUTES)))
