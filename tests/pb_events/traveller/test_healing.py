"""`hurt`, `heal`, the whole scores, and what `set` allows."""

import shutil

import pytest

from tests.pb_events.traveller.office import covered, office
from tests.test_replays import REPLAYS


def scores(table, who="rhino"):
    return tuple(table.campaign.state.characters[who].stats.values())


@pytest.mark.rule("other-harm")
@pytest.mark.parametrize(
    ("rest", "end"), [("5", 9), ("5 --no-armour", 7), ("2d6 --damage 1,1", 12)]
)
def test_other_harm_meets_resistance(given, rest, end):
    table = given(office(rhino="--resistance 2") + f"hurt rhino --deals {rest}")

    table.then(f"rhino.stats.end {end}", "rhino.whole.end 12")


@pytest.mark.rule("other-harm")
def test_in_a_fight_other_harm_lands_with_the_rounds_hits(given):
    table = given(office() + "fight\nhurt rhino --deals 26")

    table.then("rhino.alive yes")
    assert [e.by for e in table.when("next") if type(e).__name__ == "Died"] == [()]


@pytest.mark.rule("healing")
@pytest.mark.parametrize(
    ("rest", "left"),
    [("1", (1, 0, 6)), ("4", (2, 2, 6)), ("99", (12, 7, 7)), ("99 --stat str", (0, 7, 6))],
)
def test_healing_goes_to_the_lowest_score_and_stops_at_the_whole(given, rest, left):
    assert scores(given(office() + f"hurt rhino --deals 20\nheal rhino {rest}")) == left


def test_a_stored_campaign_knows_its_whole_scores(pb):
    shutil.copy(REPLAYS / "format-1/traveller.db", "campaign.db")

    pb("heal joe 99")

    stats = pb("status --json").json["characters"]["joe"]["stats"]
    assert stats == {"end": 7, "str": 7, "dex": 7}


@pytest.mark.rule("ranges")
@pytest.mark.parametrize(
    "rest", ["stats.end 99", "stats.end -1", "whole.dex 0", "skills.gun 10", "armour -1"]
)
def test_a_number_out_of_range_is_refused(given, rest):
    assert given(office()).refuses(f"set rhino {rest}").rule == "ranges"


@pytest.mark.rule("ranges")
@pytest.mark.parametrize(
    ("rest", "follows"),
    [
        ("stats.end 0", "rhino.covered no"),
        ("alive no", "rhino.covered no"),
        ("bound yes", "rhino.covered no"),
        ("stats.end 0\nset lois stats.str 0\nset lois stats.dex 0", "lois.alive no"),
        ("stats.end 9\nset lois stats.end 1", "lois.whole.end 9"),
        ("whole.end 9", "lois.stats.end 9"),
        ("whole.end 3", "lois.stats.end 3"),
    ],
)
def test_what_is_set_has_its_consequences(given, rest, follows):
    given(covered() + f"set lois {rest}").then(follows)
