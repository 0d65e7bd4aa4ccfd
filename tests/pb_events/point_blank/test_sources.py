"""`explain` never passes a guess for the book's rule, nor the book's rule for ours."""

import pytest

from tests.support.point_blank import FIGHT, THUG, TO_PHASE_4, joe


def sources(table):
    return {rule["id"]: rule["source"] for rule in table.json("explain")["rules"]}


@pytest.mark.rule("own-weapons")
def test_a_tables_own_weapon_is_a_house_value(given):
    table = given("weapon cannon --like magnum --base-damage 12\n" + joe("--weapon cannon") + THUG)
    table.given(FIGHT + "shoot joe thug --roll 2 --damage 1").then("damage 13")

    assert "+12 cannon [house: own-weapons]" in table.prose("explain")
    assert "weapon-table" not in sources(table)


@pytest.mark.rule("henchman-effect")
@pytest.mark.parametrize(
    ("kind", "told"),
    [
        ("henchman", "10. [ruling: henchman-effect]"),
        ("bystander", "10. [ruling: henchman-effect]"),
        ("gunslinger", "15. [book: bodyguard]"),
        ("elite", "20. [book: elite]"),
        ("boss", "10. [house: boss]"),
        ("bodyguard --effect 12", "12. [override]"),
    ],
)
def test_each_effect_number_has_its_own_source(given, kind, told):
    table = given(joe("--weapon rifle") + f"add foe --as {kind}\nfight --force Now")
    table("shoot joe foe --roll 2 --force Now")

    assert f"Effect Number is {told}" in table.prose("explain")


@pytest.mark.rule("bodyguard-actions")
def test_a_bodyguards_two_actions_are_a_ruling(given):
    table = given("add guard --as bodyguard")

    table.then("guard.actions 2")
    assert sources(table) == {
        "bodyguard": "book",
        "bodyguard-actions": "ruling",
        "minor-house-values": "house",
    }


@pytest.mark.rule("aim-all-dice")
def test_aiming_on_every_die_is_the_books(given):
    table = given(joe("--weapon smg") + THUG + FIGHT + "shoot joe thug --aim 5 --roll 2")

    assert "goes on every die. [book: aim-all-dice]" in table.prose("explain")


@pytest.mark.rule("skill-action")
def test_that_a_skill_roll_is_an_action_is_a_ruling(given):
    table = given(joe() + THUG + TO_PHASE_4 + "check joe athletics")

    assert sources(table)["skill-action"] == "ruling"
    assert table.refuses("shoot joe thug").rule == "one-action"
