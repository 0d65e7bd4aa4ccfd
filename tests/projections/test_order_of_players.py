"""Players are listed the same way every time. With seven, no chance order will pass for it."""

import pytest

from pb_events import Refusal

PLAYERS = ["red", "blue", "green", "amber", "white", "cyan", "pink"]
CAST = "".join(f"hero {player}-hero --player {player}\n" for player in PLAYERS)


def test_changes_to_honour_come_in_the_order_of_joining(given):
    awards = [f"honour award {player} --flair 1 --effect 1" for player in reversed(PLAYERS)]
    table = given(CAST + "\n".join(awards))

    changes = table.json("diff 8")["changes"]

    assert [change["who"] for change in changes if change["field"] == "honour"] == PLAYERS


def test_the_players_to_choose_from_are_in_alphabetical_order(given):
    with pytest.raises(Refusal) as refused:
        given(CAST)("status --player zzz")

    assert refused.value.hint == "Choose from: amber, blue, cyan, green, pink, red, white."
