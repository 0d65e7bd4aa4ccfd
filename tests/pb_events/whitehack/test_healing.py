"""`hurt`, `heal`, the maximum, and what `set` allows."""

import shutil

import pytest

from tests.pb_events.whitehack.depot import KIT, NEW, depot
from tests.test_replays import REPLAYS

CAMP = f"{NEW}{KIT} --armour heavy\n"


@pytest.mark.rule("other-harm")
def test_other_harm_is_rolled_for_each_ignores_ac_and_takes_no_turn(given):
    table = given(depot(goons="--armour heavy") + "hurt goon --deals 1d6 --damage 2,5 --by kit")

    table.then("goon1.hp 18", "goon2.hp 15", "goon1.max_hp 20", "to_act kit,goon1,goon2")


@pytest.mark.rule("other-harm")
def test_other_harm_calls_for_the_save_against_dying(given):
    given(CAMP + "hurt kit --deals 23 --vs-roll 9 --timer 4").then("kit.hp -3", "kit.dying_in 4")


@pytest.mark.rule("healing", "dying")
@pytest.mark.parametrize(
    ("amount", "hp", "dying"),
    [("2", -1, 4), ("3", 0, None), ("2d6 --roll 6,6", 9, None), ("99", 20, None)],
)
def test_healing_stops_at_the_maximum_and_ends_dying_at_0(given, amount, hp, dying):
    table = given(CAMP + f"hurt kit --deals 23 --vs-roll 9 --timer 4\nheal kit {amount}")

    kit = table.campaign.state.characters["kit"]
    assert (kit.hp, kit.dying_in) == (hp, dying)


def test_a_stored_campaign_knows_its_maximums(pb):
    shutil.copy(REPLAYS / "format-1/whitehack.db", "campaign.db")

    pb("heal joe 99")

    assert pb("status --json").json["characters"]["joe"]["hp"] == 12


def test_players_see_the_maximum_of_heroes_only(given):
    table = given(depot() + "hurt kit goon1 --deals 3")

    assert "17/20" in table("status --players")
    assert "max_hp" not in table.json("status --players")["characters"]["goon1"]


@pytest.mark.rule("ranges")
@pytest.mark.parametrize("rest", ["av 99", "ac -1", "attributes.dex 19", "slots -1", "max-hp 0"])
def test_a_number_out_of_range_is_refused(given, rest):
    assert given(CAMP).refuses(f"set kit {rest}").rule == "ranges"


@pytest.mark.parametrize("rest", ["weapons banana", "empty musket"])
def test_no_weapon_is_invented(given, rest):
    assert rest.split()[1] in given(CAMP).refuses(f"set kit {rest}").message


@pytest.mark.rule("ranges")
@pytest.mark.parametrize(
    ("rest", "follows"),
    [
        ("str 16", "attributes.str 16"),
        ("hp -50", "alive no"),
        ("hp -10", "alive no"),
        ("hp -9", "alive yes"),
        ("hp 25\nset kit hp 1", "max_hp 25"),
        ("max-hp 25", "hp 25"),
        ("hp 10\nset kit max-hp 25", "hp 10"),
        ("hp 10\nset kit max-hp 6", "hp 6"),
    ],
)
def test_what_is_set_has_its_consequences(given, rest, follows):
    given(CAMP + f"set kit {rest}").then(f"kit.{follows}")


@pytest.mark.rule("ranges")
def test_being_set_below_0_is_dying_for_one_who_cannot_save(given):
    table = given(CAMP + "set kit st 0\nset kit hp -1")

    assert table.campaign.state.characters["kit"].dying_in in range(1, 7)
