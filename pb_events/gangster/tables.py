"""Gangster's tables of modifiers, hit locations, armour, cover and weapons."""

from typing import NamedTuple

from pb_events.gangster.state import Arms, Gunfight
from pb_events.model.notation import Formula

STATS = ("agility", "reflexes", "endurance", "strength")
SCORES = range(1, 11)
ROUNDS_A_TURN = 3
TWO_D10, D10 = Formula(2, 10), Formula(1, 10)

_COLUMN_TOPS = (2, 4, 7, 9)
_WOUND_MODIFIERS = (0, -1, -2, -3, -4)
_DAMAGE_MODIFIERS = (-2, -1, 0, +1, +2)


def wound_modifier(endurance: int) -> int:
    return _WOUND_MODIFIERS[sum(endurance > top for top in _COLUMN_TOPS)]


def damage_modifier(strength: int) -> int:
    return _DAMAGE_MODIFIERS[sum(strength > top for top in _COLUMN_TOPS)]


FUMBLE = (1, 1)
SNAP_INITIATIVE, SNAP_ACTIONS = +3, -4
AMBUSH, MOVING, DARK, HEAD_SHOT = +6, -3, -3, -8
BANDS = ((0, 15), (0.25, 20), (0.5, 25), (1, 30), (2, 35))
"""For each range band: its limit as a fraction of the weapon's range, and the number to hit."""

LOCATIONS = (*["left-leg"] * 2, *["right-leg"] * 2, "left-arm", "right-arm", *["torso"] * 3, "head")
PARTS = {
    "head": ("head",),
    "torso": ("torso",),
    "arms": ("left-arm", "right-arm"),
    "legs": ("left-leg", "right-leg"),
}
BODY = tuple(location for part in PARTS.values() for location in part)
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


_PISTOL_ROUND = ("1d10+3",) * len(BANDS)
_SHOT = ("3d10", "3d10", "1d10", "1d5", "1d5")
WEAPONS = {
    "colt": Arms("pistol", _PISTOL_ROUND, holds=6, range=50),
    "thompson": Arms("smg", _PISTOL_ROUND, holds=50, shots=20, range=150, hands=2),
    "shotgun": Arms("shotgun", _SHOT, holds=2, range=50, hands=2),
    "fist": Arms("brawl", ("1d5",) * len(BANDS)),
    "knife": Arms("knife", ("1d10",) * len(BANDS)),
}


def arsenal(state: Gunfight) -> dict[str, Arms]:
    """Return the game's weapons together with those that the referee has defined."""
    return WEAPONS | state.arsenal
