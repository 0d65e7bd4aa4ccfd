import json
from pathlib import Path

import pytest

from tests.support.processes import assert_refused, make, resealed

EXPORT = Path("all.jsonl")
REPLAYS = Path(__file__).parents[2] / "replays"


def sorted_keys(export, indent):
    """As jq leaves it, which also writes 10.0 as 10."""
    entries = (
        json.loads(line, parse_float=lambda n: json.loads(n.removesuffix(".0")))
        for line in export.splitlines()
    )
    return "\n".join(json.dumps(entry, sort_keys=True, indent=indent) for entry in entries).encode()


@pytest.fixture
def lines(pb):
    make(pb, 6)
    pb(["say", "joe", '江湖 "é" \\ 🎲 \u2028 end'])
    for line in ("amend 5 -- roll d20", "rewind 4", "redo", "note undone", "undo"):
        pb(line)
    return pb("export").out.encode().splitlines(keepends=True)


def test_an_import_is_the_same_campaign_with_its_undone_entries(pb, lines):
    EXPORT.write_bytes(b"".join(lines))
    pb(f"-f copy.db import {EXPORT}")
    for line in ("export", "history --all", "status --json", "redo --json", "roll 9d20 --json"):
        assert pb(f"-f copy.db {line}").out == pb(line).out
    assert "undone" in pb("-f copy.db history").out


@pytest.mark.parametrize(
    "handle",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.rstrip(),
        lambda text: text.replace(b"\n", b"\n\n"),
        lambda text: "\n".join(json.dumps(json.loads(line)) for line in text.splitlines()).encode(),
        lambda text: sorted_keys(text, None),
        lambda text: sorted_keys(text, 2),
    ],
    ids=[
        "CRLF",
        "byte-order mark",
        "no last line end",
        "blank lines",
        "spaces and escapes",
        "jq -cS",
        "jq -S",
    ],
)
def test_an_export_survives_editors_and_mail(pb, lines, handle):
    EXPORT.write_bytes(handle(b"".join(lines)))
    pb(f"-f copy.db import {EXPORT}")
    assert pb("-f copy.db export").out.encode() == b"".join(lines)


@pytest.mark.parametrize(
    "source",
    [REPLAYS / "bank-job.fight", REPLAYS / "western.fight", *REPLAYS.glob("format-*/*.db")],
    ids=lambda path: path.name,
)
def test_keys_may_be_reordered_in_every_game(pb, source):
    if source.suffix == ".db":
        Path("campaign.db").write_bytes(source.read_bytes())
    else:
        pb(["-f", "campaign.db", "run", str(source)])
    export = pb("export").out
    EXPORT.write_bytes(sorted_keys(export.encode(), 2))
    pb(f"-f copy.db import {EXPORT}")
    assert pb("-f copy.db export").out == export


def test_a_change_among_reordered_keys_is_refused_at_its_entrys_first_line(pb, lines):
    EXPORT.write_bytes(sorted_keys(b"".join(lines), 2).replace(b"line0", b"line9"))
    line = len(sorted_keys(b"".join(lines[:3]), 2).splitlines()) + 1
    assert_refused(pb(f"-f copy.db import {EXPORT}", 1), f"Line {line} of", "digest")


DAMAGE = {
    "changed": (lambda x: [*x[:3], x[3].replace(b"line0", b"line9"), *x[4:]], 4),
    "missing": (lambda x: x[:3] + x[4:], 4),
    "no first": (lambda x: x[1:], 1),
    "swapped": (lambda x: [*x[:3], x[4], x[3], *x[5:]], 4),
    "doubled": (lambda x: x[:4] + x[3:], 5),
    "cut between lines": (lambda x: x[:6], 7),
    "cut within a line": (lambda x: [*x[:6], x[6][:40]], 7),
    "missing after blanks": (lambda x: [b"\n", *x[:3], b"\n", *x[4:]], 6),
    "not UTF-8": (lambda x: [*x[:2], b"\xff" + x[2], *x[3:]], 3),
    "empty": (lambda x: [], 1),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_export_is_refused_by_line_and_makes_nothing(pb, lines, how):
    damage, line = DAMAGE[how]
    EXPORT.write_bytes(b"".join(damage(lines)))
    before = set(Path().iterdir())
    assert_refused(pb(f"-f copy.db import {EXPORT}", 1), f"Line {line} of", "Nothing was made")
    assert set(Path().iterdir()) == before


def test_lines_after_the_end_are_refused(pb, lines):
    EXPORT.write_bytes(b"".join(lines * 2))
    assert_refused(pb(f"-f copy.db import {EXPORT}", 1), f"Line {len(lines) + 1} of")


def test_an_export_in_a_newer_format_asks_for_a_newer_pb(pb, lines):
    first = json.loads(lines[0])
    first["events"][0]["format"] = 99
    EXPORT.write_bytes(next(resealed([first])))
    assert_refused(pb(f"-f copy.db import {EXPORT}", 1), "format 99", "Upgrade pb")


def test_import_never_overwrites(pb, lines):
    EXPORT.write_bytes(b"".join(lines))
    pb("note newer")
    assert_refused(pb(f"import {EXPORT}", 1), "already exists")
    assert "newer" in pb("history").out
