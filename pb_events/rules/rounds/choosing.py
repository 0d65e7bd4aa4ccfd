"""With what, and on whom."""

from collections.abc import Mapping

from pb_events.errors import Refusal
from pb_events.model.names import choose
from pb_events.model.state import C, Stage
from pb_events.rules.decision import AnyDecision, Decision
from pb_events.rules.rounds.state import A, Fighter


def wielded(
    decision: AnyDecision, character: Fighter, typed: str, suitable: Mapping[str, A], bare: str
) -> tuple[str, A]:
    """The weapon named, or else their first that is suitable. Everyone has their `bare` hands."""
    owned = [kind for kind in (*character.weapons, bare) if kind in suitable]
    hint = "`sheet` lists the weapons."
    if not (typed or owned):
        raise Refusal(f"{character.name} has no weapon for that.", hint)
    kind = choose(typed, suitable, "suitable weapon") if typed else owned[0]
    if kind not in owned:
        decision.refuse("weapons", f"{character.name} has no {kind}.", hint, kind)
    return kind, suitable[kind]


def living(decision: Decision[Stage[C], C], typed: str) -> list[C]:
    """Those named who are alive. A group's dead are passed over, unless they are all of it."""
    named = decision.many(typed)
    if alive := [character for character in named if character.alive]:
        return alive
    decision.refuse("dead", f"{named[0].name} is dead.", "Name another.", named[0].id)
    return named
