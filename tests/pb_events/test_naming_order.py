"""The steps by which a typed name is matched, wherever one is taken; and names that print alike."""

import pytest

from pb_events import Refusal, Request
from pb_events.commands import Set
from pb_events.model.names import Known, find, look_up
from pb_events.point_blank.commands import Excuse
from pb_events.rules.decision import Decision

CAST = """
hero "Sister May" --player Zoë --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon magnum
hero İpek --player Zoey --alias "The Grey Fox"
add "Ma Yuen" --as boss
add Simón --as bystander
add Simone --as bystander
add Søren --as boss
add driver --as henchman
add diver --as henchman --count 12
add "Garde Privé" --as henchman --count 2
set diver2 name Barnacle
"""
KILLED = "fight\nshoot may simón --roll 2 --damage 9\nnext\ncease\n"


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("simon", ["simón"]),
        ("simone", ["simone"]),
        ("IPEK", ["i\u0307pek"]),
        ("soren", ["søren"]),
        ("sistermay", ["sister-may"]),
        ("Diver 1", ["diver1"]),
        ("diver #12", ["diver12"]),
        ("Diver 2", ["diver2"]),
        ("barnacle", ["diver2"]),
        ("barn", ["diver2"]),
        ("the driver", ["driver"]),
        ("garde prive", ["garde-privé1", "garde-privé2"]),
        ("prive", ["garde-privé1", "garde-privé2"]),
        ("prive 2", ["garde-privé2"]),
        ("diver #1—2", ["diver1", "diver2"]),
        ("ma", ["ma-yuen"]),
        ("may", ["sister-may"]),
        ("fox", ["i\u0307pek"]),
    ],
)
def test_the_first_step_that_fits_wins(given, typed, ids):
    state = given(CAST).campaign.state

    name, found = find(state, typed)

    assert [c.id for c in found] == ids
    assert find(state, name, exact=True)[1] == found


@pytest.mark.parametrize("typed", ["simon", "barnacle", "may", "Diver 1"])
def test_a_stored_name_is_only_ever_an_id(given, typed):
    with pytest.raises(Refusal, match="Nobody here"):
        find(given(CAST).campaign.state, typed, exact=True)


@pytest.mark.parametrize("typed", ["diver1-3", '"Diver 1"', '"#"', "4"])
def test_a_name_for_nobody_is_not_taken_for_another(given, typed):
    table = given(CAST + "remove diver1-3\nadd diver --as henchman\nremove diver10-12")

    assert "Nobody here" in table.refuses(f"remove {typed}").message


def test_a_tie_within_a_step_is_refused(given):
    table = given(CAST + "add Símon --as boss")

    assert "simón, símon." in table.refuses("say simon Hello").message


def test_only_the_names_given_are_looked_among():
    known = [Known("stranger", ("Tall Stranger",))]

    assert look_up("tall", known) == ("stranger", ["stranger"])
    with pytest.raises(Refusal, match="Nobody here"):
        look_up("vole", known)


def test_marks_that_make_another_word_are_kept():
    assert look_up("ガ", [Known("ガイ"), Known("カイ")])[0] == "ガイ"


@pytest.mark.parametrize(("typed", "player"), [("zoe", "zoë"), ("may", "zoë"), ("ipek", "zoey")])
def test_players_are_found_by_the_same_steps(given, typed, player):
    table = given(CAST + f"honour award {typed} --cool 2")

    assert table.json("status")["players"][player]["honour"] == 2


def test_the_views_find_by_the_same_steps(given):
    table = given(CAST + "set zoë honour 4")

    table.then("zoe.honour 4", "simon.name Simón", "diver #2.name Barnacle")
    assert table.json("sheet simon")["id"] == "simón"
    assert table.json("sheet fox --players")["id"] == "the-grey-fox"
    assert table.json("status --player zoe")["players"].keys() == {"zoë"}


def test_the_players_sheet_goes_by_their_own_numbers(given):
    table = given("add diver --as henchman --count 2 --hidden\nreveal diver2\nreveal diver1")

    assert table.json("sheet diver #1 --players")["id"] == "diver1"
    assert "diver2, diver1" in table.refuses("sheet diver #1").message


@pytest.mark.parametrize("later", ["", "scene Docks\nadd Simone --as bystander\n"])
def test_victims_are_found_by_the_same_steps(given, later):
    table = given(CAST + KILLED + later)

    (lost,) = table.when("honour lose zoe --for kill-innocent --victim simon")
    (redeemed,) = table.when("honour redeem zoe --points 1 --victim simon")

    assert lost.victim == redeemed.loss.victim == "simón"


def test_a_victim_of_an_earlier_scene_is_not_charged_again_under_another_spelling(given):
    table = given(CAST + KILLED + "honour lose zoe --for kill-innocent\nscene Docks")

    refusal = table.refuses("honour lose zoe --for kill-innocent --victim simon --scene 1")

    assert "already been charged" in refusal.message


def decided_again(table, command):
    turn = Decision(table.campaign.at(), None, exact=True)
    table.campaign.game.deciders[type(command)](turn, command)
    return turn.state


def test_a_victim_stored_cut_short_is_still_found(given):
    table = given(CAST + KILLED)

    assert "could be" in table.refuses("honour excuse zoe --victim sim").message
    assert decided_again(table, Excuse("zoë", "sim")).players["zoë"].unjudged == []


@pytest.mark.parametrize(
    "line",
    [
        'add "Diver 3" --as elite',
        "add Diver #3 --as elite --hidden",
        "add barnacle --as elite",
        "add barnacle --as elite --count 2",
        'add "The Driver" --as elite',
        "add Ipek --as elite",
        'add spy --as elite --alias "Diver 3"',
        'set driver name "Diver 3"',
        "set driver name Diver",
        "set driver name İpek",
        'set driver alias "diver #4"',
    ],
)
def test_no_two_characters_print_alike(given, line):
    assert "another" in given(CAST).refuses(line).hint


def test_a_group_does_not_grow_into_a_name_or_an_alias(given):
    table = given('add "Cop 2" --as elite\nadd spy --as elite --alias "Guard 1"')

    table.refuses("add cop --as henchman --count 2")
    table.given("add guard --as henchman --count 1").then("guard1.known-as guard2")


def test_a_stored_name_stands_though_it_prints_like_another(given):
    state = decided_again(given(CAST), Set("driver", "name", "Diver 3"))

    assert state.characters["driver"].name == "Diver 3"


def test_a_stored_plus_sign_is_decided_as_it_was(given):
    table = given(CAST + "set zoe honour 12")

    assert decided_again(table, Set("zoë", "honour", "+3")).players["zoë"].honour == 3
    with pytest.raises(Refusal):
        table.campaign.submit(Request(Set("zoë", "honour", "+3")))
