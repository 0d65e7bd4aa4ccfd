"""The d20, alone and opposed."""

import pytest

from pb_events.model.events import Modifier
from pb_events.point_blank.events.actions import Checked
from tests.support.point_blank import d20, joe, kane, only, successes, thugs


@pytest.mark.rule("d20")
def test_a_check_is_a_d20_against_the_stat_after_modifiers(given):
    assert given(joe()).when("check joe str --mod -5:rusty --roll 9") == [
        d20(
            "joe",
            "check",
            9,
            14,
            Modifier("rusty", -5, "referee"),
            needed=9,
            success=True,
            basis="str",
        ),
        Checked("joe", "str", "success"),
    ]


@pytest.mark.rule("d20", "natural-1")
@pytest.mark.parametrize(
    ("test", "face", "needed", "success"),
    [
        ("str", 14, 14, True),
        ("str", 15, 14, False),
        ("awareness --mod 3 --mod -1", 7, 7, True),
        ("legal", 1, 0, True),
        ("legal", 2, 0, False),
        ("legal --mod -10", 1, -10, True),
        ("combat", 20, 23, True),
        ("combat --mod -4", 20, 19, False),
    ],
)
def test_at_or_under_succeeds_and_so_does_any_natural_1(given, test, face, needed, success):
    table = given(joe())

    assert successes(table, f"check joe {test} --roll {face}") == [success]
    table.then(f"needed {needed}")


@pytest.mark.rule("opposed")
def test_both_sides_take_the_tricky_penalty_and_the_actor_alone_the_rest(given):
    table = given(joe() + kane())

    table.given("check joe str --vs kane:exp --tricky 5 --mod -2").then("needed 7,12")


@pytest.mark.rule("opposed")
@pytest.mark.parametrize(
    ("mine", "theirs", "outcome"),
    [(14, 15, "success"), (14, 14, "unsettled"), (15, 15, "unsettled"), (15, 14, "failure")],
)
def test_the_actor_wins_by_succeeding_while_the_opponent_fails(given, mine, theirs, outcome):
    events = given(joe() + kane()).when(
        f"check joe str --vs kane:str --roll {mine} --vs-roll {theirs}"
    )

    assert only(Checked, events) == [Checked("joe", "str", outcome, ("kane",))]


@pytest.mark.rule("several-opponents")
@pytest.mark.parametrize(
    ("faces", "outcome"), [("6,6,6", "success"), ("5,6,6", "unsettled"), ("6,6,5", "unsettled")]
)
def test_every_opponent_rolls_and_all_must_fail(given, faces, outcome):
    table = given(joe() + thugs(3))

    events = table.when(f"check joe stealth --vs thug:awareness --roll 5 --vs-roll {faces}")

    assert events[-1] == Checked("joe", "stealth", outcome, ("thug1", "thug2", "thug3"))
    table.then("needed 5,5,5,5")
