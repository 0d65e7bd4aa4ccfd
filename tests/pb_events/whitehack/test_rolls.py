"""Tasks, saves and attacks on the d20."""

import pytest

from pb_events.model.events import Rolled
from pb_events.rules.rounds import events as rounds
from pb_events.whitehack.events import ActionSpent, Hurt
from tests.pb_events.whitehack.depot import attack, d6, depot, results


@pytest.mark.rule("tasks")
@pytest.mark.parametrize(("face", "success"), [(14, True), (15, False)])
def test_a_task_succeeds_at_or_under_the_attribute(given, face, success):
    assert given(depot("--dex 14")).when(f"check kit dexterity --roll {face}") == [
        Rolled("kit", "task", (face,), basis="dex", base=14, needed=14, success=success),
        rounds.Tested("kit", "dex", success),
    ]


@pytest.mark.rule("tasks", "criticals")
@pytest.mark.parametrize(("dice", "success"), [("8", True), ("9", False), ("20 --mod 15", False)])
def test_a_save_succeeds_at_or_under_st_but_never_on_20(given, dice, success):
    assert given(depot()).json(f"save kit --roll {dice}")["rolls"][0]["success"] is success


@pytest.mark.parametrize("change", ["alive no", "hp 0"])
def test_a_groups_task_passes_over_the_fallen(given, change):
    table = given(depot() + f"set goon1 {change}")

    assert [roll["who"] for roll in table.json("check goon dex")["rolls"]] == ["goon2"]
    assert table.refuses("check goon1 dex").rule in ("dead", "hit-points")


@pytest.mark.rule("attacks", "criticals")
def test_exactly_av_is_a_critical_for_double_damage(given):
    assert given(depot()).when("shoot kit goon1 --roll 12 --damage 3") == [
        ActionSpent("kit", "attack"),
        rounds.TurnTaken("kit"),
        attack(12, True),
        rounds.Attacked("kit", "goon1", "medium-ranged", "critical"),
        d6("kit", "damage", 3, 3, target="goon1"),
        Hurt("goon1", "attack", 6, "kit"),
    ]


@pytest.mark.rule("attacks", "criticals", "armour")
@pytest.mark.parametrize(
    ("armour", "face", "result"),
    [
        ("light", 2, "blocked"),
        ("light", 3, "hit"),
        ("medium", 4, "blocked"),
        ("medium", 5, "hit"),
        ("heavy", 6, "blocked"),
        ("heavy", 7, "hit"),
        ("heavy", 13, "miss"),
        ("heavy", 20, "fumble"),
    ],
)
def test_an_attack_hits_over_ac_and_within_av(given, armour, face, result):
    table = given(depot(goons=f"--armour {armour}"))

    assert results(table.when(f"shoot kit goon1 --roll {face}")) == [result]


@pytest.mark.rule("double-rolls")
@pytest.mark.parametrize(
    ("keep", "faces", "result"),
    [
        ("better", "2,9", "hit"),
        ("better", "12,9", "critical"),
        ("worse", "9,15", "miss"),
        ("worse", "12,9", "hit"),
    ],
)
def test_a_double_roll_keeps_the_better_or_worse_result(given, keep, faces, result):
    table = given(depot(goons="--ac 4"))

    assert results(table.when(f"shoot kit goon1 --double {keep} --roll {faces}")) == [result]


@pytest.mark.rule("advantage")
def test_combat_advantage_adds_2_to_av_and_damage(given):
    table = given(depot() + "shoot kit goon1 --advantage --roll 13 --damage 3")

    table.then("needed 14", "goon1.hp 15")


def test_explain_says_why_a_critical_costs_double_and_cites_no_stray_rule(given):
    table = given(depot() + "shoot kit goon1 --roll 12 --damage 3")

    text = table.prose(f"explain {table.head}")

    assert "the damage is doubled" in text
    assert "double-rolls" not in text
