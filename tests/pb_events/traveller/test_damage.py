"""Damage to the three characteristics."""

import pytest

from pb_events.model.events import PhaseBegan
from pb_events.rules.rounds.events import Fell
from pb_events.traveller.events import RoundClosed, Wounded
from tests.pb_events.traveller.office import office, stats


def shot(damage):
    """Rhino has Endurance 12, Strength 5 and Dexterity 8."""
    return (
        office(rhino="--str 5 --dex 8")
        + f"weapon revolver --deals 1d6+{damage - 1} --kind single\n"
        + "fight\nshoot lois rhino --roll 6,6 --damage 1\n"
    )


@pytest.mark.rule("damage", "damage-order", "simultaneous")
def test_damage_takes_endurance_and_then_the_higher_of_the_others(given):
    assert given(shot(15)).when("next") == [
        RoundClosed(),
        Wounded("rhino", False, 15, stats(0, 5, 5), "lois"),
        Fell("rhino"),
        PhaseBegan(2),
    ]


@pytest.mark.rule("damage")
@pytest.mark.parametrize(
    ("damage", "condition"),
    [
        (11, "fit"),
        (12, "unconscious"),
        (19, "unconscious"),
        (20, "seriously wounded"),
        (24, "seriously wounded"),
        (25, "dead"),
    ],
)
def test_each_characteristic_at_0_is_one_step_worse(given, damage, condition):
    given(shot(damage) + "cease").then(f"rhino.condition {condition}")


@pytest.mark.rule("damage")
@pytest.mark.parametrize("line", ["strike rhino lois", "morale rhino", "check rhino stealth"])
def test_the_unconscious_roll_nothing(given, line):
    assert given(shot(12) + "next").refuses(line).rule == "damage"


@pytest.mark.rule("other-harm")
def test_the_referee_is_told_when_resistance_stops_all_the_damage(given):
    table = given(office(rhino="--resistance 5"))

    assert "no damage" in table("hurt rhino --deals 5")
    assert "takes 1, leaving end 11" in table("hurt rhino --deals 6")
