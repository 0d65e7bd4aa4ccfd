"""Hands are counted for the whole phase. Joe's Combat is 23."""

import pytest

from tests.support.point_blank import FIGHT, joe, thugs

MAIN = "shoot joe thug1 --roll 15\n"
OFF = "shoot joe thug2 --off-hand --roll 15\n"


def armed(given, *weapons):
    return given(joe(" ".join(f"--weapon {kind}" for kind in weapons)) + thugs(2) + FIGHT)


@pytest.mark.rule("hands")
@pytest.mark.parametrize(("gun", "needed"), [("smg", 18), ("assault-rifle", 8), ("rifle", 8)])
@pytest.mark.parametrize(
    ("other", "then"),
    [("revolver", "holster joe --off-hand"), ("revolver", "drop joe --off-hand"), ("grenade", "")],
)
def test_a_hand_that_has_used_a_weapon_steadies_nothing(given, gun, needed, other, then):
    armed(given, gun, other).given(f"{OFF}{then}\n{MAIN}").then(f"needed {needed}")


@pytest.mark.rule("hands")
def test_the_main_hand_is_counted_too(given):
    table = armed(given, "revolver", "smg").given(f"{MAIN}holster joe revolver\n{OFF}")

    table.then("needed 13")


@pytest.mark.rule("hands")
def test_a_hand_that_has_steadied_a_gun_fires_nothing_else_until_the_next_phase(given):
    table = armed(given, "rifle", "revolver").given(f"holster joe --off-hand\n{MAIN}")
    table.then("needed 23")

    assert "may still fire" not in table("draw joe revolver --off-hand")
    assert table.refuses(OFF).rule == "hands"
    table.given(f"next\n{OFF}").then("needed 18")


@pytest.mark.rule("hands")
@pytest.mark.parametrize(
    ("gun", "option", "needed"), [("rifle", "--one-hand", 8), ("magnum", "", 23)]
)
def test_a_gun_fired_in_one_hand_leaves_the_other_free(given, gun, option, needed):
    table = armed(given, gun, "none", "revolver")

    table.given(f"shoot joe thug1 --roll 15 {option}").then(f"needed {needed}")
    table.given(f"draw joe revolver --off-hand\n{OFF}").then("needed 18")


@pytest.mark.rule("hands")
def test_both_hands_are_free_again_in_the_next_phase(given):
    table = armed(given, "rifle", "revolver").given(f"{OFF}holster joe --off-hand\nnext\n{MAIN}")

    table.then("needed 23")


@pytest.mark.rule("one-action")
def test_a_gun_on_the_floor_does_not_let_its_twin_fire_from_both_hands(given):
    table = armed(given, "revolver", "revolver")
    table.given(f"drop joe --off-hand\n{MAIN}draw joe revolver --off-hand")

    assert table.refuses(OFF).rule == "one-action"


@pytest.mark.rule("one-action")
def test_dropping_a_gun_that_has_fired_leaves_its_twin_a_shot(given):
    armed(given, "revolver", "revolver").given(f"{MAIN}drop joe\n{OFF}").then("needed 18")
