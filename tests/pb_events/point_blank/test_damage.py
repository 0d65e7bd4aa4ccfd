"""Damage dice, armour, and what a total does to a minor character."""

import pytest

from pb_events.model.events import Modifier, Rolled
from pb_events.point_blank.events.harm import Hit
from tests.support.point_blank import (
    FIGHT,
    RIFLE,
    THUG,
    TO_PHASE_4,
    damage,
    joe,
    kane,
    only,
    rifle_shot,
    to_act,
)

RANGE = joe("--weapon revolver") + THUG + FIGHT


@pytest.mark.rule("damage", "armour")
def test_damage_is_the_die_plus_weapon_and_bonuses_less_armour_and_toughness(given):
    table = given(joe("--armour 10", str=15) + kane() + FIGHT)

    assert table.when("shoot kane joe --aim 5 --roll 2 --damage 9")[2:] == [
        damage(
            "kane",
            "joe",
            [9],
            RIFLE,
            Modifier("aim", 5),
            Modifier("armour", -10),
            Modifier("toughness", -2, "stat-table"),
            total=11,
        ),
        Hit("kane", "joe", "minor", 11),
    ]


@pytest.mark.rule("damage")
@pytest.mark.parametrize(
    ("faces", "die"),
    [("9", 9), ("10,1", 11), ("0,3", 13), ("10,10,3", 23), ("10,10,10,10,10,9", 59)],
)
def test_a_10_is_rolled_again_and_added(given, faces, die):
    table = given(RANGE + f"shoot joe thug --roll 2 --damage {faces}")

    table.then(f"damage {die + 5}")


@pytest.mark.rule("damage")
@pytest.mark.parametrize("faces", ["10", "0", "10,10"])
def test_the_engine_never_continues_a_typed_10_unasked(given, faces):
    given(RANGE).then(f"refused shoot joe thug --roll 2 --damage {faces}")


@pytest.mark.rule("damage")
def test_an_x_asks_the_engine_to_continue_a_typed_10(given):
    roll = given(RANGE).json("shoot joe thug --roll 2 --damage 10,x")["rolls"][1]

    assert (roll["faces"][0], roll["source"]) == (10, "mixed")
    assert roll["total"] == sum(roll["faces"]) + 5 > 15


@pytest.mark.parametrize(
    "dice",
    [
        "--roll 2 --damage 3,4",
        "--roll 2 --damage 11",
        "--roll 21",
        "--roll 2,2",
        "--blind --roll 9 --damage 3",
    ],
)
def test_spare_and_impossible_faces_are_refused(given, dice):
    given(RANGE).then(f"refused shoot joe thug {dice}")


@pytest.mark.rule("only-damage-explodes")
def test_a_timer_or_a_stat_die_of_10_is_just_10(given):
    table = given(joe() + kane() + FIGHT + rifle_shot(14, "10,7") + "next")

    table.then("joe.crisis_in 36000")
    made = table.when("villain Vic --spd 9 --edu 9 --exp 9 --roll 10,4,7")
    assert [roll.total for roll in only(Rolled, made)] == [14]


@pytest.mark.rule("minor-damage", "tie-stuns")
@pytest.mark.parametrize(("kind", "effect"), [("henchman", 10), ("bodyguard", 15), ("elite", 20)])
@pytest.mark.parametrize(("over", "result"), [(0, "stunned true"), (1, "alive false")])
def test_a_minor_character_dies_only_over_the_effect_number(given, kind, effect, over, result):
    table = given(kane(spd=20) + f"add foe --as {kind}\n" + FIGHT)

    table.given(rifle_shot(effect + over, target="foe") + "next").then(f"foe.{result}")


@pytest.mark.rule("minor-damage")
def test_stuns_last_until_the_round_ends_and_do_not_add_up(given):
    table = given(RANGE + "shoot joe thug --roll 2 --damage 5\nnext\n" * 2)

    assert table.refuses("shoot thug joe").rule == "minor-damage"
    assert to_act(table.given("next\nnext\nnext")) == ["joe", "thug"]


@pytest.mark.rule("minor-damage")
def test_a_stun_in_the_last_phase_ends_with_it(given):
    table = given(joe() + THUG + TO_PHASE_4 + "shoot joe thug --shots 1 --roll 2 --damage 1\nnext")

    table.then("round 2", "thug.stunned false")


@pytest.mark.rule("unconscious")
def test_the_referee_may_rule_a_minor_character_unconscious(given):
    table = given(RANGE + "set thug unconscious yes\n" + "next\n" * 5)

    assert table.refuses("shoot thug joe").rule == "unconscious"


@pytest.mark.rule("armour", "armour-and-stats")
@pytest.mark.parametrize("armour", [5, 10, 15, 20])
def test_armour_comes_off_each_wound_and_every_skill_but_no_stat(given, armour):
    table = given(joe(f"--armour {armour}") + kane("--weapon shotgun") + FIGHT)

    table.given("shoot kane joe --aim 10 --roll 2 --damage 2,3").then(
        f"damage {21 - armour},{22 - armour}"
    )
    for basis, needed in [("combat", 23 - armour), ("social", 5 - armour), ("spd", 16)]:
        table.given(f"check joe {basis} --free").then(f"needed {needed}")


@pytest.mark.rule("armour")
@pytest.mark.parametrize("armour", [7, 25])
def test_armour_comes_in_four_weights(given, armour):
    assert given().refuses(joe(f"--armour {armour}")).rule == "armour"
