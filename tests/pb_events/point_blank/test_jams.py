"""Guns going out of action, and being brought back."""

import pytest

from pb_events.point_blank.events.actions import Fired
from pb_events.point_blank.events.harm import Hit
from pb_events.point_blank.events.sheets import Jammed, Reloaded
from tests.support.point_blank import (
    FIGHT,
    PISTOL,
    THUG,
    attack,
    d20,
    damage,
    joe,
    successes,
    weapons,
)

STANDOFF = joe() + THUG + FIGHT
JAMMED = STANDOFF + "shoot joe thug --cover hard --roll 20\nnext\n"


@pytest.mark.rule("jams", "jam-still-hits")
def test_a_natural_20_within_the_number_needed_hits_and_loses_the_second_shot(given):
    table = given(STANDOFF)

    assert table.when("shoot joe thug --roll 20,3 --damage 6") == [
        Fired("joe", "autopistol", ("thug", "thug"), shots=2),
        attack("joe", "thug", 20),
        damage("joe", "thug", [6], PISTOL, total=11),
        Hit("joe", "thug", "dead", 11),
        Jammed("joe", 0, "autopistol"),
    ]
    table.then("joe.weapons.0.state out", "thug.alive true")


@pytest.mark.rule("jams", "jam-still-hits")
@pytest.mark.parametrize(
    ("gun", "face", "state"),
    [
        ("revolver", 19, "ready"),
        ("revolver", 20, "out"),
        ("shotgun", 19, "ready"),
        ("shotgun", 20, "out"),
        ("smg", 15, "ready"),
        ("smg", 16, "out"),
        ("assault-rifle", 15, "ready"),
        ("assault-rifle", 16, "out"),
    ],
)
def test_a_gun_jams_on_20_and_a_burst_on_16(given, gun, face, state):
    table = given(joe(f"--weapon {gun}") + THUG + FIGHT)

    assert successes(table, f"shoot joe thug --roll {face}") == [True]
    assert weapons(table, "joe") == [f"{gun} {state}"]


@pytest.mark.rule("jams")
def test_a_jam_leaves_the_other_hand_free_to_fire(given):
    table = given(joe("--weapon revolver --weapon revolver") + THUG + FIGHT)

    table.given("shoot joe thug --off-hand --roll 20\nshoot joe thug --roll 2")

    assert weapons(table, "joe") == ["revolver ready", "revolver out"]


@pytest.mark.rule("jams")
@pytest.mark.parametrize(
    "meanwhile",
    ["", "holster joe\ndraw joe autopistol", "drop joe\npickup joe\nnext", "cease\nfight"],
)
def test_a_jammed_gun_does_not_fire_until_it_is_reloaded(given, meanwhile):
    assert given(JAMMED + meanwhile).refuses("shoot joe thug").rule == "jams"


@pytest.mark.rule("reloading")
@pytest.mark.parametrize(("face", "success", "state"), [(13, True, "ready"), (14, False, "out")])
def test_a_reload_is_a_combat_roll(given, face, success, state):
    table = given(JAMMED + "set joe combat 13")

    assert table.when(f"reload joe --roll {face}") == [
        d20("joe", "reload", face, 13, needed=13, success=success),
        Reloaded("joe", 0, "autopistol", success),
    ]
    table.then(f"joe.weapons.0.state {state}")


@pytest.mark.rule("reloading")
def test_bullets_are_not_counted(given):
    table = given(joe("--weapon revolver") + THUG + FIGHT)

    table.given("shoot joe thug --blind --roll 19\nnext\n" * 7)

    assert table.refuses("reload joe").rule == "reloading"


def test_of_two_guns_alike_the_one_that_works_is_drawn(given):
    table = given(
        """
        hero Joe --player red --weapon autopistol --weapon autopistol
        set joe weapons.0.state out
        holster joe
        holster joe
        draw joe autopistol
        """
    )

    assert table.campaign.state.characters["joe"].holding("main") == 1
