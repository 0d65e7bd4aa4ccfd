"""`simulate`."""

import pytest

from projections.point_blank.forecasts import interval
from tests.support.random_play import played

DUEL = """
hero Joe --player red --str 10 --spd 5 --edu 10 --exp 10 --weapon revolver
add dummy --as henchman --actions 0
"""


def test_a_case_that_can_be_worked_by_hand(given):
    """Combat 5 hits one time in 4, and 5 + d10 beats 10 one time in 2: one in 8 in a round."""
    result = given(DUEL).json("simulate --runs 4000 --rounds 1 --cores 1")

    low, high = result["heroes_win_interval"]
    assert low - 0.005 < 1 / 8 < high + 0.005
    assert result["attacks"] == result["runs"] == 4_000
    assert result["endings"]["unfinished"] == pytest.approx(1 - result["heroes_win"])
    assert result["heroes"]["joe"]["dies"] == 0


def test_a_seed_gives_the_same_result_on_any_number_of_cores_and_nothing_is_written(given):
    table = given(
        "hero Joe --player red --spd 15 --skill combat=expert --weapon smg\nadd thug --as henchman --count 9"
    )
    state = table.campaign.at()

    one, two, other = (
        table.json(f"simulate --runs 550 {more}") for more in ("--cores 1", "--cores 2", "--seed b")
    )

    assert one == two != other
    assert (len(table.campaign.journal), table.campaign.state) == (3, state)


@pytest.mark.parametrize("seed", range(8))
def test_it_goes_on_from_any_state_of_play(given, seed):
    table = played(given, "point-blank", seed, 150)
    table.given(
        "hero Fresh --player gold --spd 15 --weapon grenade\nadd extra --as bodyguard --count 2"
    )

    assert sum(table.json("simulate --runs 20")["endings"].values()) == pytest.approx(1)


def test_it_needs_two_sides(given):
    assert "a hero and a foe" in given("hero Joe --player red").refuses("simulate").message


def test_the_interval_is_wilsons():
    assert interval(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert interval(0, 100) == pytest.approx((0, 0.0370), abs=1e-4)
