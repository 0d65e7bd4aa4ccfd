"""--odds against icepool. A fumble is written as a roll of -99."""

import icepool
import pytest
from icepool import d10

from tests.pb_events.gangster.alley import NEW, alley
from tests.support.odds import chances, outcomes

ROLL = icepool.map(
    lambda a, b: -99 if a == b == 1 else a + b + (2 @ d10 if a == b else 0), d10, d10
)
START = (0, 0, 0)
"""Wounds to the head and the torso, and whether there are any."""


def hit(damage, body=0):
    """On someone whose wound modifier is -2, with armour everywhere but the head."""

    def through(damage, face):
        left = damage - (0 if face == 10 else body)
        wounds = max(left - 2, 1) if left > 0 else 0
        return wounds * (face == 10), wounds * (face in (7, 8, 9)), int(wounds > 0)

    def added(before, new):
        head, torso = before[0] + new[0], before[1] + new[1]
        return (8, 8, 1) if max(head, torso) >= 8 else (head, torso, before[2] | new[2])

    one = icepool.map(through, damage, d10)
    return lambda state: icepool.map(added, state, one, star=False)


def fates(hits, one):
    after = [icepool.Die([START])]
    while len(after) <= max(hits):
        after.append(one(after[-1]).simplify())

    def fate(state):
        return "dead" if state[0] == 8 else "wounded" if state[2] else "hit"

    return chances(hits.map(lambda n: after[n].map(fate, star=False) if n else "miss"))


def shots(bonus, needed, rounds):
    return ROLL.map(lambda roll: min(max(roll + bonus - needed + 1, 0), rounds))


@pytest.mark.parametrize("rounds", [1, 3, 20])
def test_a_thompson(given, rounds):
    table = given(alley("--skill smg=8 --weapon thompson", "--armour leather"))

    found = outcomes(table, f"shoot fish paddy --weapon thompson --range 30 --rounds {rounds}")

    assert found == {"paddy": fates(shots(13, 20, rounds), hit(d10 + 3, body=4))}


def test_a_shotgun_out_of_turn(given):
    table = given(alley(paddy="--weapon shotgun"))

    found = outcomes(table, "shoot paddy fish --weapon shotgun --range 10 --dark")

    assert found == {"fish": fates(shots(2, 20, 1), hit(3 @ d10))}


def test_a_group_on_one_target_before_the_fight(given):
    table = given(NEW + "hero Fish --player red\nadd hood --count 3 --weapon colt")

    found = outcomes(table, "shoot hood fish --range 0")

    assert found == {"fish": fates(3 @ shots(5, 15, 1), hit(d10 + 3))}


def test_a_burst_at_two(given):
    table = given(alley("--weapon thompson") + "add Al")

    found = outcomes(table, "shoot fish paddy al --weapon thompson --range 0 --rounds 5")

    one = hit(d10 + 3)
    assert found == {"paddy": fates(shots(5, 15, 3), one), "al": fates(shots(5, 15, 2), one)}


def test_a_knife(given):
    table = given(alley("--strength 8 --skill knife=2 --weapon knife"))
    lands = icepool.map(lambda mine, theirs: int(mine > 0 and mine + 7 > theirs + 5), ROLL, ROLL)

    assert outcomes(table, "strike fish paddy") == {"paddy": fates(lands, hit(d10 + 1))}


def test_a_check(given):
    passes = ROLL.map(lambda roll: "success" if roll + 10 >= 22 else "failure")

    assert outcomes(given(alley()), "check fish pistol --needed 22") == {"fish": chances(passes)}


def test_the_shape_is_point_blanks_and_has_miss_however_sure(given):
    table = given(alley())

    (odds,) = table.json("shoot fish paddy --range 0 --mod 50 --odds")["odds"]

    assert (odds["target"], odds["needed"], odds["outcomes"]["miss"]) == (
        "paddy",
        15,
        pytest.approx(0.01),
    )
    assert "Paddy: needs 15. miss 1.0%" in table("shoot fish paddy --range 0 --mod 50 --odds")


def test_dice_past_working_out_are_refused(given):
    table = given(alley() + "weapon gun --like colt --deals 999d999\nset fish weapons gun")

    assert "too many" in table.refuses("shoot fish paddy --range 0 --odds").message
