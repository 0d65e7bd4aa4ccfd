"""Choose an attack's targets, before any die is rolled."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from pb_events.errors import Refusal
from pb_events.messages import Message
from pb_events.model.names import members_of
from pb_events.model.veils import apparent
from pb_events.point_blank.acting import incapacity
from pb_events.point_blank.decision import Decision
from pb_events.point_blank.state import Character, Encounter
from pb_events.rules.declaring import is_resolving


def line_up(
    decision: Decision, typed: Sequence[str], attackers: list[Character]
) -> list[list[Character]]:
    """Return the targets that each typed name means.

    A group's most dangerous members come first.
    """
    own = {attacker.id for attacker in attackers}
    lined_up = []
    for name, named in _still_targets(decision, typed):
        others = [character for character in named if character.id not in own]
        if not others:
            raise Refusal(
                Message(named[0].person, " cannot be both attacker and target."), "Name another."
            )
        living = [character for character in others if character.alive]
        if not living:
            first = others[0]
            who_is = (
                Message(first.person, " is")
                if len(others) == 1
                else Message("All of ", decision.named(name), " are")
            )
            decision.refuse(
                "dead",
                Message(who_is, f" already {first.fate}."),
                "Name another target.",
                first.id,
            )
        if len(living) > 1:
            _by_threat(decision.state, living)
        lined_up.append(living or others[:1])
    return lined_up


def _still_targets(decision: Decision, typed: Sequence[str]) -> list[tuple[str, list[Character]]]:
    """Pair each name with its characters. A declared attack skips the dead and the surrendered."""
    if not is_resolving(decision):
        return [(name, decision.many(name)) for name in typed]
    yielded, found = decision.state.yielded, [(name, on_stage(decision, name)) for name in typed]
    left = [(name, [c for c in named if c.alive and c.id not in yielded]) for name, named in found]
    if any(named for _, named in left):
        return [(name, named) for name, named in left if named]
    if spared := next((c for _, named in found for c in named if c.alive), None):
        message, hint = Message(spared.person, " has surrendered."), "Name another target."
        decision.refuse("surrender-lands", message, hint, spared.id)
    return [(name, named or decision.many(name)) for name, named in found]


def on_stage(decision: Decision, name: str) -> list[Character]:
    """Return the characters whom a declaration names and who have not been removed since."""
    with suppress(Refusal):
        return decision.many(name)
    return [c for who in members_of(name) if (c := decision.state.characters.get(who))]


def easiest(
    state: Encounter,
    group: list[Character],
    difficulty: Callable[[Character], tuple[int, ...]] = lambda target: (),
) -> list[Character]:
    """Return the members of a group who are easiest to hit, and so share an attack on the group.

    The choice uses only what the players can see, so that it gives no secret away.
    """
    if len(group) == 1:
        return group
    seen = apparent(state)
    keys = [
        (c.hidden, seen.has_given_up(c.id), bool(c.unconscious or c.out), *difficulty(c))
        for c in (seen.characters[member.id] for member in group)
    ]
    least = min(keys)
    return [member for member, key in zip(group, keys, strict=True) if key == least]


def _by_threat(state: Encounter, group: list[Character]) -> None:
    """Sort a group in place: first those who can fight back, then those unhit in this step."""
    hit = {blow.target for blow in state.blows}
    slain = {blow.target for blow in state.blows if blow.harm in ("dead", "fatal", "wrecked")}
    group.sort(
        key=lambda c: (c.hidden, c.surrendered, c.id in slain, bool(incapacity(c)), c.id in hit)
    )


def in_turn(
    decision: Decision, lined_up: list[list[Character]], places: int, what: str
) -> list[Character]:
    """Return a target for each of `places` shots or dice, sharing them out in turn."""
    if len(lined_up) > places and not is_resolving(decision):
        message = f"{len(lined_up)} targets are named, and there {what}."
        hint = "Name fewer targets."
        decision.refuse("sharing", message, hint)
    queue = [character for named in lined_up for character in named]
    if len(queue) > places and len(lined_up) > 1:
        return _rationed(lined_up, places)
    return (queue * (places // len(queue) + 1))[:places]


def _rationed(lined_up: list[list[Character]], places: int) -> list[Character]:
    """Share too few shots among several names, which take turns to pick a member not yet chosen."""
    shares: list[list[Character]] = [[] for _ in lined_up]
    served = {named[0].id for named in lined_up if len(named) == 1}
    while places:
        for named, share in zip(lined_up, shares, strict=True):
            if places and len(share) < len(named):
                share.append(next((c for c in named if c.id not in served), named[len(share)]))
                served.add(share[-1].id)
                places -= 1
    return [character for share in shares for character in share]
