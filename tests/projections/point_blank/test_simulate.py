"""`simulate`."""

import gc

import pytest

from pb_events.point_blank import simulation
from pb_events.point_blank.game import GAME
from pb_events.point_blank.tactics import Salvo
from projections.point_blank.forecasts import estimate, interval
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

    state = table.campaign.at()

    assert sum(table.json("simulate --runs 20")["endings"].values()) == pytest.approx(1)
    simulation.simulate(state, 20, "", 50)
    assert state == table.campaign.state, "one run must leave nothing to the next"


@pytest.mark.parametrize("seed", range(6))
def test_attacks_fall_just_as_they_would_if_each_were_typed(given, monkeypatch, seed):
    table = played(given, "point-blank", seed, 100).given(
        """
        hero Fresh --player gold --spd 15 --weapon smg --weapon shotgun --weapon grenade
        add extra --as bodyguard --count 3 --weapon rifle
        add sapper --as henchman --count 3 --weapon grenade --weapon revolver
        add boxer --as bodyguard --count 2 --weapon none --train combat
        """
    )
    if seed % 2:
        table("place extra1 --cover hard --range 40")
    direct = table.json("simulate --runs 20")

    def as_typed(volley, flurry, acts):
        for act in acts:
            command = act.command() if isinstance(act, Salvo) else act
            GAME.deciders[type(command)](volley.decision, command)

    monkeypatch.setattr(simulation, "_carry_out", as_typed)

    assert table.json("simulate --runs 20") == direct


def test_an_innocent_does_not_fire_with_the_rest_of_their_group(given):
    table = given(
        """
        hero Joe --player red --str 10 --spd 5 --edu 10 --exp 10 --weapon revolver
        add guard --as henchman --count 1 --weapon revolver
        add guard --as henchman --count 4 --weapon revolver --tag innocent
        """
    )

    assert table.json("simulate --runs 50 --rounds 1")["attacks"] == 2 * 50


def test_the_estimate_comes_after_the_first_run_and_ends_as_the_result(given):
    state, news = given(DUEL).campaign.state, []

    results = simulation.simulate(state, 250, "", 1, 1, lambda r: news.append(estimate(r)))

    assert news[0] in (
        "Heroes win 0.0% (0.0-79.3) after 1 fight",
        "Heroes win 100.0% (20.7-100.0) after 1 fight",
    )
    assert news[-1].startswith(f"Heroes win {results.endings['heroes'] / 250:.1%} (")
    assert news[-1].endswith("after 250 fights")


def test_stopping_while_the_workers_start_raises_no_warning(given, recwarn):
    def stop(so_far):
        if so_far.runs > 50:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulation.simulate(given(DUEL).campaign.state, 100_000, "", 50, 2, stop)
    gc.collect()

    assert not recwarn.list


def test_it_needs_two_sides(given):
    assert "a hero and a foe" in given("hero Joe --player red").refuses("simulate").message


def test_the_interval_is_wilsons():
    assert interval(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert interval(0, 100) == pytest.approx((0, 0.0370), abs=1e-4)


def test_a_hero_who_has_just_set_off_leaves_a_dropped_gun_until_later(given):
    table = given(
        """
        hero Joe --player red --spd 20 --weapon revolver
        add thug --as henchman
        fight
        drop joe
        move joe
        """
    )

    assert table.json("simulate --runs 5")["runs"] == 5
