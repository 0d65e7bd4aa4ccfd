"""Every table of the game, once."""

from typing import NamedTuple

from pb_events.model.notation import Formula

STATS = ("agility", "reflexes", "endurance", "strength")
SCORES = range(1, 11)
SECONDS_A_ROUND, ROUNDS_A_TURN = 5, 3
TWO_D10, D10, D5 = Formula(2, 10), Formula(1, 10), Formula(1, 5)

_COLUMN_TOPS = (2, 4, 7, 9)
_WOUND_MODIFIERS = (0, -1, -2, -3, -4)
_DAMAGE_MODIFIERS = (-2, -1, 0, +1, +2)


def wound_modifier(endurance: int) -> int:
    return _WOUND_MODIFIERS[sum(endurance > top for top in _COLUMN_TOPS)]


def damage_modifier(strength: int) -> int:
    return _DAMAGE_MODIFIERS[sum(strength > top for top in _COLUMN_TOPS)]


SNAP_INITIATIVE, SNAP_ACTIONS = +3, -4
AMBUSH, MOVING, DARK, HEAD_SHOT = +6, -3, -3, -8
BANDS = ((0, 15), (0.25, 20), (0.5, 25), (1, 30), (2, 35))
"""The furthest share of a weapon's range, and the number needed."""

LOCATIONS = (*["left-leg"] * 2, *["right-leg"] * 2, "left-arm", "right-arm", *["torso"] * 3, "head")
PARTS = {
    "head": ("head",),
    "torso": ("torso",),
    "arms": ("left-arm", "right-arm"),
    "legs": ("left-leg", "right-leg"),
}
VITAL = ("head", "torso")
DESTROYED = 8
WOUNDS_A_SHOCK_POINT = 5
SHOCK_SAVE = +2


class Armour(NamedTuple):
    covers: tuple[str, ...]
    absorbs: int
    melee: int = 0


ARMOUR = {
    "helmet": Armour(("head",), 14),
    "leather": Armour(("arms", "torso", "legs"), 4, -1),
    "vest": Armour(("torso",), 25, -3),
}
COVER = {
    "plaster-wall": 5,
    "wooden-door": 5,
    "car-door": 10,
    "heavy-door": 15,
    "steel-door": 20,
    "pole": 25,
    "tree": 25,
    "brick-wall": 30,
    "stone-wall": 30,
    "armoured-car": 30,
}


class Gun(NamedTuple):
    skill: str
    holds: int
    shots: int
    range: int
    damage: tuple[Formula, ...]
    """For each of the five bands."""


_PISTOL_ROUND = (Formula(1, 10, 3),) * 5
GUNS = {
    "colt": Gun("pistol", 6, 1, 50, _PISTOL_ROUND),
    "thompson": Gun("smg", 50, 20, 150, _PISTOL_ROUND),
    "shotgun": Gun("shotgun", 2, 1, 50, (Formula(3, 10), Formula(3, 10), D10, D5, D5)),
}
MELEE = {"fist": ("brawl", D5), "knife": ("knife", D10)}
"""The skill and the damage."""
WEAPON_SKILLS = (*(gun.skill for gun in GUNS.values()), *(skill for skill, _ in MELEE.values()))
