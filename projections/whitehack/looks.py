"""Whitehack's characters at a glance."""

from projections.views.looks import WORST, Look, Looks, flags
from projections.whitehack.sheets import Card


def _living(card: Card) -> Look:
    fallen = "dying" if card.get("dying_in") else "unconscious" if card["unconscious"] else ""
    points = f"{card['hp']} HP" if "hp" in card else ""
    return Look(
        hurt={"dying": WORST, "unconscious": WORST - 1}.get(fallen, 0),
        wound=", ".join(filter(None, (fallen, points))),
        conditions=flags(card, "burning suppressed resting overloaded"),
        weapons=tuple(card["weapons"]),
    )


LOOKS = Looks(_living)
