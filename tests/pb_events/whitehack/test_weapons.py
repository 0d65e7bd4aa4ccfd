"""Damage, range, size, cover and the special weapons."""

import pytest

from pb_events.whitehack.events import Afflicted, Hurt, Swept
from tests.pb_events.whitehack.depot import d6, depot, save

MISS = "shoot kit goon1 --roll 19"


@pytest.mark.rule("weapons", "special-weapons", "special-sizes", "hit-points")
@pytest.mark.parametrize(
    ("verb", "weapon", "face", "damage"),
    [
        ("strike", "unarmed", 3, 3),
        ("strike", "small-melee", 1, 1),
        ("strike", "small-melee", 6, 5),
        ("strike", "medium-melee", 6, 6),
        ("strike", "large-melee", 6, 7),
        ("shoot", "small-ranged", 6, 5),
        ("shoot", "medium-ranged", 6, 6),
        ("shoot", "large-ranged", 6, 7),
        ("shoot", "shotgun", 6, 7),
        ("shoot", "crossbow", 6, 6),
        ("shoot", "musket", 6, 6),
    ],
)
def test_each_weapons_damage(given, verb, weapon, face, damage):
    table = given(depot(f"--weapon {weapon}") + f"{verb} kit goon1 --roll 5 --damage {face}")

    table.then(f"goon1.hp {20 - damage}")


@pytest.mark.rule("weapons")
def test_unarmed_damage_is_a_d3(given):
    assert "d3" in given(depot()).refuses("strike kit goon1 --roll 5 --damage 4").message


@pytest.mark.rule("weapons", "range", "special-weapons")
@pytest.mark.parametrize(
    ("weapon", "band", "needed"),
    [
        ("small-ranged", "medium", 12),
        ("small-ranged", "long", 8),
        ("medium-ranged", "long", 12),
        ("medium-ranged", "distant", 8),
        ("large-ranged", "distant", 12),
        ("shotgun", "short", 12),
        ("shotgun", "medium", 8),
    ],
)
def test_one_band_past_a_weapons_range_costs_4(given, weapon, band, needed):
    given(depot(f"--weapon {weapon}") + f"{MISS} --range {band}").then(f"needed {needed}")


@pytest.mark.rule("out-of-range")
@pytest.mark.parametrize(
    ("weapon", "band"),
    [("small-ranged", "distant"), ("shotgun", "long"), ("flamethrower", "medium")],
)
def test_any_further_is_refused(given, weapon, band):
    table = given(depot(f"--weapon {weapon}"))

    assert table.refuses(f"shoot kit goon1 --range {band}").rule == "out-of-range"


@pytest.mark.rule("weapon-sizes")
@pytest.mark.parametrize(("size", "needed"), [("small", 12), ("medium", 10)])
def test_a_medium_gun_in_one_hand_costs_2(given, size, needed):
    given(depot(f"--weapon {size}-ranged") + f"{MISS} --one-hand").then(f"needed {needed}")


@pytest.mark.rule("weapon-sizes", "special-sizes")
@pytest.mark.parametrize("weapon", ["large-ranged", "flamethrower"])
def test_a_large_weapon_takes_both_hands_and_cannot_be_hidden(given, weapon):
    table = given(depot(f"--weapon {weapon}"))

    assert table.refuses(f"{MISS} --one-hand").rule == "weapon-sizes"
    assert table.refuses(f"conceal kit {weapon}").rule == "weapon-sizes"


@pytest.mark.rule("weapon-sizes", "hiding")
@pytest.mark.parametrize("weapon", ["small-ranged", "crossbow"])
@pytest.mark.parametrize("secret", [False, True])
def test_a_hidden_weapon_shows_once_it_is_used_in_the_open(given, weapon, secret):
    table = given(depot(f"--weapon {weapon}") + f"conceal kit {weapon}")

    table(MISS + " --secret" * secret)

    seen = table.json("status --players")["characters"]["kit"]["weapons"]
    assert seen == ([] if secret else [weapon])


@pytest.mark.rule("cover", "worse-cover")
@pytest.mark.parametrize(
    ("cover", "needed"),
    [("--cover partial", 8), ("--concealed", 10), ("--cover partial --concealed", 8)],
)
def test_only_the_worse_of_cover_and_concealment_counts(given, cover, needed):
    given(depot() + f"{MISS} {cover}").then(f"needed {needed}")


@pytest.mark.rule("cover")
def test_nobody_wholly_behind_cover_can_be_shot(given):
    assert given(depot()).refuses(f"{MISS} --cover whole").rule == "cover"


@pytest.mark.rule("special-weapons")
@pytest.mark.parametrize(("weapon", "every"), [("crossbow", 2), ("musket", 3)])
def test_a_slow_weapon_waits_its_rounds(given, weapon, every):
    table = given(depot(f"--weapon {weapon}") + f"{MISS}\n" + "next\n" * (every - 1))

    assert table.refuses(MISS).rule == "special-weapons"
    table.given(f"next\n{MISS}").then("needed 12")


@pytest.mark.rule("special-weapons", "special-sizes")
def test_a_flamethrower_burns_each_target_who_fails_a_save(given):
    table = given(depot("--weapon flamethrower"))

    assert table.when("shoot kit goon --vs-roll 6,7 --damage 4")[2:] == [
        Swept("kit", ("goon1", "goon2"), "flame"),
        save("goon1", 6, True),
        save("goon2", 7, False),
        d6("kit", "damage", 4, 4, target="goon2"),
        Hurt("goon2", "fire", 4, "kit"),
        Afflicted("goon2", "burning"),
    ]


@pytest.mark.rule("special-weapons")
def test_the_referee_can_define_a_weapon(given):
    table = given(depot() + "weapon cannon --like musket --deals 3d6 --range short")

    table.given("set kit weapons cannon\nshoot kit goon1 --range medium --roll 5 --damage 1,2,3")

    table.then("needed 8", "goon1.hp 14")
