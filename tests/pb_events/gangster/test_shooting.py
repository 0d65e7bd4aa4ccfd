"""Rolling to hit, automatic fire and ammunition."""

import pytest

from pb_events.gangster.events import Reloaded, RoundsFired
from pb_events.model.events import Modifier
from pb_events.rules.rounds.events import Attacked, TurnTaken
from tests.pb_events.gangster.alley import alley, d10s

SHOT = "shoot fish paddy"
TOMMY = "--weapon thompson --skill smg=5"
AGAIN = "next --initiative 10,9,1,2\n"


def results(events):
    return [event.result for event in events if isinstance(event, Attacked)]


@pytest.mark.rule("to-hit", "modifiers", "ammunition")
def test_a_shot_adds_agility_skill_and_modifiers_and_spends_a_round(given):
    table = given(alley())

    assert table.when(f"{SHOT} --range 0 --dark --moving --head --mod 1:rest --roll 9,8") == [
        TurnTaken("fish"),
        d10s(
            "fish",
            "attack",
            9,
            8,
            modifiers=(
                Modifier("dark", -3, "modifiers"),
                Modifier("rest", 1, "referee"),
                Modifier("target moving", -3, "modifiers"),
                Modifier("head shot", -8, "modifiers"),
            ),
            target="paddy",
            basis="agility and pistol",
            base=10,
            needed=15,
            success=False,
            total=14,
        ),
        Attacked("fish", "paddy", "colt", "miss"),
        RoundsFired("fish", "colt", 5),
    ]


@pytest.mark.rule("to-hit", "point-blank", "weapons")
@pytest.mark.parametrize(
    ("gun", "yards", "needed"),
    [
        ("colt", 0, 15),
        ("colt", 1, 20),
        ("colt", 12, 20),
        ("colt", 13, 25),
        ("colt", 25, 25),
        ("colt", 26, 30),
        ("colt", 50, 30),
        ("colt", 51, 35),
        ("colt", 100, 35),
        ("thompson", 37, 20),
        ("thompson", 38, 25),
        ("thompson", 300, 35),
    ],
)
def test_range_sets_the_number_needed(given, gun, yards, needed):
    table = given(alley(TOMMY) + f"{SHOT} --weapon {gun} --range {yards} --roll 1,2")

    table.then(f"needed {needed}")


@pytest.mark.rule("point-blank")
def test_nothing_is_hit_beyond_double_range(given):
    assert "100 yards" in given(alley()).refuses(f"{SHOT} --range 101").message


@pytest.mark.rule("to-hit", "doubles", "doubles-ruling")
@pytest.mark.parametrize(
    ("dice", "total", "result"),
    [
        ("4,5", 19, "miss"),
        ("4,6", 20, "hit"),
        ("1,1 --mod 20", 32, "fumble"),
        ("2,2,3,4", 21, "critical"),
        ("2,2,1,2", 17, "miss"),
        ("5,5,6,6,9,9", 32, "critical"),
    ],
)
def test_equal_hits_double_1_misses_and_other_doubles_add_2d10_once(given, dice, total, result):
    table = given(alley())

    assert results(table.when(f"{SHOT} --range 5 --roll {dice}")) == [result]
    table.then(f"attack {total}")


@pytest.mark.rule("weapons", "shotgun-bands")
@pytest.mark.parametrize(
    ("yards", "dice", "sides"),
    [(0, 3, 10), (12, 3, 10), (13, 1, 10), (25, 1, 10), (26, 1, 5), (100, 1, 5)],
)
def test_a_shotgun_weakens_with_range(given, yards, dice, sides):
    table = given(alley("--weapon shotgun"))

    rolls = table.json(f"{SHOT} --weapon shotgun --range {yards} --mod 30 --roll 2,3")["rolls"]

    assert (len(rolls[1]["faces"]), rolls[1]["sides"], rolls[1]["modifiers"]) == (dice, sides, [])


@pytest.mark.rule("automatic-fire", "weapons")
@pytest.mark.parametrize(("dice", "rounds", "hits"), [("4,6", 5, 1), ("4,8", 5, 3), ("9,8", 2, 2)])
def test_automatic_fire_hits_once_more_for_each_point_over(given, dice, rounds, hits):
    table = given(alley(TOMMY))

    table(
        f"{SHOT} --weapon thompson --range 5 --rounds {rounds} --roll {dice}"
        f" --damage {','.join('2' * hits)}"
    )

    table.then(f"damage {','.join('5' * hits)}", f"fish.ammunition.thompson {50 - rounds}")


@pytest.mark.rule("weapons")
@pytest.mark.parametrize(("gun", "rounds"), [("colt", 2), ("thompson", 21)])
def test_a_gun_has_its_limit_of_shots_a_round(given, gun, rounds):
    line = f"{SHOT} --weapon {gun} --range 5 --rounds {rounds}"

    assert given(alley(TOMMY)).refuses(line).rule == "weapons"


@pytest.mark.rule("ammunition", "reloading")
def test_an_empty_gun_takes_a_round_to_reload(given):
    table = given(alley() + "set fish ammunition.colt 0")

    assert table.refuses(f"{SHOT} --range 5").rule == "ammunition"
    assert table.when("reload fish") == [TurnTaken("fish"), Reloaded("fish", "colt", 6)]
    table.then("fish.ammunition.colt 6", "to_act paddy")


def test_reloading_takes_the_gun_that_needs_it(given):
    table = given(alley(TOMMY))
    assert "is full" in table.refuses("reload fish").message

    table.given(f"{SHOT} --weapon thompson --range 5 --roll 1,2\n{AGAIN}reload fish")

    table.then("fish.ammunition.thompson 50")


@pytest.mark.rule("checks")
@pytest.mark.parametrize(
    ("task", "total"), [("pistol", 15), ("pistol --stat reflexes", 18), ("refl", 13)]
)
def test_a_task_is_a_stat_and_any_skill_and_2d10(given, task, total):
    table = given(alley("--reflexes 8"))

    (roll,) = table.json(f"check fish {task} --needed 15 --roll 2,3")["rolls"]

    assert (roll["total"], roll["success"]) == (total, total >= 15)
