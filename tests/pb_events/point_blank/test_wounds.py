"""What a damage total does to a central character."""

import pytest

from pb_events.model.events import PhaseBegan
from pb_events.point_blank.events.harm import ShruggedOff, StepClosed, Wounded
from pb_events.point_blank.events.sheets import Disarmed
from tests.support.point_blank import (
    FIGHT,
    TO_PHASE_4,
    joe,
    kane,
    only,
    rifle_shot,
    to_act,
    weapons,
)

DUEL = joe("--weapon autopistol --weapon revolver --weapon magnum") + kane() + FIGHT


@pytest.mark.rule("wound-table", "which-drops")
def test_a_serious_wound_costs_an_action_and_the_off_hands_weapon(given):
    assert given(DUEL + rifle_shot(14, "6")).when("next") == [
        StepClosed(),
        Wounded("joe", "serious", -5, 2, ("kane",), 6 * 3600),
        Disarmed("joe", 1, "revolver"),
        PhaseBegan(1, 3),
    ]


@pytest.mark.rule("wound-table", "which-drops")
@pytest.mark.parametrize(
    ("total", "wound", "penalty", "actions", "dropped", "crisis"),
    [
        (10, "flesh", 0, 3, 0, "null"),
        (11, "minor", -5, 3, 0, "null"),
        (13, "minor", -5, 3, 0, "null"),
        (14, "serious", -5, 2, 1, 4 * 3600),
        (17, "serious", -5, 2, 1, 4 * 3600),
        (18, "critical", -10, 1, 2, 4 * 60),
        (21, "critical", -10, 1, 2, 4 * 60),
        (22, "mortal", -15, 1, 2, 4 * 3),
        (25, "mortal", -15, 1, 2, 4 * 3),
    ],
)
def test_the_wound_table(given, total, wound, penalty, actions, dropped, crisis):
    table = given(DUEL + rifle_shot(total, "4,2") + "next")

    table.then(f"joe.wound {wound}", f"joe.penalty {penalty}", f"joe.actions {actions}")
    table.then(f"joe.crisis_in {crisis}", "joe.alive true", "joe.weapons.2.state carried")
    assert sum(weapon.endswith("dropped") for weapon in weapons(table, "joe")) == dropped


@pytest.mark.rule("wound-table")
def test_26_is_fatal(given):
    given(DUEL + rifle_shot(26) + "next").then("joe.wound fatal", "joe.alive false")


@pytest.mark.rule("which-drops")
def test_a_serious_wound_drops_a_lone_weapon(given):
    table = given(joe() + kane() + FIGHT + rifle_shot(14) + "next")

    assert weapons(table, "joe") == ["autopistol dropped"]


@pytest.mark.rule("wound-table", "no-actions")
def test_the_penalty_is_on_all_rolls_and_leaves_skill_adds_alone(given):
    table = given(DUEL + rifle_shot(18) + "cease")

    table.given("check joe combat").then("needed 13", "joe.skills.combat 23")
    table.given("check joe spd").then("needed 6")


@pytest.mark.rule("no-actions")
@pytest.mark.parametrize("speed", [9, 10])
def test_wounds_can_leave_no_actions(given, speed):
    table = given(joe(spd=speed) + kane() + FIGHT + rifle_shot(18) + "next\nnext")

    table.then("phase 4", "joe.actions 0")
    assert to_act(table) == ["kane"]


@pytest.mark.rule("unconscious", "timers")
def test_a_mortal_wound_knocks_out_for_d10_rounds_from_the_next(given):
    table = given(DUEL + rifle_shot(22, "9,2") + "next\n" * 8)

    table.then("round 3", "phase 4")
    assert table.refuses("check joe str").rule == "unconscious"
    table.given("next").then("round 4", "joe.unconscious false")


@pytest.mark.rule("worst-wound")
@pytest.mark.parametrize(("total", "wound"), [(17, "serious"), (11, "minor")])
def test_an_equal_or_lesser_wound_is_recorded_and_changes_nothing(given, total, wound):
    table = given(DUEL + rifle_shot(14, "6") + "next\n" + rifle_shot(total, "1"))
    before = table.json("status")["characters"]["joe"]

    assert only(ShruggedOff, table.when("next")) == [ShruggedOff("joe", wound, ("kane",))]
    assert table.json("status")["characters"]["joe"] == before


@pytest.mark.rule("worst-wound", "timers")
def test_a_worse_wound_replaces_the_penalty_the_actions_and_the_timer(given):
    table = given(DUEL + rifle_shot(14, "6") + "next\n" + rifle_shot(18, "9") + "next")

    table.then("joe.penalty -10", "joe.actions 1", "joe.crisis_in 540")


@pytest.mark.rule("worst-wound")
def test_of_a_bursts_wounds_only_the_worst_counts(given):
    table = given(joe("--weapon revolver --weapon magnum") + kane("--weapon smg") + FIGHT)

    table.given("shoot kane joe --roll 2 --damage 6,9,1,9,8 --timer 2\nnext")

    table.then("joe.wound serious", "joe.actions 2", "joe.weapons.0.state ready")


@pytest.mark.rule("timers")
def test_a_timer_starts_with_the_next_round(given):
    table = given(joe() + kane() + TO_PHASE_4 + rifle_shot(22, "2,9"))

    table.given("next").then("round 2", "joe.crisis_in 6")
    table.given("next\nnext\nnext").then("round 3", "joe.crisis_in 3")
