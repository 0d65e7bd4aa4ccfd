"""The campaign file, through eventsourcing's SQLite recorder."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent

from pb_events.errors import Overtaken, Unusable
from pb_events.journal.sqlite import Datastore, Recorder
from pb_events.stagecraft import FORMAT

APPLICATION_ID = int.from_bytes(b"PBev")
LOCK_SECONDS = 5
_STAMPS = ("application_id", "user_version")
_LENIENT = "writable_schema=ON"
"""It also lets SQLite read a file that is shorter than its header says."""

_ADVICE = {
    "locked": "Another program holds it. Close that, then try again.",
    "full": "Nothing was written. Free some space, then try again.",
    "I/O": "Nothing was written. Check that the disk has room, then try again.",
    "readonly": "It can be read but not written. Copy it to a folder of your own.",
    "malformed": "It is truncated or damaged. `pb export` saves what can still be read.",
}


class Store:
    """Rows by number."""

    def __init__(self, path: Path | None, mode: str, *pragmas: str) -> None:
        self.path = path
        self.writable = mode.startswith("mode=rw")
        uri = f"{path.resolve().as_uri()}?{mode}" if path else ":memory:"
        try:
            self._datastore = Datastore(uri, LOCK_SECONDS)
        except sqlite3.Error as error:
            raise _unusable(path, error) from None
        self._recorder = Recorder(self._datastore)
        self._file = str(path.resolve()) if path else ""
        self._inode = self._inode_now()
        try:
            for pragma in pragmas:
                self._run(f"PRAGMA {pragma}")
        except Unusable:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path | None) -> "Store":
        """An empty store. A file made so is a draft: `drafts` syncs it before anyone sees it."""
        stamps = (f"application_id={APPLICATION_ID}", f"user_version={FORMAT}")
        store = cls(path, "mode=rwc", "synchronous=OFF", *stamps, "journal_mode=WAL")
        store._run(store._recorder.create_table_statements[0])
        return store

    @classmethod
    def open(cls, path: Path, *, salvage: bool = False) -> "Store":
        """With `salvage`, it reads what it can of a file that SQLite would otherwise reject."""
        _look_at(path)
        writable = os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)
        pragmas = [_LENIENT] * salvage
        if writable:
            return cls(path, "mode=rw", *pragmas, "synchronous=FULL", "fullfsync=ON")
        # Without a log to replay, reading needs no files of SQLite's beside the campaign.
        logged = Path(f"{path.resolve()}-wal").exists()
        return cls(path, "mode=ro" if logged else "immutable=1", *pragmas)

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
        if self._inode_now() != self._inode:
            raise Unusable(f"{self.path} was moved or replaced while open.", "Open it again.")
        try:
            self._recorder.insert_events(rows)
        except sqlite3.IntegrityError:
            raise Overtaken from None
        except sqlite3.Error as error:
            raise _unusable(self.path, error) from None

    def _inode_now(self) -> int:
        try:
            return os.stat(self._file).st_ino if self._file else 0  # noqa: PTH116 (on every append)
        except OSError:
            return -1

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
            return self._datastore.sqlite.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise _unusable(self.path, error) from None


def _look_at(path: Path) -> None:
    """Check the header without so much as locking the file, which may be another program's."""
    if not path.is_file():
        raise Unusable(
            f"There is no campaign at {path}.", "Start one with `pb new`, or name one with -f FILE."
        )
    try:
        with closing(Store(path, "immutable=1", _LENIENT)) as header:
            application, version = (header._run(f"PRAGMA {name}")[0][0] for name in _STAMPS)
    except Unusable as error:
        if "not a database" not in error.message:
            raise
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
