from pathlib import Path

import pytest

from tests.support.processes import (
    FILE,
    READING,
    apart,
    assert_refused,
    disk_of,
    evening,
    make,
    notes,
)

LONG = "".join(f"note {n}{'x' * 1500}\n" for n in range(40))


@pytest.mark.parametrize("room", [0, 1000, 33_000, 60_000])
def test_a_write_that_does_not_fit_is_refused_and_harms_nothing(pb, room):
    make(pb)
    Path("long.fight").write_text(LONG)
    before = FILE.read_bytes()
    assert_refused(apart("run long.fight", disk_of(room)), "Nothing was written")
    pb("verify")
    assert FILE.read_bytes() == before
    pb("run long.fight")


def test_as_the_disk_fills_every_acknowledged_entry_is_kept(pb):
    make(pb, 150)
    room, before = disk_of(FILE.stat().st_size + 1000), notes()
    texts = [f"{n}{'x' * 1500}" for n in range(12)]
    outcomes = {text: apart(f"note {text}", room) for text in texts}
    assert any("a backup needs both files" in outcome.err for outcome in outcomes.values())
    assert_refused(outcomes[texts[-1]], "Nothing was written")
    assert notes() == before + [text for text in texts if not outcomes[text].status]
    pb("verify")


@pytest.mark.parametrize("room", [0, 5000, 40_000])
@pytest.mark.parametrize("line", ["run all.fight", "import all.jsonl"])
def test_a_campaign_that_does_not_fit_is_not_made(pb, line, room):
    Path("all.fight").write_text(evening(0) + LONG)
    pb("-f other.db run all.fight")
    Path("all.jsonl").write_text(pb("-f other.db export").out)
    before = set(Path().iterdir())
    assert_refused(apart(f"-f {FILE} {line}", disk_of(room)))
    assert set(Path().iterdir()) == before


@pytest.mark.parametrize("line", READING)
def test_reading_needs_no_room(pb, line):
    make(pb)
    Path(f"{FILE}.snapshots").unlink()
    assert apart(line, disk_of(0)) == (0, pb(line).out, "")
