"""Rate the opposition as the book does: a hero matches 20 henchmen, 5 bodyguards or 1 villain."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from pb_events.point_blank.state import Encounter
from pb_events.point_blank.tables import HENCHMAN_SHARE, MINOR_KINDS
from pb_events.point_blank.tactics import is_foe


class Threat(Struct, frozen=True):
    heroes: int
    foes: dict[str, int]
    weight: float
    """How many heroes the opposition is a match for."""
    style: str
    even_fight: dict[str, int]
    """The henchmen and bodyguards who would match these heroes in this style."""


def threat(state: Encounter) -> Threat:
    heroes = sum(
        1 for c in state.characters.values() if c.player and c.alive and c.side == "heroes"
    )
    foes = Counter(c.kind for c in state.characters.values() if is_foe(c) and _per_hero(c.kind))
    weight = sum(Fraction(count, _per_hero(kind)) for kind, count in foes.items())
    share = HENCHMAN_SHARE[state.style]
    guard = "gunslinger" if state.setting == "western" else "bodyguard"
    even = {
        "henchman": int(heroes * share * _per_hero("henchman") + 0.5),
        guard: int(heroes * (1 - share) * _per_hero(guard) + 0.5),
    }
    return Threat(heroes, dict(foes), float(weight), state.style, even)


def _per_hero(kind: str) -> int:
    """Return how many of a kind are a match for one hero, or 0 for a kind that never attacks."""
    return MINOR_KINDS[kind].per_hero if kind in MINOR_KINDS else 1
