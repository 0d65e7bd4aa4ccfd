"""The campaign, and all that the seats do to it. Only one thread may touch it."""

from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from commands.language.words import split
from commands.results import AnyResult, failure
from commands.rights import Forbidden, require_right
from commands.seat import Call, Seat
from commands.web import asking, limits, verbs
from commands.web.chair import Chair, Stale
from commands.web.notebook import REFEREE, SCREEN, Notebook, Notes, Reply
from commands.web.rendering import lines_html
from pb_events.commands import Act, Withdraw
from pb_events.errors import BadUsage, Overtaken, PbError, Refusal, Unusable

JSON, HTML = "application/json", "text/html; charset=utf-8"
_QUICK = {"status", "sheet", "help", "explain", "expect", "amend", "declare", "cast", "threat"}
"""With those that write, and the table's own. Any other verb might take long."""
_STATUSES = {Forbidden: 403, Stale: 409, Overtaken: 409, BadUsage: 400, Unusable: 423}


class Order(Struct, frozen=True):
    line: str
    id: Annotated[str, Meta(max_length=limits.ID_LENGTH)] | int | None = None
    seen: str | None = None
    settles: str = ""
    """The player whose raised hand it answers."""


class Errand(NamedTuple):
    """A line that the seat may use, and that only reads. Another process is to do it."""

    path: str
    player: str | None
    line: str


class Table:
    def __init__(self, path: Path, address: str, *, new_keys: bool = False) -> None:
        self.path, self.address = path, address
        self._owner = Seat(path)
        self._owner.refresh()
        try:
            self.notebook = Notebook(path)
        except PbError:
            self._owner.close()
            raise
        if new_keys:
            self.notebook.notes = Notes("")
        self._tip, self._unsettled = "", False
        self.refresh()

    def close(self) -> None:
        self.notebook.close()
        self._owner.close()

    def chair(self, seat: str) -> Chair:
        return Chair(self._owner.campaign, seat, verbs.CATALOG, self.notebook.notes, self.address)

    def refresh(self) -> tuple[str, bytes]:
        """Take in what anyone has written. What it returns changes whenever a view might."""
        self._owner.refresh()
        campaign, notebook = self._owner.campaign, self.notebook
        if (tip := campaign.timeline.tip.digest) != self._tip:
            self._tip = tip
            if (first := campaign.journal.links(1).digest) != notebook.notes.campaign:
                notebook.notes = Notes(first)
            for seat in (REFEREE, SCREEN, *campaign.state.seats()):
                if seat not in notebook.notes.keys:
                    notebook.notes.new_key(seat)
        return tip, notebook.save()

    def settle(self) -> None:
        """Leave the one file a complete backup. Nobody need wait for it."""
        if self._unsettled:
            self._unsettled = False
            self._owner.refresh()
            self._owner.settle()

    def do(self, seat: str, order: Order, kind: str) -> Reply | Errand:
        _, before = self.refresh()
        campaign, notebook = self._owner.campaign, self.notebook
        if order.id and (earlier := notebook.reply_to(seat, str(order.id), campaign.journal)):
            return earlier

        def answer(result: AnyResult) -> Reply:
            reply, tip = reply_of(result, kind), campaign.timeline.tip
            if order.id:
                notebook.remember(seat, str(order.id), reply, tip.number, tip.digest)
            notebook.save()
            return reply

        def attempt() -> Reply:
            notebook.restore(before)
            return answer(_run(self.chair(seat), call, order))

        try:
            call = self.chair(seat).read(split(order.line))
            if _may_take_long(call):
                player = self.chair(seat).player
                if player is not None:
                    require_right(campaign.game, player, call.verb, call.values or ())
                return Errand(str(self.path), player, order.line)
            reply = campaign.atomically(attempt)
        except PbError as error:
            notebook.restore(before)
            return answer(failure(error))
        self._unsettled |= campaign.timeline.tip.digest != self._tip
        return reply


def status_of(error: PbError | None) -> int:
    if error is None:
        return 200
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)


def reply_of(result: AnyResult, kind: str) -> Reply:
    text = lines_html(result) if kind == HTML else result.json()
    return Reply(status_of(result.error), kind, "".join(text).encode())


def _may_take_long(call: Call) -> bool:
    verb, values, _ = call
    return not (values is None or verb.command or verb.name in _QUICK or verb.target in verbs.OWN)


def _run(chair: Chair, call: Call, order: Order) -> AnyResult:
    verb, values, _ = call
    if values is None:
        return chair.run(call)
    if chair.player is not None:
        require_right(chair.game(), chair.player, verb, values)
    if order.seen:
        _require_fresh(chair, call, order.seen)
    if chair.player and chair.going and (verb.mode == "declare" or verb.command is Withdraw):
        # Which die is asked for can tell how another fell.
        raise Refusal("The dice are out for this phase.", "Only the referee can change it now.")
    if order.settles and chair.seat == REFEREE:
        reasons = any(parameter.name == "why" for parameter in verb.parameters)
        writes = reasons and not (values.get("dry_run") or values.get("odds"))
        if writes and (hand := chair.notes.hands.pop(order.settles, None)):
            values.setdefault("why", hand.words)
    return asking.go(chair, order.line, call) if verb.mode == "go" else chair.run(call)


def _require_fresh(chair: Chair, call: Call, seen: str) -> None:
    verb, command = call.verb, call.verb.command
    phase, question, entry = (
        then == now
        for then, now in zip([*seen.split("."), "", ""], chair.seen().split("."), strict=False)
    )
    acts = verb.name in ("again", "auto", "withdraw") or (command and issubclass(command, Act))
    if acts and not phase:
        raise Stale(
            "That was for a phase that has passed.", "Look again, and send it if you still mean it."
        )
    if verb.target is verbs.die and not (phase and question):
        raise Stale("That die has been given already.", "See which is wanted now.")
    if (verb.name == "amend" or (command and command.relative)) and not entry:
        raise Stale("Someone has got in first.", "See what is new, then try again.")
