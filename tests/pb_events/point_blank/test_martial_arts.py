"""Second dice, counterblows and special attacks."""

import pytest

from pb_events.point_blank.events.actions import Struck
from pb_events.point_blank.events.harm import Hit
from tests.support.point_blank import (
    FIGHT,
    FIST,
    THUG,
    attack,
    damage,
    damage_dealt,
    joe,
    kane,
    mei,
    moment,
    to_act,
    weapons,
)

MASTER = joe("--train combat")
DOJO = MASTER + kane("--weapon revolver --weapon magnum") + mei() + FIGHT


def special(name, dice=""):
    return f"strike joe kane --special {name} --no-damage --roll 2 {dice}\nnext\n"


@pytest.mark.rule("martial-arts")
def test_an_odd_attack_die_deals_two_wounds(given):
    assert given(DOJO).when("strike joe kane --roll 7 --damage 9,8") == [
        Struck("joe", "unarmed", ("kane",)),
        attack("joe", "kane", 7),
        damage("joe", "kane", [9], FIST, total=10),
        Hit("joe", "kane", "flesh", 10),
        damage("joe", "kane", [8], FIST, total=9),
        Hit("joe", "kane", "flesh", 9),
    ]


@pytest.mark.rule("martial-arts")
@pytest.mark.parametrize(
    ("line", "dealt"),
    [
        ("joe kane --roll 8 --damage 2", [("kane", 3)]),
        ("kane joe --roll 7 --damage 2", [("joe", 3)]),
        ("joe kane mei --roll 7 --damage 2,4", [("kane", 3), ("mei", 5)]),
        ("joe kane mei --roll 8 --damage 2", [("kane", 3)]),
        ("joe kane --aim 5 --last damage --roll 7 --damage 2,2", [("kane", 13), ("kane", 3)]),
    ],
)
def test_the_second_die_needs_training_and_an_odd_face_and_takes_no_bonus(given, line, dealt):
    assert damage_dealt(given(DOJO), f"strike {line}") == dealt


@pytest.mark.rule("martial-arts", "defending")
def test_each_of_two_opponents_parries_for_themselves(given):
    table = given(DOJO + "defend kane")

    assert damage_dealt(table, "strike joe kane mei --roll 7 --vs-roll 2 --damage 4") == [
        ("mei", 5)
    ]


@pytest.mark.rule("counterblow")
@pytest.mark.parametrize(
    ("dice", "dealt"),
    [
        ("--vs-roll 13 --damage 4", [("kane", 5)]),
        ("--vs-roll 12", []),
        ("--vs-roll 15 --damage 4", [("joe", 5)]),
    ],
)
def test_a_parry_that_succeeds_with_an_odd_die_hits_back(given, dice, dealt):
    table = given(DOJO + "defend joe")

    assert damage_dealt(table, f"strike kane joe --tricky 10 --roll 2 {dice}") == dealt


@pytest.mark.rule("specials")
@pytest.mark.parametrize(
    ("name", "needed"), [("disarm", 18), ("stun", 13), ("throw", 8), ("immobilise", 3)]
)
def test_a_specials_penalty_falls_on_the_attacker_alone_and_a_parry_stops_it(given, name, needed):
    table = given(DOJO + f"defend kane\nstrike joe kane --special {name} --roll 2 --vs-roll 2")

    table.then(f"needed {needed},23")
    assert "kane" in to_act(table.given("next"))
    assert weapons(table, "kane") == ["revolver ready", "magnum ready"]


@pytest.mark.rule("specials")
def test_only_a_martial_artist_has_specials(given):
    assert given(DOJO).refuses("strike kane joe --special disarm").rule == "specials"


@pytest.mark.rule("specials", "steps", "waived-damage")
def test_a_disarm_drops_one_weapon_when_the_step_closes(given):
    table = given(DOJO + "strike joe kane --special disarm --no-damage --roll 2")
    assert weapons(table, "kane") == ["revolver ready", "magnum ready"]

    table.given("next").then("kane.wound none")

    assert weapons(table, "kane") == ["revolver ready", "magnum dropped"]


@pytest.mark.rule("specials")
def test_a_special_comes_on_top_of_the_damage(given):
    table = given(DOJO + "strike joe kane --special disarm --roll 2 --damage 10,1\nnext")

    table.then("kane.wound minor", "kane.weapons.1.state dropped")


@pytest.mark.rule("specials")
def test_a_stun_costs_the_next_action_only(given):
    table = given(DOJO + special("stun"))

    assert table.refuses("shoot kane joe").rule == "specials"
    assert "kane" in to_act(table.given("next"))


@pytest.mark.rule("specials")
def test_a_stun_waits_for_a_slow_victims_next_action(given):
    table = given(
        MASTER + THUG + FIGHT + "strike joe thug --special stun --no-damage --roll 2 --vs-roll 9"
    )

    assert to_act(table.given("next\nnext")) == ["joe"]
    assert to_act(table.given("next\nnext\nnext")) == ["joe", "thug"]


@pytest.mark.rule("specials")
@pytest.mark.parametrize(("face", "state"), [(16, "ready"), (17, "dropped")])
def test_a_throw_drops_weapons_unless_a_speed_roll_succeeds(given, face, state):
    table = given(DOJO + special("throw", f"--vs-roll {face} --timer 2"))

    assert weapons(table, "kane") == [f"revolver {state}", f"magnum {state}"]


@pytest.mark.rule("specials", "down-and-out")
def test_someone_thrown_loses_an_action_and_cannot_move_while_down(given):
    table = given(DOJO + special("throw", "--vs-roll 2 --timer 2"))

    assert "kane" not in to_act(table)
    assert "kane" in to_act(table.given("next"))
    assert table.refuses("move kane").rule == "down-and-out"
    table.given("next\nmove kane").then("kane.moving true")


@pytest.mark.rule("specials", "down-and-out")
@pytest.mark.parametrize(("phases", "back"), [(1, (1, 4)), (2, (2, 2)), (3, (2, 2)), (4, (2, 3))])
def test_someone_immobilised_is_out_for_d10_phases_from_the_next(given, phases, back):
    table = given(DOJO + special("immobilise", f"--timer {phases}"))

    while moment(table) < back:
        assert table.refuses("check kane str").rule == "down-and-out"
        table("next")

    assert "kane" in to_act(table)
    assert weapons(table, "kane") == ["revolver dropped", "magnum dropped"]


@pytest.mark.rule("down-and-out")
def test_being_down_and_out_ends_with_the_fight(given):
    table = given(DOJO + special("immobilise", "--timer 10") + "cease\nfight\nmove kane")

    table.then("kane.moving true")
