"""Whom an attack is aimed at, fixed before any die is rolled."""

from collections.abc import Sequence

from pb_events.errors import Refusal
from pb_events.point_blank.acting import incapacity
from pb_events.point_blank.decision import Decision
from pb_events.point_blank.state import Character, Encounter


def line_up(
    decision: Decision, typed: Sequence[str], attackers: list[Character]
) -> list[list[Character]]:
    """Each name's targets: a group's living members, those most worth hitting first."""
    own = {attacker.id for attacker in attackers}
    lined_up = []
    for name in typed:
        named = decision.many(name)
        if len(named) == 1 and named[0].alive and named[0].id not in own:
            lined_up.append(named)
            continue
        others = [character for character in named if character.id not in own]
        if not others:
            raise Refusal(f"{named[0].name} cannot be both attacker and target.", "Name another.")
        living = [character for character in others if character.alive]
        if not living:
            first = others[0]
            who_is = f"{first.name} is" if len(others) == 1 else f"All of {name} are"
            decision.refuse(
                "dead",
                f"{who_is} already {'wrecked' if first.kind == 'thing' else 'dead'}.",
                "Name another target.",
                first.id,
            )
        if len(living) > 1:
            _by_threat(decision.state, living)
        lined_up.append(living or others[:1])
    return lined_up


def _by_threat(state: Encounter, group: list[Character]) -> None:
    """Who can fight back comes before who cannot, and who is unhit in this step before who is."""
    hit = {blow.target for blow in state.blows}
    slain = {blow.target for blow in state.blows if blow.harm in ("dead", "fatal")}
    group.sort(
        key=lambda c: (c.hidden, c.surrendered, c.id in slain, bool(incapacity(c)), c.id in hit)
    )


def in_turn(
    decision: Decision, lined_up: list[list[Character]], places: int, what: str
) -> list[Character]:
    """The target of each of so many shots or dice."""
    if len(lined_up) > places:
        message = f"{len(lined_up)} targets are named, and there {what}."
        hint = "Name fewer targets."
        decision.refuse("sharing", message, hint)
    queue = [character for named in lined_up for character in named]
    if len(queue) > places and len(lined_up) > 1:
        return _rationed(lined_up, places)
    return (queue * (places // len(queue) + 1))[:places]


def _rationed(lined_up: list[list[Character]], places: int) -> list[Character]:
    """With too few to go round, each name takes one in turn, for a member who has none yet."""
    shares: list[list[Character]] = [[] for _ in lined_up]
    served = {named[0].id for named in lined_up if len(named) == 1}
    while places:
        for named, share in zip(lined_up, shares, strict=True):
            if places and len(share) < len(named):
                share.append(next((c for c in named if c.id not in served), named[len(share)]))
                served.add(share[-1].id)
                places -= 1
    return [character for share in shares for character in share]
