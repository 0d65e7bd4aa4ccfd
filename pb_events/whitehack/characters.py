"""Sheets and weapons, as the referee types them."""

from msgspec.structs import replace

from pb_events.errors import Refusal
from pb_events.model.names import choose, slug
from pb_events.model.notation import read_dice
from pb_events.rules.joining import bring_on, good_name, identities
from pb_events.rules.rounds.choosing import wielded
from pb_events.whitehack.commands import Add, Conceal, DefineWeapon, Hero
from pb_events.whitehack.events import CharacterMade, Concealed, WeaponDefined
from pb_events.whitehack.state import Arms, Character, Decision, Firefight, decides
from pb_events.whitehack.tables import ARMOUR, ATTRIBUTES, WEAPONS


def arsenal(state: Firefight) -> dict[str, Arms]:
    return WEAPONS | state.arsenal


@decides
def make(decision: Decision, command: Hero | Add) -> None:
    ac = ARMOUR.get(command.armour or "", 0) if command.ac is None else command.ac
    attributes = tuple((attribute, getattr(command, attribute)) for attribute in ATTRIBUTES)
    weapons = tuple(choose(kind, arsenal(decision.state), "weapon") for kind in command.weapon)
    typed = {name: getattr(command, name) for name in ("hp", "av", "st", "strong", "slots", "pack")}
    for identity in identities(decision, command):
        made = CharacterMade(identity, ac=ac, attributes=attributes, weapons=weapons, **typed)
        bring_on(decision, command, replace(made, initiative=command.initiative_bonus))


@decides
def define_weapon(decision: Decision, command: DefineWeapon) -> None:
    name, known = slug(good_name(command.name)), arsenal(decision.state)
    if name in WEAPONS:
        raise Refusal(f"{name} is one of the game's own weapons.", "Give yours another name.")
    like = known[choose(command.like, known, "weapon")]
    arms = replace(
        like,
        damage=str(read_dice(command.deals or like.damage)),
        size=command.size or like.size,
        reach=command.range or like.reach,
        every=command.every or like.every,
    )
    decision.emit(WeaponDefined(name, arms))


@decides
def conceal(decision: Decision, command: Conceal) -> None:
    character = decision.one(command.who)
    kind = choose(command.weapon, character.weapons, f"weapon of {character.name}'s")
    if kind in character.concealed:
        raise Refusal(f"The {kind} is already hidden.", "It comes out when it is used.")
    if arsenal(decision.state).get(kind, WEAPONS["unarmed"]).size == "large":
        decision.refuse("weapon-sizes", "A large weapon cannot be hidden.", "A small one can.")
    decision.emit(Concealed(character.id, kind))


def weapon_of(
    decision: Decision, character: Character, typed: str, *, ranged: bool
) -> tuple[str, Arms]:
    """The one named, or their first of this sort."""
    known = {
        kind: arms for kind, arms in arsenal(decision.state).items() if bool(arms.reach) == ranged
    }
    return wielded(decision, character, typed, known, "unarmed")
