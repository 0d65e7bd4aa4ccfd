"""Whitehack's characters on the board."""

from pb_events.whitehack.state import Character, Firefight
from pb_events.whitehack.tables import SECONDS_A_ROUND
from pb_events.whitehack.turns import overload
from projections.board import Card, Sheets
from projections.text.lines import counted

_FLAGS = ("unconscious", "burning", "suppressed", "resting", "overloaded")


def card(c: Character, state: Firefight) -> Card:
    return {
        "hp": c.hp,
        "av": c.av,
        "ac": c.ac,
        "st": c.st,
        "attributes": dict(c.attributes),
        "initiative": c.initiative,
        "strong": c.strong,
        "weapons": list(c.weapons),
        "in_sight": [kind for kind in c.weapons if kind not in c.concealed],
        "concealed": list(c.concealed),
        "empty": list(c.empty),
        "slots": c.slots,
        "pack": c.pack,
        "overloaded": overload(c) > 0,
        "unconscious": c.hp <= 0,
        "dying_in": c.dying_in if c.hp < 0 and c.alive else None,
        "burning": c.burning,
        "suppressed": c.suppressed,
        "resting": c.resting,
    }


def row(card: Card) -> tuple[str, ...]:
    numbers = [str(card.get(field, "")) for field in ("hp", "av", "ac", "st")]
    empty = card.get("empty", ())
    weapons = [f"{kind} (empty)" if kind in empty else kind for kind in card["weapons"]]
    flags = [flag for flag in _FLAGS if card.get(flag)]
    if card.get("dying_in"):
        flags.append(f"dies in {counted(card['dying_in'], 'round')}")
    return *numbers, ", ".join(weapons) or "unarmed", ", ".join(flags)


SHEETS = Sheets(
    card,
    row,
    ("HP", "AV", "AC", "ST", "weapons", "condition"),
    lambda state: {"seconds": state.round * SECONDS_A_ROUND},
    quiet=("seconds",),
    unlisted=("in_sight",),
)
