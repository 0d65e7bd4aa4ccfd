"""Location, absorption, destroyed locations and shock."""

import pytest

from pb_events.gangster.events import Absorbed, Recovered, Shocked, Wounded
from pb_events.model.events import Died
from tests.pb_events.gangster.alley import alley, d10s

HIT = "shoot fish paddy --range 0 --roll 9,8"
NEXT = "next --initiative 10,9,1,2"


def outcome(events):
    return [e for e in events if isinstance(e, Absorbed | Wounded | Shocked | Died)]


@pytest.mark.rule("location")
@pytest.mark.parametrize(
    ("face", "location"),
    [
        (1, "left-leg"),
        (2, "left-leg"),
        (3, "right-leg"),
        (4, "right-leg"),
        (5, "left-arm"),
        (6, "right-arm"),
        (7, "torso"),
        (9, "torso"),
        (10, "head"),
    ],
)
def test_a_d10_gives_the_location(given, face, location):
    given(alley() + f"{HIT} --damage 1 --location {face}").then(f"paddy.wounds.{location} 2")


@pytest.mark.rule("modifiers")
def test_a_called_shot_lands_on_the_head(given):
    given(alley() + f"{HIT} --head --damage 1 --location 1").then("paddy.wounds.head 2")


@pytest.mark.rule("absorbing")
@pytest.mark.parametrize(
    ("face", "event"),
    [
        (6, Absorbed("paddy", "torso")),
        (7, Wounded("paddy", "torso", False, 1, "fish", 10, 9)),
        (10, Wounded("paddy", "torso", False, 2, "fish", 13, 9)),
    ],
)
def test_what_cover_and_armour_leave_is_at_least_one_wound(given, face, event):
    table = given(alley(paddy="--armour leather"))

    events = table.when(f"{HIT} --cover wooden-door --damage {face} --location 7 --shock 1")

    assert outcome(events) == [event]


@pytest.mark.rule("cover")
@pytest.mark.parametrize(
    ("cover", "absorbs"),
    [
        ("plaster-wall", 5),
        ("wooden-door", 5),
        ("car-door", 10),
        ("heavy-door", 15),
        ("steel-door", 20),
        ("pole", 25),
        ("tree", 25),
        ("brick-wall", 30),
        ("stone-wall", 30),
        ("armoured-car", 30),
    ],
)
def test_what_each_cover_absorbs(given, cover, absorbs):
    table = given(alley("--weapon shotgun", "--endurance 1"))

    table(f"{HIT} --weapon shotgun --cover {cover} --damage 10,10,10 --location 1")

    table.then(f"paddy.wounds.left-leg {30 - absorbs}")


@pytest.mark.rule("destroyed", "killing")
@pytest.mark.parametrize(
    ("damage", "face", "destroyed", "alive"),
    [
        (6, 7, "none", "yes"),
        (7, 7, "torso", "no"),
        (7, 10, "head", "no"),
        (7, 5, "left-arm", "yes"),
    ],
)
def test_eight_wounds_destroy_and_kill_in_the_head_or_torso(given, damage, face, destroyed, alive):
    table = given(alley() + f"{HIT} --damage {damage} --location {face}")

    table.then(f"paddy.destroyed {destroyed}", f"paddy.alive {alive}")


@pytest.mark.rule("shock", "shock-ruling")
@pytest.mark.parametrize(
    ("damage", "face", "shocked"), [(3, 7, "no"), (3, 8, "yes"), (4, 6, "no"), (4, 7, "yes")]
)
def test_shock_adds_a_fifth_of_the_wounds_and_passes_on_equal(given, damage, face, shocked):
    table = given(alley() + f"{HIT} --damage {damage} --location 1 --shock {face}")

    table.then(f"paddy.shocked {shocked}")


@pytest.mark.rule("shock", "shock-ruling")
def test_shock_costs_each_following_round_until_a_new_try_passes(given):
    table = given(alley() + f"{HIT} --damage 1 --location 1 --shock 10")
    table.then("to_act paddy")

    assert table.given(NEXT).refuses("strike paddy fish").rule == "shock"
    table.given(f"{NEXT} --shock 8").then("to_act fish")
    assert table.when(f"{NEXT} --shock 7")[:2] == [
        d10s("paddy", "shock", 7, needed=7, success=True, total=7),
        Recovered("paddy"),
    ]
    table.then("to_act fish,paddy")


@pytest.mark.rule("shock-ruling")
def test_shock_ends_with_the_fight(given):
    given(alley() + f"{HIT} --damage 1 --location 1 --shock 10\ncease").then("paddy.shocked no")


def test_explain_shows_the_wound_modifier_and_cites_only_what_applied(given):
    table = given(alley() + f"{HIT} --damage 2 --location 5 --shock 1")

    text = table.prose(f"explain {table.head}")

    assert "3 wounds to the left arm" in text
    assert "wound modifier -2" in text
    assert not any(rule in text for rule in ("brawls", "automatic-fire", "doubles", "destroyed"))


def test_a_secret_shot_does_not_show_in_the_players_count_of_rounds(given):
    table = given(alley())
    before = table.json("status --players")

    table("shoot fish paddy --range 5 --roll 1,2 --secret")

    assert table.json("status --players") == before
    assert table.json("status --player red")["characters"]["fish"]["ammunition"] == {"colt": 5}


def test_a_long_burst_is_reported_and_told_once_for_each_location(given):
    table = given(alley("--weapon thompson --skill smg=9"))

    report = table.prose(
        f"{HIT} --weapon thompson --rounds 6 --damage 1,1,1,1,1,1 --location 5,1,5,5,5,5 --shock 1"
    )

    assert "10 wounds to the left arm, which is destroyed (20 damage, 0 absorbed)" in report
    assert "2 wounds to the left leg" in report
    story = table.prose("story")
    assert (story.count("left arm"), story.count("left leg")) == (1, 1)
    assert "Paddy in the left leg and shatter" in story
