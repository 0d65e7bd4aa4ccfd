"""The bonuses that a dishonoured player's opponents get."""

import pytest

from pb_events.model.events import Modifier
from pb_events.point_blank.events.actions import Fired
from pb_events.point_blank.events.honour import DishonourUsed
from tests.support.point_blank import FIGHT, TO_PHASE_4, attack, joe, kane, mei, thugs

USE = "check kane str --vs joe:str --dishonour hit\n"


def disgraced(given, honour, weapon="rifle"):
    return given(joe() + mei() + kane(f"--weapon {weapon}") + f"set red honour {honour}")


@pytest.mark.rule("dishonour")
def test_a_bonus_is_five_to_hit_and_leaves_the_balance_alone(given):
    table = disgraced(given, -5).given(FIGHT)

    assert table.when("shoot kane joe --blind --dishonour hit --roll 9") == [
        DishonourUsed("red"),
        Fired("kane", "rifle", ("joe",), steadied=True),
        attack(
            "kane",
            "joe",
            9,
            Modifier("firing blind", -20, "gun-modifiers"),
            Modifier("dishonour", 5),
            needed=8,
            success=False,
        ),
    ]
    table.then("red.honour -5")


@pytest.mark.rule("dishonour")
@pytest.mark.parametrize(
    ("honour", "bonuses"), [(5, 0), (0, 0), (-1, 1), (-10, 1), (-11, 2), (-26, 3), (-30, 3)]
)
def test_there_is_one_for_each_ten_below_zero_or_part_of_ten(given, honour, bonuses):
    table = disgraced(given, honour).given(USE * bonuses)

    assert table.refuses(USE).rule == "dishonour"


@pytest.mark.rule("dishonour")
def test_bonuses_come_back_with_each_scene(given):
    disgraced(given, -5).given(USE + "scene Docks\n" + USE).then("needed 19,14")


@pytest.mark.rule("dishonour")
def test_a_bonus_is_only_for_use_against_that_players_hero(given):
    table = disgraced(given, -30).given(FIGHT)

    assert table.refuses("shoot kane mei --dishonour hit").rule == "dishonour"


@pytest.mark.rule("dishonour")
def test_the_opponent_in_the_heros_own_check_may_take_it(given):
    disgraced(given, -5).given("check joe str --vs kane:str --dishonour hit").then("needed 14,19")


@pytest.mark.rule("dishonour-count")
def test_the_number_follows_the_balance_less_those_used(given):
    table = disgraced(given, -26).given(USE)

    table.then("red.bonuses 2")
    table.given("honour award red --extreme 20").then("red.bonuses 0")
    table.given("honour lose red --for kill-unarmed").then("red.bonuses 1")


@pytest.mark.rule("dishonour-count")
@pytest.mark.parametrize(
    ("weapon", "line", "found"),
    [
        ("autopistol", "shoot kane joe --dishonour hit --roll 2,2", "needed 28,23"),
        ("autopistol", "shoot kane mei joe --dishonour hit --roll 2,2", "needed 23,28"),
        ("shotgun", "shoot kane joe --dishonour damage --roll 2 --damage 1,1", "damage 15,10"),
        ("melee", "strike kane joe --dishonour damage --roll 2 --damage 1", "damage 9"),
        ("melee", "strike kane joe --dishonour hit --roll 2", "needed 28"),
    ],
)
def test_a_bonus_goes_on_one_roll_or_one_damage_die(given, weapon, line, found):
    disgraced(given, -30, weapon).given(FIGHT + line).then(found, "red.bonuses 2")


@pytest.mark.rule("dishonour-count")
def test_a_volley_uses_one_bonus(given):
    table = disgraced(given, -30).given(thugs(3, "--weapon revolver") + TO_PHASE_4)

    table.given("shoot thug joe --dishonour hit").then("needed 10,5,5", "red.bonuses 2")
