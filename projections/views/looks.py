"""Characters as a page shows them: at a glance, and on a sheet. Both are read off a card."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

WORST = 5
AnyCard = Mapping[str, Any]


class Look(Struct, frozen=True, omit_defaults=True):
    hurt: int = 0
    """From 0 to `WORST`, which is near death."""
    wound: str = ""
    conditions: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    alive: bool = True


class Panel(Struct, frozen=True):
    """Rows are a label and a number for "scores", and a step and any mark for a "track"."""

    title: str
    kind: Literal["scores", "table", "track"]
    rows: list[tuple[str, ...]]
    headings: tuple[str, ...] = ()


class Sheet(Struct, frozen=True):
    name: str
    about: list[str]
    look: Look
    panels: list[Panel]


def scores(title: str, numbers: Mapping[str, object]) -> Panel:
    return Panel(title, "scores", [(label, str(n)) for label, n in numbers.items()])


def flags(card: AnyCard, names: str) -> tuple[str, ...]:
    return tuple(name for name in names.split() if card.get(name))


class Looks(Struct, frozen=True):
    """How a game's characters appear. A card may lack any field that players cannot see."""

    living: Callable[[Any], Look] = lambda card: Look()
    panels: Callable[[Any, AnyCard], Iterable[Panel]] | None = None
    """Given a card, and its player's account. Without it, a sheet has all that they say."""
    stamp: Callable[[Any, Any], object] | None = None
    """Of a character and the state, all that a look depends on, if a card is slow to make."""

    def look(self, card: AnyCard) -> Look:
        if not card["alive"]:
            return Look(WORST, "wrecked" if card.get("wrecked") else "dead", alive=False)
        look = self.living(card)
        return replace(
            look,
            conditions=(*look.conditions, *card.get("marks", ())),
            weapons=tuple(kind.replace("-", " ") for kind in look.weapons),
        )
