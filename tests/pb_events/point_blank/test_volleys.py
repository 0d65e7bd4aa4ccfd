"""Groups that shoot, and groups that are shot at."""

from collections import Counter

import pytest

from pb_events.point_blank.events.actions import Fired
from pb_events.point_blank.events.harm import Hit
from tests.support.point_blank import (
    FIGHT,
    REVOLVER,
    TO_PHASE_4,
    attack,
    damage,
    damage_dealt,
    joe,
    mei,
    only,
    thugs,
    to_act,
    weapons,
)


@pytest.mark.rule("sharing")
def test_a_group_fires_in_one_entry_spread_over_the_targets(given):
    table = given(joe() + mei() + thugs(2, "--weapon revolver") + TO_PHASE_4)

    assert table.when("shoot thug heroes --roll 6,5 --damage 6") == [
        Fired("thug1", "revolver", ("joe",), volley=True),
        attack("thug1", "joe", 6, base=5, needed=5, success=False),
        Fired("thug2", "revolver", ("mei",), volley=True),
        attack("thug2", "mei", 5, base=5, needed=5),
        damage("thug2", "mei", [6], REVOLVER, total=11),
        Hit("thug2", "mei", "minor", 11),
    ]
    assert to_act(table) == ["joe", "mei"]


@pytest.mark.rule("sharing")
def test_a_large_volley_is_spread_evenly(given):
    table = given(joe() + mei() + thugs(15) + TO_PHASE_4)

    fired = only(Fired, table.when("shoot thug heroes"))

    assert Counter(target for event in fired for target in event.targets) == {"joe": 15, "mei": 15}


@pytest.mark.parametrize(
    "mishap",
    [
        "set thug2 alive no",
        "set thug2 stunned yes",
        "set thug2 weapons.0.state out",
        "drop thug2",
        "check thug2 str",
        "surrender thug2",
        "remove thug2",
    ],
)
def test_only_those_who_can_fire_join_a_volley(given, mishap):
    table = given(joe() + thugs(3) + TO_PHASE_4 + mishap)

    assert [event.who for event in only(Fired, table.when("shoot thug joe"))] == ["thug1", "thug3"]


@pytest.mark.rule("one-action")
def test_a_group_cannot_fire_twice(given):
    table = given(joe() + thugs(3) + TO_PHASE_4 + "shoot thug joe")

    assert table.refuses("shoot thug joe").rule == "one-action"


@pytest.mark.rule("jam-still-hits")
def test_a_jam_in_a_volley_costs_only_that_guns_second_shot(given):
    table = given(joe() + thugs(2) + TO_PHASE_4 + "shoot thug joe --roll 20,9,9")

    table.then("needed 5,5,5")
    assert weapons(table, "thug1") + weapons(table, "thug2") == [
        "autopistol out",
        "autopistol ready",
    ]


@pytest.mark.rule("sharing")
def test_a_group_as_target_is_its_living_members_those_not_yet_hit_first(given):
    table = given(joe() + mei() + thugs(4) + FIGHT + "set thug1 alive no")

    first = damage_dealt(table, "shoot joe thug --roll 2,2 --damage 1,1")
    second = damage_dealt(table, "shoot mei thug --roll 2,2 --damage 1,1")

    assert [target for target, _ in first + second] == ["thug2", "thug3", "thug4", "thug2"]


@pytest.mark.rule("sharing")
def test_targets_are_fixed_before_any_die_is_rolled(given):
    table = given(joe() + thugs(2) + FIGHT)

    assert damage_dealt(table, "shoot joe thug --cover hard --roll 19,2 --damage 1") == [
        ("thug2", 6)
    ]
