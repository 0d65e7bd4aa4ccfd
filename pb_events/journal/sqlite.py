"""A connection to SQLite, eventsourcing's recorder over it, and what their errors mean."""

import os
import sqlite3
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore

from pb_events.errors import Unusable

FAILURES = (sqlite3.Error, UnicodeDecodeError, IndexError)
"""The exceptions of a failed statement. A damaged schema can cause the last two."""
_ADVICE = {
    sqlite3.SQLITE_BUSY: "Another program holds it. Close that, then try again.",
    sqlite3.SQLITE_FULL: "Nothing was written. Free some space, then try again.",
    sqlite3.SQLITE_IOERR: "Nothing was written. Check that the disk has room, then try again.",
    sqlite3.SQLITE_READONLY: "It can be read but not written. Copy it to a folder of your own.",
}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
"""The codes that mean damage. Our SQL is fixed, so SQLITE_ERROR means a missing table or column."""


class SqliteFailure(Unusable):
    """SQLite could not use the file, and `code` is its reason."""

    def __init__(self, path: Path | None, reason: object, code: int, hint: str) -> None:
        super().__init__(f"Cannot use {path}: {reason}.", hint)
        self.code = code


class Unreadable(SqliteFailure):
    """SQLite's own structures in the file are damaged, so any entry may be lost."""

    def __init__(
        self, path: Path | None, reason: object, code: int = sqlite3.SQLITE_CORRUPT
    ) -> None:
        hint = "It is truncated or damaged. `pb export` saves what can still be read."
        super().__init__(path, reason, code, hint)


def code_of(error: Exception) -> int:
    """Return an error's primary SQLite result code, or 0. An undecodable row is corruption."""
    unread = isinstance(error, UnicodeDecodeError | IndexError | sqlite3.OperationalError)
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT if unread else 0)
    # Newer versions of SQLite report a short read for a page past the end of the file.
    return sqlite3.SQLITE_CORRUPT if code == sqlite3.SQLITE_IOERR_SHORT_READ else code & 0xFF


def unusable(path: Path | None, error: Exception) -> SqliteFailure:
    code = code_of(error)
    if code in _DAMAGE:
        return Unreadable(path, error, code)
    return SqliteFailure(path, error, code, _ADVICE.get(code, "Check the file and its folder."))


def uri_of(file: PurePath) -> str:
    """Return a file's URI. SQLite allows no host, so a Windows server goes in the path."""
    name = file.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}"


def connect(path: Path | None, options: str, lock_seconds: float) -> sqlite3.Connection:
    uri = f"{uri_of(path.resolve())}?{options}" if path else ":memory:"
    return sqlite3.connect(
        uri, timeout=lock_seconds, isolation_level=None, check_same_thread=False, uri=True
    )


class Datastore(SQLiteDatastore):
    """Lends recorders a connection that we have opened, and will close.

    One from the pool would read the file, and switch it to WAL, before we could set it up.
    """

    def __init__(self, sqlite: sqlite3.Connection) -> None:
        super().__init__(":memory:", originator_id_type="text")
        sqlite.row_factory = sqlite3.Row
        self._sqlite = sqlite

    def transaction(self, *, commit: bool) -> Any:
        """Return a cursor that autocommits, unless a transaction is already open."""
        return SQLiteCursor(self._sqlite.cursor())
