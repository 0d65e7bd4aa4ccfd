"""eventsourcing's SQLite recorder, wired by hand so that the environment cannot redirect it."""

import sqlite3
from typing import Any

from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

FAILURES = (sqlite3.Error, UnicodeDecodeError)
"""SQLite's complaint about a damaged schema quotes the damage, which Python may fail to decode."""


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
