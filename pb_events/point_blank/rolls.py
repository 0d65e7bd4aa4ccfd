"""The d20: skill rolls, stat rolls and opposed rolls."""

from collections.abc import Sequence

from pb_events.errors import BadUsage, Refusal
from pb_events.model.events import TABLE, Modifier, Rolled
from pb_events.model.names import choose
from pb_events.point_blank import acting
from pb_events.point_blank.commands import Check
from pb_events.point_blank.decision import Decision, decides, switched
from pb_events.point_blank.dishonour import Dishonour
from pb_events.point_blank.events.actions import Checked, Outcome, VsRollUnused
from pb_events.point_blank.state import Character, Encounter
from pb_events.point_blank.tables import SKILLS, STAT_NAMES, STATS
from pb_events.rules.decision import read_mods


def succeeds(state: Encounter, face: int, needed: int) -> bool:
    if face == 20 and switched(state, "twenty-misses"):
        return False
    return face <= needed or face == 1


def standing(character: Character, basis: str) -> tuple[int, tuple[Modifier, ...]]:
    """A skill or stat, and what the character's own condition takes off it."""
    modifiers: tuple[Modifier, ...] = ()
    if character.penalty:
        modifiers = (Modifier("wound", character.penalty, "wound-table"),)
    if basis in STATS:
        return character.stats[basis], modifiers
    if character.armour:
        modifiers += (Modifier("armour", -character.armour),)
    return character.skills.get(basis, character.other_skills), modifiers


def roll_under(
    decision: Decision,
    character: Character,
    purpose: str,
    basis: str,
    modifiers: Sequence[Modifier] = (),
    pool: str = "roll",
    target: str = "",
    stream: str = "",
) -> Rolled:
    """A roll that answers someone has their id as its `stream`: the order of entry is then moot."""
    base, own = standing(character, basis)
    needed = base
    own = (*own, *modifiers)
    for modifier in own:
        needed += modifier.value
    face, draw = decision.dice.face(character.id, purpose, 20, pool, needed, stream)
    success = succeeds(decision.state, face, needed)
    draws = (draw,) if draw > TABLE else ()
    rolled = Rolled(
        character.id,
        purpose,
        (face,),
        draws,
        20,
        own,
        target,
        basis,
        base,
        needed,
        success,
        stream=stream,
    )
    decision.emit(rolled)
    return rolled


def note_unused(decision: Decision, undefended: tuple[str, ...] = ()) -> None:
    """An opponent's die is often thrown before it is known to be needed, so this is no refusal."""
    if decision.dice.unused("vs-roll"):
        decision.emit(VsRollUnused(undefended))


def basis_of(state: Encounter, typed: str) -> str:
    name = choose(typed, [*SKILLS[state.setting], *STATS, *STAT_NAMES], "skill or stat")
    return STAT_NAMES.get(name, name)


@decides
def check(decision: Decision, command: Check) -> None:
    basis = basis_of(decision.state, command.skill)
    decision.settle(skill=basis)
    opponents = _opponents(decision, command, basis)
    tricky = [Modifier("tricky", -command.tricky, "opposed")] if command.tricky else []
    actors = acting.actors(decision, command.who, "free" if command.free else "check")
    if command.dishonour and not opponents:
        raise BadUsage("--dishonour is for an opposed roll.", "Name the opponent with --vs.")
    # The bonus goes to whichever side is against the dishonoured hero.
    dishonour = Dishonour(
        decision, command.dishonour, [*(other for other, _ in opponents), *actors]
    )
    for actor in actors:
        others = [(other, skill) for other, skill in opponents if other is not actor]
        if opponents and not others:
            raise Refusal(f"{actor.name} cannot be on both sides.", "Name another with --vs.")
        bonus = dishonour.take("hit", [other for other, _ in others])
        modifiers = [*read_mods(command.mod), *tricky, *bonus]
        success = roll_under(decision, actor, "check", basis, modifiers).success
        resisted = False
        for other, skill in others:
            modifiers = [*tricky, *dishonour.take("hit", [actor])]
            roll = roll_under(
                decision, other, "opposed", skill, modifiers, "vs-roll", actor.id, actor.id
            )
            resisted |= bool(roll.success)
        ids = tuple(other.id for other, _ in others)
        outcome = outcome_of(bool(success), resisted if others else None)
        decision.emit(Checked(actor.id, basis, outcome, ids, command.free))
    note_unused(decision)


def outcome_of(success: bool, resisted: bool | None) -> Outcome:
    """`resisted` is whether any opponent succeeded, or None where there was none."""
    if success == resisted:
        return "unsettled"
    return "success" if success else "failure"


def _opponents(decision: Decision, command: Check, basis: str) -> list[tuple[Character, str]]:
    opponents: dict[str, tuple[Character, str]] = {}
    in_full = []
    for typed in command.vs:
        name, _, skill = typed.rpartition(":") if ":" in typed else (typed, "", basis)
        skill = basis_of(decision.state, skill)
        named = decision.many(name)
        able = [c for c in named if c.alive and not c.unconscious]
        if not able:
            decision.refuse(
                "opposed", f"{name} is in no state to oppose it.", "Leave out --vs.", name
            )
        opponents |= {character.id: (character, skill) for character in able or named}
        in_full.append(f"{decision.in_full[name]}:{skill}")
    decision.settle(vs=tuple(in_full))
    return list(opponents.values())
