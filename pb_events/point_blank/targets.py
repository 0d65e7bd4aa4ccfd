"""Whom an attack is aimed at, fixed before any die is rolled."""

from collections.abc import Sequence

from pb_events.errors import Refusal
from pb_events.point_blank.state import Character
from pb_events.point_blank.turn import Turn


def line_up(turn: Turn, typed: Sequence[str], attackers: list[Character]) -> list[list[Character]]:
    """Each name's targets: a group's living members, those not yet hit in this step first."""
    own = {attacker.id for attacker in attackers}
    lined_up = []
    for name in typed:
        named = turn.many(name)
        if len(named) == 1 and named[0].alive and named[0].id not in own:
            lined_up.append(named)
            continue
        others = [character for character in named if character.id not in own]
        if not others:
            raise Refusal(f"{named[0].name} cannot be both attacker and target.", "Name another.")
        living = [character for character in others if character.alive]
        if not living:
            message = f"{others[0].name} is" if len(others) == 1 else f"All of {name} are"
            turn.refuse("dead", f"{message} already dead.", "Name another target.", others[0].id)
        if len(living) > 1:
            hit = {blow.target for blow in turn.state.blows}
            living.sort(key=lambda character: (character.hidden, character.id in hit))
        lined_up.append(living or others[:1])
    return lined_up


def in_turn(turn: Turn, lined_up: list[list[Character]], places: int, what: str) -> list[Character]:
    """The target of each of so many shots or dice."""
    if len(lined_up) > places:
        turn.refuse(
            "sharing",
            f"{len(lined_up)} targets are named, and there {what}.",
            "Name fewer targets.",
        )
    queue = [character for named in lined_up for character in named]
    return (queue * (places // len(queue) + 1))[:places]
