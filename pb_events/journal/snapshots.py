"""Snapshots: a cache beside the campaign that may be missing, stale or damaged at any time."""

import os
import sqlite3
from contextlib import suppress
from inspect import getfile
from itertools import chain
from pathlib import Path
from zlib import crc32

import msgspec
from eventsourcing.persistence import StoredEvent

from pb_events.games import FOLDERS
from pb_events.journal.sqlite import FAILURES, Datastore, Recorder, code_of, uri_of
from pb_events.model.game import AnyGame
from pb_events.model.state import AnyStage

INTERVAL = 32
"""An entry whose number is a multiple of this gets a snapshot."""
_NO_FAULT_OF_ITS_OWN = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
)


def snapshots_of(campaign: Path) -> Path:
    return Path(f"{campaign}.snapshots")


def code_version(*packages: Path) -> int:
    """A number that changes whenever the code does: a package's shared code, or a game's."""
    skipped = {"__pycache__", *FOLDERS.values()}
    stamps = []
    for folder, subfolders, files in chain(*map(os.walk, packages)):
        subfolders[:] = sorted(set(subfolders) - skipped)
        for name in sorted(files):
            stat = os.stat(f"{folder}/{name}")  # noqa: PTH116 (a Path costs more than the call)
            stamps.append((name, stat.st_size, stat.st_mtime_ns))
    return crc32(repr(stamps).encode())


def delete_cache(path: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        with suppress(OSError):
            Path(f"{path}{suffix}").unlink()


class Snapshots:
    """States by entry digest. No failure here is an error: the journal has it all."""

    def __init__(self, campaign: Path | None, game: AnyGame, first_digest: str) -> None:
        self._path = snapshots_of(campaign) if campaign else None
        self._game, self._first_digest = game, first_digest
        self._recorder: Recorder | None = None
        self._broken = False
        self._version = 0

    def get(self, number: int, digest: str) -> AnyStage | None:
        try:
            recorder = self._open()
            if recorder is None:
                return None
            found = recorder.select_events(self._key(digest), gt=number - 1, lte=number)
            if not found:
                return None
            if found[0].topic != str(crc32(found[0].state)):
                raise ValueError("wrong checksum")
        # Damage can also rename a column, or change the type of a value.
        except (*FAILURES, LookupError, TypeError, ValueError) as error:
            self._give_up(error)
            return None
        state: AnyStage = msgspec.msgpack.decode(found[0].state, type=self._game.state)
        return state

    def put(self, number: int, digest: str, state: AnyStage) -> None:
        packed = msgspec.msgpack.encode(state)
        try:
            if recorder := self._open():
                # The topic, which names no class here, carries a checksum.
                recorder.insert_events(
                    [StoredEvent(self._key(digest), number, str(crc32(packed)), packed)]
                )
        except FAILURES as error:
            self._give_up(error)

    def close(self) -> None:
        if self._recorder:
            self._recorder.datastore.close()
            self._recorder = None

    def _key(self, digest: str) -> str:
        return f"{digest} {self._version}"

    def _open(self) -> Recorder | None:
        if self._recorder or self._broken:
            return self._recorder
        code = code_version(Path(__file__).parent.parent, Path(getfile(self._game.state)).parent)
        self._version = crc32(self._first_digest.encode(), code) >> 1
        uri = uri_of(self._path.resolve()) if self._path else ":memory:"
        datastore = Datastore(uri, lock_seconds=1)
        recorder = self._recorder = Recorder(datastore, "snapshots")
        # Another line of a script, or another process, may have got to this number first.
        recorder.insert_events_statement = "INSERT OR REPLACE INTO snapshots VALUES (?,?,?,?)"
        cache = datastore.sqlite
        cache.row_factory = sqlite3.Row
        cache.execute("PRAGMA synchronous=OFF")
        if cache.execute("PRAGMA user_version").fetchone()[0] != self._version:
            cache.execute("PRAGMA journal_mode=WAL")
            cache.execute("DROP TABLE IF EXISTS snapshots")
            cache.execute(recorder.create_table_statements[0])
            cache.execute(f"PRAGMA user_version={self._version}")
        return recorder

    def _give_up(self, error: Exception) -> None:
        """Do without a cache that is busy or cannot be written. Start a damaged one again."""
        self.close()
        self._broken = code_of(error) in _NO_FAULT_OF_ITS_OWN
        if self._path and not self._broken:
            delete_cache(self._path)
