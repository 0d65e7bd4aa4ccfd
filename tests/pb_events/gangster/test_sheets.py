"""Rolled stats, the table's own weapons, and what `set` allows."""

import pytest

from tests.pb_events.gangster.alley import NEW, alley

RIFLE = NEW + "weapon rifle --like colt --deals 2d10 --skill rifle --range 200 --holds 5\n"


@pytest.mark.rule("random-stats")
def test_only_the_stats_left_out_are_rolled_even_if_one_given_is_5(given):
    table = given(NEW + "add Al --reflexes 5 --random --roll 9,1,10")

    assert list(table.campaign.state.characters["al"].stats.values()) == [9, 5, 1, 10]
    table.then("al.shock_save 3")
    assert "add Al --reflexes 5 --random" in table("history")


@pytest.mark.rule("random-stats")
def test_each_of_a_group_rolls_their_own(given):
    table = given(NEW + "add hood --count 2 --random --roll 1,2,3,4,5,6,7,8\nadd Al")

    table.then("hood1.stats.strength 4", "hood2.stats.strength 8", "al.stats.strength 5")


@pytest.mark.rule("own-weapons")
def test_a_weapon_of_the_tables_own_has_its_numbers(given):
    table = given(
        RIFLE + "add Al --skill rifle=4 --weapon rifle\nadd Bo\nfight --initiative 9,8,1,2"
    )

    table("shoot al bo --range 50 --roll 5,6 --damage 3,4 --location 1 --shock 1")

    table.then("attack 20", "needed 20,7", "bo.wounds.left-leg 5", "al.ammunition.rifle 4")


@pytest.mark.rule("own-weapons")
def test_a_melee_weapon_of_the_tables_own_attacks_and_defends(given):
    table = given(NEW + "weapon bat --like knife --skill club --deals 2d6")
    table.given("add thug --count 2 --skill club=3 --weapon bat\nfight --initiative 9,8,1,2")

    table("strike thug1 thug2 --roll 5,6 --vs-roll 1,2 --damage 1,2 --location 1")

    table.then("attack 19", "defence 11", "damage 3")


@pytest.mark.parametrize("rest", ["colt --like colt", "bat --like knife --holds 3"])
def test_the_books_weapons_stay_and_a_club_holds_no_rounds(given, rest):
    assert given(NEW).refuses(f"weapon {rest}").hint


@pytest.mark.rule("ranges")
@pytest.mark.parametrize(
    "rest",
    [
        "agility 99",
        "stats.agility --add -5",
        "wounds.head -5",
        "skills.pistol 11",
        "ammunition.colt 7",
        "armour.head -1",
        "shock-save 21",
    ],
)
def test_a_number_out_of_range_is_refused_unless_forced(given, rest):
    table = given(alley())

    assert table.refuses(f"set fish {rest}").rule == "ranges"
    assert "Overruled" in table(f"set fish {rest} --force Magic")


@pytest.mark.rule("ranges")
@pytest.mark.parametrize(
    ("rest", "follows"),
    [
        ("wounds.torso 8", "alive no"),
        ("wounds.torso 7", "alive yes"),
        ("endurance 9", "shock_save 11"),
        ("weapons thom", "ammunition.thompson 50"),
    ],
)
def test_what_is_set_has_its_consequences(given, rest, follows):
    given(alley() + f"set fish {rest}").then(f"fish.{follows}")


def test_a_save_of_their_own_stays_and_no_weapon_is_invented(given):
    table = given(alley("--shock-save 9") + "set fish stats.endurance 2")

    table.then("fish.shock_save 9")
    assert "no weapon" in table.refuses("set fish weapons banana").message
