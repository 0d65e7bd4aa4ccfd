"""Dice notation: d20, 2D6 + 1, and exploding as 1d10!, 1d10e10 or 1d10x10."""

import re
from typing import NamedTuple

from pb_events.errors import Refusal
from pb_events.model import limits

_DICE = re.compile(
    r"([0-9]{0,9}) ?d ?([0-9]{1,9}|%) ?(!|[ex] ?[0-9]{1,9})?((?: ?[+-] ?[0-9]{1,6}){0,9})"
)
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—\u2015−\ufe58\ufe63\uff0d", "-"))


def plain_dashes(text: str) -> str:
    """A word processor's minus signs and dashes as hyphens, one for one."""
    return text if text.isascii() else text.translate(_DASHES)


class Formula(NamedTuple):
    dice: int
    sides: int
    bonus: int = 0
    explodes: bool = False

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        explodes = "!" if self.explodes else ""
        return f"{self.dice}d{self.sides}{explodes}{bonus}"


def read_dice(text: str) -> Formula:
    match = _DICE.fullmatch(" ".join(plain_dashes(text).lower().split()))
    if not match:
        raise Refusal(
            f"{text!r} is not a roll.", "Write one kind of die, as in d20, 2d6+1 or 1d10!."
        )
    dice, sides = int(match[1] or 1), int(match[2].replace("%", "100"))
    if not 1 <= dice <= limits.DICE:
        raise Refusal(f"A roll has 1 to {limits.DICE:,} dice, not {dice:,}.", "Try 2d6.")
    if not 2 <= sides <= limits.SIDES:
        raise Refusal(f"A die has 2 to {limits.SIDES:,} sides, not {sides:,}.", "Try d20.")
    if match[3] and match[3] != "!" and int(match[3][1:]) != sides:
        raise Refusal("A die explodes only on its highest face.", f"Try {dice}d{sides}!.")
    bonus = sum(map(int, re.findall(r"[+-][0-9]+", match[4].replace(" ", ""))))
    return Formula(dice, sides, bonus, bool(match[3]))
