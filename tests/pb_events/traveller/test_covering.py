"""Who can cover whom, and how many."""

import pytest

from pb_events.traveller.events import Covered
from tests.pb_events.traveller.office import SURPRISE, covered, office

KNIFE = office("--weapon knife") + SURPRISE
SWITCH = "rule melee-cover on\n"


@pytest.mark.rule("covering")
@pytest.mark.parametrize("band", ["close", "short"])
def test_a_guard_with_surprise_covers_with_their_gun(given, band):
    table = given(office("--weapon knife --weapon revolver") + SURPRISE)

    assert table.when(f"cover lois rhino --range {band}") == [
        Covered("lois", ("rhino",), "revolver", 1)
    ]


@pytest.mark.rule("covering")
@pytest.mark.parametrize(
    ("before", "options", "problem"),
    [
        ("", "", "no surprise"),
        (SURPRISE, "--range medium", "too far"),
        (SURPRISE, "--threatened", "under threat"),
        (SURPRISE + "set lois ready no", "", "no weapon ready"),
    ],
)
def test_each_term_must_be_met(given, before, options, problem):
    assert problem in given(office() + before).refuses(f"cover lois rhino {options}").message


@pytest.mark.rule("capacity")
@pytest.mark.parametrize(
    ("gun", "options", "prisoners", "total"),
    [
        ("revolver", "", 1, 2),
        ("revolver", "", 3, 0),
        ("pistol", "", 3, 2),
        ("pistol", "", 4, 1),
        ("pistol", "--apart", 3, 0),
        ("carbine", "", 4, 2),
        ("carbine", "", 5, 1),
    ],
)
def test_each_prisoner_past_a_guns_capacity_costs_1(given, gun, options, prisoners, total):
    table = given(office(f"--weapon {gun}") + f"add thug --count {prisoners}\n{SURPRISE}")

    table.given(f"cover lois thug {options}\nfight\nshoot lois rhino --roll 1,1")

    table.then(f"attack {total}")


@pytest.mark.rule("cover-ends")
@pytest.mark.parametrize(
    "end",
    [
        "rush rhino --roll 6,6 --vs-roll 1,1",
        "bind rhino",
        "shoot lois rhino --roll 6,6 --damage 6,6\nnext",
        "add Ape --weapon revolver\nshoot ape lois --roll 6,6 --damage 6,6\nnext",
    ],
)
def test_cover_ends_with_a_rush_a_binding_or_a_fall(given, end):
    given(covered() + end).then("rhino.covered no", "lois.prisoners none")


@pytest.mark.rule("melee-cover-ruling")
def test_a_melee_weapon_covers_nobody_by_default(given):
    assert given(KNIFE).refuses("cover lois rhino").rule == "melee-cover"


@pytest.mark.rule("melee-cover", "melee-cover-ruling")
@pytest.mark.parametrize(("dice", "held"), [("3,3", "no"), ("3,4", "yes")])
def test_melee_cover_takes_a_successful_roll_of_the_rounds_attack(given, dice, held):
    table = given(KNIFE + SWITCH + f"set rhino armour 3\nfight\ncover lois rhino --roll {dice}")

    table.then(f"rhino.covered {held}", "rhino.stats.end 12", "to_act none")


@pytest.mark.rule("melee-cover")
@pytest.mark.parametrize("rest", ["rhino --range short", "rhino ape"])
def test_melee_cover_is_one_prisoner_at_close_range(given, rest):
    assert given(KNIFE + SWITCH + "add Ape").refuses(f"cover lois {rest}").rule == "melee-cover"


@pytest.mark.rule("melee-cover", "melee-cover-ruling")
@pytest.mark.parametrize("armour", [0, 3])
def test_the_free_blow_is_at_plus_1_ignores_armour_and_rolls_its_damage(given, armour):
    table = given(KNIFE + SWITCH + f"cover lois rhino --roll 6,6\nset rhino armour {armour}")

    table("provoke rhino --vs-roll 3,4 --damage 2,3")

    table.then("attack 8", "rhino.stats.end 7")
