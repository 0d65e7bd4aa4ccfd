"""Whitehack's characters at a glance."""

from math import ceil

from projections.views.looks import WORST, Look, Looks, flags
from projections.whitehack.sheets import Card


def _living(card: Card) -> Look:
    fallen = "dying" if card.get("dying_in") else "unconscious" if card["unconscious"] else ""
    hp, whole = card.get("hp", 0), card.get("max_hp", 0)
    lost = ceil((WORST - 1) * (whole - hp) / whole) if whole > 0 else 0
    points = f"{hp} of {whole} HP" if lost else ""
    return Look(
        hurt={"dying": WORST, "unconscious": WORST - 1}.get(fallen, lost),
        wound=", ".join(filter(None, (fallen, points))),
        conditions=flags(card, "burning suppressed resting overloaded"),
        weapons=tuple(card["weapons"]),
    )


LOOKS = Looks(_living)
