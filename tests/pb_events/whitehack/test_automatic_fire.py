"""Bursts, full auto, suppression and Spray."""

import pytest

from pb_events.whitehack.events import ActionSpent, Afflicted, Emptied, Reloaded, Swept
from tests.pb_events.whitehack.depot import d6, depot, results, save


@pytest.mark.rule("automatic-fire")
@pytest.mark.parametrize(
    ("fire", "face", "damage", "empty"),
    [
        ("burst", 1, 4, "medium-ranged"),
        ("burst", 2, 4, "none"),
        ("auto", 3, 5, "medium-ranged"),
        ("auto", 4, 5, "none"),
    ],
)
def test_automatic_fire_adds_damage_and_may_empty_the_gun(given, fire, face, damage, empty):
    table = given(depot() + f"shoot kit goon1 --fire {fire} --roll 5 --damage 3 --ammo {face}")

    table.then(f"damage {damage}", f"kit.empty {empty}")


@pytest.mark.rule("automatic-fire", "reloading")
def test_an_empty_gun_is_reloaded_with_the_move_action(given):
    table = given(depot() + "shoot kit goon1 --fire auto --roll 19 --ammo 1\nnext")

    assert table.refuses("shoot kit goon1").rule == "automatic-fire"
    assert table.when("reload kit") == [
        ActionSpent("kit", "move"),
        Reloaded("kit", "medium-ranged"),
    ]
    assert results(table.when("shoot kit goon1 --roll 19")) == ["miss"]


@pytest.mark.rule("suppression")
def test_a_suppressed_target_saves_or_loses_its_attack(given):
    table = given(depot())

    assert table.when("suppress kit goon --vs-roll 7,6 --ammo 3")[2:] == [
        Swept("kit", ("goon1", "goon2"), "suppression"),
        save("goon1", 7, False),
        Afflicted("goon1", "suppressed"),
        save("goon2", 6, True),
        d6("kit", "ammo", 3, 3),
        Emptied("kit", "medium-ranged"),
    ]
    assert table.refuses("strike goon1 kit").rule == "suppression"
    table.given("next").then("goon1.suppressed no")


@pytest.mark.rule("suppression")
def test_a_target_who_has_acted_loses_the_next_rounds_attack(given):
    table = given(
        depot(goons="--weapon medium-ranged") + "pass kit\nsuppress goon1 kit --vs-roll 9"
    )

    assert table.given("next").refuses("shoot kit goon1").rule == "suppression"
    table.given("next").then("kit.suppressed no")


@pytest.mark.rule("spray")
def test_the_strong_spray_one_full_auto_attack_at_each_foe(given):
    table = given(depot("--strong --weapon medium-ranged"))

    table("shoot kit goon --spray --roll 5,6 --damage 1,2 --ammo 4")

    table.then("goon1.hp 17", "goon2.hp 16", "ammo 4")


@pytest.mark.rule("spray")
def test_nobody_else_sprays(given):
    assert given(depot()).refuses("shoot kit goon --spray").rule == "spray"
