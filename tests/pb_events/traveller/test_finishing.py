"""Binding, and finishing the helpless."""

import pytest

from pb_events.model.events import Died
from pb_events.traveller.events import Bound, Finished, Uncovered
from tests.pb_events.traveller.office import covered, office

OUT = "set rhino stats.end 0"


@pytest.mark.rule("finishing")
@pytest.mark.parametrize("helpless", [OUT, "set rhino bound yes"])
def test_the_helpless_are_finished_without_a_roll(given, helpless):
    assert given(office() + helpless).when("finish lois rhino") == [
        Finished("lois", "rhino", "revolver"),
        Died("rhino", ("lois",)),
    ]


@pytest.mark.rule("finishing")
@pytest.mark.parametrize(
    ("before", "options"),
    [("", ""), (OUT, "--range short"), (OUT, "--weapon unarmed"), (OUT, "--weakened")],
)
def test_it_takes_a_helpless_victim_close_range_and_a_full_armed_blow(given, before, options):
    assert given(office() + before).refuses(f"finish lois rhino {options}").rule == "finishing"


@pytest.mark.rule("binding")
def test_a_prisoner_can_be_bound_and_then_cannot_attack(given):
    table = given(covered())

    assert table.when("bind rhino") == [Bound("rhino"), Uncovered("rhino")]
    refusal = table.refuses("strike rhino lois")
    assert (refusal.rule, refusal.message) == ("binding", "Rhino is bound.")


@pytest.mark.rule("binding")
def test_nobody_free_to_resist_can_be_bound(given):
    assert given(office()).refuses("bind rhino").rule == "binding"
