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
    for identity in identities(decision, command):
        made = CharacterMade(
            identity,
            command.hp,
            command.av,
            ac,
            command.st,
            tuple((attribute, getattr(command, attribute)) for attribute in ATTRIBUTES),
            command.initiative_bonus,
            command.strong,
            tuple(choose(kind, arsenal(decision.state), "weapon") for kind in command.weapon),
            command.slots,
            command.pack,
        )
        bring_on(decision, command, made)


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
    owned = [kind for kind in (*character.weapons, "unarmed") if kind in known]
    kind = wielded(decision, character, typed, owned, known)
    return kind, known[kind]
