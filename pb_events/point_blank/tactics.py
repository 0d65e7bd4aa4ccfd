"""What each character does in a simulated fight. docs/odds.md describes it."""

from collections.abc import Sequence

from pb_events.point_blank.acting import is_due
from pb_events.point_blank.commands import Draw, Pickup, Reload, Shoot, Strike
from pb_events.point_blank.decision import Decision, arms_of
from pb_events.point_blank.melee import strike
from pb_events.point_blank.shooting import shoot
from pb_events.point_blank.state import Character, Encounter, Weapon
from pb_events.point_blank.weapons import draw, pickup, reload


def danger(character: Character) -> tuple[bool, int]:
    return character.central, character.skill("combat")


def take_turns(decision: Decision, side: list[Character], enemies: list[Character]) -> None:
    """Everyone of a side who can act does. `enemies` are the most dangerous first."""
    state = decision.state
    phase, acted = state.phase, state.acted
    due = [c for c in side if is_due(c, phase) and c.id not in acted]
    if not due:
        return
    # Those who are stunned can wait.
    targets = [c.id for c in enemies if not c.stunned] or [c.id for c in enemies]
    dealt = 0
    volleys: dict[str, int] = {}
    for character in due:
        if (
            character.group
            and len(character.weapons) == 1
            and _fires(state, character.weapons[0], "main")
        ):
            volleys[character.group] = volleys.get(character.group, 0) + 1
        elif character.id not in acted:
            dealt += _act(decision, character, _from(targets, dealt))
    for group, shooters in volleys.items():
        shoot(decision, Shoot(group, _from(targets, dealt)[:shooters]))
        dealt += shooters


def _from(targets: Sequence[str], dealt: int) -> tuple[str, ...]:
    start = dealt % len(targets)
    return (*targets[start:], *targets[:start])


def _fires(state: Encounter, weapon: Weapon, place: str) -> bool:
    return weapon.place == place and not weapon.jammed and _is_gun(state, weapon)


def _is_gun(state: Encounter, weapon: Weapon) -> bool:
    arms = arms_of(state, weapon.kind)
    return bool(arms.shots and arms.dice)


def _act(decision: Decision, character: Character, targets: tuple[str, ...]) -> int:
    """Shoot, get a gun working, or strike. Returns how many targets that used."""
    state, who = decision.state, character.id
    guns = [weapon for weapon in character.weapons if _is_gun(state, weapon)]
    ready = [gun for gun in guns if gun.held and not gun.jammed]
    if not ready and (spare := [g for g in guns if g.place == "carried" and not g.jammed]):
        draw(decision, Draw(who, spare[0].kind))
        ready = [w for w in character.weapons if _fires(state, w, "main")]
    used = 0
    for gun in ready:
        arms = arms_of(state, gun.kind)
        places = 1 if arms.like == "grenade" else arms.shots * arms.dice
        aimed_at = _from(targets, used)[:places] if used else targets[:places]
        shoot(decision, Shoot(who, aimed_at, off_hand=gun.place == "off"))
        used += len(aimed_at)
    if ready:
        return used
    if jammed := [weapon for weapon in character.weapons if weapon.state == "out"]:
        reload(decision, Reload(who, off_hand=jammed[0].place == "off"))
    elif dropped := [gun for gun in guns if gun.place == "dropped"]:
        pickup(decision, Pickup(who, dropped[0].kind))
    else:
        strike(decision, Strike(who, targets[:1]))
        return 1
    return 0
