"""What the players call a character."""

from typing import Any

from pb_events.errors import Refusal
from pb_events.names import slug
from pb_events.stage import Character, Stage


def bill(stage: Stage[Any], character: Character) -> tuple[str, int]:
    """The alias or name, and a number for a member of a group.

    Members are numbered as they come into view: a gap would show that others are hiding.
    """
    name = character.alias or character.name
    if character.number and not character.alias and name.endswith(str(character.number)):
        name = name.removesuffix(str(character.number))
    elif not (character.number and character.alias):
        for other in stage.characters.values():
            if other is not character and not other.hidden and public_id(other) == slug(name):
                raise Refusal(
                    f"The players already know {other.id} as {name!r}.",
                    "Give one of them another alias.",
                )
        return name, 0
    if name == character.billing and character.billing_number:
        return name, character.billing_number
    number = stage.billing_numbers.get(name.casefold(), 0) + 1
    while (other := stage.characters.get(f"{slug(name)}{number}")) and not (
        other.number or other.hidden or other.alias
    ):
        number += 1
    return name, number


def public_id(character: Character) -> str:
    return f"{slug(character.billing)}{character.billing_number or ''}"
