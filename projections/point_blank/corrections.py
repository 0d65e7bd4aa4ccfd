"""The findings about Honour that was amended or undone, and the way to settle each."""

from collections.abc import Iterator

from msgspec.structs import replace

from pb_events import BadUsage, Entry, Refusal
from pb_events.commands import Set
from pb_events.journal.past import JournalPast
from pb_events.messages import EntryNumber, Message, MessageLike, Suggestion
from pb_events.model.dice import Dice
from pb_events.model.names import player_from_id
from pb_events.model.state import copy_of
from pb_events.point_blank.commands import Award, Dismiss, Honour, Lose, Spend
from pb_events.point_blank.events.honour import HonourChanged
from pb_events.point_blank.state import Encounter
from pb_events.rules.deciding import decide
from pb_events.rules.decision import AnyDecision, Decision
from projections.formatting.command_text import entered, line_of
from projections.point_blank.findings import FULL_HISTORY, Finding, explanation_of
from projections.point_blank.report import what_for
from projections.point_blank.undone import Adjustment, Change, TakenBack


def corrections(undone: TakenBack, past: JournalPast, now: Encounter) -> Iterator[Finding]:
    """Yield a finding for each Honour change that was amended or undone, oldest first.

    Before suggesting that a change be entered again, this tries it on a copy of the state, so that
    every suggestion is accepted by the rules and restores the same change.
    """
    trial = copy_of(now)
    for change in sorted(undone.changes.values(), key=lambda each: each.last.origin):
        was = change.first if change.stands else change.last
        was = replace(was, player=now.called_now(was.player))
        if change.stands and change.last.points == was.points and was.player not in now.players:
            continue  # An amendment has only corrected the player's name.
        scene = undone.scene_of(was.opening, was.scene, now.scene)
        entry = past.timeline.journal.entry(was.entry)
        finding = Finding(
            kind="honour-taken-back",
            scene=min(scene, now.scene),
            message=Message(_described(was, entry, now), " ", _fate(change, now), "."),
            settle=explanation_of(was.entry),
            open=False,
            otherwise=FULL_HISTORY,
            player=was.player,
            suggested=was.points,
            entry=was.entry,
        )
        if change.undone and was.origin not in undone.dismissals:
            again = _again(entry, was, scene, now)
            dismiss = Suggestion(line_of(Dismiss(was.entry)), "Dismiss it")
            if not change.instead and _restores(undone, again, was, scene, trial, past):
                enter = Suggestion(entered(again), "Enter it again")
                finding = replace(finding, open=True, settle=enter, otherwise=dismiss)
            # An undone charge for a death needs no dismissal, since the death has its own finding.
            elif not (isinstance(again.command, Lose) and again.command.judging):
                finding = replace(finding, open=True, settle=dismiss, otherwise=None)
        yield finding


def _described(was: Adjustment, entry: Entry, now: Encounter) -> Message:
    """Say whose Honour an entry changed, by how much and what for."""
    changes = [event for event in entry.events if isinstance(event, HonourChanged)]
    own = next((each for each in changes if now.called_now(each.player) == was.player), changes[0])
    whose = Message(player_from_id(was.player), f"'s {was.points:+}")
    return Message(whose, " in ", EntryNumber(was.entry), " (", what_for(own), ")")


def _fate(change: Change, state: Encounter) -> MessageLike:
    if change.stands:
        now = change.last
        player = player_from_id(state.called_now(now.player))
        whose = "" if now.player == change.first.player else Message(player, "'s ")
        return Message("became ", whose, f"{now.points:+} in ", EntryNumber(now.entry))
    if change.instead:
        instead = EntryNumber(change.instead)
        return Message("was taken back, and ", instead, " was entered in its place")
    return "was taken back" if change.undone else "was struck out"


def _again(old: Entry, was: Adjustment, scene: int, now: Encounter) -> Entry:
    """Return an undone entry with its command rewritten to have the same effect if entered now."""
    command = old.command
    if isinstance(command, Award | Lose):
        command = replace(command, player=was.player, scene=scene if scene < now.scene else None)
    elif isinstance(command, Honour):
        command = replace(command, player=now.called_now(command.player))
    elif isinstance(command, Set):
        # Add the difference, since setting the old balance would erase later changes.
        command = Set(was.player, "honour", add=was.points)
    return replace(old, command=command, why=was.why)


def _restores(
    undone: TakenBack,
    again: Entry,
    was: Adjustment,
    scene: int,
    trial: Encounter,
    past: JournalPast,
) -> bool:
    """Enter `again` on the `trial` state, and return whether that restores the change `was`."""
    wound = isinstance(again.command, Spend) and again.command.wound
    if wound or (was.once and scene > trial.scene):
        return False  # It was for a wound, or a scene, that may never come again.
    decision: AnyDecision = Decision(trial, Dice(), forced=bool(again.force), past=past)
    try:
        decide(past.timeline.journal.game, decision, again.request(again.command))
    except (Refusal, BadUsage):
        return False
    adjustments = undone.adjustments(replace(again, events=tuple(decision.events)))
    made = [(trial.called_now(each.player), each.likeness) for each in adjustments]
    return made == [(was.player, was.likeness)]
