"""The order of a round, snap actions and ambush."""

import pytest

from pb_events.gangster.events import Snapped
from pb_events.model.events import FightBegan, Modifier, PhaseBegan
from pb_events.rules.rounds.events import OrderSet, Passed
from tests.pb_events.gangster.alley import NEW, alley, d10s


@pytest.mark.rule("initiative", "snap")
def test_a_snap_action_adds_3_to_reflexes_and_2d10(given):
    table = given(NEW + "add Fish --reflexes 8\nadd Paddy")
    snap = (Modifier("snap action", 3, "snap"),)

    assert table.when("fight --snap paddy --initiative 3,4,6,2") == [
        FightBegan(),
        PhaseBegan(1),
        Snapped("paddy"),
        d10s("fish", "initiative", 3, 4, basis="reflexes", base=8, total=15),
        d10s("paddy", "initiative", 6, 2, modifiers=snap, basis="reflexes", base=5, total=16),
        OrderSet(("paddy", "fish")),
    ]


@pytest.mark.rule("snap")
def test_a_snap_action_costs_4_in_that_round_alone(given):
    table = given(alley(fight="--snap fish") + "shoot fish paddy --range 50 --roll 2,3")
    table.then("attack 11")

    table.given("next --initiative 10,9,1,2\nshoot fish paddy --range 50 --roll 2,3")
    table.then("attack 15")


@pytest.mark.rule("initiative")
def test_initiative_is_rolled_each_round_and_turns_keep_to_it(given):
    table = given(alley() + "next --initiative 1,2,3,4")

    table.then("to_act paddy,fish")
    assert table.refuses("shoot fish paddy --range 5").rule == "initiative"


@pytest.mark.rule("initiative-ties")
def test_ties_go_to_reflexes_and_then_to_joining(given):
    table = given(NEW + "add Zed --hidden\nadd Abe\nadd Max --reflexes 6\nreveal zed")

    table("fight --initiative 2,3,2,3,1,3")

    table.then("initiative 10,10,10", "to_act max,zed,abe")


@pytest.mark.rule("turns")
def test_passing_uses_the_rounds_one_action(given):
    table = given(alley())

    assert table.when("pass fish") == [Passed("fish")]
    assert table.refuses("shoot fish paddy --range 5").rule == "turns"


@pytest.mark.rule("turns")
def test_attacks_belong_to_a_fight(given):
    assert given(alley() + "cease").refuses("strike fish paddy").rule == "turns"


@pytest.mark.rule("dead")
@pytest.mark.parametrize("line", ["strike fish paddy", "strike paddy fish"])
def test_the_dead_neither_act_nor_are_attacked(given, line):
    assert given(alley() + "set paddy alive no").refuses(line).rule == "dead"


@pytest.mark.rule("ambush", "modifiers")
def test_the_ambushed_lose_the_first_round_and_are_6_easier_to_hit(given):
    table = given(alley(fight="--ambushed paddy") + "shoot fish paddy --range 50 --roll 2,3")

    table.then("attack 21")
    assert table.refuses("strike paddy fish").rule == "ambush"
    table.given("next --initiative 10,9,1,2\nshoot fish paddy --range 50 --roll 2,3")
    table.then("attack 15", "to_act paddy")


def test_a_newcomer_does_not_inherit_a_namesakes_ambush_or_snap(given):
    table = given(alley(fight="--ambushed paddy --snap paddy") + "remove paddy\nadd Paddy")

    table.then("paddy.ambushed no", "paddy.snap no", "to_act fish,paddy")


@pytest.mark.rule("time")
@pytest.mark.parametrize(("rounds", "turn", "seconds"), [(1, 1, 5), (3, 1, 15), (4, 2, 20)])
def test_three_rounds_of_5_seconds_make_a_turn(given, rounds, turn, seconds):
    given(alley() + "next\n" * (rounds - 1)).then(f"turn {turn}", f"seconds {seconds}")
