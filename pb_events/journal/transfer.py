"""Exporting a journal as JSON Lines, and importing it. Each line is a stored row, byte for byte."""

from array import array
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import deque
from collections.abc import Generator, Iterator, MutableSequence
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from typing import BinaryIO

import msgspec
from eventsourcing.persistence import StoredEvent

from pb_events.errors import Damaged, Unusable
from pb_events.journal.drafts import drafting
from pb_events.journal.entry import STREAM
from pb_events.journal.journal import Journal, game_of
from pb_events.journal.mapper import TOPIC, is_sealed, mapper_for, require_sealed
from pb_events.journal.snapshots import Snapshots
from pb_events.journal.sqlite import Unreadable
from pb_events.journal.staging import PAGE
from pb_events.journal.store import Store
from pb_events.journal.verifying import Tally, verify
from pb_events.model import limits

_END = b',"end":true}'
"""The ending of an export's last line, without which a truncated export would look complete."""


def export_lines(rows: Iterator[bytes]) -> Iterator[bytes]:
    """Yield each row as a line. At a damaged row, end the export properly and raise `Damaged`."""
    held = b""
    try:
        for row in _verified(rows):
            if held:
                yield held + b"\n"
            held = row
    except Damaged:
        if held:
            yield held[:-1] + _END + b"\n"
        raise
    yield held[:-1] + _END + b"\n"


def _verified(rows: Iterator[bytes]) -> Iterator[bytes]:
    digest, number = "", 0
    amendment: list[bytes] = []
    try:
        for number, row in enumerate(rows, 1):
            if number == 1:
                mapper = mapper_for(game_of(row))
            entry = mapper.entry(number, row)
            require_sealed(digest, number, row)
            digest = entry.digest
            # Half an amendment would put a game in force that nobody played.
            amendment.append(row)
            if not entry.amending:
                yield from amendment
                amendment = []
    except Unreadable:
        raise Damaged(number + 1, "the file is unreadable from there") from None
    if not number:
        raise Damaged(1, "it is missing")


def salvage(path: Path) -> Generator[bytes]:
    """Yield a possibly damaged file's rows, up to the first that cannot be read."""
    try:
        store = Store.open(path)
    except Unreadable:
        store = Store.open(path, salvage=True)
    with closing(store):
        for number in count(1):
            rows = store.rows(number, number)
            if not rows:
                if number <= store.count():
                    raise Damaged(number, "it is missing")
                store.check()
                return
            yield rows[0]


def verify_file(path: Path) -> Tally:
    """Verify a campaign file, even one that is too damaged to open as a campaign."""
    try:
        with closing(Store.open(path)) as store:
            journal = Journal(store)
            with closing(Snapshots(path, journal.game, journal.links(1).digest)) as snapshots:
                tally = verify(journal, len(journal), snapshots)
            store.check()
            return tally
    except Unreadable:
        # Read row by row, so that the error names the first entry that is lost.
        with closing(salvage(path)) as rows:
            for _ in _verified(rows):
                pass
        raise


def import_lines(source: BinaryIO, path: Path) -> Tally:
    """Make a campaign at `path`, or nothing if any line is wrong."""
    with drafting(path) as draft, closing(Store.create(draft)) as store:
        starts = array("Q")
        rows = (
            StoredEvent(STREAM, n, TOPIC, row) for n, row in enumerate(_rows(source, starts), 1)
        )
        try:
            while page := list(islice(rows, PAGE)):
                store.append(page)
            tally = verify(Journal(store), store.count(), None)
        except Damaged as damage:
            line = starts[min(damage.entry, len(starts)) - 1]
            raise Unusable(
                f"Line {line} of the export is damaged: {damage.reason}.",
                "Nothing was made. Export the campaign again, and copy the file whole.",
            ) from None
        store.finish()
    return tally


def last_digest(source: BinaryIO) -> str:
    """Return the digest of an export's last entry. Raise `Unusable` if the export is incomplete."""
    (row,) = deque(_rows(source, array("Q")), maxlen=1)
    digest: str = msgspec.json.decode(row)["digest"]
    return digest


def _rows(source: BinaryIO, starts: MutableSequence[int]) -> Iterator[bytes]:
    """Yield each entry of an export as it was originally stored, checking its number and digest."""
    number, ended, digest = 0, False, ""
    for number, text in enumerate(_objects(source, starts), 1):
        try:
            # Decode and encode again, so that line ends, spacing and escapes make no difference.
            fields = msgspec.json.decode(text.decode("utf-8-sig"), type=dict)
            if ended:
                raise Damaged(number, "it comes after the end")
            ended = fields.pop("end", False) is True
            row = msgspec.json.encode(fields)
        except UnicodeError:
            raise Damaged(number, "it is not UTF-8 text") from None
        except (msgspec.MsgspecError, RecursionError) as error:
            raise Damaged(number, str(error)) from None
        if number == 1:
            mapper = mapper_for(game_of(row))
        if fields.get("number") != number:
            raise Damaged(number, f"entry {number} should stand here")
        if not is_sealed(digest, row):
            # Decoding as an entry restores the order of keys that a tool has sorted.
            row = msgspec.json.encode(mapper.entry(number, row))
            require_sealed(digest, number, row)
        digest = fields["digest"]
        yield row
    if not ended:
        raise Damaged(number + 1, "the file stops before the last entry")


def _objects(source: BinaryIO, starts: MutableSequence[int]) -> Iterator[bytes]:
    """Yield each JSON object of an export, and append the number of its first line to `starts`.

    An object is one line, or several if `jq` has reformatted it.
    """
    most, held, blanks = limits.EXPORT_LINE_BYTES, bytearray(), 0
    starts.append(1)
    for number, line in enumerate(iter(lambda: source.readline(most + 1), b""), 1):
        if number == 1 and line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise Unusable(
                "The export was saved as UTF-16, as Windows PowerShell's `>` does.",
                "Nothing was made. Export it again with `pb export -o FILE`.",
            )
        if len(held) + len(line) > most:
            raise Damaged(len(starts), f"it is over {most >> 20} MB long")
        bare = line.removeprefix(BOM_UTF8).rstrip()
        if not bare:
            blanks += 1
            starts[-1] += not held
            if blanks > number - blanks + limits.NUMBER:
                raise Damaged(len(starts), "there are only blank lines")
            continue
        whole = bare == b"}" if held else bare != b"{"
        held += line
        if whole:
            yield bytes(held)
            held.clear()
            starts.append(number + 1)
    if held:
        yield bytes(held)
