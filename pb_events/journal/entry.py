"""One entry, and its form as a stored row: JSON, with its digest last."""

from functools import cache, reduce
from hashlib import blake2b
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import Struct

from pb_events.commands import Amend, Redo, Rewind, Undo
from pb_events.errors import BadUsage, Damaged
from pb_events.model.command import Command, Request
from pb_events.model.events import Event, Rolled
from pb_events.model.game import AnyGame
from pb_events.model.state import Position

STREAM = "campaign"
TOPIC = "entry"
_SEAL = len(',"digest":""}') + 32

K = TypeVar("K")
E = TypeVar("E")


class Row(Struct, Generic[K, E], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    number: int
    time: int
    """When it was first played, in milliseconds since 1970."""
    command: K
    events: tuple[E, ...]
    at: Position
    """Where the game stands afterwards."""
    parent: int
    """The head that it was entered on."""

    run: int = 0
    """The first of the consecutive entries, each the parent of the next, that end in this one."""
    fork: int = 0
    """The parent of that first entry."""
    opened: int = 0
    """The entry that opened its scene."""
    skip: int = 0
    """On a scene's opening entry: that of a much earlier scene, for finding any in a few hops."""

    head: int = 0
    """On undo, redo and rewind: the entry that they put in force."""
    redo: int = 0
    """The undo or rewind that `redo` would take back next."""
    back: int = 0
    """Where one `undo` goes, if this closes several entries made by one command."""
    amending: bool = False
    """An amendment wrote it."""
    replaces: int = 0
    origin: int = 0
    """The first entry in its chain of replacements."""

    why: str = ""
    force: str = ""
    reroll: str = ""
    secret: bool = False
    how: str = ""
    seat: str = ""
    """The player who entered it, if the referee did not."""

    reworded: int = 0
    """The latest entry in force, up to this one, that only changed an earlier one's words."""
    unchanged: bool = False
    """No amendment has made it come out otherwise than it was first played."""
    spare: tuple[Rolled, ...] = ()
    """Dice that it had before an amendment, and has again if another wants them."""
    digest: str = ""

    @property
    def originator_id(self) -> str:
        return STREAM

    @property
    def originator_version(self) -> int:
        return self.number

    def request(self, command: Command) -> Request[Command]:
        """For this command with the options that the entry had."""
        return Request(
            command,
            why=self.why,
            force=self.force,
            reroll=self.reroll,
            secret=self.secret,
            how=self.how,
            seat=self.seat,
        )

    @property
    def rolls(self) -> list[Rolled]:
        return [event for event in self.events if isinstance(event, Rolled)]

    @property
    def dice(self) -> list[Rolled]:
        """Its rolls, then those that it no longer needs."""
        return [*self.rolls, *self.spare]


Entry = Row[Command, Event]


class Links(Struct, gc=False):
    """Only what it takes to walk the journal."""

    number: int
    at: Position
    parent: int
    run: int = 0
    fork: int = 0
    opened: int = 0
    skip: int = 0
    amending: bool = False
    reworded: int = 0
    digest: str = ""


class Happenings(Struct, Generic[E], gc=False):
    """Only what it takes to replay."""

    number: int
    events: tuple[E, ...]


def digest_of(previous: str, body: bytes) -> str:
    return blake2b(previous.encode() + body, digest_size=16).hexdigest()


def is_sealed(previous: str, row: bytes) -> bool:
    """Whether the row ends in the digest of itself and the row before."""
    return row == _seal(previous, row[:-_SEAL] + b"}")


def _seal(previous: str, body: bytes) -> bytes:
    return b'%b,"digest":"%b"}' % (body[:-1], digest_of(previous, body).encode())


class EntryMapper(Mapper[str]):
    """Maps entries to stored events under fixed topics, so no row can name code to import."""

    def __init__(self, game: AnyGame) -> None:
        commands: Any = reduce(or_, (*game.deciders, Undo, Redo, Rewind, Amend))
        events: Any = reduce(or_, game.events)
        self._encode = msgspec.json.Encoder().encode
        self._entries = msgspec.json.Decoder(Row[commands, events]).decode
        self._orders = msgspec.json.Decoder(Request[commands]).decode
        self.happenings = msgspec.json.Decoder(Happenings[events]).decode
        self.links = msgspec.json.Decoder(Links).decode

    def to_stored_event(self, domain_event: Any, previous: str = "") -> StoredEvent:
        row = _seal(previous, self._encode(domain_event))
        return StoredEvent(STREAM, domain_event.number, TOPIC, row)

    def to_domain_event(self, stored_event: StoredEvent) -> Entry:
        return self.entry(stored_event.originator_version, stored_event.state)

    def entry(self, number: int, row: bytes) -> Entry:
        entry: Entry = read_row(self._entries, number, row)
        return entry

    def request(self, request: Request[Command] | str) -> Request[Command]:
        """The order, checked. msgspec checks types only on decoding, so it takes a round trip."""
        try:
            text = request if isinstance(request, str) else self._encode(request)
            checked: Request[Command] = self._orders(text)
        except (msgspec.MsgspecError, TypeError, UnicodeError) as error:
            raise BadUsage(
                f"This game cannot take that command: {error}.", "Check its fields."
            ) from None
        return checked


def read_row(decode: Any, number: int, row: bytes) -> Any:
    try:
        decoded = decode(row)
    except (msgspec.DecodeError, UnicodeError, TypeError, RecursionError) as error:
        raise Damaged(number, str(error)) from None
    if decoded.number != number:
        raise Damaged(number, f"entry {decoded.number} stands in its place")
    return decoded


@cache
def mapper_for(game: AnyGame) -> EntryMapper:
    return EntryMapper(game)
