"""The verbs of every game, as a gunfight has them."""

import pytest

from commands.seat import Seat
from tests.pb_events.gangster.alley import alley


@pytest.mark.parametrize(
    ("placed", "option", "needed"),
    [
        ("paddy --range 20", "", 25),
        ("fish --range 0", "", 15),
        ("paddy --range 10\nplace fish --range 40", "", 30),
        ("paddy --range 40", "--range 0", 15),
    ],
)
def test_a_placed_range_counts_unless_the_shot_has_its_own(given, placed, option, needed):
    given(alley() + f"place {placed}\nshoot fish paddy {option} --roll 1,2").then(
        f"needed {needed}"
    )


STREET = """new --system gangster
hero Fish --player red --weapon colt
add hood --count 2
add lookout --hidden
"""


def test_the_referee_is_asked_for_a_range_until_the_foes_in_view_have_one(given):
    table = given(STREET)

    assert "`place hood1-2 --range 10`" in " ".join(table("fight").split())
    assert "shoot at hood2 without a range" in table("place hood1 --range 0")
    assert "without a range" not in table("place hood2 --range 20")
    assert "shoot at hood2 without a range" in table("undo")


@pytest.mark.parametrize("line", ["cease", "place fish --range 5", "set fish weapons knife"])
def test_no_range_is_asked_for_when_no_player_needs_it(given, line):
    assert "without a range" not in given(STREET + "fight")(line)


def test_a_shot_needs_a_range_from_somewhere(given):
    assert "place paddy" in given(alley()).refuses("shoot fish paddy").hint


@pytest.mark.parametrize(
    ("option", "wounds"),
    [("", 1), ("--cover wooden-door", 6), ("--cover none", 11), ("--no-cover", 11)],
)
def test_placed_cover_counts_unless_the_shot_says_otherwise(given, option, wounds):
    table = given(alley() + "place paddy --range 0 --cover car")

    table(f"shoot fish paddy {option} --roll 9,8 --damage 10 --location 1")

    table.then(f"paddy.wounds.left-leg {wounds}")


def test_a_mark_counts_in_attack_and_defence(given):
    table = given(alley() + "mark fish drunk --mod -2\nmark paddy blinded --mod -4")

    table.given("strike fish paddy --roll 1,2 --vs-roll 5,6").then("attack 6", "defence 12")


def test_a_gun_is_given_loaded_and_only_once(given):
    table = given(alley() + "give fish thom")

    table.then("fish.weapons colt,thompson", "fish.ammunition.thompson 50")
    assert "already" in table.refuses("give fish thompson").message


def test_a_copy_is_unhurt_and_loaded_and_joins_last(given):
    table = given(alley() + "shoot fish paddy --range 0 --roll 1,2")
    table.given("hurt fish --deals 5 --part head --shock 10\nadd Twin --like fish")

    table.then("twin.wounds.head 0", "twin.shocked no", "twin.ammunition.colt 6")
    table.given("next --initiative 1,2,1,2,9,8").then("to_act twin,paddy")


def test_a_player_declares_their_own_choices_and_none_of_the_referees(given):
    table = given(alley() + "place paddy --range 0")
    seat = Seat(table.campaign, "red")

    for option in ("--range 0", "--no-armour", "--mod 5", "--shock 10", "--odds"):
        assert "for the referee" in seat.do(f"declare shoot fish paddy {option}").error.message
    assert not seat.do("declare shoot fish paddy --head --roll 9,8 --damage 9").error
    table.given("go").then("paddy.alive no")


def test_again_repeats_an_attack_but_not_what_was_set_aside_for_it(given):
    table = given(alley() + "shoot fish paddy --range 9 --no-armour --roll 1,2\nnext\nagain")

    assert table.json("status")["declared"] == {"fish": ["shoot fish paddy --range 9"]}
