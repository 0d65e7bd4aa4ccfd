"""The weapon table, and the modifiers to a shot."""

import pytest

from pb_events.model.events import Modifier
from pb_events.point_blank.events.actions import Fired
from pb_events.point_blank.events.harm import Hit
from tests.support.point_blank import (
    FIGHT,
    PISTOL,
    THUG,
    attack,
    damage,
    damage_dealt,
    joe,
    successes,
    thugs,
)


def armed(given, options):
    return given(joe(options) + THUG + FIGHT)


@pytest.mark.rule("weapon-table", "sharing")
def test_an_autopistol_fires_two_shots_at_its_targets_in_turn(given):
    assert given(joe() + thugs(2) + FIGHT).when(
        "shoot joe thug2 thug1 --roll 7,19 --damage 6,5"
    ) == [
        Fired("joe", "autopistol", ("thug2", "thug1"), shots=2),
        attack("joe", "thug2", 7),
        damage("joe", "thug2", [6], PISTOL, total=11),
        Hit("joe", "thug2", "dead", 11),
        attack("joe", "thug1", 19),
        damage("joe", "thug1", [5], PISTOL, total=10),
        Hit("joe", "thug1", "stunned", 10),
    ]


@pytest.mark.rule("weapon-table", "range", "grenades")
@pytest.mark.parametrize(
    ("gun", "base", "shots", "dice", "metres"),
    [
        ("revolver", 5, 1, 1, 20),
        ("autopistol", 5, 2, 1, 20),
        ("magnum", 7, 1, 1, 50),
        ("smg", 5, 1, 5, 50),
        ("assault-rifle", 9, 1, 5, 100),
        ("rifle", 9, 1, 1, 500),
        ("shotgun", 9, 1, 2, 20),
        ("grenade", 9, 1, 1, 20),
    ],
)
def test_the_weapon_table(given, gun, base, shots, dice, metres):
    table = armed(given, f"--weapon {gun}")
    faces = f"--roll {','.join('2' * shots)} --damage {','.join('3' * shots * dice)}"

    assert table.refuses(f"shoot joe thug --shots {shots + 1}").rule == "weapon-table"
    for distance, needed in [(metres, 23), (metres + 1, 13), (metres * 5, 13), (metres * 5 + 1, 1)]:
        table.given(f"shoot joe thug --shots 1 --range {distance}").then(f"needed {needed}")
        table("undo")
    assert damage_dealt(table, f"shoot joe thug {faces}") == [("thug", base + 3)] * shots * dice


@pytest.mark.rule("range", "natural-1")
def test_past_five_times_base_range_only_a_natural_1_hits(given):
    table = armed(given, "--weapon autopistol")

    assert successes(table, "shoot joe thug --range 101 --mod 30 --roll 2,1") == [False, True]


@pytest.mark.rule("gun-modifiers", "cover")
@pytest.mark.parametrize(
    ("options", "needed"),
    [
        ("--off-hand", 18),
        ("--platform", 18),
        ("--blind", 3),
        ("--cover soft", 18),
        ("--cover hard", 13),
        ("--one-hand", 23),
        ("--off-hand --platform --blind --cover hard --range 21 --aim 5 --mod 2", -30),
    ],
)
def test_modifiers_add_up(given, options, needed):
    table = armed(given, "--weapon revolver --weapon revolver")

    table.given(f"shoot joe thug {options}").then(f"needed {needed}")


@pytest.mark.rule("one-hand", "rifle-one-hand")
@pytest.mark.parametrize(
    ("gun", "needed"), [("smg", 18), ("assault-rifle", 8), ("rifle", 8), ("shotgun", 23)]
)
@pytest.mark.parametrize(("other", "options"), [("none", "--one-hand"), ("melee", "")])
def test_a_long_gun_in_one_hand(given, gun, needed, other, options):
    table = armed(given, f"--weapon {gun} --weapon {other}")

    table.given(f"shoot joe thug {options}").then(f"needed {needed}")


@pytest.mark.rule("rifle-one-hand")
def test_a_carried_weapon_leaves_both_hands_for_the_rifle(given):
    table = armed(given, "--weapon rifle --weapon none --weapon revolver")

    table.given("shoot joe thug").then("needed 23")


@pytest.mark.rule("guns")
@pytest.mark.parametrize(
    ("held", "options"),
    [
        ("--weapon revolver", "--off-hand"),
        ("--weapon none --weapon revolver", ""),
        ("--weapon melee", ""),
        ("--weapon none --weapon none --weapon revolver", ""),
    ],
)
def test_a_gun_is_fired_from_the_hand_that_holds_it(given, held, options):
    assert armed(given, held).refuses(f"shoot joe thug {options}").rule == "guns"


@pytest.mark.rule("aim", "aim-once")
def test_aiming_trades_accuracy_for_damage_and_fires_once(given):
    assert armed(given, "--weapon autopistol").when(
        "shoot joe thug --aim 10 --roll 13 --damage 1"
    ) == [
        Fired("joe", "autopistol", ("thug",), aim=10),
        attack("joe", "thug", 13, Modifier("aim", -10), needed=13),
        damage("joe", "thug", [1], PISTOL, Modifier("aim", 10), total=16),
        Hit("joe", "thug", "dead", 16),
    ]


@pytest.mark.rule("aim", "aim-once")
@pytest.mark.parametrize(
    ("options", "rule"), [("--aim 7", "aim"), ("--aim 5 --shots 2", "aim-once")]
)
def test_aim_goes_in_fives_on_one_shot(given, options, rule):
    assert armed(given, "--weapon autopistol").refuses(f"shoot joe thug {options}").rule == rule


@pytest.mark.rule("aim-once")
def test_even_a_henchman_may_aim(given):
    table = given(thugs(2) + FIGHT + "shoot thug1 thug2 --aim 5 --roll 1 --damage 2")

    table.then("needed 0", "damage 12")


@pytest.mark.rule("weapon-table")
def test_a_weapon_of_the_tables_own_follows_the_one_it_is_like(given):
    table = given("weapon uzi --like smg\n" + joe("--weapon uzi") + THUG + FIGHT)

    table("shoot joe thug --one-hand --roll 16 --damage 1,2,3,4,5")

    table.then("needed 18", "damage 6,7,8,9,10", "joe.weapons.0.state out")
