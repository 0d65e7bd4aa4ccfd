"""eventsourcing's SQLite recorder, wired by hand so that the environment cannot redirect it."""

import os
import sqlite3
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from pb_events.errors import Unusable

FAILURES = (sqlite3.Error, UnicodeDecodeError)
"""SQLite's complaint about a damaged schema quotes the damage, which Python may fail to decode."""
_ADVICE = {
    sqlite3.SQLITE_BUSY: "Another program holds it. Close that, then try again.",
    sqlite3.SQLITE_FULL: "Nothing was written. Free some space, then try again.",
    sqlite3.SQLITE_IOERR: "Nothing was written. Check that the disk has room, then try again.",
    sqlite3.SQLITE_READONLY: "It can be read but not written. Copy it to a folder of your own.",
}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
"""Our statements are fixed, so a plain error means a missing table or column."""


class Failed(Unusable):
    """SQLite could not use the file, and `code` is its reason."""

    def __init__(self, path: Path | None, reason: object, code: int, hint: str) -> None:
        super().__init__(f"Cannot use {path}: {reason}.", hint)
        self.code = code


class Unreadable(Failed):
    """The file is damaged beneath its entries, so it takes a search to say which are lost."""

    def __init__(
        self, path: Path | None, reason: object, code: int = sqlite3.SQLITE_CORRUPT
    ) -> None:
        hint = "It is truncated or damaged. `pb export` saves what can still be read."
        super().__init__(path, reason, code, hint)


def code_of(error: Exception) -> int:
    """SQLite's primary result code, or 0. Text that Python cannot decode counts as damage."""
    undecodable = isinstance(error, UnicodeDecodeError | sqlite3.OperationalError)
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT if undecodable else 0) & 0xFF


def unusable(path: Path | None, error: Exception) -> Failed:
    code = code_of(error)
    if code in _DAMAGE:
        return Unreadable(path, error, code)
    return Failed(path, error, code, _ADVICE.get(code, "Check the file and its folder."))


def uri_of(file: PurePath) -> str:
    """SQLite takes no host in a URI, so the server of a Windows share goes into the path."""
    name = file.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}"


class _Transaction:
    def __init__(self, sqlite: sqlite3.Connection) -> None:
        self._sqlite = sqlite

    def __enter__(self) -> sqlite3.Cursor:
        # An interrupt can strike between the end of one block and its commit.
        self._sqlite.rollback()
        return self._sqlite.execute("BEGIN")

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None:
                self._sqlite.commit()
        finally:
            self._sqlite.rollback()


class Datastore(SQLiteDatastore):
    """One connection in place of the pool.

    The pool would switch any file that it opened to WAL, and prepare each statement anew.
    """

    def __init__(self, uri: str, lock_seconds: float) -> None:
        self.originator_id_type = "text"
        self.sqlite = sqlite3.connect(
            uri, timeout=lock_seconds, isolation_level=None, check_same_thread=False, uri=True
        )
        self._transaction = _Transaction(self.sqlite)

    def transaction(self, *, commit: bool) -> Any:
        return self._transaction

    def close(self) -> None:
        self.sqlite.close()

    def __del__(self) -> None:
        """The connection closes itself."""


class Recorder(SQLiteApplicationRecorder):
    """For a single stream, whose versions are also its row ids, so an append writes no index."""

    def construct_create_table_statements(self) -> list[str]:
        columns = (
            "originator_id TEXT, originator_version INTEGER PRIMARY KEY, topic TEXT, state BLOB"
        )
        return [f"CREATE TABLE {self.events_table_name} ({columns})"]
