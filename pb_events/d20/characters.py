"""The d20 game's sheets, and the rule that makes them."""

import re
from typing import Annotated, NamedTuple

from msgspec import field

from pb_events.authoring import (
    BadUsage,
    Combatant,
    Decision,
    Formula,
    Message,
    Rules,
    Stage,
    Term,
    UserText,
    good_name,
    identities,
    join,
    plain_dashes,
    read_dice,
    slug,
)
from pb_events.d20.commands import Add, Hero

_MOST_HP = 10_000


class Weapon(NamedTuple):
    """What an attack adds to the d20, and the damage that it deals."""

    bonus: int
    damage: Formula


def read_weapon(text: str) -> Weapon:
    """Read BONUS:DICE, such as +5:1d8+3."""
    bonus, colon, dice = plain_dashes(text).partition(":")
    if not (colon and re.fullmatch(r"\s*[+-]?[0-9]{1,3}\s*", bonus)):
        problem = Message(UserText(repr(text)), " is not a bonus and damage dice.")
        hint = "An attack is a name, a bonus and damage dice, such as sword:+5:1d8+3."
        raise BadUsage(problem, hint)
    return Weapon(int(bonus), read_dice(dice))


def tidy_weapon(text: str) -> str:
    """Check BONUS:DICE, and return it as a sheet shows it."""
    bonus, damage = read_weapon(text)
    return f"{bonus:+}:{damage}"


class Adventurer(Combatant):
    ac: Annotated[int, range(1_001)] = 10
    init: Annotated[int, range(-1_000, 1_001)] = 0
    attacks: dict[str, Annotated[str, tidy_weapon]] = field(default_factory=dict)

    open_fields = ("attacks",)  # So `set joe attacks.axe +4:1d12` gives Joe a new attack.


class Battle(Stage[Adventurer]):
    pass


D20Decision = Decision[Battle, Adventurer]
rules = Rules[D20Decision]()


@rules
def make(decision: D20Decision, command: Hero | Add) -> None:
    attacks: dict[str, str] = {}
    for typed in command.attack:
        name, _, numbers = typed.partition(":")
        if (path := f"attacks.{slug(good_name(name))}") in attacks:
            raise BadUsage(Message("Two attacks are called ", Term(slug(name)), "."), "Rename one.")
        attacks[path] = tidy_weapon(numbers or typed)
    for identity in identities(decision, command):
        hp = _hit_points(decision, identity.id, command.hp)
        sheet = {"hp": hp, "ac": command.ac, "init": command.init}
        join(decision, command, identity, {**sheet, **attacks})


def _hit_points(decision: D20Decision, who: str, typed: str) -> int:
    """Return the number typed, or roll the dice typed. A roll is kept within the same limits."""
    if not re.fullmatch(r"\s*[+-]?[0-9]+\s*", plain_dashes(typed)):
        rolled = decision.roll(who, "hit-points", read_dice(typed), "roll").total or 0
        return min(max(rolled, 1), _MOST_HP)
    if not 1 <= (hp := int(plain_dashes(typed))) <= _MOST_HP:
        raise BadUsage(
            f"Nobody starts with {hp:,} hit points.", f"Give 1 to {_MOST_HP:,}, or dice."
        )
    return hp
