"""The table's own choices: setting and style, house rules, and weapons."""

from msgspec.structs import replace

from pb_events import stagecraft
from pb_events.casting import good_name
from pb_events.commands import Rule
from pb_events.errors import Refusal
from pb_events.events import FieldSet
from pb_events.names import choose, slug
from pb_events.point_blank.commands import DefineWeapon, New
from pb_events.point_blank.events.sheets import TableSet, WeaponDefined
from pb_events.point_blank.tables import SWITCHES, WEAPONS
from pb_events.point_blank.turn import Turn, arms_of, weapon_kinds
from pb_events.point_blank.wounds import actions_with


def new(turn: Turn, command: New) -> None:
    stagecraft.new(turn, command)
    style = command.style or ("hollywood" if command.setting == "western" else "hong-kong")
    turn.emit(TableSet(command.setting, style))


def rule(turn: Turn, command: Rule) -> None:
    if stagecraft.switch(turn, command, SWITCHES) != "keep-one-action":
        return
    for character in turn.state.characters.values():
        actions = actions_with(turn.state, character.full_actions, character.wound)
        if actions != character.actions:
            turn.emit(FieldSet(character.id, "actions", actions))


def weapon(turn: Turn, command: DefineWeapon) -> None:
    name = slug(good_name(command.name))
    if name in WEAPONS or name == "none":
        raise Refusal(f"{name} is one of the book's weapons.", "Give yours another name.")
    like = choose(command.like, weapon_kinds(turn.state), "weapon")
    turn.settle(like=like)
    changes = {
        "damage": command.base_damage,
        "shots": command.shots,
        "dice": command.d10s,
        "range": command.range,
    }
    given = {field: value for field, value in changes.items() if value is not None}
    turn.emit(WeaponDefined(name, replace(arms_of(turn.state, like), **given)))
