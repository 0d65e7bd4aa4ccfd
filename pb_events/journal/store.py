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
from pb_events.journal.sqlite import FAILURES, Datastore, Recorder
from pb_events.stagecraft import FORMAT

APPLICATION_ID = int.from_bytes(b"PBev")
LOCK_SECONDS = 5
_HEADER = ("application_id", "user_version", "page_size")
_LENIENT = "writable_schema=ON"
"""It also lets SQLite read a file that is shorter than its header says."""
_UNSHARED = "locking_mode=EXCLUSIVE"
"""It keeps the index of the log in memory, in place of the -shm file."""
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"

_ADVICE = {
    "locked": "Another program holds it. Close that, then try again.",
    "full": "Nothing was written. Free some space, then try again.",
    "I/O": "Nothing was written. Check that the disk has room, then try again.",
    "readonly": "It can be read but not written. Copy it to a folder of your own.",
}
_DAMAGE = ("malformed", "no such", "decode", "unsupported file format")


class Unreadable(Unusable):
    """The file is damaged beneath its entries, so it takes a search to say which are lost."""

    def __init__(self, path: Path | None, reason: object) -> None:
        super().__init__(
            f"Cannot use {path}: {reason}.",
            "It is truncated or damaged. `pb export` saves what can still be read.",
        )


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
            self._datastore.close()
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
        _look_at(path, salvage)
        file = path.resolve()
        pragmas = [_LENIENT] if salvage else []
        if os.access(file, os.W_OK) and os.access(file.parent, os.W_OK):
            pragmas += ["synchronous=FULL", "fullfsync=ON"]
            try:
                return cls(path, "mode=rw", *pragmas)
            except Unreadable:
                # An open connection remembers the old file's length, and shares that with others.
                if Path(f"{file}-shm").exists() and not _logged(file):
                    cls(path, "immutable=1", "table_info(stored_events)").close()
                    raise Unusable(
                        f"{path} was replaced while another program has it open.",
                        "Enter a command at its `pb play` prompt, or close it. Then try again.",
                    ) from None
                raise
            except Unusable as error:
                if "disk I/O" not in error.message:
                    raise
            # A full disk has no room for the -shm file, and must not stop anyone reading.
            return cls(path, "mode=rw", _UNSHARED, *pragmas)
        if Path(f"{file}-wal").exists() and Path(f"{file}-shm").exists():
            return cls(path, "mode=ro", *pragmas)
        # Nobody has it open, and reading must make no files of SQLite's beside it.
        if _logged(file):
            return cls(path, f"mode=ro&vfs={_NO_LOCKS}", _UNSHARED, *pragmas)
        return cls(path, "immutable=1", *pragmas)

    def count(self) -> int:
        return int(self._run("SELECT MAX(rowid) FROM stored_events")[0][0] or 0)

    def rows(self, first: int, last: int) -> list[bytes]:
        """A page of the notification log, without the cost of a Notification for each row."""
        # Without the limit SQLite looks one row further, where the damage may begin.
        query = (
            "SELECT CAST(IFNULL(state, 0) AS BLOB) FROM stored_events"
            " WHERE rowid BETWEEN ? AND ? LIMIT ?"
        )
        return [state for (state,) in self._run(query, first, last, last - first + 1)]

    def append(self, rows: Sequence[StoredEvent]) -> None:
        """All or none, and on disk when this returns."""
        if self._inode_now() != self._inode:
            raise Unusable(f"{self.path} was moved or replaced while open.", "Open it again.")
        try:
            self._recorder.insert_events(rows)
        except sqlite3.IntegrityError:
            raise Overtaken from None
        except FAILURES as error:
            raise _unusable(self.path, error) from None

    def check(self) -> None:
        """Look over every page. A damaged one can hide rows without any read failing."""
        if self._run("PRAGMA quick_check(1)") != [("ok",)]:
            raise Unreadable(self.path, "its pages do not fit together")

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
        # SQLite empties the log on closing only if nobody else has the file open.
        in_place = self._file and self._inode_now() == self._inode
        if self.writable and in_place and _logged(self._file):
            self.checkpoint()
        self._datastore.close()

    def _run(self, statement: str, *values: int) -> list[Any]:
        try:
            return self._datastore.sqlite.execute(statement, values).fetchall()
        except FAILURES as error:
            raise _unusable(self.path, error) from None


def _logged(file: Path | str) -> bool:
    """Whether the log beside the file holds anything."""
    try:
        return Path(f"{file}-wal").stat().st_size > 0
    except OSError:
        return False


def _look_at(path: Path, salvage: bool) -> None:
    """Check the header without so much as locking the file, which may be another program's."""
    if not path.is_file():
        raise Unusable(
            f"There is no campaign at {path}.", "Start one with `pb new`, or name one with -f FILE."
        )
    try:
        with closing(Store(path, "immutable=1", _LENIENT)) as header:
            application, version, page = (header._run(f"PRAGMA {name}")[0][0] for name in _HEADER)
    except Unusable as error:
        if "not a database" not in error.message:
            raise
        application = version = page = 0
    if application != APPLICATION_ID:
        raise Unusable(
            f"{path} is not a pb campaign.",
            "Name a campaign with -f FILE. A script takes `pb run`, and an export `pb import`.",
        )
    require_format(version, str(path))
    # SQLite would fill out the last page with zeros, and write on after the entries that it lost.
    if not salvage and not _logged(path.resolve()) and path.stat().st_size % page:
        raise Unreadable(path, "it stops in the middle of a page")


def require_format(version: int, what: str) -> None:
    if version > FORMAT:
        raise Unusable(
            f"{what} is in format {version}, which is newer than this pb's {FORMAT}.", "Upgrade pb."
        )


def _unusable(path: Path | None, error: Exception) -> Unusable:
    if any(word in str(error) for word in _DAMAGE):
        return Unreadable(path, error)
    advice = next((hint for word, hint in _ADVICE.items() if word in str(error)), "")
    return Unusable(f"Cannot use {path}: {error}.", advice or "Check the file and its folder.")
