"""Telling characters apart: names that begin other names, and the numbers in a group."""

import pytest

from pb_events.point_blank.events.actions import Dodged
from tests.support.point_blank import joe, only, thugs


def cast(table):
    return sorted(table.json("status")["characters"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("al", ["al"]),
        ("AL", ["al"]),
        ("ali", ["alice"]),
        ("thug1", ["thug1"]),
        ("thug10-11", ["thug10", "thug11"]),
        ("thug-b", ["thug-boss"]),
    ],
)
def test_a_name_that_begins_another_can_be_chosen(given, typed, meant):
    table = given(
        'add Alice --as henchman\nadd Al --as henchman\nadd "Thug Boss" --as boss\n' + thugs(12)
    )

    assert table.when(f"dodge {typed} 5") == [Dodged(who, 5) for who in meant]


def test_a_group_wins_over_a_longer_name(given):
    table = given('add "Thug Boss" --as boss\n' + thugs(2))

    assert [event.who for event in only(Dodged, table.when("dodge thug 5"))] == ["thug1", "thug2"]


def test_a_removed_member_does_not_come_to_mean_a_longer_number(given):
    given(thugs(10) + "remove thug1").then("refused dodge thug1 5")


@pytest.mark.parametrize(
    ("gone", "left"),
    [
        ("thug1", ["thug2", "thug3"]),
        ("thug2", ["thug1", "thug3"]),
        ("thug3", ["thug1", "thug2"]),
        ("thug", []),
    ],
)
def test_numbers_are_not_used_again_after_a_member_is_removed(given, gone, left):
    table = given(thugs(3) + f"remove {gone}\n" + thugs(2))

    assert cast(table) == [*left, "thug4", "thug5"]


def test_numbers_go_on_past_a_member_kept_from_the_last_scene(given):
    table = given(joe() + thugs(3) + "note Night.\nscene Docks --keep thug2\n" + thugs(2))

    assert cast(table) == ["joe", "thug2", "thug3", "thug4"]
