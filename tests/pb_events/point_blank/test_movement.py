"""Moving and dodging."""

import pytest

from pb_events.model.events import PhaseBegan
from pb_events.point_blank.events.actions import Dodged, Halted, Moved, SetOff
from tests.support.point_blank import FIGHT, THUG, joe, kane, rifle_shot, to_act

DUEL = joe() + kane() + FIGHT


@pytest.mark.rule("movement")
def test_a_move_is_three_metres_a_phase_until_stopped(given):
    table = given(DUEL)

    assert table.when("move joe") == [SetOff("joe")]
    assert table.when("next") == [Moved("joe", 3), PhaseBegan(1, 3)]
    assert table.when("move joe --stop") == [Halted("joe")]
    assert table.when("next") == [PhaseBegan(1, 4)]


@pytest.mark.rule("movement")
def test_starting_to_move_needs_an_action(given):
    assert given(joe() + THUG + FIGHT).refuses("move thug").rule == "phases"


@pytest.mark.rule("movement")
def test_a_move_goes_on_through_phases_without_an_action(given):
    table = given(THUG + FIGHT + "move thug\nnext")

    table.then("round 2", "phase 4", "thug.moved 12")


@pytest.mark.rule("movement")
def test_a_move_pauses_in_phases_lost_to_wounds(given):
    table = given(DUEL + "move joe\n" + rifle_shot(18) + "next")

    # A critical wound takes phases 2 and 3. Phase 1 was never his to lose.
    table.then("joe.moved 3")
    table.given("next").then("phase 4", "joe.moved 3")
    table.given("next").then("phase 2", "joe.moved 9")


@pytest.mark.rule("move-and-attack")
@pytest.mark.parametrize(
    "lines", ["move joe\nshoot joe kane", "shoot joe kane\nmove joe", "move joe\nstrike joe kane"]
)
def test_the_action_that_starts_a_move_may_also_attack(given, lines):
    table = given(DUEL + lines)

    table.then("joe.moving true")
    assert to_act(table) == ["kane"]


@pytest.mark.rule("move-and-attack")
@pytest.mark.parametrize(
    ("first", "second"), [("move joe", "check joe str"), ("check joe str", "move joe")]
)
def test_the_action_that_starts_a_move_does_nothing_else(given, first, second):
    assert given(DUEL + first).refuses(second).rule == "one-action"


@pytest.mark.rule("dodging", "dodge-lasts")
@pytest.mark.parametrize(("dodge", "needed"), [(0, 23), (5, 18), (10, 13)])
def test_a_dodge_hinders_shots_both_ways_and_uses_no_action(given, dodge, needed):
    table = given(DUEL)

    assert table.when(f"dodge joe {dodge}") == [Dodged("joe", dodge)]
    table.given("shoot kane joe").then(f"needed {needed}")
    table.given("shoot joe kane --shots 1").then(f"needed {needed}")


@pytest.mark.rule("dodging")
def test_a_dodge_hinders_the_dodgers_blows_but_not_blows_at_the_dodger(given):
    table = given(DUEL + "dodge joe 10")

    table.given("strike kane joe").then("needed 23")
    table.given("strike joe kane").then("needed 13")


@pytest.mark.rule("dodging")
def test_a_dodge_is_0_5_or_10_and_within_the_referees_cap(given):
    table = given(DUEL + "set joe dodge-cap 5")

    assert [table.refuses(f"dodge {line}").rule for line in ("kane 7", "kane 15", "joe 10")] == [
        "dodging"
    ] * 3
    table.given("dodge joe 5").then("joe.dodge 5")


@pytest.mark.rule("dodge-lasts")
def test_a_dodge_lasts_until_the_fight_ends(given):
    table = given(DUEL + "dodge joe 10\nnext\nnext\nnext")

    table.then("round 2", "joe.dodge 10")
    table.given("cease").then("joe.dodge 0")


@pytest.mark.rule("dodge-lasts")
def test_changing_a_dodge_needs_an_unused_action(given):
    table = given(joe() + THUG + FIGHT + "shoot joe thug")

    assert table.refuses("dodge joe 10").rule == "one-action"
    assert table.refuses("dodge thug 10").rule == "phases"
