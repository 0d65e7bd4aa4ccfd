"""Traveller's target numbers, modifiers and weapons."""

from pb_events.model.notation import Formula
from pb_events.traveller.state import Arms, Standoff

CHARACTERISTICS = ("end", "str", "dex")
CONDITIONS = ("fit", "unconscious", "seriously wounded", "dead")
"""A character's condition, indexed by how many characteristics are at 0."""
D6, TWO_D6 = Formula(1, 6), Formula(2, 6)
TO_HIT, MORALE, SURPRISE = 8, 7, 3
FREE_SHOT, EXTRA_PRISONER, SEMI_AUTOMATIC_COVERS = +1, -1, 3
EXTRA_TARGET = -1
HUMAN_BEST = 15
WEAPONS = {
    "unarmed": Arms("1d6", "melee"),
    "knife": Arms("1d6+2", "melee"),
    "club": Arms("2d6", "melee"),
    "revolver": Arms("2d6", "single"),
    "pistol": Arms("2d6", "semi"),
    "rifle": Arms("3d6", "semi"),
    "shotgun": Arms("4d6", "single"),
    "smg": Arms("3d6", "auto", burst=4),
}
SWITCHES = {"melee-cover": False}


def arsenal(state: Standoff) -> dict[str, Arms]:
    """Return the game's weapons together with those that the referee has defined."""
    return WEAPONS | state.arsenal
