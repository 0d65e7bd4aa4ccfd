"""Crippled limbs, `hurt`, `heal`, and setting protection aside."""

import pytest

from tests.pb_events.gangster.alley import NEW, alley

STREET = NEW + "hero Fish --player red\nadd Paddy --armour leather\n"
TOMMY = alley("--weapon thompson --weapon shotgun")


@pytest.mark.rule("crippled")
@pytest.mark.parametrize("gun", ["thompson", "shotgun"])
def test_one_arm_holds_only_a_pistol(given, gun):
    table = given(TOMMY + f"set fish weapons {gun},colt\nset fish wounds.left-arm 8")

    assert table.refuses(f"shoot fish paddy --range 0 --weapon {gun}").rule == "crippled"
    table.given("shoot fish paddy --range 0").then("fish.ammunition.colt 5")


@pytest.mark.rule("crippled")
@pytest.mark.parametrize("line", ["shoot fish paddy --range 0", "strike fish paddy", "reload fish"])
def test_with_no_arms_there_is_no_attack(given, line):
    table = given(TOMMY + "set fish wounds.left-arm 8\nset fish wounds.right-arm 9")

    assert table.given("set fish ammunition.colt 1").refuses(line).rule == "crippled"


@pytest.mark.rule("crippled")
@pytest.mark.parametrize(("wounds", "total"), [(7, 10), (8, 13)])
def test_someone_on_one_leg_is_never_a_moving_target(given, wounds, total):
    table = given(alley() + f"set paddy wounds.left-leg {wounds}")

    table.given("shoot fish paddy --range 0 --moving --roll 1,2").then(f"attack {total}")


@pytest.mark.rule("setting-aside")
@pytest.mark.parametrize(
    ("aside", "wounds"),
    [("", 2), ("--no-armour", 6), ("--no-cover", 7), ("--no-cover --no-armour", 11)],
)
def test_armour_or_cover_is_set_aside_for_one_attack(given, aside, wounds):
    table = given(alley(paddy="--armour leather"))

    table(
        f"shoot fish paddy --range 0 --cover wooden-door {aside} --roll 9,8 --damage 10 --location 1"
    )

    table.then(f"paddy.wounds.left-leg {wounds}", "paddy.armour.left-leg 4")


@pytest.mark.rule("other-harm")
@pytest.mark.parametrize(
    ("rest", "wounds"),
    [
        ("9 --location 7", 3),
        ("2d6 --damage 6,3 --part torso", 3),
        ("9 --part torso --no-armour", 7),
        ("4 --part torso", 0),
    ],
)
def test_other_harm_meets_armour_and_the_wound_modifier(given, rest, wounds):
    given(STREET + f"hurt paddy --deals {rest}").then(f"paddy.wounds.torso {wounds}")


@pytest.mark.rule("other-harm")
def test_other_harm_shocks_only_in_a_fight_and_takes_no_turn(given):
    hurt = "hurt paddy --deals 5 --part torso --by fish --shock 10"

    given(STREET + hurt).then("paddy.shocked no")
    given(alley() + hurt).then("paddy.shocked yes", "to_act fish,paddy")


def test_a_killing_is_credited(given):
    assert given(STREET).when("hurt paddy --deals 10 --part head --by fish")[-1].by == ("fish",)


@pytest.mark.parametrize("deals", ["0", "-3", "1001", "banana"])
def test_damage_is_a_positive_number_or_dice(given, deals):
    assert given(STREET).refuses(f"hurt paddy --deals {deals}").hint


@pytest.mark.rule("healing")
@pytest.mark.parametrize(
    ("rest", "arm", "torso"),
    [("2", 7, 5), ("6", 4, 4), ("99", 0, 0), ("99 --part torso", 9, 0), ("1d6 --roll 3", 6, 5)],
)
def test_healing_takes_from_the_worst_location_and_stops_at_none(given, rest, arm, torso):
    table = given(STREET + "hurt fish --deals 11 --part left-arm\nhurt fish --deals 7 --part torso")

    table(f"heal fish {rest}")

    table.then(f"fish.wounds.left-arm {arm}", f"fish.wounds.torso {torso}")
    table.then(f"fish.destroyed {'left-arm' if arm > 7 else 'none'}")


def test_the_whole_and_the_dead_are_not_healed(given):
    table = given(STREET + "hurt paddy --deals 10 --part head")

    assert "nothing" in table.refuses("heal fish 1").message
    assert table.refuses("heal paddy 9").rule == "dead"
