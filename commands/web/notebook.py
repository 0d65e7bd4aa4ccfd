"""What the table keeps beside the campaign: keys, raised hands, dice being asked for, and replies.

None of it is part of the game. It is one file that only its owner can read.
"""

import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field

from commands.web import limits
from commands.web.replies import Reply
from pb_events.errors import Unusable
from pb_events.journal.entry import Entry
from pb_events.journal.journal import Journal
from pb_events.model.dice import Wanted
from pb_events.model.state import Position

REFEREE, SCREEN = "*", ""
"""Any other seat is a player's name."""
_SCHEMA = """
PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS notes (id INTEGER PRIMARY KEY, json BLOB);
CREATE TABLE IF NOT EXISTS replies (
    seat TEXT, id TEXT, turn INTEGER, row INTEGER, digest TEXT,
    status INTEGER, kind TEXT, body BLOB, PRIMARY KEY (seat, id)
);
CREATE INDEX IF NOT EXISTS in_turn ON replies (seat, turn);
COMMIT;
"""


class Hand(Struct):
    words: str
    moment: str


class Question(Struct):
    seat: str
    key: str
    wanted: Wanted


class Going(Struct):
    """A `go` that has met a die which the table is to throw."""

    at: Position
    line: str = ""
    declared: str = ""
    """A digest of the declarations that it set out to resolve."""
    question: Question | None = None
    faces: dict[str, int | None] = field(default_factory=dict)
    excused: set[str] = field(default_factory=set)
    """The seats that have left the rest to the engine."""


class Notes(Struct):
    campaign: str
    """The digest of its first entry. Another campaign in the same file has other keys."""
    keys: dict[str, str] = field(default_factory=dict)
    hands: dict[str, Hand] = field(default_factory=dict)
    throwing: set[str] = field(default_factory=set)
    """The seats that are asked for their dice."""
    going: Going | None = None

    def new_key(self, seat: str) -> None:
        # A new dict, since requests are looking through the old one on another thread.
        self.keys = self.keys | {seat: secrets.token_urlsafe(18)}

    def seat_with(self, key: str) -> str | None:
        given = key.encode(errors="replace")
        found = [s for s, own in self.keys.items() if secrets.compare_digest(given, own.encode())]
        return found[0] if found else None

    @property
    def players(self) -> list[str]:
        return [seat for seat in self.keys if seat not in (REFEREE, SCREEN)]


class Notebook:
    def __init__(self, campaign: Path) -> None:
        path = Path(f"{campaign.resolve()}.keys")
        try:
            path.touch(0o600)
            # Memory sticks have no modes.
            with suppress(OSError):
                path.chmod(0o600)
            self._file = sqlite3.connect(path, timeout=0)
            self._file.executescript(_SCHEMA)
            row = self._file.execute("SELECT json FROM notes").fetchone()
            self._saved: bytes = row[0] if row else msgspec.json.encode(Notes(""))
            self.notes = msgspec.json.decode(self._saved, type=Notes)
        except (OSError, sqlite3.Error, msgspec.DecodeError) as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise Unusable(
                    f"{campaign} is being served already.", "Use those links, or stop that server."
                ) from None
            raise Unusable(
                f"Cannot keep the keys in {path}: {getattr(error, 'strerror', error)}.",
                "Serve from a folder that you can write to. Deleting that file makes new links.",
            ) from None

    def save(self) -> bytes:
        """Returns what `restore` takes."""
        if (encoded := msgspec.json.encode(self.notes)) != self._saved:
            self._file.execute("REPLACE INTO notes VALUES (1, ?)", (encoded,))
        self._file.commit()
        self._saved = encoded
        return encoded

    def restore(self, saved: bytes) -> None:
        self.notes = msgspec.json.decode(saved, type=Notes)

    def remember(self, seat: str, id_: str, reply: Reply, tip: Entry) -> None:
        """Saved before the campaign's row is, a reply counts only if that row comes to exist.

        So a retry acts once, wherever the server was killed.
        """
        run = self._file.execute
        (last,) = run("SELECT max(turn) FROM replies WHERE seat = ?", (seat,)).fetchone()
        turn = (last or 0) + 1
        row, forgotten = (seat, id_, turn, tip.number, tip.digest), turn - limits.REMEMBERED_IDS
        run("REPLACE INTO replies VALUES (?,?,?,?,?,?,?,?)", (*row, *reply))
        run("DELETE FROM replies WHERE seat = ? AND turn <= ?", (seat, forgotten))

    def reply_to(self, seat: str, id_: str, journal: Journal) -> Reply | None:
        query = "SELECT row, digest, status, kind, body FROM replies WHERE seat = ? AND id = ?"
        found = self._file.execute(query, (seat, id_)).fetchone()
        return Reply(*found[2:]) if found and journal.holds(*found[:2]) else None

    def close(self) -> None:
        self._file.close()
