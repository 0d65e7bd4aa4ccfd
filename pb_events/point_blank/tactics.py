"""What each character does in a simulated fight, or for `auto`. docs/odds.md describes it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pb_events.commands import Act
from pb_events.errors import Refusal
from pb_events.model.command import Request
from pb_events.model.names import as_one_word
from pb_events.point_blank.acting import is_due
from pb_events.point_blank.commands import Attack, Auto, Draw, Pickup, Reload, Shoot, Strike
from pb_events.point_blank.decision import Decision, arms_of, decides
from pb_events.point_blank.state import Character, Encounter, Weapon
from pb_events.point_blank.threat import is_foe
from pb_events.rules.fights import require_fight


def danger(character: Character) -> tuple[bool, int]:
    return character.central, character.skill("combat")


def plan(state: Encounter, side: list[Character], enemies: list[Character]) -> Iterator[Act]:
    """What those of a side who can act will do. `enemies` are the most dangerous first."""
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
        else:
            for act in _acts(state, character, _from(targets, dealt)):
                dealt += len(act.targets) if isinstance(act, Attack) else 0
                yield act
    for group, shooters in volleys.items():
        yield Shoot(group, _from(targets, dealt)[:shooters])
        dealt += shooters


def _from(targets: Sequence[str], dealt: int) -> tuple[str, ...]:
    start = dealt % len(targets)
    return (*targets[start:], *targets[:start])


def _fires(state: Encounter, weapon: Weapon, place: str) -> bool:
    return weapon.place == place and not weapon.jammed and _is_gun(state, weapon)


def _is_gun(state: Encounter, weapon: Weapon) -> bool:
    arms = arms_of(state, weapon.kind)
    return bool(arms.shots and arms.dice)


def _acts(state: Encounter, character: Character, targets: tuple[str, ...]) -> Iterator[Act]:
    """Shoot, get a gun working, or strike."""
    who = character.id
    guns = [weapon for weapon in character.weapons if _is_gun(state, weapon)]
    ready = [gun for gun in guns if gun.held and not gun.jammed]
    if not ready and (spare := [g for g in guns if g.place == "carried" and not g.jammed]):
        yield Draw(who, spare[0].kind)
        ready = [Weapon(spare[0].kind, "main")]
    used = 0
    for gun in ready:
        arms = arms_of(state, gun.kind)
        places = 1 if arms.like == "grenade" else arms.shots * arms.dice
        aimed_at = _from(targets, used)[:places] if used else targets[:places]
        yield Shoot(who, aimed_at, off_hand=gun.place == "off")
        used += len(aimed_at)
    if ready:
        return
    if jammed := [weapon for weapon in character.weapons if weapon.state == "out"]:
        yield Reload(who, off_hand=jammed[0].place == "off")
    elif dropped := [gun for gun in guns if gun.place == "dropped"]:
        yield Pickup(who, dropped[0].kind)
    else:
        yield Strike(who, targets[:1])


def sides_of(state: Encounter) -> tuple[list[Character], list[Character]]:
    cast = sorted(state.characters.values(), key=danger, reverse=True)
    friends = [
        c for c in cast if c.player or ("friend" in c.tags and c.kind not in ("bystander", "thing"))
    ]
    return [c for c in friends if c.alive], [c for c in cast if is_foe(c)]


def on_their_feet(side: list[Character]) -> list[Character]:
    return [c for c in side if c.alive and not c.unconscious and not c.surrendered]


@decides
def auto(decision: Decision, command: Auto) -> None:
    require_fight(decision)
    state, named = decision.state, decision.all_of(command.actors)
    heroes, foes = ([c for c in on_their_feet(side) if not c.hidden] for side in sides_of(state))
    if not heroes:
        raise Refusal("There is nobody on their feet for the foes to attack.", "See `status`.")
    foes = [foe for foe in foes if foe in named or not named]
    acts = list(plan(state, foes, heroes))
    apart = {act.who for act in acts}
    for act in acts:
        # A volley is by those of the group who are in view, and have nothing else to do.
        volley = [foe.id for foe in foes if foe.group == act.who and foe.id not in apart]
        decision.plans.append((Request(replace(act, who=as_one_word(volley) or act.who)),))
    if not acts:
        raise Refusal("No foe in view is still to act.", "See `status`.")
