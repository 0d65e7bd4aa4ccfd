"""Hit points, dying, blasts and burning."""

import pytest

from pb_events.model.events import Rolled
from pb_events.rules.rounds.events import Fell
from pb_events.whitehack.events import Dying, Hurt, Swept
from tests.pb_events.whitehack.depot import d6, depot, save

DYING = "shoot kit goon1 --roll 5 --damage 3 --vs-roll 7 --timer 2"


@pytest.mark.rule("hit-points", "dying")
def test_below_0_a_failed_save_means_death_in_d6_rounds(given):
    table = given(depot(hp=2))

    assert table.when(DYING)[-5:] == [
        Hurt("goon1", "attack", 3, "kit"),
        Fell("goon1"),
        save("goon1", 7, False),
        d6("goon1", "timer", 2, 2),
        Dying("goon1", 2),
    ]
    table.given("next").then("goon1.alive yes", "goon1.dying_in 1")
    table.given("next").then("goon1.alive no")


@pytest.mark.rule("dying")
def test_getting_back_to_0_ends_the_count(given):
    given(depot(hp=2) + f"{DYING}\nset goon1 hp 0\nnext\nnext").then("goon1.alive yes")


@pytest.mark.rule("hit-points")
@pytest.mark.parametrize(
    ("hp", "out", "saves", "alive"),
    [(13, "no", 0, "yes"), (12, "yes", 0, "yes"), (3, "yes", 1, "yes"), (2, "yes", 0, "no")],
)
def test_0_knocks_out_and_minus_10_kills(given, hp, out, saves, alive):
    table = given(depot(hp=hp))

    rolls = table.json("shoot kit goon1 --roll 12 --damage 6 --vs-roll 1")["rolls"]

    assert sum(roll["purpose"] == "save" for roll in rolls) == saves
    table.then(f"goon1.unconscious {out}", f"goon1.alive {alive}", "goon1.dying_in none")


@pytest.mark.rule("blasts", "blast-rounding")
def test_a_blast_is_halved_beyond_close_and_rounded_down(given):
    assert given(depot()).when("blast 2d6 --close goon1 --short goon2 --damage 3,4") == [
        Swept("", ("goon1", "goon2"), "blast"),
        Rolled("referee", "damage", (3, 4), sides=6, total=7),
        Hurt("goon1", "blast", 7),
        Hurt("goon2", "blast", 3),
    ]


@pytest.mark.rule("blasts")
def test_a_dive_escapes_on_a_save(given):
    table = given(depot() + "blast 2d6 --close goon --dive goon --damage 3,4 --vs-roll 6,7")

    table.then("goon1.hp 20", "goon2.hp 13")


def test_a_diver_whom_the_blast_does_not_reach_is_a_mistake(given):
    assert "kit" in given(depot()).refuses("blast 2d6 --close goon --dive kit").message


@pytest.mark.rule("burning")
def test_failing_a_save_against_an_incendiary_costs_1d6_a_round_until_doused(given):
    table = given(depot() + "blast 1d6 --incendiary --close goon --damage 2 --vs-roll 7,6")
    table.then("goon1.burning yes", "goon2.burning no")

    assert table.when("next --damage 5")[:2] == [
        d6("goon1", "damage", 5, 5, target="goon1"),
        Hurt("goon1", "fire", 5),
    ]
    table.given("next --damage 1\ndouse goon1\nnext").then("goon1.hp 12", "goon2.hp 18")
