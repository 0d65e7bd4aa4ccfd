"""Read-only queries and text search on the SQL tables, with limits on time and size."""

import re
import sqlite3
import time
import unicodedata
from collections.abc import Iterator
from typing import Any

from pb_events import Campaign
from pb_events.errors import Refusal
from pb_events.journal.sqlite import code_of
from pb_events.messages import AtTerminal, Message, Suggestion, UserText
from pb_events.model import limits
from projections.game_views import Row
from projections.sql.cache import SEARCHED, tables_at

_UNINDEXED = re.compile("[\u0900-\u1dff\u2070-\U0010ffff]")
"""Characters that the full-text index cannot find: emoji, and scripts written without spaces."""
_ACCENTS = re.compile("[\u0300-\u036f\ufe0e\ufe0f]")


def query(campaign: Campaign, head: int, sql: str) -> tuple[list[str], list[Row]]:
    """Run a read-only query on the tables as of `head`, and return its column names and rows."""
    with tables_at(campaign, head) as db:
        connection: sqlite3.Connection = db.conn
        connection.execute("PRAGMA query_only=ON")
        connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        connection.setlimit(sqlite3.SQLITE_LIMIT_COLUMN, 100)
        # The deadline cannot stop one comparison, whose time grows with the text and the pattern.
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.SQL_VALUE_BYTES)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH, limits.SQL_PATTERN_BYTES)
        connection.set_authorizer(_only_reading)
        deadline = time.monotonic() + limits.SQL_SECONDS
        connection.set_progress_handler(lambda: time.monotonic() > deadline, 200)
        try:
            cursor = connection.execute(sql)
            return [column[0] for column in cursor.description or ()], list(_bounded(cursor))
        except (sqlite3.Error, ValueError, MemoryError) as error:
            raise _refusal(error) from None


def search(campaign: Campaign, head: int, text: str) -> list[dict[str, Any]]:
    """Return the entries in force that contain every word of `text`, oldest first."""
    text = text.replace('"', " ")
    words, unindexed = _folded(text).split(), _UNINDEXED.search(text)
    if not (words and (unindexed or any(character.isalnum() for character in text))):
        return []
    with tables_at(campaign, head) as db:
        entries = db.table("entries")
        if not unindexed:
            return list(entries.search(text, order_by="entry", quote=True))

        def holds_them(*columns: str) -> bool:
            searched = _folded(" ".join(columns))
            return all(word in searched for word in words)

        db.conn.create_function("holds_them", len(SEARCHED), holds_them)
        return list(entries.rows_where(f"holds_them({', '.join(SEARCHED)})", order_by="entry"))


def _folded(text: str) -> str:
    """Remove case and accents from text, as the full-text index does."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).casefold()


def _only_reading(action: int, name: str | None, *_: str | None) -> int:
    """Authorize a statement for SQLite, denying any that could switch off `query_only`."""
    if action == sqlite3.SQLITE_PRAGMA:
        harmless = name in ("table_info", "table_xinfo", "table_list", "data_version")
        return sqlite3.SQLITE_OK if harmless else sqlite3.SQLITE_DENY
    barred = (sqlite3.SQLITE_ATTACH, sqlite3.SQLITE_TRANSACTION, sqlite3.SQLITE_SAVEPOINT)
    return sqlite3.SQLITE_DENY if action in barred else sqlite3.SQLITE_OK


def _bounded(cursor: sqlite3.Cursor) -> Iterator[Row]:
    size = 0
    for row in cursor:
        size += 56 + sum(40 + len(v) if isinstance(v, str | bytes) else 40 for v in row)
        if size > limits.SQL_BYTES:
            raise Refusal(f"The answer is over {limits.SQL_BYTES >> 20} MB.", "Add a LIMIT.")
        yield row


def _refusal(error: Exception) -> Refusal:
    code = code_of(error)
    if code == sqlite3.SQLITE_INTERRUPT:
        return Refusal(f"The query took over {limits.SQL_SECONDS} seconds.", "Ask for less.")
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_AUTH):
        return Refusal(
            Message(AtTerminal("`sql`", "SQL"), " only reads."),
            Message(
                "Change the game with ",
                Suggestion("set", "Set"),
                " or ",
                Suggestion("amend", "Amend"),
                ".",
            ),
        )
    return Refusal(
        Message("SQL error: ", UserText(str(error)), "."),
        AtTerminal('List the tables: sql "select sql from sqlite_master".'),
    )
