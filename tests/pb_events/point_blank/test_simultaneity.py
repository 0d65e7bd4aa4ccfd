"""The two steps of a phase: each is one instant."""

from itertools import permutations

import pytest

from pb_events.model.events import Died
from pb_events.point_blank.events.harm import StepClosed
from tests.support.point_blank import (
    FIGHT,
    THUG,
    TO_PHASE_4,
    joe,
    kane,
    mei,
    rifle_shot,
    thugs,
    to_act,
)


def outcomes(given, start, lines):
    """The table after the phase, for each order of entry."""
    return [
        given(start + "\n".join(request) + "\nnext").json("status")["characters"]
        for request in permutations(lines)
    ]


@pytest.mark.rule("steps")
def test_a_death_lands_when_the_step_closes(given):
    table = given(joe() + THUG + FIGHT + "shoot joe thug --shots 1 --roll 2 --damage 6")
    table.then("thug.alive true")

    assert table.when("next")[:2] == [StepClosed(), Died("thug", ("joe",))]


@pytest.mark.rule("steps")
def test_someone_killed_in_a_step_still_acts_in_it_unhindered(given):
    table = given(joe("--weapon rifle") + kane() + FIGHT + rifle_shot(26))
    assert to_act(table) == ["joe"]

    table.given(rifle_shot(26, who="joe", target="kane")).then("needed 23")

    table.given("cease").then("joe.alive false", "kane.alive false")


@pytest.mark.rule("steps")
def test_a_blow_lands_though_whoever_dealt_it_has_been_removed(given):
    table = given(joe() + kane() + FIGHT + rifle_shot(14) + "remove kane\nnext")

    table.then("joe.wound serious", "phase 3")


@pytest.mark.rule("steps")
def test_removing_a_target_leaves_the_other_blows_to_land(given):
    table = given(joe() + thugs(2) + FIGHT + "shoot joe thug1 thug2 --roll 2,2 --damage 6,6")

    table.given("remove thug1\nnext").then("thug2.alive false")


@pytest.mark.rule("steps", "timers")
def test_the_order_of_entry_changes_nothing_with_table_dice(given):
    start = (
        joe("--weapon autopistol --weapon revolver")
        + kane()
        + thugs(2, "--weapon rifle")
        + TO_PHASE_4
    )
    lines = [
        rifle_shot(14, "7"),
        rifle_shot(15, "3", who="thug1"),
        "shoot joe thug1 kane --roll 2,2 --damage 6,10,3 --timer 4",
    ]

    first, *others = outcomes(given, start, lines)

    assert others == [first] * 5
    assert (first["joe"]["crisis_in"], first["kane"]["wound"], first["thug1"]["alive"]) == (
        10_800,
        "critical",
        False,
    )
    assert [weapon["state"] for weapon in first["joe"]["weapons"]] == ["ready", "dropped"]


@pytest.mark.rule("steps")
@pytest.mark.parametrize("seed", ["a", "b"])
def test_the_order_of_entry_changes_nothing_with_engine_dice(given, seed):
    start = f"new --seed {seed}\n" + joe() + mei() + kane("--weapon smg") + FIGHT

    first, *others = outcomes(
        given, start, ["shoot joe kane", "shoot mei kane", "shoot kane joe mei"]
    )

    assert others == [first] * 5
    assert {card["wound"] for card in first.values()} != {"none"}


@pytest.mark.rule("steps")
def test_first_aid_does_not_help_a_patient_who_acts_in_the_same_step(given):
    table = given(joe() + mei() + kane() + TO_PHASE_4 + rifle_shot(22, "9,1") + "next\n" * 6)
    table.then("round 3", "phase 4", "joe.unconscious false")

    table.given("aid mei joe --roll 2\ncheck joe combat").then("needed 8")


@pytest.mark.rule("steps")
def test_drawing_before_or_after_being_thrown_is_the_same(given):
    start = (
        joe("--train combat")
        + kane("--weapon none --weapon none --weapon rifle", spd=20)
        + FIGHT
        + "next\n"
    )
    throw = "strike joe kane --special throw --no-damage --roll 2 --vs-roll 2 --timer 3"

    first, second = outcomes(given, start, ["draw kane rifle", throw])

    assert first == second


@pytest.mark.rule("last-step")
def test_going_last_closes_the_normal_step(given):
    table = given(joe() + kane() + mei() + FIGHT + rifle_shot(11))

    table.given("shoot joe kane --last damage --roll 19").then("needed 18", "joe.wound minor")

    assert table.refuses("shoot mei kane").rule == "last-step"


@pytest.mark.rule("last-step")
@pytest.mark.parametrize(("face", "rule"), [(6, "dead"), (5, "minor-damage")])
def test_one_who_waits_to_go_last_may_be_dead_or_stunned_by_then(given, face, rule):
    table = given(joe() + THUG + TO_PHASE_4 + f"shoot joe thug --shots 1 --roll 2 --damage {face}")

    assert table.refuses("shoot thug joe --last hit").rule == rule


@pytest.mark.rule("last-step")
def test_a_death_in_the_normal_step_takes_nobody_elses_turn(given):
    table = given(joe() + thugs(4) + TO_PHASE_4 + "shoot joe thug2 --shots 1 --roll 2 --damage 6")

    table("shoot thug1 joe --last hit --roll 19")

    assert to_act(table) == ["thug3", "thug4"]


@pytest.mark.rule("last-step", "steps")
def test_those_who_go_last_are_simultaneous(given):
    table = given(joe() + kane() + FIGHT + "shoot kane joe --last hit --roll 2 --damage 10,10,1")

    table.given("shoot joe kane --last hit --roll 2 --damage 6").then("needed 28")

    table.given("next").then("joe.alive false", "kane.wound minor")


@pytest.mark.rule("going-last")
@pytest.mark.parametrize(
    ("line", "needed", "total"),
    [
        ("shoot joe kane --last hit", 28, 7),
        ("shoot joe kane --last damage", 23, 12),
        ("shoot joe kane --last hit --aim 10", 18, 17),
        ("shoot joe kane --last damage --aim 10", 13, 22),
        ("strike joe kane --last hit", 28, 3),
        ("strike joe kane --last damage", 23, 8),
    ],
)
def test_going_last_gives_five_to_hit_or_to_damage_on_one_attack(given, line, needed, total):
    table = given(joe() + kane() + FIGHT)

    table.given(f"{line} --roll 2 --damage 2").then(f"needed {needed}", f"damage {total}")


@pytest.mark.rule("going-last")
def test_going_last_allows_one_shot_from_each_gun(given):
    table = given(joe("--weapon autopistol --weapon autopistol") + kane() + FIGHT)

    assert table.refuses("shoot joe kane --last hit --shots 2").rule == "going-last"
    table.given("shoot joe kane --last hit\nshoot joe kane --last hit --off-hand").then("needed 23")


@pytest.mark.rule("last-step", "one-action")
def test_one_action_cannot_straddle_the_two_steps(given):
    table = given(
        joe("--weapon autopistol --weapon autopistol") + kane() + FIGHT + "shoot joe kane"
    )

    assert table.refuses("shoot joe kane --off-hand --last hit").rule == "one-action"
