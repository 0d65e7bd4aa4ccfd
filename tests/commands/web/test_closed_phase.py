"""Only the dice of the present phase stop a player from declaring."""

import pytest

from commands.web.table_store import REFEREE

TWO_FIGHTS = """new --seed s
hero Joe --player red --str 12 --spd 20 --edu 12 --exp 12 --weapon rifle
scene Bank
add thug --as henchman --count 9
fight
{first}
go
cease
{between}
fight
"""
SHOT = "declare shoot joe thug --shots 1 --roll 19"
LATER = "scene Street --keep heroes\nadd thug --as henchman --count 9"


@pytest.mark.parametrize("between", ["note Later", LATER])
@pytest.mark.parametrize(
    "change", ["4 -- add thug --as henchman --count 8", "3 --insert -- scene Before"]
)
def test_an_amendment_to_an_earlier_fight_leaves_the_phase_open(host, between, change):
    table = host(TWO_FIGHTS.format(first=SHOT, between=between))

    table.do(REFEREE, f"amend {change}")

    assert table.order("red", "declare shoot joe thug")[0] == 200


def test_a_later_scenes_undone_dice_leave_the_phase_open(host):
    table = host(TWO_FIGHTS.format(first="declare dodge joe 5", between=LATER))

    table.do(REFEREE, SHOT, "go", "rewind 5")

    assert table.order("red", "declare shoot joe thug")[0] == 200


def test_its_own_undone_dice_close_it_even_after_an_amendment(host):
    table = host(TWO_FIGHTS.format(first=SHOT, between=LATER))

    table.do(REFEREE, SHOT, "go", "undo", "amend 3 --insert -- scene Before")

    status, reply = table.order("red", "declare shoot joe thug")
    assert (status, reply["error"]) == (422, "Dice have been rolled for this phase.")
