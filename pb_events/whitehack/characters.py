"""The rules for making and editing characters and weapons."""

from msgspec.structs import replace

from pb_events.commands import Give, Set
from pb_events.errors import Refusal
from pb_events.messages import Message, Term
from pb_events.model.names import choose
from pb_events.model.notation import read_dice
from pb_events.rules import places
from pb_events.rules.hints import SEE_SHEET
from pb_events.rules.joining import bring_on, identities
from pb_events.rules.plot_names import require_no_item
from pb_events.rules.rounds.harm import follow_maximum
from pb_events.rules.rounds.initiative import InitiativeRolled
from pb_events.rules.rounds.targeting import carried, given, modelled, require_known, wielded
from pb_events.rules.set_field import set_each
from pb_events.whitehack.commands import Add, Conceal, DefineWeapon, Hero, Place
from pb_events.whitehack.events import CharacterMade, Concealed, Given, WeaponDefined
from pb_events.whitehack.harm import follow_hit_points
from pb_events.whitehack.state import Arms, Character, Decision, decides
from pb_events.whitehack.tables import ARMOUR, ATTRIBUTES, WEAPONS, arsenal
from pb_events.whitehack.turns import put_in_order


@decides
def make(decision: Decision, command: Hero | Add) -> None:
    ac = ARMOUR.get(command.armour or "", 0) if command.ac is None else command.ac
    attributes = tuple((attribute, getattr(command, attribute)) for attribute in ATTRIBUTES)
    weapons = carried(command.weapon, arsenal(decision.state), "unarmed")
    typed = {name: getattr(command, name) for name in ("hp", "av", "st", "strong", "slots", "pack")}
    typed["initiative"] = command.initiative_bonus
    for identity in identities(decision, command):
        made = CharacterMade(identity, ac=ac, attributes=attributes, weapons=weapons, **typed)
        bring_on(decision, command, made)


@decides
def define_weapon(decision: Decision, command: DefineWeapon) -> None:
    name, like = modelled(command.name, command.like, WEAPONS, decision.state.arsenal)
    require_no_item(decision.state, name)
    arms = replace(
        like,
        damage=str(read_dice(command.deals or like.damage, stored=decision.exact)),
        size=command.size or like.size,
        reach=command.range or like.reach,
        every=command.every or like.every,
    )
    decision.emit(WeaponDefined(name, arms))


@decides
def give(decision: Decision, command: Give) -> None:
    for who, kind in given(decision, command, arsenal(decision.state), "unarmed"):
        decision.emit(Given(who, kind))


decides[Place] = places.place


@decides
def set_(decision: Decision, command: Set) -> None:
    for c, path, was in set_each(decision, command):
        follow_maximum(decision, c, path, was, "hp", "max_hp")
        if path == "hp":
            follow_hit_points(decision, c, was)
        elif path == "initiative" and c.id in (rolled := decision.state.rolled):
            decision.emit(InitiativeRolled(c.id, rolled[c.id] + c.initiative - was))
            put_in_order(decision)
        elif path == "weapons":
            require_known(decision, c, arsenal(decision.state), "unarmed")
        elif path in ("concealed", "empty") and (strange := set(getattr(c, path)) - set(c.weapons)):
            raise Refusal(Message(c.person, " has no ", Term(min(strange)), "."), SEE_SHEET)


@decides
def conceal(decision: Decision, command: Conceal) -> None:
    character = decision.one(command.who)
    kind = choose(command.weapon, character.weapons, Message("weapon of ", character.person, "'s"))
    if kind in character.concealed:
        raise Refusal(
            Message("The ", Term(kind), " is already hidden."), "It comes out when it is used."
        )
    if arsenal(decision.state).get(kind, WEAPONS["unarmed"]).size == "large":
        decision.refuse("weapon-sizes", "A large weapon cannot be hidden.", "A small one can.")
    decision.emit(Concealed(character.id, kind))


def weapon_of(
    decision: Decision, character: Character, typed: str, *, ranged: bool
) -> tuple[str, Arms]:
    """Return the weapon named, or else the character's first ranged or first melee weapon."""
    known = {
        kind: arms for kind, arms in arsenal(decision.state).items() if bool(arms.reach) == ranged
    }
    return wielded(decision, character, typed, known, "unarmed")
