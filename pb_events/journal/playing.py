"""Deciding a new request, and staging the entry that records it."""

from typing import Any

from pb_events.commands import Amend, New
from pb_events.errors import BadUsage, Refusal
from pb_events.journal.entry import Entry
from pb_events.journal.past import JournalPast
from pb_events.journal.timeline import Timeline
from pb_events.messages import AtTerminal
from pb_events.model.command import Command, Request
from pb_events.model.dice import AskForDie, Dice, EntryDice
from pb_events.model.state import Declaration
from pb_events.rules import declaring
from pb_events.rules.audiences import addressed
from pb_events.rules.deciding import REROLL_STRIDE, decide
from pb_events.rules.decision import AnyDecision, Decision
from pb_events.rules.throwing import action_of, using_thrown


def play(
    timeline: Timeline,
    request: Request[Command],
    ask: AskForDie | None = None,
    declared: Declaration | None = None,
    back: int = 0,
) -> Entry:
    """Decide a request and stage its entry.

    If one command writes several entries, `back` is the head to which one undo returns.
    """
    request = addressed(request)
    command, entries = request.command, len(timeline.journal)
    if isinstance(command, Amend):
        raise BadUsage(
            "An amendment is more than one command.", AtTerminal("Call `Campaign.amend`.")
        )
    if isinstance(command, New) and entries:
        raise Refusal("This campaign has already begun.", AtTerminal("`new` can only come first."))
    state = timeline.state
    dice = Dice()
    if entries:
        dice = EntryDice(
            timeline.seed,
            state,
            request.faces,
            ask=ask and (lambda wanted: ask(wanted._replace(action=action_of(command, declared)))),
            floor=(entries + 1) * REROLL_STRIDE if request.reroll else 0,
            ahead="new" if declared else "",
        )
    decision: AnyDecision = Decision(
        state,
        dice,
        secret=request.secret,
        why=request.why,
        seat=request.seat,
        forced=bool(request.force) and not declared,
        excused=declared.excused if declared else (),
        # The names in a declaration have already been resolved to ids.
        exact=bool(declared or (request.seat and request.mode)),
        past=JournalPast(timeline),
    )
    decided = decide(timeline.journal.game, decision, request, declared)
    asked = isinstance(dice, EntryDice) and dice.asked
    return timeline.write(request, decided, decision.events, back=back, asked=asked)


def lapse(
    timeline: Timeline, request: Request[Command], declared: Declaration, reason: str, **links: Any
) -> Entry:
    """Stage an entry which records that a declaration was refused when its turn came."""
    decision: AnyDecision = Decision(timeline.state, Dice(), secret=request.secret)
    with using_thrown(decision, request.command, declared):
        declaring.lapse(decision, declared, reason)
    declaring.end_turn(timeline.journal.game, decision, declared)
    return timeline.write(request, request.command, decision.events, **links)
