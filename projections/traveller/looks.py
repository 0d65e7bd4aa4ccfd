"""A standoff's characters at a glance."""

from pb_events.traveller.tables import CONDITIONS
from projections.traveller.sheets import Card
from projections.views.looks import WORST, Look, Looks, flags


def _living(card: Card) -> Look:
    zeroes = CONDITIONS.index(card["condition"])
    hurt = card.get("stats") != card.get("whole")
    return Look(
        hurt=min(2 * zeroes + 1, WORST) if zeroes or hurt else 0,
        wound=card["condition"] if zeroes else "wounded" * hurt,
        conditions=flags(card, "covered cowed bound"),
        weapons=tuple(card["weapons"]),
    )


LOOKS = Looks(_living)
