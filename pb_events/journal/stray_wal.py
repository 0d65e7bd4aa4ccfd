"""Detecting a write-ahead log left by another file of the same name, which SQLite would apply."""

import os
import re
import sqlite3
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from pb_events.errors import Unusable
from pb_events.journal.entry import STREAM
from pb_events.journal.mapper import is_sealed
from pb_events.journal.raw_reader import ALONE, LENIENT, LOCK_SECONDS, UNLOCKED, UNSHARED, RawReader
from pb_events.journal.sqlite import SqliteFailure, Unreadable, code_of, unusable

OPENS_A_WRITE = "first"
"""The topic of the first row of each write. It tells how long the file was when a log began."""
_OPENING = rf'{STREAM}{OPENS_A_WRITE}\{{"number":([0-9]+),'.encode()
# From SQLite's file format: page size and salt; page number, pages at a commit, and salt.
_LOG_HEADER = struct.Struct(">8xI4x8s8x")
_FRAME_HEADER = struct.Struct(">II8s8x")
_LARGEST_PAGE = 65536


class StrayLog(UserWarning):
    """A log was not applied, since it belongs to another file."""


class Origin(Struct, frozen=True):
    """The file's least size, in entries and in pages, when its log began. 0 means unknown."""

    entries: int
    pages: int


def logged(file: Path | str) -> bool:
    """Return whether the file has a write-ahead log that is not empty."""
    try:
        return Path(f"{file}-wal").stat().st_size > 0
    except OSError:
        return False


def keep_own_log(path: Path, writable: bool) -> bool:
    """Return whether the log belongs to this file. If not, warn, and rename it if `writable`."""
    file = path.resolve()
    try:
        if not writable:
            if belongs(path, Path(f"{file}-shm").exists()):
                return True
            fate = "It is left unread."
        else:
            with _process_lock(file):
                if not logged(file) or _belongs_on_any_disk(path):
                    return True
                fate = f"It is set aside as {_set_aside(file)}."
    except OSError as error:
        raise Unusable(
            f"Cannot use {file}-wal: {error.strerror}.",
            "Close any program that has the campaign open, then try again.",
        ) from None
    message = f"{file.name}-wal is the log of another file that was once here. {fate}"
    warnings.warn(message, StrayLog, stacklevel=4)
    return False


def _belongs_on_any_disk(path: Path) -> bool:
    try:
        return belongs(path, shared=True)
    except SqliteFailure as error:
        if error.code != sqlite3.SQLITE_IOERR:
            raise
    return belongs(path, shared=False)


def belongs(path: Path, shared: bool) -> bool:
    mode = ["mode=ro"] if shared else [UNLOCKED, UNSHARED]
    with closing(RawReader(path, *mode, LENIENT)) as merged:
        # While this read lasts, no live writer can move the file past what it sees.
        merged.run("BEGIN")
        with suppress(Unreadable):
            merged.count()
        origin = _origin_of_log(path.resolve())
        with closing(RawReader(path, ALONE, LENIENT)) as alone:
            return _continues(alone, merged, origin)


def _origin_of_log(file: Path) -> Origin:
    """Work out the file's size when the log began, from the log's first transaction."""
    openings, pages, grew = [1], 0, False
    with suppress(FileNotFoundError, struct.error), Path(f"{file}-wal").open("rb") as log:
        size, salt = _LOG_HEADER.unpack(log.read(_LOG_HEADER.size))
        while not pages:
            frame = log.read(_FRAME_HEADER.size + min(size, _LARGEST_PAGE))
            page, pages_at_commit, frame_salt = _FRAME_HEADER.unpack_from(frame)
            if frame_salt != salt:
                break
            openings += map(int, re.findall(_OPENING, frame))
            # Page 1 holds the file's length, so every write that adds a page has it.
            pages, grew = pages_at_commit, grew or page == 1
    return Origin(max(openings) - 1, 0 if grew else pages)


def _continues(alone: RawReader, merged: RawReader, origin: Origin) -> bool:
    """Return whether the log continues the file's own history.

    `alone` reads the file without the log, and `merged` reads it with the log applied.
    """
    with suppress(Unreadable):
        # A digest stands for all the entries before it, so one link settles the usual case.
        last = alone.count()
        row, following = _row(alone, last), _row(merged, last + 1)
        linked = row == _row(merged, last) and is_sealed(_digest(row), following)
        # Another program may have changed the schema or, as VACUUM does, moved the pages.
        if linked and last >= origin.entries and alone.pragma("schema_version") == 1:
            return True
    # The log of a longer file may hold only pages past this one's end, which no read would meet.
    if not _is_intact(merged) or merged.pragma("page_count") < origin.pages:
        return False
    # A checkpoint that is under way, or was killed, leaves a file with no length of its own.
    if _is_intact(alone) and not origin.entries <= alone.count() <= merged.count():
        return False
    digest = ""
    for number in count(1):
        row, other = _row(alone, number), _row(merged, number)
        if not is_sealed(digest, row):
            return not other or other == row or is_sealed(digest, other)
        if other != row:
            break
        digest = _digest(row)
    return False


def _digest(row: bytes) -> str:
    return row.rpartition(b'"digest":"')[2][:-2].decode(errors="replace")


def _row(view: RawReader, number: int) -> bytes:
    try:
        return b"".join(view.rows(number, number))
    except Unreadable:
        return b""


def _is_intact(view: RawReader) -> bool:
    try:
        view.check()
        view.count()
    except Unreadable:
        return False
    return True


@contextmanager
def _process_lock(file: Path) -> Iterator[None]:
    """Hold a lock, so that one process cannot rename a log that another has just begun."""
    with closing(sqlite3.connect(":memory:", timeout=LOCK_SECONDS, isolation_level=None)) as lock:
        try:
            lock.execute("ATTACH ? AS lock", [os.fsencode(f"{file}.lock")])
            lock.execute("PRAGMA lock.journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            # A disk with no room for the lock must not stop anyone reading.
            if code_of(error) == sqlite3.SQLITE_BUSY:
                raise unusable(file, error) from None
        yield


def _set_aside(file: Path) -> Path:
    """Give the log a name that SQLite does not look for."""
    names = (Path(f"{file}.stray-log-{n}") for n in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    # The index holds nothing that is not in the log.
    Path(f"{file}-shm").unlink(missing_ok=True)
    return Path(f"{file}-wal").rename(aside)
