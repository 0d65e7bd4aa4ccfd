"""Carrying too much."""

import pytest

from pb_events.model.events import Rolled
from pb_events.whitehack.events import Afflicted, Moved, Relieved, Waited
from tests.pb_events.whitehack.depot import KIT, NEW, depot


@pytest.mark.rule("burden")
@pytest.mark.parametrize(
    ("load", "over"), [("10", "no"), ("11", "yes"), ("14 --pack", "no"), ("15 --pack", "yes")]
)
def test_there_are_10_slots_or_14_with_a_pack(given, load, over):
    given(f"{NEW}{KIT} --slots {load}").then(f"kit.overloaded {over}")


@pytest.mark.rule("burden", "time-units")
def test_a_failed_strength_task_means_resting_for_one_time_unit(given):
    table = given(f"{NEW}{KIT} --slots 11\nwait --roll 10")

    assert table.when("wait --roll 11") == [
        Waited(),
        Rolled("kit", "task", (11,), basis="str", base=10, needed=10, success=False),
        Afflicted("kit", "resting"),
    ]
    assert table.refuses("move kit short").rule == "burden"
    assert table.when("wait") == [Waited(), Relieved("kit", "resting")]


@pytest.mark.rule("time-units")
def test_in_a_fight_the_time_unit_is_the_round(given):
    table = given(depot("--slots 11"))

    assert table.refuses("wait").rule == "time-units"
    table.given("next --roll 11").then("to_act goon1,goon2")


@pytest.mark.rule("setting-off")
@pytest.mark.parametrize(("strength", "most"), [(12, 11), (13, 12), (15, 12), (16, 13)])
def test_far_over_the_limit_even_setting_off_takes_a_task(given, strength, most):
    table = given(f"{NEW}{KIT} --str {strength} --slots {most}")
    moved = Moved("kit", "short")
    assert table.when("move kit short") == [moved]

    table(f"set kit slots {most + 1}")

    assert moved not in table.when(f"move kit short --roll {strength + 1}")
    assert moved in table.when(f"move kit short --roll {strength}")
