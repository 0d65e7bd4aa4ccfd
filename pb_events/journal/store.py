"""The campaign file, through eventsourcing's SQLite recorder."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from pb_events.errors import Overtaken, Unusable
from pb_events.stagecraft import FORMAT

APPLICATION_ID = int.from_bytes(b"PBev")
LOCK_SECONDS = 5
FAILURES = (sqlite3.Error, PersistenceError)

_ADVICE = {
    "locked": "Another program holds it. Close that, then try again.",
    "full": "Nothing was written. Free some space, then try again.",
    "I/O": "Nothing was written. Check that the disk has room, then try again.",
    "readonly": "It can be read but not written. Copy it to a folder of your own.",
    "malformed": "It is truncated or damaged. `pb export` saves what can still be read.",
}


class Store:
    """Rows by number. The recorder is wired by hand, so no environment variable can redirect it."""

    def __init__(self, path: Path | None, uri: str) -> None:
        self.path = path
        self.writable = "mode=rw" in uri
        self._datastore = SQLiteDatastore(uri, lock_timeout=LOCK_SECONDS, originator_id_type="text")
        self._recorder = SQLiteApplicationRecorder(self._datastore)
        try:
            # The pool has just this connection, which reads may use directly between appends.
            with self._datastore.get_connection(commit=False) as connection:
                self._cursor = connection.cursor().sqlite_cursor
        except FAILURES as error:
            raise _unusable(path, error) from None
        self._cursor.row_factory = None
        self._inode = path.stat().st_ino if path else 0

    @classmethod
    def create(cls, path: Path | None) -> "Store":
        """An empty store. A file made so is a draft: `drafts` syncs it before anyone sees it."""
        store = cls(path, _uri(path, "mode=rwc") if path else ":memory:")
        store._run("PRAGMA synchronous=OFF")
        store._run(f"PRAGMA application_id={APPLICATION_ID}")
        store._run(f"PRAGMA user_version={FORMAT}")
        for statement in store._recorder.create_table_statements:
            store._run(statement)
        return store

    @classmethod
    def open(cls, path: Path, *, salvage: bool = False) -> "Store":
        _look_at(path)
        writable = os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)
        if writable and not salvage:
            store = cls(path, _uri(path, "mode=rw"))
            store._run("PRAGMA synchronous=FULL")
            return store
        # Without a log to replay, reading needs no files of SQLite's beside the campaign.
        logged = Path(f"{path.resolve()}-wal").exists()
        uri = _uri(path, "mode=ro" if logged else "immutable=1")
        return _Salvage(path, uri) if salvage else cls(path, uri)

    def count(self) -> int:
        return int(self._run("SELECT MAX(rowid) FROM stored_events")[0][0] or 0)

    def rows(self, first: int, last: int) -> list[bytes]:
        """A page of the notification log, without the cost of a Notification for each row."""
        query = (
            "SELECT CAST(IFNULL(state, 0) AS BLOB) FROM stored_events WHERE rowid BETWEEN ? AND ?"
        )
        return [state for (state,) in self._run(query, first, last)]

    def append(self, rows: Sequence[StoredEvent]) -> None:
        """All or none, and on disk when this returns."""
        if self.replaced():
            raise Unusable(f"{self.path} was moved or replaced while open.", "Open it again.")
        try:
            self._recorder.insert_events(rows)
        except IntegrityError:
            raise Overtaken from None
        except FAILURES as error:
            self._cursor.connection.rollback()
            raise _unusable(self.path, error) from None

    def replaced(self) -> bool:
        try:
            return self.path is not None and self.path.stat().st_ino != self._inode
        except OSError:
            return True

    def checkpoint(self) -> bool:
        """Move the newest entries from the log into the file itself. False if that failed."""
        deadline = time.monotonic() + LOCK_SECONDS
        while time.monotonic() < deadline:
            try:
                busy, logged, moved = self._run("PRAGMA wal_checkpoint(TRUNCATE)")[0]
            except Unusable:
                break
            # Another checkpoint under way answers at once, with -1 for both counts.
            if not busy or logged == moved >= 0:
                return True
            time.sleep(0.005)
        return False

    def finish(self) -> None:
        """Make sure that a draft is all in its one file."""
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._datastore.close()

    def _run(self, statement: str, *values: int) -> list[Any]:
        try:
            return self._cursor.execute(statement, values).fetchall()
        except FAILURES as error:
            raise _unusable(self.path, error) from None


class _Salvage(Store):
    """Reads what it can of a file that SQLite would otherwise reject whole."""

    def __init__(self, path: Path, uri: str) -> None:
        self.path = path
        self._cursor = _lenient(uri).cursor()

    def close(self) -> None:
        self._cursor.connection.close()


def _uri(path: Path, query: str) -> str:
    return f"{path.resolve().as_uri()}?{query}"


def _lenient(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True)
    # This also lets SQLite read a file that is shorter than its header says.
    connection.execute("PRAGMA writable_schema=ON")
    return connection


def _look_at(path: Path) -> None:
    """Check the header first: the recorder would make a missing file and convert a foreign one."""
    if not path.is_file():
        raise Unusable(
            f"There is no campaign at {path}.", "Start one with `pb new`, or name one with -f FILE."
        )
    try:
        with closing(_lenient(_uri(path, "immutable=1"))) as connection:
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
    except sqlite3.OperationalError as error:
        raise _unusable(path, error) from None
    except sqlite3.DatabaseError:
        application = version = 0
    if application != APPLICATION_ID:
        raise Unusable(
            f"{path} is not a pb campaign.",
            "Name a campaign with -f FILE. A script takes `pb run`, and an export `pb import`.",
        )
    require_format(version, str(path))


def require_format(version: int, what: str) -> None:
    if version > FORMAT:
        raise Unusable(
            f"{what} is in format {version}, which is newer than this pb's {FORMAT}.", "Upgrade pb."
        )


def _unusable(path: Path | None, error: Exception) -> Unusable:
    advice = next((hint for word, hint in _ADVICE.items() if word in str(error)), "")
    return Unusable(f"Cannot use {path}: {error}.", advice or "Check the file and its folder.")
