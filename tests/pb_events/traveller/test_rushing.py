"""The prisoner's rush, and the guard's free shot."""

import pytest

from pb_events.model.events import Modifier
from pb_events.rules.rounds import events as rounds
from pb_events.traveller.events import Cowed, Defied, Uncovered, Wounded
from tests.pb_events.traveller.office import SURPRISE, covered, d6s, office, stats


@pytest.mark.rule("rushing", "free-shot")
def test_a_rush_draws_a_free_shot_that_does_the_maximum_to_the_unarmoured(given):
    table = given(covered())
    free = (Modifier("free shot", 1, "free-shot"),)
    shot = {"target": "rhino", "basis": "revolver", "base": 0, "needed": 8}

    assert table.when("rush rhino --roll 3,4 --vs-roll 3,4") == [
        d6s("rhino", "morale", 3, 4, needed=7, success=True, total=7),
        rounds.Tested("rhino", "nerve", True),
        Defied("rhino", "lois", "rush"),
        d6s("lois", "attack", 3, 4, modifiers=free, success=True, total=8, **shot),
        rounds.Attacked("lois", "rhino", "revolver", "hit"),
        Wounded("rhino", False, 12, stats(0, 7, 7), "lois"),
        rounds.Fell("rhino"),
        Uncovered("rhino"),
    ]
    table.then("to_act lois")


@pytest.mark.rule("free-shot")
@pytest.mark.parametrize("armour", ["--armour 3", "--resistance 3"])
def test_the_free_shot_ignores_armour_but_then_rolls_its_damage(given, armour):
    table = given(covered(armour) + "provoke rhino --vs-roll 3,4 --damage 2,3")

    table.then("attack 8", "rhino.stats.end 7", "rhino.covered yes")


@pytest.mark.rule("rushing")
def test_a_prisoner_attacks_only_after_a_rush(given):
    table = given(covered())

    assert table.refuses("strike rhino lois").rule == "rushing"
    table.given("rush rhino --roll 6,6 --vs-roll 3,3").then("to_act lois,rhino")


@pytest.mark.rule("rushing")
def test_failed_morale_leaves_only_obedience_until_the_referee_says(given):
    table = given(covered())

    assert table.when("rush rhino --roll 3,3")[-1] == Cowed("rhino")
    assert table.given("next").refuses("rush rhino").rule == "rushing"
    assert table.refuses("provoke rhino").rule == "rushing"
    table.given("set rhino cowed no\nrush rhino --roll 6,6 --vs-roll 1,1").then("rhino.covered no")


def test_a_guard_whose_gun_is_no_longer_ready_gets_no_free_shot(given):
    given(covered() + "set lois ready no\nrush rhino --roll 6,6").then("needed 7")


@pytest.mark.parametrize(("secret", "hidden"), [("", "no"), ("--secret", "yes")])
def test_a_free_shot_in_the_open_reveals_a_hidden_guard(given, secret, hidden):
    table = given(office("--weapon revolver --hidden") + SURPRISE + "cover lois rhino --secret")

    table(f"provoke rhino --vs-roll 1,1 {secret}")

    table.then(f"lois.hidden {hidden}")
