"""`recap`."""

from freezegun import freeze_time

EVENING = """
hero Joe --player red --str 14 --spd 20 --edu 12 --exp 17 --skill combat=expert --weapon autopistol
villain Kane --str 10 --spd 20 --skill combat=expert --weapon rifle
add thug --as henchman --count 3
scene Docks
say joe "Small talk."
fight
shoot joe thug1 thug2 --mod -15 --roll 1,19 --damage 9
shoot kane joe --roll 2 --damage 6 --timer 9
next
"""


def test_it_tells_what_mattered_who_is_hurt_and_what_is_owed(given):
    table = given(EVENING)
    recap = table.json("recap")

    ((told, count),) = (scene["told"] for scene in recap["scenes"])
    assert ("Kane" in told, "Small talk" in told, count) == (True, False, "Body count: Thug 1.")
    assert recap["hurt"] == ["Joe: serious wound."]
    assert recap["owed"] == [
        "No Honour has been awarded to Joe for scene 1.",
        "Joe has a score to settle with Kane.",
    ]
    assert len(table.given("honour award red --flair 1 --effect 1").json("recap")["owed"]) == 1


def test_each_heros_figures(given):
    # Luck: 1 on a d20 is +1, 19 is -17/19, and 9 on a d10 of damage is +7/9. The pistol adds 5.
    assert given(EVENING).json("recap")["heroes"] == [
        {
            "name": "Joe",
            "player": "red",
            "rolls": 3,
            "attacks": 2,
            "hits": 1,
            "hit_rate": 0.5,
            "luck": round((1 - 17 / 19 + 7 / 9) / 3, 3),
            "best_hit": "14 on Thug 1",
        }
    ]


def test_it_is_of_the_last_evening_that_was_more_than_preparation(given):
    with freeze_time("2030-06-14 20:00") as clock:
        table = given(EVENING)
        first = table("recap")
        clock.move_to("2030-06-21 10:00")
        table("add sniper --as elite --hidden")
        assert table("recap") == first

        clock.move_to("2030-06-21 20:00")
        table.given("cease\ncheck joe awareness --roll 3")

    assert [hero["rolls"] for hero in table.json("recap")["heroes"]] == [1]
    assert table("recap --evening 1") == first


def test_an_empty_campaign_says_so(given):
    assert given()("recap") == "There is nothing to recap.\n"


def test_a_scene_with_no_highlights_is_left_out(given):
    table = given(EVENING + "cease\nscene Breakfast\nnote Toast\nsay joe Coffee?")

    assert [scene["title"] for scene in table.json("recap")["scenes"]] == ["Docks"]
    assert "Breakfast" not in table("recap")
    assert table.prose("recap --scene 2") == "Previously… Hurt Joe: serious wound."
