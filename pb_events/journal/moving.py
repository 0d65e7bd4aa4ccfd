"""Undo, redo and rewind. A plain undo or redo moves only the referee's own entries."""

from collections.abc import Iterator
from functools import partial

from pb_events.commands import HeadMove, Redo, Rewind, Undo
from pb_events.errors import BadUsage, Refusal
from pb_events.journal import points
from pb_events.journal.entry import Entry
from pb_events.journal.journal import Journal
from pb_events.journal.redeciding import Redecider
from pb_events.journal.timeline import Timeline
from pb_events.messages import AtTerminal, Message, Option
from pb_events.model.events import EntryDropped
from pb_events.model.game import AnyGame
from pb_events.model.state import AnyStage
from pb_events.rules.deciding import rehearse
from pb_events.rules.known_state import known_state
from pb_events.rules.seen_turn import seen_phase


def move(timeline: Timeline, command: HeadMove, why: str) -> Entry:
    """Stage copies of the players' entries that stay in force, then the row that moves the head."""
    journal, left = timeline.journal, timeline.head.number
    if isinstance(command, Redo):
        undone = _latest_undo(timeline)
        target, redo = undone.parent, _referees_row(journal, undone.number - 1).redo
        # Players' entries from before the undo come back with the redo, so they need no copy.
        staying = [e for e in players_latest(journal, left) if e.first_number > undone.number]
    else:
        (target, staying), redo = _destination(timeline, command), None
    timeline.branch(target)
    lapsed = _carry(timeline, staying) if staying else []
    return timeline.record_move(command, why, left, redo, lapsed)


def players_latest(journal: Journal, head: int) -> list[Entry]:
    """Return the players' entries in force after the referee's latest entry, oldest first."""

    def backwards() -> Iterator[Entry]:
        entry = journal.entry(head)
        while entry.seat:
            yield entry
            entry = journal.entry(entry.parent)

    return list(backwards())[::-1]


def _latest_undo(timeline: Timeline) -> Entry:
    latest = _referees_row(timeline.journal, timeline.tip.number)
    if not latest.redo:
        raise Refusal(
            "There is nothing to redo.",
            AtTerminal("`history --all` shows what was undone, and `rewind` returns to it."),
        )
    return timeline.journal.entry(latest.redo)


def _referees_row(journal: Journal, number: int) -> Entry:
    """Return the referee's latest row up to `number`.

    Players' entries and revisions of the prepared scenes are passed over, so they prevent no redo.
    """
    while (row := journal.entry(number)).seat or row.is_revision:
        number -= 1
    return row


def _destination(timeline: Timeline, command: HeadMove) -> tuple[int, list[Entry]]:
    """Return the entry that an undo or rewind goes to, and the players' later entries to keep."""
    journal, head = timeline.journal, timeline.head
    if isinstance(command, Rewind):
        return points.resolve(journal, head.number, command.point), []
    assert isinstance(command, Undo)
    if command.phase and command.round:
        raise BadUsage(
            Message(
                AtTerminal("`undo`", "Undo"),
                " takes ",
                Option("phase"),
                " or ",
                Option("round"),
                ", not both.",
            ),
            "Leave one out.",
        )
    if command.phase or command.round:
        return points.start_of(journal, head.number, whole_round=command.round), []
    staying = players_latest(journal, head.number)
    own = journal.entry(staying[0].parent) if staying else head
    if not own.parent:
        raise Refusal(
            "Entry 1 made the campaign, and cannot be undone.",
            AtTerminal("Start another with `new`."),
        )
    return own.back or own.parent, staying


def _carry(timeline: Timeline, entries: list[Entry]) -> list[EntryDropped]:
    """Decide each entry again on the new head with its own dice, and return those now refused."""
    game, line = timeline.journal.game, Redecider(timeline, entries, blind=False)
    # No player's entry moves the fight on, so all of these were made in one phase.
    then, now = timeline.state_at(entries[0].parent), timeline.state
    same_phase = then.position == now.position or _as_seen(game, then) == _as_seen(game, now)

    def check(old: Entry) -> None:
        if old.command.of_phase and not same_phase:
            raise Refusal("It was for another phase.")
        if old.mode == "declare":
            # It is tried on what its player knows, so that no secret decides whether it lapses.
            player = timeline.state.called_now(old.seat)
            rehearse(game, known_state(game, timeline.state, player), line.request_of(old))

    for old in entries:
        if why := timeline.refusal_of(partial(check, old)):
            line.drop(old, why)
        else:
            line.carry(old)
    return line.dropped


def _as_seen(game: AnyGame, state: AnyStage) -> tuple[int, int, int]:
    """Return the scene, round and phase as players see them.

    A phase in which only hidden characters act is not counted, since a refusal would reveal them.
    """
    return state.scene, state.round, seen_phase(game, state)
