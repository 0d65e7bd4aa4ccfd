"""Snapshots: a cache beside the campaign that may be missing, stale or damaged at any time."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from inspect import getfile
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from zlib import crc32

import msgspec
from eventsourcing.persistence import EventStore, Mapper, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from pb_events.games import FOLDERS
from pb_events.journal.mapper import Typed
from pb_events.journal.sqlite import FAILURES, Datastore, code_of, connect
from pb_events.model.game import AnyGame
from pb_events.model.state import AnyStage

T = TypeVar("T")
INTERVAL = 32
"""An entry whose number is a multiple of this gets a snapshot."""
_CODE = (".py", ".toml", ".sql", ".json", ".csv", ".yaml")
"""The files on which a cached value can depend."""
_KEYS = {"snapshots": "originator_version", "projections": "originator_id"}
"""The primary key of each table. Saving under an existing key replaces the row."""
_COLUMNS = "originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB"
_NOT_DAMAGE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
)


def snapshots_of(campaign: Path) -> Path:
    return Path(f"{campaign}.snapshots")


def code_version(*packages: Path) -> int:
    """Return a checksum of the names, sizes and times of the source files in these folders."""
    stamps = []
    for folder, name in chain(*map(_code_files, packages)):
        # An editor's files come and go, and its lock may be a link to nothing.
        with suppress(OSError):
            stat = Path(folder, name).stat()
            stamps.append((name, stat.st_size, stat.st_mtime_ns))
    return crc32(repr(stamps).encode())


def _code_files(package: Path) -> Iterator[tuple[str, str]]:
    """Yield the folder and name of each source file, leaving out the folders of games.

    Subfolders are searched only in a package, since a single module may lie in any folder.
    """
    skipped, is_package = {"__pycache__", *FOLDERS.values()}, (package / "__init__.py").exists()
    for folder, subfolders, files in os.walk(package):
        subfolders[:] = sorted(
            s for s in subfolders if is_package and s not in skipped and s[0] != "."
        )
        yield from ((folder, f) for f in sorted(files) if f.endswith(_CODE) and f[0] != ".")


def delete_cache(path: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        with suppress(OSError):
            Path(f"{path}{suffix}").unlink()


class _Cached(NamedTuple):
    originator_id: str
    originator_version: int
    value: Any


class _CheckingMapper(Mapper[str]):
    """Maps cached values to rows, storing a checksum of each in the row's topic."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        key, number, value = domain_event
        packed = self.transcoder.encode(value)
        return StoredEvent(key, number, str(crc32(packed)), packed)

    def to_domain_event(self, stored_event: StoredEvent) -> _Cached:
        packed = stored_event.state
        # Damage can also change the type of a value.
        if not isinstance(packed, bytes) or stored_event.topic != str(crc32(packed)):
            raise sqlite3.DatabaseError("wrong checksum")
        value = self.transcoder.decode(packed)
        return _Cached(str(stored_event.originator_id), stored_event.originator_version, value)


def _event_store(datastore: Datastore, table: str, kind: type) -> EventStore[str]:
    mapper = _CheckingMapper(Typed(kind, msgspec.msgpack))
    return EventStore(mapper, SQLiteAggregateRecorder(datastore, table))


class Snapshots:
    """A cache of states and saved projections. It can be rebuilt, so its failures are ignored."""

    def __init__(self, campaign: Path | None, game: AnyGame, first_digest: str) -> None:
        self._path = snapshots_of(campaign) if campaign else None
        self._state = game.state
        code = code_version(Path(__file__).parent.parent, Path(getfile(game.state)).parent)
        self._version = crc32(first_digest.encode(), code) >> 1
        self._sqlite: sqlite3.Connection | None = None
        self._broken = False

    def get(self, number: int, digest: str) -> AnyStage | None:
        return self._get("snapshots", self._state, digest, gt=number - 1, lte=number)

    def put(self, number: int, digest: str, state: AnyStage) -> None:
        self._put("snapshots", digest, number, state)

    def get_projection(self, name: str, kind: type[T]) -> T | None:
        return self._get("projections", kind, name)

    def put_projection(self, name: str, saved: object) -> None:
        self._put("projections", name, 0, saved)

    def _get(self, table: str, kind: type[T], key: str, **span: Any) -> T | None:
        with self._ignoring_failures():
            if events := self._open(table, kind):
                for cached in events.get(f"{key} {self._version}", **span):
                    return cast(T, cast(_Cached, cached).value)
        return None

    def _put(self, table: str, key: str, number: int, value: object) -> None:
        with self._ignoring_failures():
            if events := self._open(table, type(value)):
                events.put([_Cached(f"{key} {self._version}", number, value)])

    def close(self) -> None:
        if self._sqlite:
            self._sqlite.close()
            self._sqlite = None

    def _open(self, table: str, kind: type) -> EventStore[str] | None:
        if self._broken:
            return None
        if not self._sqlite:
            cache = self._sqlite = connect(self._path, "mode=rwc", lock_seconds=1)
            self._events = lru_cache(partial(_event_store, Datastore(cache)))
            cache.execute("PRAGMA synchronous=OFF")
            if cache.execute("PRAGMA user_version").fetchone()[0] != self._version:
                cache.execute("PRAGMA journal_mode=WAL")
                for name, key in _KEYS.items():
                    cache.execute(f"DROP TABLE IF EXISTS {name}")
                    cache.execute(
                        f"CREATE TABLE {name} ({_COLUMNS}, PRIMARY KEY ({key}) ON CONFLICT REPLACE)"
                    )
                cache.execute(f"PRAGMA user_version={self._version}")
        return self._events(table, kind)

    @contextmanager
    def _ignoring_failures(self) -> Iterator[None]:
        """Catch SQLite's errors. Give up a busy or unwritable cache, and delete a damaged one."""
        try:
            yield
        except FAILURES as error:
            self.close()
            self._broken = code_of(error) in _NOT_DAMAGE
            if self._path and not self._broken:
                delete_cache(self._path)
