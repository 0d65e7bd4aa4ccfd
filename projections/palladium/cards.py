"""A roster's characters on the board."""

from pb_events.palladium.state import Character, Roster
from pb_events.palladium.tables import ATTRIBUTES
from projections.board import Card, Cards


def card(c: Character, state: Roster) -> Card:
    return {"level": c.level, "attributes": dict(c.attributes), "sdc": c.sdc, "unspent": c.unspent}


def row(card: Card) -> tuple[str, ...]:
    scores = [*(card.get("attributes", {}).get(name) for name in ATTRIBUTES), card.get("sdc")]
    return tuple("" if score is None else str(score) for score in scores)


CARDS = Cards(card, row, (*map(str.upper, ATTRIBUTES), "S.D.C."))
