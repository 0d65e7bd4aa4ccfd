"""The campaign file, through eventsourcing's SQLite recorder."""

import os
import sqlite3
import time
import warnings
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent

from pb_events.errors import Overtaken, Unusable
from pb_events.journal import logs
from pb_events.journal.logs import logged
from pb_events.journal.sqlite import (
    FAILURES,
    Datastore,
    Failed,
    Recorder,
    Unreadable,
    unusable,
    uri_of,
)
from pb_events.model.events import FORMAT

APPLICATION_ID = int.from_bytes(b"PBev")
LOCK_SECONDS = 5
_HEADER = ("application_id", "user_version", "page_size")
_LENIENT = "writable_schema=ON"
"""It also lets SQLite read a file that is shorter than its header says."""
_UNSHARED = "locking_mode=EXCLUSIVE"
"""It keeps the index of the log in memory, in place of the -shm file."""
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"


class Store:
    """Rows by number."""

    def __init__(self, path: Path | None, mode: str, *pragmas: str) -> None:
        self.path = path
        self.writable = mode.startswith("mode=rw")
        uri = f"{uri_of(path.resolve())}?{mode}" if path else ":memory:"
        try:
            self._datastore = Datastore(uri, LOCK_SECONDS)
        except sqlite3.Error as error:
            raise unusable(path, error) from None
        self._recorder = Recorder(self._datastore)
        self._file = str(path.resolve()) if path else ""
        try:
            for pragma in pragmas:
                self._run(f"PRAGMA {pragma}")
        except Unusable:
            self._datastore.close()
            raise
        self._inodes = self._inodes_now()

    @classmethod
    def create(cls, path: Path | None) -> "Store":
        """An empty store. A file made so is a draft: `drafts` syncs it before anyone sees it."""
        stamps = (f"application_id={APPLICATION_ID}", f"user_version={FORMAT}")
        store = cls(path, "mode=rwc", "synchronous=OFF", *stamps, "journal_mode=WAL")
        store._run(store._recorder.create_table_statements[0])
        store._inodes = store._inodes_now()
        return store

    @classmethod
    def open(cls, path: Path, *, salvage: bool = False) -> "Store":
        """With `salvage`, it reads what it can of a file that SQLite would otherwise reject."""
        page = _look_at(path)
        file = path.resolve()
        writable = os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)
        own_log = logged(file) and _keep_own_log(path, writable)
        # SQLite would fill out the last page with zeros, and write on after the entries it lost.
        if not salvage and not own_log and path.stat().st_size % page and not logged(file):
            raise Unreadable(path, "it stops in the middle of a page")
        pragmas = [_LENIENT] if salvage else []
        if writable:
            pragmas += ["synchronous=FULL", "fullfsync=ON"]
            try:
                return cls(path, "mode=rw", *pragmas)
            except Unreadable:
                # An open connection remembers the old file's length, and shares that with others.
                if Path(f"{file}-shm").exists() and not logged(file):
                    cls(path, "immutable=1", "table_info(stored_events)").close()
                    raise Unusable(
                        f"{path} was replaced while another program has it open.",
                        "Enter a command at its `pb play` prompt, or close it. Then try again.",
                    ) from None
                raise
            except Failed as error:
                if error.code != sqlite3.SQLITE_IOERR:
                    raise
            # A full disk has no room for the -shm file, and must not stop anyone reading.
            return cls(path, "mode=rw", _UNSHARED, *pragmas)
        shared = Path(f"{file}-wal").exists() and Path(f"{file}-shm").exists()
        if own_log or (shared and not logged(file)):
            return _reader(path, shared, *pragmas)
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
        if self._inodes_now() != self._inodes:
            raise Unusable(f"{self.path} was moved or replaced while open.", "Open it again.")
        opening = [
            StoredEvent(row.originator_id, row.originator_version, logs.OPENS_A_WRITE, row.state)
            for row in rows[:1]
        ]
        try:
            self._recorder.insert_events([*opening, *rows[1:]])
        except sqlite3.IntegrityError:
            raise Overtaken from None
        except FAILURES as error:
            raise unusable(self.path, error) from None

    def check(self) -> None:
        """Look over every page. A damaged one can hide rows without any read failing."""
        if self._run("PRAGMA quick_check(1)") != [("ok",)]:
            raise Unreadable(self.path, "its pages do not fit together")

    def pages(self) -> int:
        return int(self._run("PRAGMA page_count")[0][0])

    def rebuilt(self) -> bool:
        """Whether another program has changed the schema or, as VACUUM does, moved the pages."""
        return self._run("PRAGMA schema_version") != [(1,)]

    def _inodes_now(self) -> tuple[int, int]:
        """Those of the file and its log."""
        return (_inode(self._file), _inode(f"{self._file}-wal")) if self._file else (0, 0)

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
        try:
            file, log = self._inodes_now()
            if self.path and self.writable and file == self._inodes[0]:
                self._leave(self.path, log == self._inodes[1])
        finally:
            self._datastore.close()

    def _leave(self, path: Path, same_log: bool) -> None:
        """SQLite empties the log into the file on closing, unless somebody else has it open."""
        if same_log and not logged(self._file):
            return
        with suppress(Unusable, OSError):
            if same_log and _log_belongs(path, shared=True):
                self.checkpoint()
                return
            # Another file was copied over ours. This reader is the somebody else.
            with closing(Store(path, "mode=ro")) as reader:
                with suppress(Unusable):
                    reader.count()
                self._datastore.close()

    def _run(self, statement: str, *values: int) -> list[Any]:
        try:
            return self._datastore.sqlite.execute(statement, values).fetchall()
        except FAILURES as error:
            raise unusable(self.path, error) from None


def _inode(file: str) -> int:
    try:
        return os.stat(file).st_ino  # noqa: PTH116 (on every append)
    except OSError:
        return -1


def _reader(path: Path, shared: bool, *pragmas: str) -> Store:
    """The file with its log, changing neither. Unless `shared`, it makes no -shm file either."""
    if shared:
        return Store(path, "mode=ro", *pragmas)
    return Store(path, f"mode=ro&vfs={_NO_LOCKS}", _UNSHARED, *pragmas)


def _log_belongs(path: Path, shared: bool) -> bool:
    with closing(_reader(path, shared, _LENIENT)) as merged:
        # While this read lasts, no live writer can move the file past what it sees.
        merged._run("BEGIN")
        with suppress(Unreadable):
            merged.count()
        origin = logs.origin_of_log(path.resolve())
        with closing(Store(path, "immutable=1", _LENIENT)) as alone:
            return logs.belongs(alone, merged, origin)


def _keep_own_log(path: Path, writable: bool) -> bool:
    """Whether the log is the file's own. Another's is set aside if it can be, and named."""
    file = path.resolve()
    try:
        if not writable:
            if _log_belongs(path, Path(f"{file}-shm").exists()):
                return True
            fate = "It is left unread."
        else:
            with logs.one_at_a_time(file, LOCK_SECONDS):
                if not logged(file) or _log_belongs_on_any_disk(path):
                    return True
                fate = f"It is set aside as {logs.set_aside(file)}."
    except OSError as error:
        raise Unusable(
            f"Cannot use {file}-wal: {error.strerror}.",
            "Close any program that has the campaign open, then try again.",
        ) from None
    message = f"{file.name}-wal is the log of another file that was once here. {fate}"
    warnings.warn(message, logs.StrayLog, stacklevel=4)
    return False


def _log_belongs_on_any_disk(path: Path) -> bool:
    try:
        return _log_belongs(path, shared=True)
    except Failed as error:
        if error.code != sqlite3.SQLITE_IOERR:
            raise
    return _log_belongs(path, shared=False)


def _look_at(path: Path) -> int:
    """The page size, from a header checked without locking what may be another program's file."""
    if not path.is_file():
        raise Unusable(
            f"There is no campaign at {path}.", "Start one with `pb new`, or name one with -f FILE."
        )
    try:
        with closing(Store(path, "immutable=1", _LENIENT)) as header:
            application, version, page = (header._run(f"PRAGMA {name}")[0][0] for name in _HEADER)
    except Unreadable as error:
        if error.code != sqlite3.SQLITE_NOTADB:
            raise
        application = version = page = 0
    if application != APPLICATION_ID:
        raise Unusable(
            f"{path} is not a pb campaign.",
            "Name a campaign with -f FILE. A script takes `pb run`, and an export `pb import`.",
        )
    require_format(version, str(path))
    return int(page)


def require_format(version: int, what: str) -> None:
    if version > FORMAT:
        raise Unusable(
            f"{what} is in format {version}, which is newer than this pb's {FORMAT}.", "Upgrade pb."
        )
