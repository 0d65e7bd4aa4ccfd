"""Fists and knives."""

import pytest

from pb_events.gangster.events import Wounded
from pb_events.model.events import Modifier, Rolled
from pb_events.rules.rounds.events import Attacked, TurnTaken
from tests.pb_events.gangster.alley import alley, d10s


@pytest.mark.rule("brawls", "melee-damage", "damage-modifier")
def test_the_higher_roll_lands_a_fist_for_1d5_and_strength(given):
    table = given(alley("--skill brawl=2 --strength 8"))
    basis, strength = "agility and brawl", (Modifier("strength", 1, "damage-modifier"),)

    line = "strike fish paddy --roll 3,4 --vs-roll 3,5 --damage 4 --location 5 --shock 1"
    assert table.when(line) == [
        TurnTaken("fish"),
        d10s("fish", "attack", 3, 4, target="paddy", basis=basis, base=7, total=14),
        d10s("paddy", "defence", 3, 5, target="fish", basis=basis, base=5, total=13),
        Attacked("fish", "paddy", "fist", "hit", melee=True),
        Rolled("fish", "damage", (4,), sides=5, modifiers=strength, target="paddy", total=5),
        d10s("fish", "location", 5, total=5),
        Wounded("paddy", "left-arm", False, 3, "fish", 5),
        d10s("paddy", "shock", 1, needed=7, success=True, total=1),
    ]


@pytest.mark.rule("brawl-ties", "doubles-ruling")
@pytest.mark.parametrize(
    ("dice", "result"),
    [
        ("--roll 3,4 --vs-roll 2,5", "blocked"),
        ("--roll 1,1 --vs-roll 1,2 --mod 9", "fumble"),
        ("--roll 1,2 --vs-roll 1,1 --mod -5", "hit"),
    ],
)
def test_ties_defend_and_a_fumble_loses(given, dice, result):
    events = given(alley()).when(f"strike fish paddy {dice}")

    assert Attacked("fish", "paddy", "fist", result, melee=True) in events


@pytest.mark.rule("brawl-ties")
def test_a_defender_with_a_knife_uses_that_skill(given):
    table = given(alley(paddy="--weapon knife --skill knife=4 --skill brawl=1"))

    table("strike fish paddy --roll 1,2 --vs-roll 2,3")

    table.then("defence 14")


@pytest.mark.rule("damage-modifier", "melee-damage")
@pytest.mark.parametrize(
    ("strength", "damage"),
    [(1, 8), (2, 8), (3, 9), (4, 9), (5, 10), (7, 10), (8, 11), (9, 11), (10, 12)],
)
def test_strength_changes_a_knifes_1d10(given, strength, damage):
    table = given(alley(f"--weapon knife --strength {strength}"))

    table("strike fish paddy --roll 9,8 --vs-roll 1,2 --damage 10")

    table.then(f"damage {damage}")


@pytest.mark.rule("melee-strength")
def test_strength_adds_nothing_to_a_bullet(given):
    table = given(alley("--strength 10") + "shoot fish paddy --range 0 --roll 9,8 --damage 1")

    table.then("damage 4")


@pytest.mark.rule("armour")
@pytest.mark.parametrize(("armour", "total"), [("helmet", 10), ("leather", 9), ("vest", 7)])
def test_armour_hampers_both_sides_in_melee(given, armour, total):
    table = given(alley(f"--armour {armour}", f"--armour {armour}"))

    table("strike fish paddy --roll 2,3 --vs-roll 2,3")

    table.then(f"attack {total}", f"defence {total}")
