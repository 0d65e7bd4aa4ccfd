"""The campaign file, through eventsourcing's SQLite recorder."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from pb_events.errors import Overtaken, Unusable
from pb_events.journal import stray_wal
from pb_events.journal.entry import STREAM
from pb_events.journal.raw_reader import ALONE, LENIENT, LOCK_SECONDS, UNLOCKED, UNSHARED, RawReader
from pb_events.journal.sqlite import FAILURES, Datastore, SqliteFailure, Unreadable, unusable
from pb_events.journal.stray_wal import logged
from pb_events.model.events import FORMAT

APPLICATION_ID = int.from_bytes(b"PBev")
DRAFT_PREFIX = ".pb-draft-"
_HEADER = ("application_id", "user_version", "page_size")
_COLUMNS = "originator_id TEXT, originator_version INTEGER PRIMARY KEY, topic TEXT, state BLOB"
"""The columns that eventsourcing's recorder expects. With one stream, the version is the row id."""


class Store(RawReader):
    def __init__(self, path: Path | None, mode: str, *pragmas: str) -> None:
        super().__init__(path, mode, *pragmas)
        self.writable = mode.startswith("mode=rw")
        self.exclusive = self.writable and UNSHARED in pragmas
        """True if no other program can open the file, which happens only on a full disk."""
        self._recorder = SQLiteAggregateRecorder(Datastore(self.sqlite))
        self._file = str(path.resolve()) if path else ""
        self._inodes = self._inodes_now()

    @classmethod
    def create(cls, path: Path | None) -> "Store":
        """Create an empty store. Its writes are not synced: `drafts` syncs the finished file."""
        stamps = (f"application_id={APPLICATION_ID}", f"user_version={FORMAT}")
        store = cls(path, "mode=rwc", "synchronous=OFF", *stamps, "journal_mode=WAL")
        store.run(f"CREATE TABLE stored_events ({_COLUMNS})")
        store._inodes = store._inodes_now()
        return store

    @classmethod
    def open(cls, path: Path, *, salvage: bool = False) -> "Store":
        """Open a campaign file. With `salvage`, accept a damaged file that SQLite would reject."""
        page = _check_header(path)
        file = path.resolve()
        writable = os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)
        own_log = logged(file) and stray_wal.keep_own_log(path, writable)
        # SQLite would fill out the last page with zeros, and write on after the entries it lost.
        if not salvage and not own_log and path.stat().st_size % page and not logged(file):
            raise Unreadable(path, "it stops in the middle of a page")
        pragmas = [LENIENT] if salvage else []
        if writable:
            pragmas += ["synchronous=FULL", "fullfsync=ON"]
            try:
                return cls(path, "mode=rw", *pragmas)
            except Unreadable:
                # An open connection remembers the old file's length, and shares that with others.
                if Path(f"{file}-shm").exists() and not logged(file):
                    RawReader(path, ALONE, "table_info(stored_events)").close()
                    raise Unusable(
                        f"{path} was replaced while another program has it open.",
                        "Enter a command at its `pb play` prompt, or close it. Then try again.",
                    ) from None
                raise
            except SqliteFailure as error:
                if error.code != sqlite3.SQLITE_IOERR:
                    raise
            # A full disk has no room for the -shm file, and must not stop anyone reading.
            return cls(path, "mode=rw", UNSHARED, *pragmas)
        shared = Path(f"{file}-wal").exists() and Path(f"{file}-shm").exists()
        if shared and (own_log or not logged(file)):
            return cls(path, "mode=ro", *pragmas)
        if own_log:
            return cls(path, UNLOCKED, UNSHARED, *pragmas)
        return cls(path, ALONE, *pragmas)

    def select(self, after: int, last: int) -> Sequence[StoredEvent]:
        try:
            return self._recorder.select_events(STREAM, gt=after, lte=last, limit=last - after)
        except FAILURES as error:
            raise unusable(self.path, error) from None

    def append(self, rows: Sequence[StoredEvent]) -> None:
        """Append the rows in one transaction, which is on disk when this returns."""
        if self._file and self.moved():
            raise Unusable(f"{self.path} was moved or replaced while open.", "Open it again.")
        self.require_one_name()
        try:
            with self.sqlite:
                if len(rows) > 1:
                    self.sqlite.execute("BEGIN")
                self._recorder.insert_events(rows)
        except sqlite3.IntegrityError:
            raise Overtaken from None
        except FAILURES as error:
            raise unusable(self.path, error) from None

    def require_one_name(self) -> None:
        """Refuse a file that has another hard link.

        SQLite keeps a separate log for each name, so writers by two names would lose each other's
        entries.
        """
        with suppress(OSError):
            if self._file and (names := Path(self._file).stat().st_nlink) > 1:
                file = Path(self._file)
                # A new campaign shares its file with its draft, for good if `new` was killed.
                drafts = file.parent.glob(f"{DRAFT_PREFIX}*/*")
                if min(names - sum(map(file.samefile, drafts)), file.stat().st_nlink) > 1:
                    raise Unusable(
                        f"{self.path} has another name, a hard link, so it is not safe to write.",
                        "Nothing was written. Delete the other name, or play from a copy.",
                    )

    def moved(self) -> bool:
        """Return whether the file, its log or the log's index was deleted or replaced."""
        return self._inodes_now() != self._inodes

    def _inodes_now(self) -> list[int]:
        return [_inode(self._file + end) if self._file else 0 for end in ("", "-wal", "-shm")]

    def checkpoint(self) -> bool:
        """Move the write-ahead log's entries into the file, and return whether that worked."""
        deadline = time.monotonic() + LOCK_SECONDS
        while time.monotonic() < deadline:
            try:
                busy, logged, moved = self.run("PRAGMA wal_checkpoint(TRUNCATE)")[0]
            except Unusable:
                break
            # Another checkpoint under way answers at once, with -1 for both counts.
            if not busy or logged == moved >= 0:
                return True
            time.sleep(0.005)
        return False

    def finish(self) -> None:
        """Move the write-ahead log into a new campaign's file, so that it can be moved."""
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        try:
            file, log, _ = self._inodes_now()
            if self.path and self.writable and file == self._inodes[0]:
                self._settle_log(self.path, log == self._inodes[1])
        finally:
            self.sqlite.close()

    def _settle_log(self, path: Path, same_log: bool) -> None:
        """Before closing, move the log into the file, unless another file was copied over ours."""
        if same_log and not logged(self._file):
            return
        with suppress(Unusable, OSError):
            if same_log and stray_wal.belongs(path, shared=True):
                self.checkpoint()
                return
            # Another file was copied over ours. SQLite would write our log into it on closing the
            # last connection, so keep a read-only one open meanwhile.
            with closing(RawReader(path, "mode=ro")) as reader:
                with suppress(Unusable):
                    reader.count()
                self.sqlite.close()


def _inode(file: str) -> int:
    try:
        return Path(file).stat().st_ino
    except OSError:
        return -1


def _check_header(path: Path) -> int:
    """Check that the file is a campaign, without locking it, and return its page size."""
    if not path.is_file():
        raise Unusable(
            f"There is no campaign at {path}.", "Start one with `pb new`, or name one with -f FILE."
        )
    try:
        with closing(RawReader(path, ALONE, LENIENT)) as header:
            application, version, page = map(header.pragma, _HEADER)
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
