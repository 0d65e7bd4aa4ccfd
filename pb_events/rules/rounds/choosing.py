"""With what, and on whom."""

from collections.abc import Collection

from pb_events.errors import Refusal
from pb_events.model.names import choose
from pb_events.model.state import C, Character, Stage
from pb_events.rules.decision import AnyDecision, Decision


def wielded(
    decision: AnyDecision,
    character: Character,
    typed: str,
    owned: list[str],
    known: Collection[str],
) -> str:
    """The weapon named, out of those `known` to suit, or else the first `owned`."""
    if not (typed or owned):
        raise Refusal(f"{character.name} has no weapon for that.", "`sheet` lists the weapons.")
    kind = choose(typed, known, "suitable weapon") if typed else owned[0]
    if kind not in owned:
        decision.refuse(
            "weapons", f"{character.name} has no {kind}.", "`sheet` lists the weapons.", kind
        )
    return kind


def living(decision: Decision[Stage[C], C], typed: str) -> list[C]:
    """Those named who are alive. A group's dead are passed over, unless they are all of it."""
    named = decision.many(typed)
    if alive := [character for character in named if character.alive]:
        return alive
    decision.refuse("dead", f"{named[0].name} is dead.", "Name another.", named[0].id)
    return named
