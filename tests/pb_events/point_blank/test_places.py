"""`place`, `--both` and `mark`."""

import pytest

CAST = """
hero Joe --player red --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon autopistol --weapon revolver
hero Mei --player blue --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon shotgun
add guard --as bodyguard --count 2 --actions 3
add teller --as bystander
fight
"""


@pytest.mark.parametrize(
    ("place", "options", "needed"),
    [
        ("guard1 --cover hard", "", "13,23"),
        ("guard1 --cover hard", "--cover soft", "18,18"),
        ("guard --cover hard", "--cover none", "23,23"),
        ("guard2 --range 21", "", "23,13"),
        ("joe --range 21", "--range 5", "23,23"),
        ("joe --range 21 --platform --cover hard", "", "8,8"),
        ("guard --platform", "", "23,23"),
        ("guard1 --hostage teller --cover hard", "", "8,23"),
    ],
)
def test_a_place_counts_for_each_shot_unless_the_shot_says_otherwise(given, place, options, needed):
    given(f"{CAST}place {place}\nshoot joe guard1 guard2 --roll 15,15 {options}").then(
        f"needed {needed}"
    )


def test_shared_dice_are_rolled_against_the_hardest_place_and_a_miss_hits_its_hostage(given):
    table = given(
        CAST + "place guard2 --hostage teller\nshoot mei guard1 guard2 --roll 19 --damage 9"
    )

    table.then("needed 18")
    table.given("next").then("teller.alive false", "guard1.alive true")


def test_a_place_stands_until_it_is_changed_or_the_scene_ends(given):
    table = given(CAST + "place joe --cover soft\nplace joe --range 30\ncease")

    assert "soft cover, at range 30" in table.prose("status")
    assert table.json("sheet joe")["place"] == {"cover": "soft", "range": 30}
    assert table.given("place joe --cover none").json("sheet joe")["place"] == {"range": 30}
    assert table.given("scene Street").json("sheet joe")["place"] == {}


def test_both_fires_the_main_hand_and_then_the_off_hand(given):
    table = given(CAST + "shoot joe guard --both --roll 19,19,19 --cover hard")

    table.then("needed 13,13,8")
    assert table.refuses("shoot joe guard --off-hand").rule == "one-action"
    assert table.refuses("shoot mei guard --both").rule == "guns"


def test_of_a_group_each_fires_the_guns_that_they_have(given):
    given(CAST + "shoot heroes guard --both --roll 19,19,19,19 --cover hard").then(
        "needed 13,13,8,13"
    )


def test_the_odds_heed_places_and_both_hands(given):
    table = given(CAST + "place guard1 --cover hard")

    (odds,) = table.json("shoot joe guard1 --both --shots 1 --odds")["odds"]

    assert odds["outcomes"]["miss"] == pytest.approx(7 / 20 * 12 / 20)


@pytest.mark.parametrize(("length", "nexts"), [("1p", 1), ("3p", 3), ("1r", 3), ("2r", 6)])
def test_a_mark_modifies_rolls_by_name_and_ends_by_itself(given, length, nexts):
    # Nobody acts in phase 1, so three `next`s make a round.
    table = given(f"{CAST}mark joe Blinded --mod -5 --for {length}")

    assert table.json("check joe str --free")["rolls"][0]["modifiers"] == [
        {"label": "Blinded", "value": -5}
    ]
    table.given("next\n" * (nexts - 1)).then("joe.marks Blinded")
    assert "Joe: no longer Blinded." in table("next")


def test_a_mark_of_minutes_outlasts_the_fight_and_one_of_rounds_does_not(given):
    table = given(
        CAST + "mark joe soaked --for 10m\nmark joe winded --for 9r\nmark joe cursed\ncease"
    )

    table.then("joe.marks soaked,cursed")
    assert "soaked for 9 minutes" in table.prose("status")
    table.given("wait 10m").then("joe.marks cursed")
    table.given("unmark joe cur").then("joe.marks none")


def test_at_the_limit_a_mark_can_be_changed_but_not_added(given):
    table = given(CAST + "".join(f"mark joe curse{n}\n" for n in range(20)))

    assert table.refuses("mark joe blinded").message == "Joe has 20 marks."
    table.given("mark joe Curse7 --mod -3")
    assert table.json("check joe str --free")["rolls"][0]["modifiers"] == [
        {"label": "curse7", "value": -3}
    ]


@pytest.mark.parametrize(
    "view", ["story --dice", "status --players", "recap", "sheet joe --players"]
)
def test_a_secret_mark_counts_and_is_still_not_shown(given, view):
    table = given(CAST + "mark joe drugged --mod -5 --secret\nshoot joe guard1 --shots 1 --roll 19")

    table.then("needed 18")
    assert "drugged" not in table(f"{view} --json")


def test_a_secret_place_shows_only_when_it_counts(given):
    plain = given(CAST + "next")
    table = given(CAST + "mark joe poisoned --for 1p --secret\nplace guard1 --cover hard --secret")

    assert table.json("status --players") == given(CAST).json("status --players")
    assert table.given("next")("story") == plain("story")
    table("shoot joe guard1 --roll 19,19")
    assert table.json("status --players")["characters"]["guard1"]["place"] == {"cover": "hard"}


def test_status_has_effect_numbers_and_combat_as_it_stands(given):
    table = given(
        CAST + "set guard2 effect 18\nset joe wound serious\nset joe armour 5\nset mei wound mortal"
    )

    rows = {
        line[2:].split()[0]: line[2:].split()
        for line in table("status").splitlines()[2:]
        if line[2] != " "
    }

    assert (rows["guard1"][-2:], rows["guard2"][-2:]) == (["effect", "15"], ["effect", "18"])
    assert rows["joe"][2:4] == ["2", str(23 - 5 - 5)]
    assert "round" in table("sheet mei").partition("crisis-in")[2].splitlines()[0]
