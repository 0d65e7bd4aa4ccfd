"""The audit keeps its place, and whatever happens to that, finds what the journal holds."""

import shutil
from pathlib import Path
from random import Random

import pytest

from pb_events import Campaign
from pb_events.commands import New, Note
from pb_events.journal.checkpoints import load_projection
from pb_events.journal.past import JournalPast
from pb_events.journal.snapshots import INTERVAL
from pb_events.model.events import Joined
from projections.point_blank.undone import TakenBack
from tests.durability.test_caches import SNAPSHOTS, SPOILERS
from tests.support.processes import FILE

HERO = "new --seed s\nhero Joe --player red --str 14 --spd 16 --edu 12 --exp 17\n"


def take_back(points):
    return f"honour award red --cool {points} --force test\nundo\n" + "note Rain\n" * INTERVAL


def run(pb, script, status=0):
    Path("more.fight").write_text(script)
    return pb(f"-f {FILE} run more.fight", status)


def taken_back(pb, more=""):
    findings = pb(f"honour audit --json {more}").json["findings"]
    return [each["suggested"] for each in findings if each["kind"] == "honour-taken-back"]


@pytest.fixture(autouse=True)
def keep_often(monkeypatch):
    monkeypatch.setattr("pb_events.journal.checkpoints.SAVE_INTERVAL", INTERVAL)


@pytest.fixture
def starts(monkeypatch):
    """The entry after which each `TakenBack.read` began."""
    seen, read = [], TakenBack.read

    def watched(self, timeline, after, last):
        seen.append(after)
        read(self, timeline, after, last)

    monkeypatch.setattr(TakenBack, "read", watched)
    return seen


@pytest.fixture
def audited(pb, starts):
    run(pb, HERO + take_back(1) + take_back(2))
    assert taken_back(pb) == [1, 2]
    starts.clear()


def test_an_audit_goes_on_from_where_the_last_stopped(pb, audited, starts):
    run(pb, "honour award red --cool 1\n" + take_back(3))
    assert taken_back(pb) == [2, 3]
    assert min(starts) == 70


def test_an_earlier_point_knows_nothing_later_and_leaves_the_saved_copy(pb, audited, starts):
    assert taken_back(pb, "--at 36") == [1]
    starts.clear()
    assert taken_back(pb) == [1, 2]
    assert starts == []


def test_a_script_that_is_discarded_leaves_no_trace(pb, audited, starts):
    run(pb, take_back(3) + "honour audit\nsay nobody Hello\n", 1)
    run(pb, take_back(4))
    assert taken_back(pb) == [1, 2, 4]
    assert min(starts) == 70


@pytest.mark.parametrize("more", ["", take_back(4) * 2], ids=["shorter", "longer"])
def test_the_saved_copy_of_a_campaign_since_restored_is_not_believed(pb, audited, more):
    shutil.copy(FILE, "backup.db")
    run(pb, take_back(3))
    assert taken_back(pb) == [1, 2, 3]
    shutil.copy("backup.db", FILE)
    run(pb, f"note Sun\n{more}")
    assert set(taken_back(pb)) == ({1, 2, 4} if more else {1, 2})


def test_new_code_starts_again(pb, audited, starts, monkeypatch):
    monkeypatch.setattr("pb_events.journal.projection.code_version", lambda *_: 1)
    assert taken_back(pb) == [1, 2]
    assert min(starts) == 0


@pytest.mark.parametrize("how", SPOILERS)
def test_a_spoilt_cache_changes_no_finding(pb, audited, how):
    SPOILERS[how](SNAPSHOTS)
    assert taken_back(pb) == [1, 2]


def test_a_saved_copy_with_one_value_changed_is_not_believed(pb, audited):
    sound = SNAPSHOTS.read_bytes()
    assert b"points\x02" in sound
    SNAPSHOTS.write_bytes(sound.replace(b"points\x02", b"points\x09"))
    assert taken_back(pb) == [1, 2]


def test_a_campaign_in_memory_keeps_its_place(starts):
    with Campaign.create(None, New()) as campaign:
        for _ in range(INTERVAL):
            campaign.do(Note("Rain"))
        first = load_projection(campaign.timeline, TakenBack, 33)
        assert load_projection(campaign.timeline, TakenBack, 33) == first
    assert starts == [0]


def test_the_cast_follows_a_title_that_is_mended_many_scenes_later(pb):
    notes = "note Rain\n" * 200
    Path("long.fight").write_text(
        f"new\nscene Dox\nvillain Kane\nremove kane\n{notes}scene B\nscene C\nscene D\n", "utf-8"
    )
    pb("-f campaign.db run long.fight")
    assert "Scene 1: Dox" in pb("cast").out

    pb("amend 2 -- scene Docks")

    assert "Scene 1: Docks" in pb("cast").out


def test_who_is_off_stage_is_right_however_far_play_goes_back(given):
    table, random = given(HERO), Random(1)
    campaign = table.campaign
    for n in range(200):
        who = f"extra{n}x"
        table.given(f"add {who} --as boss\nremove {who}" + "\nscene Next" * (n % 40 == 0))
        if random.random() < 0.1:
            campaign.rewind(max(len(campaign.journal) - random.choice((1, 20, 60, 150)), 2))
        earlier = JournalPast(campaign.timeline).absent()
        joined = (e for entry in campaign.history() for e in entry.events if isinstance(e, Joined))
        expected = {e.identity.id for e in joined} - campaign.state.characters.keys()
        with campaign.rehearsing():
            table.given("add ghost --as boss\nremove ghost")
            assert JournalPast(campaign.timeline).absent().keys() == {*expected, "ghost"}
        assert earlier.keys() == expected
