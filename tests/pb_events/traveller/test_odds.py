"""--odds against icepool."""

import icepool
import pytest
from icepool import d6

from tests.pb_events.traveller.office import SURPRISE, covered, office
from tests.support.odds import chances, outcomes

TWO = 2 @ d6


def fate(stats, *hits):
    """A hit of -1 is a miss."""
    if max(hits) <= 0:
        return "hit" if max(hits) == 0 else "miss"
    end, *others = stats
    for damage in sorted((hit for hit in hits if hit > 0), reverse=True):
        end, over = max(end - damage, 0), max(damage - end, 0)
        low, high = sorted(others)
        others = [max(high - over, 0), max(low - max(over - high, 0), 0)]
    return ("wounded", "unconscious", "seriously wounded", "dead")[[end, *others].count(0)]


def attack(bonus, damage):
    return TWO.map(lambda roll: damage if roll + bonus >= 8 else -1)


def test_the_worked_example_drops_rhino_on_one_hit_in_36(given):
    found = outcomes(given(office()), "shoot lois rhino")["rhino"]

    assert found["unconscious"] / (1 - found["miss"]) == pytest.approx(1 / 36)


def test_a_shot_against_both_sorts_of_armour(given):
    table = given(office("--weapon carbine --skill carbine=2", "--armour 1 --resistance 4"))

    expected = attack(1, (3 @ d6 - 4).clip(0)).map(lambda hit: fate((12, 7, 7), hit))
    assert outcomes(table, "shoot lois rhino") == {"rhino": chances(expected)}


def test_a_groups_hits_land_heaviest_first_with_one_already_waiting(given):
    table = given(office() + "add thug --count 3 --weapon revolver\nfight")
    table("strike rhino lois --roll 6,6 --damage 3")

    expected = icepool.map(
        lambda *hits: fate((7, 7, 7), 3, *hits) if max(hits) > 0 else "miss", *[attack(0, TWO)] * 3
    )
    assert outcomes(table, "shoot thug lois") == {"lois": chances(expected)}


def test_a_rush_is_morale_and_then_the_free_shot(given):
    shot = attack(1, 12).map(lambda hit: fate((12, 7, 7), hit))

    expected = TWO.map(lambda morale: shot if morale >= 7 else "failure")
    assert outcomes(given(covered()), "rush rhino") == {"rhino": chances(expected)}


def test_a_provocation_in_armour_draws_rolled_damage(given):
    expected = attack(1, TWO).map(lambda hit: fate((12, 7, 7), hit))

    assert outcomes(given(covered("--armour 2")), "provoke rhino") == {"rhino": chances(expected)}


def test_covering_with_a_knife(given):
    table = given(office("--weapon knife") + SURPRISE + "rule melee-cover on")

    expected = TWO.map(lambda roll: "hit" if roll + 1 >= 8 else "miss")
    assert outcomes(table, "cover lois rhino") == {"rhino": chances(expected)}


@pytest.mark.parametrize(
    ("line", "needed"), [("morale rhino", 7), ("check rhino bribery --mod -1", 9)]
)
def test_morale_and_checks(given, line, needed):
    expected = TWO.map(lambda roll: "success" if roll >= needed else "failure")

    assert outcomes(given(office()), line) == {"rhino": chances(expected)}


def test_surprise(given):
    lead = d6 + 1 - d6

    expected = lead.map(lambda n: "heroes" if n >= 3 else "foes" if n <= -3 else "neither")
    assert outcomes(given(office()), "surprise --mod 1") == {"referee": chances(expected)}


def test_covering_with_a_gun_has_no_odds(given):
    assert "chance" in given(office() + SURPRISE).refuses("cover lois rhino --odds").message
