"""Each switch at its default, then the other way."""

import pytest

from pb_events.model.events import RuleSwitched
from tests.support.point_blank import FIGHT, THUG, joe, kane, successes, thugs, wounding


@pytest.mark.rule("tie-kills")
def test_a_switch_is_an_entry_and_counts_from_there_on(given):
    table = given(
        joe("--weapon revolver") + thugs(2) + FIGHT + "shoot joe thug1 --roll 2 --damage 5\nnext"
    )

    assert table.when("rule tie-kills on") == [RuleSwitched("tie-kills", True)]
    table.given("shoot joe thug2 --roll 2 --damage 5\nnext")

    table.then("thug1.alive true", "thug2.alive false")


@pytest.mark.rule("twenty-misses")
@pytest.mark.parametrize(("switch", "success"), [("", True), ("rule twenty-misses on", False)])
def test_twenty_misses(given, switch, success):
    table = given(joe() + THUG + FIGHT + switch)

    assert successes(table, "check joe combat --free --roll 20") == [success]
    assert successes(table, "shoot joe thug --roll 19,20") == [True, success]


@pytest.mark.rule("keep-one-action")
@pytest.mark.parametrize(("switch", "actions"), [("", 0), ("rule keep-one-action on\n", 1)])
def test_keep_one_action(given, switch, actions):
    given(joe(spd=10) + kane() + switch + wounding("critical")).then(f"joe.actions {actions}")


@pytest.mark.rule("keep-one-action")
def test_keep_one_action_reaches_those_already_wounded(given):
    table = given(joe(spd=10) + kane() + wounding("critical"))

    table.given("rule keep-one-action on").then("joe.actions 1")
    table.given("rule keep-one-action off").then("joe.actions 0")


@pytest.mark.rule("shotgun-falloff")
@pytest.mark.parametrize(
    ("switch", "metres", "totals"),
    [
        ("", 21, "10,11"),
        ("rule shotgun-falloff on", 20, "10,11"),
        ("rule shotgun-falloff on", 21, "4,5"),
    ],
)
def test_shotgun_falloff(given, switch, metres, totals):
    table = given(joe("--weapon shotgun") + THUG + FIGHT + switch)

    table.given(f"shoot joe thug --range {metres} --roll 2 --damage 1,2").then(f"damage {totals}")


@pytest.mark.rule("aim-all-dice")
@pytest.mark.parametrize("bonus", ["--aim 5", "--last damage"])
@pytest.mark.parametrize(
    ("switch", "totals"), [("", "11,11,11,11,11"), ("rule aim-all-dice off", "11,6,6,6,6")]
)
def test_aim_all_dice(given, bonus, switch, totals):
    table = given(joe("--weapon smg") + THUG + FIGHT + switch)

    table.given(f"shoot joe thug {bonus} --roll 2 --damage 1,1,1,1,1").then(f"damage {totals}")
