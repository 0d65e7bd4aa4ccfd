"""What `hurt`, `heal` and `set` need in any game that counts its wounds."""

import re
from collections.abc import Callable, Iterator

from pb_events.errors import Refusal
from pb_events.messages import Message, UserText
from pb_events.model import limits
from pb_events.model.events import FieldSet
from pb_events.model.notation import read_dice
from pb_events.model.state import C, Character, Stage
from pb_events.rules.decision import AnyDecision, Decision
from pb_events.rules.hints import SEE_STATUS
from pb_events.rules.rounds.commands import Cure, Harm
from pb_events.rules.rounds.targeting import living
from pb_events.rules.set_field import held_at


def harmed(decision: Decision[Stage[C], C], command: Harm) -> Iterator[tuple[C, int, str]]:
    """Yield each target of `hurt`, its own damage before armour, and the id of who dealt it."""
    by = decision.one(command.by).id if command.by else ""
    for target in {c.id: c for typed in command.targets for c in living(decision, typed)}.values():
        yield target, _amount(decision, command.deals, by or target.id, "damage", target.id), by


def cured(
    decision: Decision[Stage[C], C], command: Cure, lacks: Callable[[C], int]
) -> Iterator[tuple[C, int]]:
    """Yield each wounded character that `heal` names, with the amount healed.

    `lacks` returns how much a character has lost, which caps the amount.
    """
    hurt = [character for character in living(decision, command.who) if lacks(character) > 0]
    if not hurt:
        raise Refusal(
            Message(decision.named(command.who), " has nothing there to heal."), SEE_STATUS
        )
    for character in hurt:
        amount = _amount(decision, command.amount, character.id, "healing")
        yield character, min(amount, lacks(character))


def follow_maximum(
    decision: AnyDecision, character: Character, path: str, was: int, points: str, maximum: str
) -> None:
    """Keep the fields `points` and `maximum` in step, after `set` has changed `path` from `was`.

    Points that pass the maximum raise it. A new maximum caps the points, and the unhurt stay so.
    """
    now, most = held_at(character, points), held_at(character, maximum)
    if path == points and now > most:
        decision.emit(FieldSet(character.id, maximum, now))
    elif path == maximum and now != most and now >= min(was, most):
        decision.emit(FieldSet(character.id, points, most))


def _amount(decision: AnyDecision, typed: str, who: str, purpose: str, target: str = "") -> int:
    if not re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", typed):
        pool = "damage" if target else "roll"
        dice = read_dice(typed, stored=decision.exact)
        return max(decision.roll(who, purpose, dice, pool, target=target).total or 0, 0)
    if not 1 <= int(typed) <= limits.NUMBER:
        raise Refusal(
            Message(f"The {purpose} cannot be ", UserText(typed), "."),
            f"Give 1 to {limits.NUMBER:,}, or dice like 2d6.",
        )
    return int(typed)
