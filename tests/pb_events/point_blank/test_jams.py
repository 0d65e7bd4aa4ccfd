"""Guns going out of action, and being brought back."""

import pytest

from pb_events.events import Modifier, Rolled
from pb_events.point_blank.events.actions import Fired
from pb_events.point_blank.events.harm import Hit
from pb_events.point_blank.events.sheets import Jammed

STANDOFF = """
hero Joe --player red --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon autopistol
add thug --as henchman
fight
"""


@pytest.mark.rule("jams", "jam-still-hits")
def test_a_natural_20_within_the_number_needed_hits_and_loses_the_second_shot(given):
    table = given(STANDOFF)

    assert table.when("shoot joe thug --roll 20,3 --damage 6") == [
        Fired("joe", "autopistol", ("thug", "thug"), shots=2),
        Rolled(
            "joe", "attack", (20,), target="thug", basis="combat", base=23, needed=23, success=True
        ),
        Rolled(
            "joe",
            "damage",
            (6,),
            (),
            10,
            (Modifier("autopistol", 5, "weapon-table"),),
            "thug",
            total=11,
        ),
        Hit("joe", "thug", "dead", 11),
        Jammed("joe", 0, "autopistol"),
    ]
    table.then("joe.weapons.0.state out", "thug.alive true")
