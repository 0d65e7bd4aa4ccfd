"""Budgets, S.D.C., and gangs made at random."""

import pytest

from pb_events.model.events import Appeared
from pb_events.model.state import Identity
from pb_events.palladium.events import CharacterMade

NEW = "new --system palladium --seed test\n"
COSTS = {15: 10, 16: 12, 17: 14, 18: 16} | {score: score - 7 for score in range(7, 15)}


@pytest.mark.rule("levels", "sdc")
def test_the_worked_examples_thug_has_2_points_left(given):
    scores = {"iq": 9, "me": 7, "ma": 7, "ps": 12, "pp": 10, "pe": 11, "pb": 8, "spd": 12}
    options = " ".join(f"--{name} {score}" for name, score in scores.items())

    assert given(NEW).when(f"add Thug --as low {options}") == [
        CharacterMade(Identity("thug", "Thug"), "low", tuple(scores.items()), 5, 20, 2),
        Appeared("thug", "Thug"),
    ]


@pytest.mark.rule("levels", "sdc")
@pytest.mark.parametrize(
    ("level", "points", "human", "size_7"),
    [
        ("miserable", 16, 2, 1),
        ("low", 22, 5, 3),
        ("medium", 28, 10, 7),
        ("high", 34, 15, 11),
        ("heroic", 40, 20, 14),
    ],
)
def test_each_level_has_its_points_and_sdc(given, level, points, human, size_7):
    table = given(f"{NEW}add Max --as {level} --iq 7\nadd Imp --as {level} --size 7")

    table.then(f"max.unspent {points}", f"max.sdc {human}", f"imp.sdc {size_7}")


@pytest.mark.rule("sdc")
@pytest.mark.parametrize(("game", "sdc"), [("", "30"), ("--no-sdc", "none")])
def test_a_supers_sdc_comes_from_the_class_unless_the_game_has_none(given, game, sdc):
    given(f"new --system palladium {game}\nadd Max --as heroic --sdc 30").then(f"max.sdc {sdc}")


@pytest.mark.rule("random-spending")
@pytest.mark.parametrize(("level", "points"), [("miserable", 16), ("heroic", 40)])
def test_a_gang_spends_each_budget_until_no_step_is_affordable(given, level, points):
    bought, before_dice = [], {}
    for event in given(NEW).when(f"add punk --as {level} --count 20"):
        if getattr(event, "purpose", "") == "bonus":
            before_dice[event.basis] = event.base
        elif isinstance(event, CharacterMade):
            bought.append(tuple((dict(event.attributes) | before_dice).values()))
            before_dice = {}

    assert len(set(bought)) > 10
    for scores in bought:
        left = points - sum(COSTS[score] for score in scores)
        assert 0 <= left < min(COSTS[score + 1] - COSTS[score] for score in scores if score < 18)


@pytest.mark.rule("random-spending")
def test_random_spending_leaves_the_given_scores_alone(given):
    table = given(NEW + "hero Ace --player red --iq 7 --me 12 --random")

    table.then("ace.attributes.iq 7", "ace.attributes.me 12", "ace.unspent 0")


def test_players_see_none_of_an_opponents_scores_or_dice(given):
    table = given(NEW + 'note Dusk\nadd Boss --alias "tall man" --as high --iq 18 --random')

    assert "attributes" not in table.json("status --players")["characters"]["tall-man"]
    assert "rolled" not in table("story --dice")
