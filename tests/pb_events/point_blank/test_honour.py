"""Winning, losing and spending Honour."""

import pytest

from pb_events.point_blank.events.honour import HonourAwarded, HonourLost
from tests.support.point_blank import (
    FIGHT,
    TELLER,
    TO_PHASE_4,
    joe,
    kane,
    mei,
    rifle_shot,
    sheet,
    unjudged,
    wounding,
)

KILL = FIGHT + "shoot joe victim --shots 1 --roll 2 --damage 9\ncease\n"
TEN = "honour award red --extreme 10\n"


@pytest.mark.rule("honour-starts", "scene-award")
def test_honour_starts_at_0_and_an_award_adds_to_it(given):
    table = given(joe())
    table.then("red.honour 0")

    assert table.when("honour award red --flair 4 --effect 3 --why Stylish") == [
        HonourAwarded("red", 7, 1, (("flair", 4), ("effect", 3)), "Stylish")
    ]
    table.then("red.honour 7")


@pytest.mark.rule("honour")
def test_honour_may_go_below_0_and_passes_to_the_players_next_hero(given):
    table = given(joe() + "honour lose red --for betray-friend\nset joe alive no")

    table.given("hero Sam --player red " + sheet()).then("red.honour -20")
    table.given("honour award red --extreme 30\nhonour spend red --stat str")
    table.then("sam.stats.str 15", "joe.stats.str 14")


@pytest.mark.rule("scene-award")
def test_flair_and_effectiveness_are_awarded_once_a_scene(given):
    table = given(joe() + "honour award red --flair 0 --effect 1")

    assert table.refuses("honour award red --flair 2 --effect 2").rule == "scene-award"
    table.given("scene Docks\nscene Roof\nhonour award red --flair 2 --effect 2")
    table.given("honour award red --flair 5 --effect 5 --scene 2").then("red.honour 15")
    assert table.refuses("honour award red --flair 1 --scene 1").rule == "scene-award"


@pytest.mark.rule("award-limits")
@pytest.mark.parametrize(
    ("kind", "within", "outside"),
    [
        ("flair", 0, -1),
        ("flair", 5, 6),
        ("effect", 0, -1),
        ("effect", 5, 6),
        ("roleplay", 3, 4),
        ("cool", 3, 4),
        ("extreme", 10, 9),
        ("extreme", 30, 31),
    ],
)
def test_each_award_has_its_limits(given, kind, within, outside):
    table = given(joe())

    assert table.refuses(f"honour award red --{kind} {outside}").rule == "award-limits"
    table.given(f"honour award red --{kind} {within}").then(f"red.honour {within}")


@pytest.mark.rule("award-limits")
def test_roleplay_and_cool_moves_are_awarded_at_any_time(given):
    table = given(joe() + FIGHT + "honour award red --cool 3\nhonour award red --roleplay 3\n" * 2)

    table.then("red.honour 12")


@pytest.mark.rule("losses")
@pytest.mark.parametrize(
    ("offence", "points"),
    [
        ("kill-unarmed", 5),
        ("let-innocent-die", 10),
        ("kill-cop", 10),
        ("kill-honourable", 20),
        ("betray-friend", 20),
        ("kill-friend", 30),
        ("kill-innocent", 30),
    ],
)
def test_a_loss_has_its_price_which_the_referee_may_raise(given, offence, points):
    table, line = given(joe()), f"honour lose red --for {offence}"

    assert table.when(line) == [HonourLost("red", -points, 1, offence)]
    assert table.refuses(f"{line} --points {points - 1}").rule == "losses"
    table.given(f"{line} --points 40").then(f"red.honour {-points - 40}")


@pytest.mark.rule("losses", "judging")
def test_a_criminal_loses_nothing_for_killing_a_cop(given):
    table = given(
        joe("--weapon revolver --archetype criminal")
        + "add victim --as henchman --tag cop\n"
        + KILL
    )

    assert unjudged(table) == []
    assert table.refuses("honour lose red --for kill-cop").rule == "losses"


@pytest.mark.rule("judging")
@pytest.mark.parametrize(
    ("victim", "suggested"),
    [
        ("henchman", []),
        ("henchman --weapon none", [-5]),
        ("henchman --weapon none --weapon none --weapon revolver", []),
        ("henchman --tag cop --weapon none", [-10]),
        ("henchman --tag honourable --tag cop", [-20]),
        ("henchman --tag friend", [-30]),
        ("bystander", [-30]),
    ],
)
def test_a_death_is_pointed_out_with_its_highest_loss_and_never_charged(given, victim, suggested):
    table = given(joe() + mei() + f"add victim --as {victim}\n" + KILL)

    assert unjudged(table) == [("red", "victim", points) for points in suggested]
    table.then("red.honour 0")


@pytest.mark.rule("judging")
def test_an_armed_foe_who_dies_later_of_the_wound_was_not_killed_unarmed(given):
    table = given(joe("--weapon rifle") + kane() + FIGHT + rifle_shot(18, who="joe", target="kane"))

    table.given("cease\nwait 1h\ncrisis kane --roll 20")

    assert unjudged(table) == []


@pytest.mark.rule("judging", "steps")
def test_a_foe_shot_as_he_throws_his_only_grenade_was_not_killed_unarmed(given):
    table = given(joe() + "add victim --as henchman --weapon grenade\n" + TO_PHASE_4)

    table.given("shoot joe victim --shots 1 --roll 2 --damage 9\nshoot victim joe --roll 19\nnext")

    assert unjudged(table) == []


@pytest.mark.rule("judging")
def test_an_innocent_whom_no_hero_killed_is_pointed_out_to_every_player(given):
    table = given(
        joe() + mei() + kane() + TELLER + FIGHT + rifle_shot(11, target="teller") + "next"
    )

    assert unjudged(table) == [("blue", "teller", -10), ("red", "teller", -10)]


@pytest.mark.rule("judging")
@pytest.mark.parametrize("later", ["", "scene Docks\n"])
@pytest.mark.parametrize(
    ("verdict", "honour"), [("lose red --for kill-innocent", -30), ("excuse red", 0)]
)
def test_the_referee_charges_or_excuses_a_death(given, later, verdict, honour):
    table = given(joe() + "add victim --as bystander\n" + KILL + later)

    table.given(f"honour {verdict} --victim victim").then(f"red.honour {honour}")

    assert unjudged(table) == []


@pytest.mark.rule("judging")
def test_a_death_is_charged_once(given):
    charge = "honour lose red --for kill-innocent --victim victim"

    assert (
        given(joe() + "add victim --as bystander\n" + KILL + charge).refuses(charge).rule
        == "judging"
    )


@pytest.mark.rule("redemption")
def test_redemption_is_tied_to_a_loss_and_is_no_more_than_it(given):
    table = given(joe())
    assert table.refuses("honour redeem red --points 1").rule == "redemption"

    table.given("honour lose red --for betray-friend\nhonour redeem red --points 15")

    assert table.refuses("honour redeem red --points 6").rule == "redemption"
    unknown = table.refuses("honour redeem red --points 1 --victim zed")
    assert unknown.message == "There is no victim of a loss called 'zed'."
    table.given("honour redeem red --points 5").then("red.honour 0")


@pytest.mark.rule("no-debt", "buying-wounds")
def test_honour_is_spent_in_tens_and_never_into_debt(given):
    table = given(joe() + "honour award red --extreme 19")

    table.given('honour spend red --for "A fast car"').then("red.honour 9")

    assert table.refuses("honour spend red --stat str").rule == "no-debt"


@pytest.mark.rule("buying-stats", "stat-range")
def test_ten_points_raise_a_stat_even_past_20(given):
    table = given(joe(spd=20) + TEN + "honour spend red --stat spd")

    table.then("joe.stats.spd 21", "joe.actions 4", "joe.skills.combat 29", "red.honour 0")


@pytest.mark.rule("not-in-a-fight")
def test_a_stat_is_not_raised_in_a_fight(given):
    assert (
        given(joe() + TEN + FIGHT).refuses("honour spend red --stat str").rule == "not-in-a-fight"
    )


@pytest.mark.rule("buying-wounds")
@pytest.mark.parametrize(
    ("wound", "better"),
    [("mortal", "critical"), ("critical", "serious"), ("serious", "minor"), ("minor", "flesh")],
)
def test_ten_points_lower_a_wound_one_level(given, wound, better):
    table = given(joe() + kane() + TEN + wounding(wound) + "honour spend red --wound")

    table.then(f"joe.wound {better}", "red.honour 0")


@pytest.mark.rule("buying-wounds")
def test_a_fatal_wound_can_be_bought_down_only_before_its_step_closes(given):
    shot = joe() + kane() + TEN + FIGHT + rifle_shot(26)

    saved = given(shot + "honour spend red --wound --timer 4,2\nnext")

    saved.then("joe.alive true", "joe.wound mortal", "joe.crisis_in 12", "joe.unconscious true")
    given(shot + "next").then("refused honour spend red --wound")
