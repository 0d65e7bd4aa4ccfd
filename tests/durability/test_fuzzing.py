"""Whatever the parsers are fed, only a PbError comes out."""

import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

from commands.language.words import split
from commands.main import run
from pb_events import Campaign, PbError
from pb_events.journal.transfer import import_lines
from pb_events.model import limits
from pb_events.model.notation import read_dice
from tests.support.processes import evening, make, resealed

VERBS = "new note say roll set add hero shoot strike check undo redo rewind amend expect fight next"
VERBS += " scene wait honour status sheet explain diff history sql search remove dodge story"
WORDS = (
    "joe thug thug1-9 red refused award wound str combat henchman r1p1 s9r9p9 3d6! -- - 0 1 4 -1"
)
WORDS += (
    ' --roll --damage --mod --at --as --count --drop --json --why --odds --skill x,1 "" ² ٣ 1e9'
)
words = st.sampled_from([*WORDS.split(), "9" * 30, "9" * 5000]) | st.text(max_size=6)
lines = st.builds(
    lambda verb, rest: " ".join([verb, *rest]),
    st.sampled_from(VERBS.split()),
    st.lists(words, max_size=4),
)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.sampled_from([2**70, 0.5, "", "joe"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("type"), inner),
    max_leaves=3,
)


@settings(max_examples=300)
@for_all(st.text('"“”„#– \tab\\\ufeff', max_size=20) | st.text())
def test_any_line_splits_or_is_refused(line):
    with suppress(PbError):
        assert sum(map(len, split(line))) <= 2 * len(line)


@settings(max_examples=300)
@for_all(st.text("0123456789dD%!ex+-− ²٣", max_size=12) | st.from_regex(r"\A\d*d\d+[!ex]?\d*\Z"))
def test_any_dice_are_within_the_limits_or_refused(text):
    with suppress(PbError):
        formula = read_dice(text)
        assert 1 <= formula.dice <= limits.DICE
        assert 2 <= formula.sides <= limits.SIDES
        assert read_dice(str(formula)) == formula


@settings(max_examples=200)
@for_all(tail=lines.map(str.encode) | st.binary(max_size=20))
def test_any_script_runs_or_is_refused_with_a_reason(capsys, tail):
    Path("any.fight").write_bytes(evening(0).encode() + b"fight\n" + tail)
    status = run(["run", "any.fight"])
    assert "any.fight" in capsys.readouterr().err or status == 0


@pytest.fixture
def export(pb):
    make(pb, 3)
    for line in ("amend 5 --drop", "undo", "redo", "fight", "next", "scene Two", "roll d6"):
        pb(line)
    return pb("export").out.encode()


def imported(data):
    """The state of the campaign that this makes, or None if it is refused and makes none."""
    path = Path("copy.db")
    try:
        import_lines(io.BytesIO(data), path)
    except PbError:
        assert not path.exists()
        return None
    with Campaign.open(path) as campaign:
        state = campaign.state
    path.unlink()
    return state


@settings(max_examples=100)
@for_all(at=st.floats(0, 1), cut=st.integers(0, 9), patch=st.binary(max_size=4))
def test_an_export_with_any_patch_is_the_same_campaign_or_refused(export, at, cut, patch):
    at = int(at * len(export))
    if state := imported(export[:at] + patch + export[at + cut :]):
        assert state == imported(export)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=250)
@for_all(chance=st.randoms(use_true_random=True), value=values)
def test_an_export_with_any_value_under_good_digests_opens_or_is_refused(export, chance, value):
    entries = [json.loads(line) for line in export.splitlines()]
    holder, key = chance.choice(list(places(chance.choice(entries))))
    holder[key] = value
    state = imported(b"\n".join(resealed(entries))[:-1] + b',"end":true}')
    assert state is None or state.scene >= 1
