"""Stats, skills and the kinds of minor character."""

import pytest

from pb_events.model.events import Appeared, Rolled
from pb_events.model.state import Identity
from pb_events.point_blank.events.sheets import CharacterMade
from tests.support.point_blank import (
    FIGHT,
    TELLER,
    THUG,
    TO_PHASE_4,
    joe,
    kane,
    only,
    rifle_shot,
    to_act,
)

WEST = "new --seed test --setting western\n"


@pytest.mark.rule("henchman", "minor-house-values")
def test_a_henchman_has_effect_10_one_action_and_an_autopistol(given):
    assert given().when("add thug --as henchman") == [
        CharacterMade(
            Identity("thug", "thug"),
            "henchman",
            (8, 8, 8, 8),
            1,
            other_skills=5,
            weapons=("autopistol",),
            effect=10,
        ),
        Appeared("thug", "thug"),
    ]


@pytest.mark.rule("central")
def test_heroes_and_villains_take_wounds_where_a_minor_character_dies(given):
    table = given(
        joe("--weapon rifle")
        + kane()
        + "add guard --as bodyguard --weapon rifle --actions 3\n"
        + THUG
        + FIGHT
    )

    table.given(rifle_shot(11) + rifle_shot(11, who="joe", target="kane"))
    table.given(rifle_shot(11, who="guard", target="thug") + "next")

    table.then("joe.wound minor", "kane.wound minor", "thug.alive false", "thug.wound none")


@pytest.mark.rule("stats")
@pytest.mark.parametrize("score", [3, 21])
def test_a_stat_is_from_4_to_20(given, score):
    assert given().refuses(joe(str=score)).rule == "stats"


@pytest.mark.rule("rolled-stats")
@pytest.mark.parametrize(
    ("faces", "score"),
    [
        ("5,5", 10),
        ("10,10", 20),
        ("1,6,1,1,7", 13),
        ("4,5,8,3", 11),
        ("9,1,2", 11),
        ("2,1,7,6,6", 12),
    ],
)
def test_a_stat_left_out_rerolls_ones_and_starts_over_under_10(given, faces, score):
    table = given(f"hero Joe --player red --spd 10 --edu 10 --exp 10 --roll {faces}")

    table.then(f"joe.stats.str {score}")


@pytest.mark.rule("rolled-stats")
def test_the_engine_rolls_every_stat_from_10_to_20(given):
    table = given()

    rolls = [roll for n in "abcdefghij" for roll in only(Rolled, table.when(f"villain {n}"))]

    assert len(rolls) == 40
    assert {roll.total for roll in rolls} <= set(range(10, 21))


@pytest.mark.rule("stat-table", "stat-range")
@pytest.mark.parametrize(
    ("score", "add", "actions", "melee", "toughness"),
    [
        (4, 2, 1, -2, 2),
        (5, 2, 1, -2, 2),
        (9, 2, 1, -2, 2),
        (10, 4, 2, 0, 0),
        (14, 4, 2, 0, 0),
        (15, 6, 3, 2, -2),
        (19, 6, 3, 2, -2),
        (20, 8, 4, 5, -5),
    ],
)
def test_the_stat_table(given, score, add, actions, melee, toughness):
    table = given(joe("", combat="experienced", str=score, spd=score) + kane(spd=score) + FIGHT)

    table.then(f"joe.skills.combat {5 + add}", f"joe.actions {actions}")
    table.given("strike joe kane --roll 2 --damage 6").then(f"damage {7 + melee}")
    table.given("shoot kane joe --roll 2 --damage 1").then(f"damage {10 + toughness}")


@pytest.mark.rule("skill-levels", "skill-budget")
@pytest.mark.parametrize(
    ("skill", "level", "cost", "total"),
    [
        ("legal", "untrained", 0, 0),
        ("legal", "trained", 2, 5),
        ("legal", "experienced", 3, 9),
        ("legal", "professional", 4, 13),
        ("legal", "expert", 7, 17),
        ("arts", "trained", 0, 5),
        ("arts", "experienced", 1, 9),
        ("arts", "professional", 2, 13),
        ("arts", "expert", 5, 17),
    ],
)
def test_a_level_has_its_whole_price_and_its_total(given, skill, level, cost, total):
    table = given()

    (made,) = only(CharacterMade, table.when(joe(f"--skill {skill}={level}", combat="trained")))

    assert made.unspent == 20 - cost
    table.then(f"joe.skills.{skill} {total}")


@pytest.mark.rule("skill-budget")
def test_twenty_points_can_be_spent_and_no_more(given):
    table, twenty = given(), "--skill legal=expert --skill medical=expert --skill arts=experienced"

    assert table.refuses(joe(f"{twenty} --skill social=experienced")).rule == "skill-budget"
    assert only(CharacterMade, table.when(joe(twenty)))[0].unspent == 0


@pytest.mark.rule("skill-lists", "skill-levels")
@pytest.mark.parametrize(
    ("setting", "education", "experience", "speed"),
    [
        (
            "modern",
            "languages medical legal technical arts*",
            "outdoors* social* criminal contacts awareness* stealth*",
            "combat* athletics* vehicles*",
        ),
        (
            "western",
            "medical legal engineering academic",
            "scouting* indian-lore social* criminal gambling awareness* stealth*",
            "combat* athletics* cowboy",
        ),
    ],
)
def test_each_skill_follows_its_stat_and_the_common_ones_are_free(
    given, setting, education, experience, speed
):
    table = given(
        f"new --seed test --setting {setting}\n" + joe("", combat="trained", edu=5, exp=10, spd=15)
    )
    adds = {
        name: add
        for names, add in [(education, 2), (experience, 4), (speed, 6)]
        for name in names.split()
    }

    def skills():
        return table.json("status")["characters"]["joe"]["skills"]

    assert skills() == {name.strip("*"): 5 * name.endswith("*") for name in adds}
    for name in adds:
        table(f"set joe {name.strip('*')} experienced --force Gifted")
    assert skills() == {name.strip("*"): 5 + add for name, add in adds.items()}


@pytest.mark.rule("training", "swimming")
@pytest.mark.parametrize(
    ("start", "skill", "training"),
    [("", "combat", "martial-arts"), ("", "vehicles", "flying"), (WEST, "athletics", "swimming")],
)
def test_training_costs_two_points(given, start, skill, training):
    (made,) = only(CharacterMade, given(start).when(joe(f"--train {skill}", combat="trained")))

    assert (made.training, made.unspent) == ((training,), 18)


@pytest.mark.rule("swimming")
def test_there_is_no_swimming_to_train_in_the_modern_setting(given):
    given().then(f"refused {joe('--train athletics')}")


@pytest.mark.rule("totals-follow")
def test_totals_and_actions_follow_a_stat_into_its_next_row(given):
    table = given(joe(spd=14)).given("set red honour 10")
    table.then("joe.skills.combat 17", "joe.actions 2")

    table("honour spend red --stat spd")

    table.then("joe.skills.combat 23", "joe.skills.athletics 5", "joe.actions 3")


@pytest.mark.rule("henchman", "bodyguard", "elite", "boss", "bystanders", "minor-house-values")
@pytest.mark.parametrize(
    ("kind", "effect", "actions", "stats", "skills", "guns"),
    [
        ("henchman", 10, 1, 8, 5, 1),
        ("bystander", 10, 1, 8, 5, 0),
        ("bodyguard", 15, 2, 10, 10, 1),
        ("gunslinger", 15, 2, 10, 10, 1),
        ("elite", 20, 4, 20, 20, 1),
        ("boss", 10, 1, 8, 5, 0),
    ],
)
def test_the_kinds_of_minor_character(given, kind, effect, actions, stats, skills, guns):
    card = given(f"add foe --as {kind}").json("status")["characters"]["foe"]

    assert (card["effect"], card["actions"]) == (effect, actions)
    assert (set(card["stats"].values()), set(card["skills"].values())) == ({stats}, {skills})
    assert card["weapons"] == [{"kind": "autopistol", "state": "ready"}] * guns


@pytest.mark.rule("boss", "damage")
@pytest.mark.parametrize(("kind", "total"), [("boss", 9), ("henchman", 14), ("elite", 14)])
def test_of_minor_characters_only_a_boss_takes_less_damage(given, kind, total):
    table = given(joe(spd=20) + f"add foe --as {kind}\n" + FIGHT)

    table.given("shoot joe foe --shots 1 --roll 2 --damage 9").then(f"damage {total}")


@pytest.mark.rule("bystanders")
def test_a_bystander_is_innocent_and_never_attacks(given):
    table = given(joe() + TELLER + TO_PHASE_4)

    assert table.refuses("strike teller joe").rule == "bystanders"
    assert to_act(table) == ["joe"]
    table.then("teller.tags innocent")


@pytest.mark.rule("minor-house-values")
def test_the_default_gun_in_the_west_is_a_revolver(given):
    given(WEST + THUG).then("thug.weapons.0.kind revolver")


@pytest.mark.rule("minor-house-values")
def test_any_number_can_be_changed_when_adding_a_minor_character(given):
    table = given("add thug --as henchman --effect 12 --skill combat=12 --str 15 --weapon smg")

    table.then("thug.effect 12", "thug.skills.combat 12", "thug.skills.awareness 5")
    table.then("thug.stats.str 15", "thug.weapons.0.kind smg")
