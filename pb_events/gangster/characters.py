"""The rules for making and editing characters and weapons."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from pb_events.commands import AddLike, Enter, Give, Set
from pb_events.errors import Refusal
from pb_events.gangster import tables
from pb_events.gangster.commands import Add, DefineWeapon, Hero, Place
from pb_events.gangster.events import CharacterMade, Given, WeaponDefined
from pb_events.gangster.state import Arms, Character, Decision, Gunfight, decides
from pb_events.gangster.tables import STATS, Armour, arsenal
from pb_events.gangster.wounds import lost
from pb_events.messages import Message, Option, Term
from pb_events.model.events import Died, FieldSet
from pb_events.model.names import choose, slug
from pb_events.model.notation import read_dice
from pb_events.rules import places, returning
from pb_events.rules.joining import bring_on, identities, scores
from pb_events.rules.plot_names import require_no_item
from pb_events.rules.rounds.commands import said
from pb_events.rules.rounds.targeting import carried, given, modelled, require_known
from pb_events.rules.set_field import require_range, set_each

_OWN_ARMOUR = re.compile(r"([a-z,]+)=([0-9]{1,3})")


@decides
def make(decision: Decision, command: Hero | Add) -> None:
    known, skills = arsenal(decision.state), scores(command.skill, "pistol=4")
    typed = {stat: getattr(command, stat) for stat in STATS}
    for name, score in (*typed.items(), *skills):
        if said(score) not in tables.SCORES:
            decision.refuse(
                "scores",
                Message(Term(name), f" runs from 1 to 10, not {score}."),
                "Change it.",
                name,
            )
    weapons = carried(command.weapon, known, "fist")
    worn = [_armour(piece) for piece in command.armour]
    armour = tuple(
        (location, sum(piece.absorbs for piece in worn if part in piece.covers))
        for part, locations in tables.PARTS.items()
        for location in locations
    )
    for identity in identities(decision, command):
        stats = {stat: said(score, 0 if command.random else None) for stat, score in typed.items()}
        for stat in STATS:
            if command.random and stats[stat] != typed[stat]:
                stats[stat] = decision.roll(identity.id, stat, tables.D10, "roll").total or 0
        save = command.shock_save
        made = CharacterMade(
            identity,
            stats=tuple(stats.items()),
            skills=skills,
            shock_save=stats["endurance"] + tables.SHOCK_SAVE if save is None else save,
            weapons=weapons,
            ammunition=tuple((kind, known[kind].holds) for kind in weapons if known[kind].holds),
            armour=armour,
            melee_penalty=sum(piece.melee for piece in worn),
        )
        bring_on(decision, command, made)


@decides
def define_weapon(decision: Decision, command: DefineWeapon) -> None:
    name, like = modelled(command.name, command.like, tables.WEAPONS, decision.state.arsenal)
    require_no_item(decision.state, name)
    if not like.holds and (command.holds or command.shots or command.range):
        raise Refusal(
            Message(
                "Only a gun has ",
                Option("holds"),
                ", ",
                Option("shots"),
                " or ",
                Option("range"),
                ".",
            ),
            Message("Try ", Option("like"), " colt."),
        )
    arms = Arms(
        skill=slug(command.skill) or like.skill,
        damage=tuple(
            str(read_dice(command.deals or dice, stored=decision.exact)) for dice in like.damage
        ),
        holds=command.holds or like.holds,
        shots=command.shots or like.shots,
        range=command.range or like.range,
        hands=command.hands or like.hands,
    )
    decision.emit(WeaponDefined(name, arms))
    for character in decision.state.characters.values():
        _fit_magazines(decision, character, [name])


@decides
def enter(decision: Decision, command: Enter) -> None:
    for who, then in returning.come_back(decision, command):
        old, new = then.of(Gunfight).arsenal, decision.state.arsenal
        redefined = [kind for kind in new if new[kind] != old.get(kind)]
        _fit_magazines(decision, decision.state.characters[who], redefined)


@decides
def add_like(decision: Decision, command: AddLike) -> None:
    present = set(decision.state.characters)
    returning.add_like(decision, command)
    for character in decision.state.characters.values():
        if character.id not in present:
            _fit_magazines(decision, character, decision.state.arsenal)


def _fit_magazines(decision: Decision, character: Character, kinds: Iterable[str]) -> None:
    """Take out any rounds that these of the referee's weapons can no longer hold."""
    for kind in kinds:
        if character.ammunition.get(kind, 0) > (holds := decision.state.arsenal[kind].holds):
            decision.emit(FieldSet(character.id, f"ammunition.{kind}", holds))


@decides
def give(decision: Decision, command: Give) -> None:
    known = arsenal(decision.state)
    for who, kind in given(decision, command, known, "fist"):
        decision.emit(Given(who, kind, known[kind].holds))


@decides
def place(decision: Decision, command: Place) -> None:
    if command.cover:
        command = replace(command, cover=choose(command.cover, [*tables.COVER, "none"], "cover"))
    places.place(decision, command)


@decides
def set_(decision: Decision, command: Set) -> None:
    known = arsenal(decision.state)
    for c, path, was in set_each(decision, command):
        field, _, key = path.partition(".")
        if field == "wounds" and key in tables.VITAL and c.alive and lost(c, [key]):
            decision.emit(Died(c.id))
        elif path == "stats.endurance" and c.shock_save == was + tables.SHOCK_SAVE:
            decision.emit(FieldSet(c.id, "shock_save", c.stats[key] + tables.SHOCK_SAVE))
        elif field == "ammunition":
            require_range(decision, key, c.ammunition[key], range(known[key].holds + 1))
        elif field == "weapons":
            require_known(decision, c, known, "fist")
            for kind in c.weapons:
                if known[kind].holds and kind not in c.ammunition:
                    decision.emit(FieldSet(c.id, f"ammunition.{kind}", known[kind].holds))


def _armour(typed: str) -> Armour:
    """Parse a piece of armour: a name from the armour table, or a custom PARTS=POINTS."""
    if own := _OWN_ARMOUR.fullmatch(typed.lower().replace(" ", "")):
        parts = tuple(choose(part, tables.PARTS, "part of the body") for part in own[1].split(","))
        return Armour(parts, int(own[2]))
    return tables.ARMOUR[choose(typed, tables.ARMOUR, "armour")]
