"""`--odds` against icepool, with each rule written out again as dice."""

from collections import Counter

import icepool
import pytest
from icepool import Die, d10, d20, highest

from tests.support.point_blank import FIGHT, TELLER, THUG, TO_PHASE_4, joe, kane, mei, thugs

# Deep enough to pass every threshold, so cutting the explosions short changes no outcome.
EXPLODING = d10.explode(depth=5)
MISS = Die([-1000])
WOUNDS = {10: "flesh", 13: "minor", 17: "serious", 21: "critical", 25: "mortal"}


def wounds(bonus, dice=1):
    """The worst of so many damage dice."""
    return EXPLODING.highest(dice, 1) + bonus


def passes(needed):
    return d20.map(lambda face: face == 1 or face <= needed)


def shot(needed, hit):
    return passes(needed).if_else(hit, MISS)


def two_shots(needed, first, second):
    """The second is lost on a natural 20."""
    return d20.map(
        lambda face: highest(
            first if face <= max(needed, 1) else MISS, MISS if face == 20 else shot(needed, second)
        )
    )


def minor(effect):
    return lambda total: "dead" if total > effect else "stunned"


def central(total):
    return next((wound for most, wound in WOUNDS.items() if total <= most), "fatal")


def chances(worst, harm):
    found = Counter()
    for total, chance in zip(worst.outcomes(), worst.probabilities(), strict=True):
        found["miss" if total == -1000 else harm(total)] += chance
    return pytest.approx({name: float(chance) for name, chance in found.items() if chance})


def odds(table, line):
    return {
        each["target"]: {name: chance for name, chance in each["outcomes"].items() if chance}
        for each in table.json(f"{line} --odds")["odds"]
    }


def test_the_contracts_example(given):
    (found,) = given(joe() + thugs(1) + FIGHT).json("shoot joe thug1 --aim 10 --odds")["odds"]

    assert (found["target"], found["needed"]) == ("thug1", 13)
    assert found["outcomes"] == {"miss": 0.35, "stunned": 0.0, "dead": 0.65}


@pytest.mark.parametrize(
    ("foe", "effect", "bonus"),
    [
        ("henchman", 10, 5),
        ("bodyguard", 15, 5),
        ("elite", 20, 5),
        ("boss", 10, 0),
        ("elite --armour 20", 20, -15),
    ],
)
def test_exploding_damage_against_a_minor_character(given, foe, effect, bonus):
    table = given(joe("--weapon revolver") + f"add foe --as {foe}\n" + FIGHT)

    assert odds(table, "shoot joe foe --cover hard") == {
        "foe": chances(shot(13, wounds(bonus)), minor(effect))
    }


@pytest.mark.parametrize(
    ("options", "needed", "bonus"),
    [
        ("", 23, 7),
        ("--aim 10 --last hit", 18, 17),
        ("--blind --cover hard", -7, 7),
        ("--range 2501", 1, 7),
    ],
)
def test_wounds_of_a_central_character(given, options, needed, bonus):
    table = given(joe(str=15) + kane() + FIGHT)

    assert odds(table, f"shoot kane joe {options}") == {
        "joe": chances(shot(needed, wounds(bonus)), central)
    }


@pytest.mark.parametrize(("options", "needed"), [("", 23), ("--cover hard", 13)])
def test_two_shots_of_which_a_jam_loses_the_second(given, options, needed):
    table, hit = given(joe() + kane() + thugs(2) + FIGHT), wounds(5)

    assert odds(table, f"shoot joe kane {options}") == {
        "kane": chances(two_shots(needed, hit, hit), central)
    }
    assert odds(table, f"shoot joe thug {options}") == {
        "thug1": chances(shot(needed, hit), minor(10)),
        "thug2": chances(two_shots(needed, MISS, hit), minor(10)),
    }


@pytest.mark.parametrize(
    ("gun", "jam"),
    [("revolver", d20 == 20), ("autopistol", d20.highest(2, 1) == 20), ("smg", d20 >= 16)],
)
def test_the_chance_of_a_jam(given, gun, jam):
    (found,) = given(joe(f"--weapon {gun}") + THUG + FIGHT).json("shoot joe thug --odds")["odds"]

    assert found["jam"] == pytest.approx(float(jam.probability(True)))


def test_a_burst_is_the_worst_of_five_dice(given):
    table = given(joe("--weapon smg") + kane() + FIGHT)

    assert odds(table, "shoot joe kane --aim 5") == {
        "kane": chances(shot(18, wounds(10, 5)), central)
    }


def test_a_shared_burst_is_one_roll_against_the_hardest_target(given):
    table = given(joe("--weapon smg") + kane() + THUG + FIGHT + "dodge kane 10")

    assert odds(table, "shoot joe thug kane") == {
        "thug": chances(shot(13, wounds(5, 3)), minor(10)),
        "kane": chances(shot(13, wounds(5, 2)), central),
    }


def test_a_grenade_is_one_die_each(given):
    each = chances(shot(13, wounds(9)), minor(10))

    assert odds(given(joe("--weapon grenade") + thugs(3) + FIGHT), "shoot joe thug --range 30") == {
        "thug1": each,
        "thug2": each,
        "thug3": each,
    }


@pytest.mark.parametrize(
    ("gun", "base", "on_a_hit"), [("revolver", 5, MISS), ("shotgun", 9, wounds(9))]
)
def test_a_hostage(given, gun, base, on_a_hit):
    table = given(joe(f"--weapon {gun}") + THUG + TELLER + FIGHT)
    hostage = d20.map(lambda face: on_a_hit if face <= 13 else wounds(base) if face >= 16 else MISS)

    assert odds(table, "shoot joe thug --hostage teller --platform") == {
        "thug": chances(shot(13, wounds(base)), minor(10)),
        "teller": chances(hostage, minor(10)),
    }


def test_a_volley_at_one_hero(given):
    table = given(joe() + thugs(6) + thugs(1, "--weapon shotgun") + TO_PHASE_4)
    worst = highest(two_shots(5, wounds(5), wounds(5)).highest(6, 1), shot(5, wounds(9, 2)))

    assert odds(table, "shoot thug joe") == {"joe": chances(worst, central)}


def test_a_volley_spread_over_two_heroes(given):
    table = given(joe() + mei(str=9) + thugs(5, "--weapon revolver") + TO_PHASE_4 + "dodge mei 5")

    assert odds(table, "shoot thug joe mei") == {
        "joe": chances(shot(5, wounds(5)).highest(3, 1), central),
        "mei": chances(shot(0, wounds(7)).highest(2, 1), central),
    }


def test_a_dishonour_bonus_helps_one_shot_of_a_volley(given):
    table = given(joe() + thugs(3, "--weapon revolver") + TO_PHASE_4 + "set red honour -30")
    worst = highest(shot(10, wounds(5)), shot(5, wounds(5)).highest(2, 1))

    assert odds(table, "shoot thug joe --dishonour hit") == {"joe": chances(worst, central)}


def test_house_rules_count(given):
    table = given(joe("--weapon shotgun") + "add foe --as elite\n" + FIGHT)
    table.given("rule tie-kills on\nrule twenty-misses on\nrule aim-all-dice off")
    worst = shot(19, highest(wounds(14), wounds(9)))

    assert odds(table, "shoot joe foe --last damage") == {"foe": chances(worst, minor(19))}


@pytest.mark.parametrize(
    ("speed", "stance", "parry"), [(16, "", None), (16, "defend kane", 18), (10, "", 2)]
)
def test_a_blow_and_its_parry(given, speed, stance, parry):
    table = given(joe("--weapon melee", str=15) + kane(spd=speed) + FIGHT + stance)
    hit = wounds(5) if parry is None else passes(parry).if_else(MISS, wounds(5))

    assert odds(table, "strike joe kane --tricky 5") == {"kane": chances(shot(18, hit), central)}


def test_a_martial_artists_second_die(given):
    table = given(joe("--train combat") + kane() + mei() + FIGHT)
    both = d20.map(
        lambda face: MISS if face > 13 else highest(wounds(11), wounds(1) if face % 2 else MISS)
    )
    second = d20.map(lambda face: wounds(1) if face <= 13 and face % 2 else MISS)

    assert odds(table, "strike joe kane --aim 10") == {"kane": chances(both, central)}
    assert odds(table, "strike joe kane mei --aim 10") == {
        "kane": chances(shot(13, wounds(11)), central),
        "mei": chances(second, central),
    }


def test_a_counterblow_is_a_risk_to_the_attacker(given):
    table = given(joe("--train combat") + kane("") + FIGHT + "defend joe")
    counter = d20.map(lambda face: wounds(1) if face <= 13 and face % 2 else MISS)

    assert odds(table, "strike kane joe --tricky 10") == {
        "joe": chances(shot(13, passes(13).if_else(MISS, wounds(1))), central),
        "kane": chances(shot(13, counter), central),
    }


@pytest.mark.parametrize(("test", "needed"), [("str", 14), ("legal", 0), ("combat", 23)])
def test_a_check(given, test, needed):
    expected = chances(passes(needed), lambda passed: "success" if passed else "failure")

    assert odds(given(joe()), f"check joe {test}") == {"joe": expected}


@pytest.mark.parametrize("count", [1, 3])
def test_an_opposed_check(given, count):
    def outcome(mine, theirs):
        return "unsettled" if mine == bool(theirs) else "success" if mine else "failure"

    expected = icepool.map(outcome, passes(13), count @ passes(3))

    assert odds(
        given(joe() + thugs(count)), "check joe exp --vs thug:awareness --tricky 2 --mod -2"
    ) == {"joe": chances(expected, str)}


def test_asking_the_odds_writes_nothing_and_draws_no_dice(given):
    asked, unasked = given(joe() + kane() + FIGHT), given(joe() + kane() + FIGHT)

    asked("shoot joe kane --last hit --odds")

    assert len(asked.campaign.journal) == len(unasked.campaign.journal)
    assert asked.campaign.state == unasked.campaign.state
    assert asked.when("shoot joe kane") == unasked.when("shoot joe kane")


def test_the_odds_are_the_same_for_any_seed(given):
    first, second = (
        given(f"new --seed {seed}\n" + joe() + kane() + FIGHT).json("shoot joe kane --odds")
        for seed in ("one", "two")
    )

    assert first == second


def test_a_villain_who_is_made_a_thing_still_takes_wounds(given):
    table = given(joe("--weapon revolver") + kane() + "set kane kind thing\n" + FIGHT)

    assert odds(table, "shoot joe kane") == {"kane": chances(wounds(5), central)}
