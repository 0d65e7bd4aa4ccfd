"""The lines after a command."""

import re

DUEL = """
hero Joe --player red --str 10 --spd 20
add Vic --as boss --weapon rifle
add thug --as henchman --count 2 --weapon rifle
fight
next
next
next
"""


def test_someone_who_used_only_a_free_verb_is_not_said_to_have_done_nothing(given):
    table = given(
        """new --system traveller
        hero Lois --player red --weapon revolver
        add Rhino
        surprise --roll 6 --vs-roll 1
        fight
        cover lois rhino
        """
    )

    assert "Lois took no action." in table("next")


def test_a_timer_is_the_patients_whoever_rolls_it(given):
    table = given(DUEL + "shoot vic joe --roll 1 --damage 1")
    worse = "-- shoot vic joe --roll 1 --damage 6"

    assert "the timer d10, by Vic." in table.prose(f"amend 9 --dry-run {worse}")
    assert "Joe's crisis timer" in table.prose(f"amend 9 {worse}")
    volley = table("shoot thug joe --roll 1,1 --damage 9,9")
    assert set(re.findall(r"(\w+): crisis timer", volley)) == {"Joe"}
