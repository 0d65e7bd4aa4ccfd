"""Whitehack's tables of weapons, armour, modifiers, movement and encumbrance."""

from typing import get_args

from pb_events.model.notation import Formula
from pb_events.whitehack.state import Arms, Band, Firefight

ATTRIBUTES = ("str", "dex", "con", "int", "wis", "cha")
BANDS: tuple[Band, ...] = get_args(Band)
D6 = Formula(1, 6)
FUMBLE, DEAD = 20, -10

WEAPONS = {
    "unarmed": Arms("1d3", "small"),
    "small-melee": Arms("1d6-1", "small"),
    "medium-melee": Arms("1d6"),
    "large-melee": Arms("1d6+1", "large"),
    "small-ranged": Arms("1d6-1", "small", "medium"),
    "medium-ranged": Arms("1d6", "medium", "long", automatic=True),
    "large-ranged": Arms("1d6+1", "large", "distant", automatic=True),
    "shotgun": Arms("1d6+1", "large", "short"),
    "flamethrower": Arms("1d6", "large", "short", cone=True),
    "crossbow": Arms("1d6", "medium", "long", every=2),
    "musket": Arms("1d6", "medium", "long", every=3),
}
ARMOUR = {"light": 2, "medium": 4, "heavy": 6}

BEYOND_RANGE, ONE_HAND, PARTIAL_COVER, CONCEALMENT, ADVANTAGE = -4, -2, -4, -2, +2
AUTOMATIC = {"burst": (+1, 1), "auto": (+2, 3)}
"""For each mode of automatic fire: the extra damage, and the highest d6 that empties the gun."""

MOVES = {"close": ("small",), "short": ("move",), "medium": ("move", "attack")}
"""The actions that each distance takes."""
SLOTS, SLOTS_WITH_PACK = 10, 14


def leeway(strength: int) -> int:
    """Return how many extra slots a character can move with before needing a Strength roll."""
    if strength >= 16:
        return 3
    return 2 if strength >= 13 else 1


def arsenal(state: Firefight) -> dict[str, Arms]:
    """Return the game's weapons together with those that the referee has defined."""
    return WEAPONS | state.arsenal
