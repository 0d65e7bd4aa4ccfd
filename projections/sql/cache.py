"""The SQL tables: a cache beside the campaign, brought up to date whenever it is read."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO, ClassVar
from zlib import crc32

import msgspec
from sqlite_utils import Database

from pb_events import Campaign
from pb_events.journal.entry import Entry
from pb_events.journal.projection import Checkpoint, Runner, Source
from pb_events.journal.raw_reader import LOCK_SECONDS
from pb_events.journal.snapshots import delete_cache
from pb_events.journal.sqlite import FAILURES, code_of
from pb_events.journal.timeline import Timeline
from pb_events.model.command import actor_of, tag_of
from pb_events.model.events import Noted, Rolled, Said
from pb_events.model.game import AnyGame
from projections.board import Board, board_of
from projections.formatting.command_text import line_of
from projections.game_views import Row, Schema, Tables, views_of
from projections.secrets import Lens
from projections.views.history import iso_time

_WHERE = {"entry": int, "scene": int, "round": int, "phase": int}
_SHARED: Schema = {
    "entries": {
        **dict.fromkeys(("verb", "who", "command", "text", "why", "force", "reroll", "time"), str),
        **dict.fromkeys(("secret", "replaces"), int),
        **dict.fromkeys(("how", "seat"), str),
    },
    "rolls": {
        **dict.fromkeys(("who", "purpose", "target", "faces", "source", "modifiers"), str),
        **dict.fromkeys(("sides", "face", "needed", "success", "total"), int),
    },
}
SEARCHED = ("command", "why", "force", "reroll", "how")
_BATCH = 500
_HEADER_BYTES = 100


@contextmanager
def tables_at(campaign: Campaign, head: int) -> Iterator[Database]:
    """Yield the tables as of entry `head`, locked against other processes until the block ends."""
    with ExitStack() as stack:
        db = _from_cache(stack, campaign, head)
        if db is None:
            db = Database(stack.enter_context(_connect(":memory:")))
            db.execute("BEGIN")
            _catch_up(db, campaign, head)
            db.conn.commit()
        yield db


def _from_cache(stack: ExitStack, campaign: Campaign, head: int) -> Database | None:
    """Open the cached tables, rebuilding them if damaged. Return None if busy or unwritable."""
    store = campaign.journal.store
    if not (store.path and store.writable):
        return None
    path = Path(f"{store.path}.tables").absolute()
    for _attempt in range(2):
        try:
            return stack.enter_context(_cached(path, campaign, head))
        except (*FAILURES, OSError) as error:
            if code_of(error) == sqlite3.SQLITE_BUSY:
                break
            delete_cache(path)
    return None


@contextmanager
def _cached(path: Path, campaign: Campaign, head: int) -> Iterator[Database]:
    # The file is closed last, since closing any handle on it would drop SQLite's locks.
    with path.open("a+b", buffering=0) as file, _connect(path) as connection:
        connection.execute("PRAGMA synchronous=OFF")
        connection.execute("BEGIN IMMEDIATE")
        # Keep the lock after the commit, so that no other process changes the tables before they
        # are read.
        connection.execute("PRAGMA locking_mode=EXCLUSIVE")
        # SQLite does not notice a changed value, so the header carries a checksum of the rest.
        if _pragma(connection, "user_version") != _checksum(file):
            raise sqlite3.DatabaseError("wrong checksum")
        db = Database(connection)
        _catch_up(db, campaign, head)
        connection.commit()
        if connection.total_changes:
            connection.execute(f"PRAGMA user_version={_checksum(file)}")
        yield db


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _connect(path: Path | str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None))


def _checksum(file: BinaryIO) -> int:
    file.seek(_HEADER_BYTES)
    checksum = 0
    while block := file.read(2**20):
        checksum = crc32(block, checksum)
    return checksum >> 1


def _catch_up(db: Database, campaign: Campaign, head: int) -> None:
    """Bring the tables to `head`. Their checkpoint is a table too, so it is committed with them."""
    code = filter(None, [Path(__file__).parent.parent, views_of(campaign.game).folder])
    runner, table = Runner(_SqlProjection(db, campaign.game), *code), db.table("checkpoint")
    for row in list(table.rows):
        runner.checkpoint = Checkpoint(row["head"], row["digest"], row["version"])
    before = runner.checkpoint
    runner.catch_up(campaign.timeline, head)
    if (now := runner.checkpoint) != before:
        _replace_sheets(db, board_of(campaign.game, campaign.timeline.state_at(head), Lens()))
        saved = {"id": 1, "head": head, "digest": now.digest, "version": now.version}
        table.insert(saved, pk="id", replace=True)


class _SqlProjection:
    """The tables that have a row for an entry or an event."""

    source: ClassVar[Source] = "text in force"

    def __init__(self, db: Database, game: AnyGame) -> None:
        self._db, self._own = db, views_of(game).tables
        self._schema = {**_SHARED, **self._own.columns}

    def read(self, timeline: Timeline, after: int, last: int) -> None:
        _insert(self._db, self._schema, self._own, timeline.journal.line(last, after))

    def roll_back(self, number: int) -> int:
        if number:
            for name in self._schema:
                self._db.table(name).delete_where("entry > ?", [number])
        else:
            _create(self._db, self._schema)
        return number


def _insert(db: Database, schema: Schema, own: Tables, entries: Iterator[Entry]) -> None:
    while batch := list(islice(entries, _BATCH)):
        rows: dict[str, list[Row]] = {name: [] for name in schema}
        for entry in batch:
            at = entry.at
            where = (entry.number, at.scene, at.round if at.phase else None, at.phase or None)
            for name, row in _rows(entry, own):
                rows[name].append(where + row)
        for name, columns in schema.items():
            slots = ",".join("?" * (len(_WHERE) + len(columns)))
            db.conn.executemany(f"INSERT INTO {name} VALUES ({slots})", rows[name])


def _replace_sheets(db: Database, board: Board) -> None:
    sheets = [{"id": who, **msgspec.to_builtins(card)} for who, card in board["characters"].items()]
    db.table("sheets").drop(ignore=True)
    db.table("sheets").create({"id": str, "name": str, "alive": int}, pk="id")
    db.table("sheets").insert_all(sheets, alter=True)


def _create(db: Database, schema: Schema) -> None:
    for name in sorted(db.table_names(), key=len):
        db.table(name).drop(ignore=True)
    for name, columns in schema.items():
        if name == "entries":
            db.table(name).create({**_WHERE, **columns}, pk="entry")
        else:
            db.table(name).create({**_WHERE, **columns}).create_index(["entry"])
    db.table("entries").enable_fts(SEARCHED, create_triggers=True)


def _rows(entry: Entry, own: Tables) -> Iterator[tuple[str, Row]]:
    yield "entries", _entry_row(entry)
    for event in entry.events:
        if isinstance(event, Rolled):
            yield "rolls", _roll_row(event)
        else:
            yield from own.rows(event)


def _entry_row(entry: Entry) -> Row:
    command = entry.command
    text = " ".join(event.text for event in entry.events if isinstance(event, Said | Noted))
    what = tag_of(command), actor_of(command) or None, line_of(command), text
    why = entry.why, entry.force, entry.reroll
    return *what, *why, iso_time(entry), entry.secret, entry.replaces or None, entry.how, entry.seat


def _roll_row(roll: Rolled) -> Row:
    faces = ",".join(map(str, roll.faces))
    modifiers = ", ".join(f"{each.label} {each.value:+}" for each in roll.modifiers)
    words = roll.who, roll.purpose, roll.target or None, faces, roll.source, modifiers
    return *words, roll.sides, roll.faces[0], roll.needed, roll.success, roll.total
