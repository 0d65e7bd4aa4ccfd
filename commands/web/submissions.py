"""Carries out a line that a seat has sent, exactly once however often it is retried."""

from typing import Annotated

from msgspec import Meta, Struct

from commands.language.catalog import verbs_of
from commands.language.words import split
from commands.results import AnyResult, failure
from commands.rights import Forbidden, require_right
from commands.seat import Call
from commands.verbs.amend import amend
from commands.web import asking, limits, post_verbs, verbs, when_ready
from commands.web.missed import mark_looked
from commands.web.read_workers import LongRead
from commands.web.replies import HttpError, Reply, ReplyFormat, reply_of, status_of
from commands.web.table import Table
from commands.web.table_seat import TableSeat
from commands.web.table_store import REFEREE, SCREEN
from pb_events.commands import Act, Scene, Withdraw
from pb_events.errors import PbError, Refusal, Unusable

_QUICK = {"status", "sheet", "help", "explain", "expect", "amend", "prepare", "declare", "cast"}
"""The shared reading verbs that are fast enough to run on the table's thread."""
_UNUSABLE = status_of(Unusable(""))


class Submission(Struct, frozen=True):
    """The body of a POST to a seat's `do` address."""

    line: str
    id: Annotated[str, Meta(max_length=limits.ID_LENGTH)] | int | None = None
    """The sender's idempotency key. A retry with the same id gets the first reply again."""
    seen: str | None = None
    """The `TableSeat.seen` token of the page from which the line was sent."""
    settles: str = ""
    """The player whose raised hand the line answers."""
    typed: bool = False
    """Whether the line was typed at the page's command line, rather than sent by a button."""
    queued: bool = False
    """Whether the line waited in the page's outbox behind another."""

    @property
    def retry_key(self) -> str:
        """Return the `id` as text, or an empty string if the submission has none."""
        return "" if self.id is None else str(self.id)


def submit(
    table: Table, name: str, submission: Submission, format: ReplyFormat
) -> Reply | LongRead:
    """Run a line for the named seat, or return a `LongRead` if a worker process should run it."""
    tip, before = table.refresh()
    campaign, store, seat = table.campaign, table.store, TableSeat(table, name)
    if (key := submission.retry_key) and (
        earlier := store.reply_to(table.data.original_name(seat.name), key, campaign.journal)
    ):
        return earlier

    def attempt() -> Reply:
        # This runs again if another writer appends first.
        store.restore(before)
        sender = TableSeat(table, name)
        own = _own_tokens(sender, submission)
        result = _run(sender, call, submission, behind_own=submission.queued and bool(own))
        if own and call.verb.mode != "go":
            table.own_entries = own, sender.seen()
        reply = reply_of(result, format, seat, call.verb)
        return save_reply(table, seat.name, submission, reply)

    try:
        call = seat.read(split(submission.line))
        require_right(seat.player, call.verb, call.values or ())
        if _may_take_long(call):
            return LongRead(seat.player, submission.line, format)
        reply = campaign.atomically(attempt)
    except Exception as error:
        store.restore(before)
        if not isinstance(error, PbError):
            raise
        return save_reply(table, seat.name, submission, reply_of(failure(error), format, seat))
    table.unsettled |= campaign.timeline.tip.digest != tip
    when_ready.fire_if_ready(table)
    return reply


def save_reply(table: Table, name: str, submission: Submission, reply: Reply) -> Reply:
    """Store a reply, so that a retry of the submission gets the same one, and return it.

    A reply about a locked or full file is not stored, because a retry may succeed.
    """
    if submission.retry_key and reply.status != _UNUSABLE:
        original, tip = table.data.original_name(name), table.campaign.timeline.tip
        table.store.remember(original, submission.retry_key, reply, tip)
    table.store.save()
    return reply


def _may_take_long(call: Call) -> bool:
    verb, values, _ = call
    quick = (*verbs.OWN, *(verbs_of(verb.game).quick if verb.game else ()))
    return not (values is None or verb.command or verb.name in _QUICK or verb.target in quick)


def _own_tokens(seat: TableSeat, submission: Submission) -> set[str]:
    """Return the referee's tokens since the submission's, or none if anyone else has written."""
    if seat.name != REFEREE or not submission.seen:
        return set()
    now, (earlier, latest) = seat.seen(), seat.table.own_entries
    if submission.seen == now:
        return {now}
    return earlier | {now} if submission.seen in earlier and latest == now else set()


def _run(seat: TableSeat, call: Call, submission: Submission, *, behind_own: bool) -> AnyResult:
    """Check the rules that only the live table has, and then run the call."""
    verb, values, _ = call
    if values is None:
        return seat.run(call)
    if seat.name == SCREEN and verb.target in verbs.OWN:
        raise Forbidden("The screen cannot send commands.", "Use a player's link.")
    if submission.seen:
        _require_fresh(seat, call, submission.seen, behind_own=behind_own)
    going = seat.table.data.going
    declares = verb.mode == "declare" or verb.command is Withdraw
    if seat.player and declares and going and not going.called:
        if any(not q.secret or q.seat == seat.name for q in seat.table.questions()):
            # The die that is asked for can reveal how an earlier die fell.
            hint = "Only the referee can change it now."
            raise Refusal("Dice are already being thrown for this phase.", hint)
        # End a `go` that waits only for secret dice, or its next prompt would reveal the wait.
        seat.table.data.going = None
    if submission.settles and seat.name == REFEREE:
        reasons = any(parameter.name == "why" for parameter in verb.parameters)
        writes = reasons and not (values.get("dry_run") or values.get("odds"))
        if writes and (hand := seat.table.data.hands.pop(submission.settles, None)):
            values.setdefault("why", hand.words)
    if seat.player and declares:
        mark_looked(seat)
    if verb.mode == "go":
        return when_ready.go(seat, call, submission.line)
    return asking.run(seat, call, submission.line)


def _require_fresh(seat: TableSeat, call: Call, seen: str, *, behind_own: bool) -> None:
    """Refuse a call if something that it depends on has changed since the token `seen`.

    A `go` may follow entries in the same phase that its own page sent just ahead of it.
    """
    verb, command = call.verb, call.verb.command
    phase, question, entry, staked = (
        then == now
        for then, now in zip([*seen.split("."), "", "", ""], seat.seen().split("."), strict=False)
    )
    acts = command and (command.declares or issubclass(command, Act))
    if command is Scene and not phase:
        raise HttpError(409, "The scene has moved on since you looked.", "Nothing was done.")
    if (acts or verb.target is post_verbs.ready) and not phase:
        hint = "Look again, and send it if you still mean it."
        raise HttpError(409, "That was for a phase that has passed.", hint)
    if verb.target is verbs.die and not (phase and question):
        raise HttpError(409, "That die has been given already.", "See which is wanted now.")
    stakes = verbs_of(seat.game()).stakes
    if stakes and verb.name == stakes[0] and (call.values or {}).get(stakes[1]) and not staked:
        raise HttpError(409, "That has changed since you looked.", "Nothing was done. Look again.")
    excused = verb.mode == "go" and ((call.values or {}).get("cancel") or (behind_own and phase))
    if (verb.target is amend or (command and command.relative)) and not (entry or excused):
        raise HttpError(
            409,
            "Someone else has made an entry since you looked.",
            "See what is new, then try again.",
        )
