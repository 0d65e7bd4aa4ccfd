"""Scores, and what follows from them."""

import pytest

from pb_events.gangster.events import CharacterMade
from pb_events.model.events import Appeared
from pb_events.model.state import Identity
from tests.pb_events.gangster.alley import NEW


@pytest.mark.rule("scores", "shock-save", "armour")
def test_a_new_character_has_full_guns_and_armour_by_location(given):
    line = "add Paddy --endurance 6 --skill smg=3 --weapon thompson --armour leather --armour vest"

    assert given(NEW).when(line) == [
        CharacterMade(
            Identity("paddy", "Paddy"),
            (("agility", 5), ("reflexes", 5), ("endurance", 6), ("strength", 5)),
            (("smg", 3),),
            8,
            ("thompson",),
            (("thompson", 50),),
            (
                ("head", 0),
                ("torso", 29),
                ("left-arm", 4),
                ("right-arm", 4),
                ("left-leg", 4),
                ("right-leg", 4),
            ),
            -4,
        ),
        Appeared("paddy", "Paddy"),
    ]


@pytest.mark.rule("scores")
@pytest.mark.parametrize(
    "score", ["--agility 0", "--strength 11", "--skill pistol=0", "--skill pistol=11"]
)
def test_scores_outside_1_to_10_are_refused(given, score):
    assert given(NEW).refuses(f"add Paddy {score}").rule == "scores"


@pytest.mark.rule("wound-modifier")
@pytest.mark.parametrize(
    ("endurance", "modifier"),
    [(1, 0), (2, 0), (3, -1), (4, -1), (5, -2), (7, -2), (8, -3), (9, -3), (10, -4)],
)
def test_endurance_gives_the_wound_modifier(given, endurance, modifier):
    given(f"{NEW}add Paddy --endurance {endurance}").then(f"paddy.wound_modifier {modifier}")


@pytest.mark.rule("shock-save")
def test_the_sheets_own_shock_save_wins(given):
    given(NEW + "add Paddy --endurance 9 --shock-save 4").then("paddy.shock_save 4")


@pytest.mark.rule("armour")
def test_a_helmet_covers_the_head_alone(given):
    given(NEW + "add Paddy --armour helmet").then("paddy.armour.head 14", "paddy.armour.torso 0")


@pytest.mark.rule("weapons")
@pytest.mark.parametrize(("gun", "holds"), [("colt", 6), ("thompson", 50), ("shotgun", 2)])
def test_what_each_gun_holds(given, gun, holds):
    given(f"{NEW}add Paddy --weapon {gun}").then(f"paddy.ammunition.{gun} {holds}")


GAT = "new --system gangster --seed a\nweapon gat --like colt --holds 20\nadd Al --weapon gat\n"
SMALLER = "weapon gat --like colt --holds 5"


@pytest.mark.rule("ammunition")
@pytest.mark.parametrize(
    ("lines", "rounds"),
    [
        (SMALLER, "al.ammunition.gat 5"),
        (f"{SMALLER}\nundo", "al.ammunition.gat 20"),
        (f"set al ammunition.gat 3\n{SMALLER}", "al.ammunition.gat 3"),
        ("weapon gat --like colt --holds 30", "al.ammunition.gat 20"),
        ("weapon gat --like knife", "al.ammunition.gat 0"),
        (f"remove al\n{SMALLER}\nenter al", "al.ammunition.gat 5"),
        (f"remove al\n{SMALLER}\nadd Cy --like al", "cy.ammunition.gat 5"),
        (
            f"add Bo\nfight --initiative 9,8,1,2\nshoot al bo --range 5 --roll 1,2\n{SMALLER}\n"
            "add Cy --like al",
            "cy.ammunition.gat 5",
        ),
        ("set al ammunition.gat 25 --force drum\nremove al\nenter al", "al.ammunition.gat 25"),
    ],
)
def test_a_redefined_gun_keeps_only_the_rounds_that_it_holds(given, lines, rounds):
    given(GAT + lines).then(rounds)
