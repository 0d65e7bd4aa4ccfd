"""The `go` command, which resolves each declaration as an entry and then closes the phase."""

from functools import partial

from msgspec.structs import replace

from pb_events.commands import Act
from pb_events.errors import Refusal
from pb_events.journal.entry import Entry
from pb_events.journal.playing import lapse, play
from pb_events.journal.timeline import Timeline
from pb_events.messages import AtTerminal, Message, Suggestion
from pb_events.model.command import LAST, Command, Request
from pb_events.model.dice import AskForDie
from pb_events.rules.declaring import next_to_resolve, request_for


def go(timeline: Timeline, request: Request[Command], ask: AskForDie | None) -> Entry:
    game, back = timeline.journal.game, timeline.head.number
    while True:
        state = timeline.state
        declared = next_to_resolve(game, state)
        closes_step = declared is None or (declared.step == LAST and not _gone_last(timeline, back))
        if closes_step and set(game.reprieves(state)) - set(state.paused):
            return play(timeline, replace(request, mode="pause", faces={}), back=back)
        if declared is None:
            break
        own = replace(request_for(game, state, declared), mode="resolve")
        if why := timeline.refusal_of(partial(play, timeline, own, ask, declared, back)):
            lapse(timeline, own, declared, why, back=back)
    if game.simultaneous or not (due := game.to_act(state)):
        return play(timeline, request, ask, back=back)
    if timeline.head.number == back:
        waiting = state.characters[due[0]].person_by_id
        pass_ = Suggestion(f"pass {due[0]}", "Pass")
        raise Refusal(
            Message("It is ", waiting, "'s turn, and they have declared nothing."),
            Message(AtTerminal("`declare`", "Declare"), " something for them, or ", pass_, "."),
        )
    return timeline.head


def _gone_last(timeline: Timeline, back: int) -> bool:
    """Return whether this `go` has already rolled for an action of the phase's last step."""
    command, own = timeline.head.command, timeline.head.number != back
    return (
        own
        and bool(timeline.head.rolls)
        and isinstance(command, Act)
        and command.timing().step == LAST
    )
