"""Gangsters at a glance."""

from math import ceil

from pb_events.gangster.tables import DESTROYED
from projections.gangster.sheets import Card
from projections.views.looks import WORST, Look, Looks, flags


def _living(card: Card) -> Look:
    wounds = {where: n for where, n in card["wounds"].items() if n}
    places = (
        f"{where.replace('-', ' ')} {'ruined' if where in card['destroyed'] else n}"
        for where, n in wounds.items()
    )
    return Look(
        hurt=min(ceil(max(wounds.values(), default=0) * WORST / DESTROYED), WORST),
        wound=", ".join(places),
        conditions=flags(card, "shocked ambushed"),
        weapons=tuple(card["weapons"]),
    )


LOOKS = Looks(_living)
