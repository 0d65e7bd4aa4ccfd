"""Surprise, morale and other rolls of 2d6."""

import pytest

from pb_events import BadUsage
from pb_events.rules.rounds import events as rounds
from pb_events.traveller.events import SurpriseRolled
from tests.pb_events.traveller.office import SURPRISE, d6s, office


@pytest.mark.rule("surprise")
@pytest.mark.parametrize(
    ("ours", "theirs", "side"), [(5, 2, "heroes"), (4, 2, ""), (2, 4, ""), (2, 5, "foes")]
)
def test_a_lead_of_3_gives_surprise(given, ours, theirs, side):
    assert given(office()).when(f"surprise --roll {ours} --vs-roll {theirs}") == [
        d6s("referee", "heroes' surprise", ours, total=ours),
        d6s("referee", "foes' surprise", theirs, total=theirs),
        SurpriseRolled(side),
    ]


@pytest.mark.rule("surprise")
def test_each_side_adds_its_modifiers(given):
    given(office() + "surprise --roll 3 --vs-roll 3 --mod 2 --vs-mod -1").then("surprise heroes")


@pytest.mark.rule("surprise-round")
def test_the_surprised_side_loses_the_first_round(given):
    table = given(office() + f"add Jimmy --tag friend\n{SURPRISE}fight")

    table.then("to_act lois,jimmy")
    assert table.refuses("strike rhino lois").rule == "surprise-round"
    table.given("next").then("to_act lois,rhino,jimmy", "surprise none")


@pytest.mark.rule("morale")
@pytest.mark.parametrize(("face", "holds"), [(3, False), (4, True)])
def test_morale_holds_on_7(given, face, holds):
    assert given(office()).when(f"morale rhino --roll 3,{face}") == [
        d6s("rhino", "morale", 3, face, needed=7, success=holds, total=3 + face),
        rounds.Tested("rhino", "nerve", holds),
    ]


@pytest.mark.rule("checks")
@pytest.mark.parametrize(
    ("dice", "success"), [("3,3", False), ("3,4", True), ("3,4 --needed 9", False)]
)
def test_a_task_is_2d6_and_skill_against_8_or_the_referees_number(given, dice, success):
    events = given(office("--skill stealth=1")).when(f"check lois stealth --roll {dice}")

    assert events[-1] == rounds.Tested("lois", "stealth", success)


def test_a_task_needs_a_skill(given):
    with pytest.raises(BadUsage, match="needs a skill"):
        given(office())('check lois ""')
