"""Sheets and weapons, as the referee types them."""

from collections.abc import Callable

from pb_events.errors import BadUsage, Refusal
from pb_events.model.names import choose, slug
from pb_events.model.notation import read_dice
from pb_events.rules.joining import bring_on, good_name, identities, scores
from pb_events.rules.rounds.choosing import wielded
from pb_events.traveller.commands import Add, DefineWeapon, Hero
from pb_events.traveller.events import CharacterMade, WeaponDefined
from pb_events.traveller.state import Arms, Character, Decision, decides
from pb_events.traveller.tables import CHARACTERISTICS, UNARMED


@decides
def make(decision: Decision, command: Hero | Add) -> None:
    if command.weapon and not decision.state.arsenal:
        raise Refusal(
            "No weapon is defined yet.", "Try `weapon revolver --deals 2d6 --kind single`."
        )
    stats = tuple((name, getattr(command, name)) for name in CHARACTERISTICS)
    skills = scores(command.skill, "revolver=1")
    weapons = tuple(choose(kind, decision.state.arsenal, "weapon") for kind in command.weapon)
    for identity in identities(decision, command):
        made = CharacterMade(identity, stats, skills, weapons, command.armour, command.resistance)
        bring_on(decision, command, made)


@decides
def define_weapon(decision: Decision, command: DefineWeapon) -> None:
    if (command.kind == "auto") != bool(command.burst):
        raise BadUsage(
            "An automatic, and only an automatic, has a burst number.", "Try --kind auto --burst 4."
        )
    damage = read_dice(command.deals)
    if damage.explodes:
        raise Refusal("These dice must have a maximum.", "Leave out the !.")
    arms = Arms(str(damage), command.kind, command.burst or 0)
    decision.emit(WeaponDefined(slug(good_name(command.name)), arms))


def weapon_of(
    decision: Decision, character: Character, typed: str, suits: Callable[[Arms], bool] = bool
) -> tuple[str, Arms]:
    """The one named, or their first that suits."""
    known = {kind: arms for kind, arms in (UNARMED | decision.state.arsenal).items() if suits(arms)}
    return wielded(decision, character, typed, known, "unarmed")
