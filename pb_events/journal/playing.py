"""One request in the present, decided and staged as an entry."""

from pb_events.commands import Amend, New
from pb_events.errors import BadUsage, Refusal
from pb_events.journal.entry import Entry
from pb_events.journal.timeline import Timeline
from pb_events.model.command import Command, Request
from pb_events.model.dice import Ask, Cup, Dice
from pb_events.rules.deciding import REROLL_STRIDE, decide
from pb_events.rules.decision import AnyDecision, Decision


def play(
    timeline: Timeline, request: Request[Command], ask: Ask | None = None, **links: int
) -> Entry:
    command, entries = request.command, len(timeline.journal)
    if isinstance(command, Amend):
        raise BadUsage("An amendment is more than one command.", "Call `Campaign.amend`.")
    if isinstance(command, New) and entries:
        raise Refusal("This campaign has already begun.", "`new` can only come first.")
    dice = Dice()
    if entries:
        floor = (entries + 1) * REROLL_STRIDE if request.reroll else 0
        dice = Cup(timeline.seed, timeline.state, request.faces, ask=ask, floor=floor)
    decision: AnyDecision = Decision(
        timeline.state,
        dice,
        secret=request.secret,
        why=request.why,
        seat=request.seat,
        forced=bool(request.force),
    )
    decided = decide(timeline.journal.game, decision, request)
    return timeline.write(request, decided, decision.events, **links)
