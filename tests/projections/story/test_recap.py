"""`recap`."""

import re
from pathlib import Path

import pytest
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


def test_a_scene_in_which_nothing_mattered_is_left_out(given):
    table = given(EVENING + "cease\nscene Breakfast\nsay joe Coffee?")

    assert [scene["title"] for scene in table.json("recap")["scenes"]] == ["Docks"]
    assert "Breakfast" not in table("recap")
    assert table.prose("recap --scene 2") == "Previously… Hurt Joe: serious wound."


PLOT = """
hero Joe --player red --spd 20 --skill combat=expert --weapon magnum
hero Mei --player blue
villain Kane --str 10
scene Docks
note "The ship is late."
item ledger --with kane
note "Kill the witness." --to blue
"""
CHATTER = "".join(
    f'note "{n}: the rain goes on, and the gulls have gone inland."\n' for n in range(70)
)


def test_the_plot_is_kept_and_the_rest_is_cut_to_a_minute(given):
    table = given(PLOT)
    whisper = table.head
    table.given(f"give joe ledger\ndisclose {whisper}\nhurt kane --deals 30 --by joe --damage 9")
    table.given(CHATTER + 'note "The ship sails."\nscene Later\n' + CHATTER)

    told = table.prose("recap")

    assert 120 < len(told.split()) <= 180
    for part in ("The ship is late.", "Kill the witness.", "The ship sails.", "69: the rain"):
        assert part in told
    assert re.search(r"from Kane.*witness.*Joe \w+ Kane", told)


def test_a_roll_that_came_to_nothing_is_left_out(given):
    table = given(PLOT + 'check joe athletics --roll 20 --how "vaults the rail"')
    table.given('check joe athletics --roll 1 --how "climbs the crane"')
    table.given('fight\nshoot joe kane --mod -20 --roll 19 --how "dives over a crate"\nnext')

    told = table.prose("recap")

    assert ["crane" in told, "rail" in told, "crate" in told] == [True, False, False]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('say joe "Not today."', "Joe says, “Not today.”"),
        ('check joe athletics --roll 20 --how "vaults the rail"', "vaults the rail"),
        ("drop joe", "magnum"),
        ("honour award red --cool 2 --why Style", "2 Honour to Joe: “Style”"),
        ("roll d20 --roll 17", "rolls 17."),
    ],
)
def test_a_highlight_is_kept_through_an_amendment_until_it_is_undone(given, line, words):
    table = given(PLOT + line)
    number = table.head
    table.given(CHATTER)
    assert words not in table.prose("recap")

    assert words in table.given(f"highlight {number}").prose("recap")
    assert words in table.given(f"amend {number - 2} --insert -- villain Ox").prose("recap")
    assert words not in table.given("undo\nundo").prose("recap")


def test_a_player_gets_what_only_they_know_on_top_of_the_rest(given):
    table = given(PLOT)
    table.given(f"highlight {table.head}\n{CHATTER}give mei ledger --secret")
    public, blues = (table.prose(f"recap {view}") for view in ("", "--player blue"))

    assert "witness" not in public
    assert table.prose("recap --player red") == public
    assert "(Private, to Mei) Kill the witness." in blues
    assert re.search(r"\(Secret\) [^.]*ledger", blues)
    assert re.findall(r"\d+: the rain", blues) == re.findall(r"\d+: the rain", public) != []


def test_a_long_note_is_cut_at_the_end_of_a_sentence(given):
    table = given(f'note "The safe is empty. Ask Mr. {"very " * 80}long."')

    assert table.json("recap")["scenes"][0]["plot"] == ["The safe is empty."]


def test_loading_the_next_adventure_is_not_yet_an_evening_of_play(given):
    table = given(f"evening Rain\n{PLOT}")
    before = table("recap")

    assert before.startswith("Previously: Rain")
    assert table.given("evening Sun\nadventure bank-job")("recap") == before
    assert "Previously: Sun" in table.given('note "The van is late."')("recap")


def test_each_die_of_a_mixed_roll_is_as_lucky_as_its_own_sides_make_it(given):
    table = given("""new --system d20
        hero Kit --player red --hp 12 --ac 16 --attack sword:+5:1d8+1d4
        add ogre --hp 30 --ac 10
        fight --initiative 15,9
        attack kit ogre --roll 19 --damage 8,4""")

    (kit,) = table.json("recap")["heroes"]

    assert kit["luck"] == round((17 / 19 + 1 + 1) / 3, 3)


def test_the_figures_come_on_request(given):
    table = given(EVENING)
    figures = r"Body count: Thug 1\..* Joe 3 1 of 2 \(50%\)"

    assert not re.search("Body count|luck", table("recap"))
    assert re.search(figures, table.prose("recap --figures"))


@pytest.mark.parametrize(
    ("name", "told"),
    [("r.txt", "<b>*Rain*"), ("r.md", r"\<b\>\*Rain\*"), ("r.html", "&lt;b&gt;*Rain*")],
)
def test_it_is_saved_in_the_format_of_the_files_ending(pb, name, told):
    for line in ("new", "note <b>*Rain*", "note Hail --secret"):
        pb(line)

    assert "in the players' view" in pb(f"recap -o {name}").out
    saved = Path(name).read_text("utf-8")
    assert (told in saved, "Hail" in saved) == (True, False)
