"""Blows and parries."""

import pytest
from msgspec.structs import replace

from pb_events.model.events import Modifier
from pb_events.point_blank.events.actions import Blocked, Struck
from tests.support.point_blank import FIGHT, TELLER, THUG, attack, d20, damage_dealt, joe, kane, mei

BRAWL = joe("") + kane("") + FIGHT
GUARD = "add guard --as bodyguard --skill combat=15\n"


@pytest.mark.rule("defending", "tricky-blow")
def test_a_defender_blocks_with_a_combat_roll_that_takes_the_tricky_penalty(given):
    table, tricky = given(BRAWL + "defend kane"), Modifier("tricky", -10, "tricky-blow")

    assert table.when("strike joe kane --tricky 10 --roll 13 --vs-roll 13") == [
        Struck("joe", "unarmed", ("kane",)),
        attack("joe", "kane", 13, tricky, needed=13),
        replace(
            d20("kane", "parry", 13, 23, tricky, needed=13, success=True, target="joe"),
            stream="joe",
        ),
        Blocked("kane", "joe"),
    ]


@pytest.mark.rule("defending")
def test_a_defender_rolls_against_each_blow_that_hits(given):
    table = given(joe("") + mei("") + kane("", combat="experienced") + FIGHT + "defend kane")

    assert damage_dealt(table, "strike joe kane --roll 2 --vs-roll 11") == []
    assert damage_dealt(table, "strike mei kane --roll 2 --vs-roll 12 --damage 4") == [("kane", 5)]


@pytest.mark.rule("defending")
def test_a_miss_needs_no_parry(given):
    given(BRAWL + "defend kane\nstrike joe kane --mod -10 --roll 14").then("needed 13")


@pytest.mark.rule("defending", "parry")
def test_a_defence_lasts_one_phase_and_stops_no_bullet(given):
    table = given(joe() + kane() + FIGHT + "defend kane")

    table.given("shoot joe kane --shots 1 --roll 2 --damage 1").then("needed 23", "damage 6")
    table.given("next\nstrike joe kane --roll 2 --damage 1").then("needed 23", "damage 2")


@pytest.mark.rule("parry")
@pytest.mark.parametrize(("face", "dealt"), [(5, []), (6, ["guard"])])
def test_someone_with_no_action_parries_at_minus_10(given, face, dealt):
    table = given(joe("") + GUARD + FIGHT)

    hits = damage_dealt(table, f"strike joe guard --roll 2 --vs-roll {face}")

    assert [target for target, _ in hits] == dealt
    table.then("needed 23,5")


@pytest.mark.rule("parry")
@pytest.mark.parametrize("first", ["", "strike kane joe"])
def test_someone_with_an_action_who_is_not_defending_gets_no_parry(given, first):
    given(BRAWL + first + "\nstrike joe kane --roll 2 --damage 3").then("needed 23", "damage 4")


@pytest.mark.rule("no-parry")
@pytest.mark.parametrize(
    ("target", "state"),
    [
        ("thug", "set thug stunned yes"),
        ("thug", "set thug out 3"),
        ("thug", "set thug unconscious yes"),
        ("teller", ""),
    ],
)
def test_the_helpless_and_bystanders_do_not_parry(given, target, state):
    table = given(joe("") + THUG + TELLER + FIGHT + state)

    table.given(f"strike joe {target} --roll 2 --vs-roll 1 --damage 3").then(
        "needed 23", "damage 4"
    )


@pytest.mark.rule("tricky-blow")
def test_aim_falls_on_the_attacker_alone_and_strength_adds_to_damage(given):
    table = given(joe("", str=15) + kane("") + FIGHT + "defend kane")

    table("strike joe kane --tricky 5 --aim 10 --roll 8 --vs-roll 19 --damage 3")

    table.then("needed 8,18", "damage 16")


@pytest.mark.rule("weapon-table")
@pytest.mark.parametrize(
    ("held", "total"),
    [("", 5), ("--weapon melee", 7), ("--weapon magnum", 5), ("--weapon magnum --weapon melee", 7)],
)
def test_a_melee_weapon_does_3_and_anything_else_1(given, held, total):
    given(joe(held) + kane() + FIGHT + "strike joe kane --roll 2 --damage 4").then(
        f"damage {total}"
    )


@pytest.mark.rule("waived-damage")
def test_a_blows_damage_may_be_waived(given):
    table = given(BRAWL)

    assert damage_dealt(table, "strike joe kane --no-damage --roll 2") == []
    table.given("next").then("kane.wound none")
