"""The book's rating of the opposition."""

import pytest

from tests.support.point_blank import TELLER, joe, kane, mei, thugs


@pytest.mark.rule("threat", "styles")
@pytest.mark.parametrize(
    ("foes", "weight"),
    [
        (thugs(20), 1),
        ("add guard --as bodyguard --count 5", 1),
        (kane(), 1),
        (thugs(30) + kane() + "add guard --as bodyguard --count 2", 2.9),
        ("add ace --as elite", 0.2),
        ("add chan --as boss", 0.05),
    ],
)
def test_a_hero_matches_20_henchmen_5_bodyguards_or_1_villain(given, foes, weight):
    assert given(joe() + foes).json("threat")["weight"] == pytest.approx(weight)


@pytest.mark.rule("threat")
def test_the_dead_the_surrendered_and_bystanders_are_no_threat(given):
    table = given(
        joe() + mei() + thugs(4) + TELLER + "set thug1 alive no\nsurrender thug2\nset mei alive no"
    )

    rating = table.json("threat")

    assert (rating["heroes"], rating["foes"], rating["weight"]) == (1, {"henchman": 2}, 0.1)


@pytest.mark.rule("styles")
@pytest.mark.parametrize(
    ("options", "even"),
    [
        ("", {"henchman": 60, "bodyguard": 5}),
        ("--style hollywood", {"henchman": 20, "bodyguard": 15}),
        ("--setting western", {"henchman": 20, "gunslinger": 15}),
    ],
)
def test_the_style_sets_the_share_of_henchmen_in_an_even_fight(given, options, even):
    heroes = "".join(f"hero {name} --player {name}\n" for name in ("Ann", "Bo", "Cy", "Di"))

    assert given(f"new --seed test {options}\n{heroes}").json("threat")["even_fight"] == even


@pytest.mark.rule("threat")
@pytest.mark.parametrize("kind", ["bystander", "thing"])
def test_those_who_never_attack_are_no_threat_even_on_the_foes_side(given, kind):
    rating = given(f"{joe()}{thugs(2)}add extra --as {kind}\nside extra foes").json("threat")

    assert (rating["foes"], rating["weight"]) == ({"henchman": 2}, 0.1)
