"""Dice that a terminal asks for, and taking a face back."""

from functools import partial

from commands.context import Context
from commands.language.parameters import for_players
from commands.results import AnyResult, Result
from pb_events import Campaign, Entry
from pb_events.commands import Act
from pb_events.errors import Cancelled, Refusal
from pb_events.journal.throwing import try_request
from pb_events.messages import AtTerminal
from pb_events.model.command import Command, Name, Request, Who
from pb_events.model.dice import AskForDie, Wanted
from pb_events.model.names import find_one
from pb_events.model.state import Thrown
from pb_events.rules.throwing import Die, answer
from projections.report import entry_json, report


@for_players("face", "rest")
def die(
    context: Context, face: Name = "", *, rest: bool = False, back: bool = False, who: Who = ""
) -> AnyResult:
    if face or rest or not back:
        raise Refusal(
            "Only a live table's `go` waits for a die.", "At the prompt, `ask on` asks for each."
        )
    campaign = context.campaign

    def take_back() -> Entry:
        state = campaign.state
        roller = who and find_one(state, who).id
        waiting = [each for each in state.thrown if roller in ("", each.who)]
        if not waiting:
            hint = AtTerminal(
                "If a `go` has used it, `undo` that first.", "If it has been used, undo that first."
            )
            raise Refusal("There is no face to take back.", hint)
        return campaign.submit(Request(Die.of(waiting[-1], back=True)))

    entry = campaign.atomically(take_back)
    context.settle()
    lines = list(report(campaign.game, [entry], campaign.state))
    return Result(entry_json(entry), lambda _: lines, routine=True)


def submit_asking(campaign: Campaign, request: Request[Command], ask: AskForDie) -> Entry:
    """Submit a request with dice from `ask`. No face is lost if the asking is broken off."""
    answers: list[Thrown] = []

    def noting(wanted: Wanted) -> int | None:
        answers.append(answer(wanted, ask(wanted)))
        return answers[-1].face

    record = partial(_record, campaign, answers)
    try:
        if request.mode != "go":
            return campaign.submit(request, noting)
        campaign.refresh()
        try_request(campaign.timeline, request, noting)
    except Cancelled:
        if request.mode == "go" and campaign.atomically(record):
            raise Cancelled("Cancelled. The faces given stand for the next `go`.") from None
        if isinstance(request.command, Act) and campaign.atomically(record):
            raise Cancelled("Cancelled. The faces given are recorded as discarded.") from None
        raise

    def go() -> Entry:
        record()
        return campaign.submit(request)

    return campaign.atomically(go)


def _record(campaign: Campaign, answers: list[Thrown]) -> list[Entry]:
    """Append an entry for each face given, and for any engine die that comes before one."""
    last = {(die.action, die.roll): n for n, die in enumerate(answers) if die.face is not None}
    needed = [die for n, die in enumerate(answers) if n <= last.get((die.action, die.roll), -1)]
    return [campaign.submit(Request(Die.of(die))) for die in needed]
