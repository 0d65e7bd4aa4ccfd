"""The lines after a command."""

import re

DUEL = """
hero Joe --player red --str 10 --spd 20
add Vic --as boss --weapon rifle
add thug --as henchman --count 2 --weapon rifle
fight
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
