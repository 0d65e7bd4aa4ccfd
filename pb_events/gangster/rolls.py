"""The roll of stat + skill + 2d10."""

from collections.abc import Iterable

from pb_events.gangster import tables
from pb_events.gangster.commands import Check
from pb_events.gangster.initiative import ROUNDS
from pb_events.gangster.state import Character, Decision, decides
from pb_events.messages import Message
from pb_events.model.dice import throw_of
from pb_events.model.events import Modifier, Rolled
from pb_events.model.names import choose
from pb_events.rules.decision import read_mods
from pb_events.rules.marks import mark_modifiers
from pb_events.rules.rounds.events import Tested


def roll(
    decision: Decision,
    character: Character,
    purpose: str,
    skill: str,
    modifiers: Iterable[Modifier],
    target: str = "",
    needed: int | None = None,
    stat: str = "agility",
) -> Rolled:
    """Roll stat + skill + 2d10 and emit the roll.

    Double 1 fumbles, and any other double adds another 2d10, once.
    """
    who, base = character.id, character.stats[stat] + character.skills.get(skill, 0)
    pool = "vs-roll" if purpose == "defence" else "roll"
    added = (*modifiers, *mark_modifiers(decision, character))
    thrown = [decision.dice.face(who, purpose, 10, pool, None) for _ in range(2)]
    if thrown[0][0] == thrown[1][0] != 1:
        pool = decision.dice.onward(pool)
        thrown += [decision.dice.face(who, purpose, 10, pool, None) for _ in range(2)]
    faces, draws = throw_of(thrown)
    total = base + sum(faces) + sum(modifier.value for modifier in added)
    rolled = Rolled(
        who,
        purpose,
        faces,
        draws,
        sides=10,
        modifiers=added,
        target=target,
        basis=stat if skill == stat else f"{stat} and {skill}",
        base=base,
        needed=needed,
        success=None if needed is None else total >= needed and faces != tables.FUMBLE,
        total=total,
    )
    decision.emit(rolled)
    return rolled


def hurried(decision: Decision, character: Character) -> list[Modifier]:
    if character.id in decision.state.snapping:
        return [Modifier("snap action", tables.SNAP_ACTIONS, "snap")]
    return []


@decides
def check(decision: Decision, command: Check) -> None:
    character = decision.one(command.who)
    if command.free:
        ROUNDS.require_fit(decision, character)
    else:
        ROUNDS.take_turn(decision, character)
    of_weapons = (arms.skill for arms in tables.arsenal(decision.state).values())
    known = {*tables.STATS, *of_weapons, *character.skills}
    skill = choose(
        command.skill, sorted(known), Message("stat or skill of ", character.person, "'s")
    )
    stat = skill if skill in tables.STATS else choose(command.stat, tables.STATS, "stat")
    modifiers = read_mods(command.mod) + hurried(decision, character)
    rolled = roll(decision, character, "check", skill, modifiers, needed=command.needed, stat=stat)
    decision.emit(Tested(character.id, skill, bool(rolled.success)))
