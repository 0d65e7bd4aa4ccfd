"""While dice are asked for, no seat can tell apart tables that differ in a face or a secret."""

import pytest

from commands.web.table_store import REFEREE, SCREEN
from tests.support.thrown_dice import STREET, fight_in


def test_nobody_else_can_tell_which_face_was_thrown(host):
    twins = host(STREET), host(STREET)
    for table, face in zip(twins, (2, 9), strict=True):
        table.do("red", "ask on", "declare shoot joe thug1 --shots 1")
        table.do(REFEREE, "go")
        before = [table.view(seat) for seat in ("blue", SCREEN)]
        table.do("red", f"die {face}")
        assert [table.view(seat) for seat in ("blue", SCREEN)] == before

    assert twins[0].view("red") != twins[1].view("red")


SECRETS = [
    "declare check kane stealth --secret",
    "declare check sam awareness --secret",
    "declare shoot kane thug3 --secret",
    "declare shoot kane thug3",
    "note Psst --secret",
]


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("whose", ["on", "players"])
def test_a_secret_changes_no_prompt_or_token_while_dice_are_asked_for(host, secret, whose):
    plain, twin = host(STREET), host(STREET)

    def both(seat, line, status=200):
        answer = plain.order(seat, line)
        assert (answer, answer[0]) == (twin.order(seat, line), status)
        for viewer in ("red", "blue", SCREEN):
            assert plain.view(viewer) == twin.view(viewer)

    both(REFEREE, f"ask {whose}")
    both("red", "declare shoot mei thug1 --shots 1")
    both(REFEREE, "go")
    token = twin.seat("red").seen()
    twin.do(REFEREE, secret)
    both("blue", "declare shoot sam thug2", 422)
    assert twin.seat("red").seen() == token
    both("red", "die 3")
    twin.do(REFEREE, "undo")
    both("red", "withdraw mei", 422)
    assert twin.asked("red") == "Mei's damage on Thug 1: d10"


@pytest.mark.parametrize("secret", [each for each in SECRETS if "kane" in each])
def test_a_go_that_waits_only_for_a_hidden_die_is_like_no_go_at_all(host, secret):
    plain, twin = host(STREET), host(STREET)
    assert twin.do(REFEREE, "ask on", secret, "go")["asked"].startswith("Kane's")
    plain.do(REFEREE, "ask on")

    assert plain.order("red", "die 3") == twin.order("red", "die 3")
    for line in ("declare shoot joe thug2", "withdraw joe", "declare shoot joe thug1 --roll 19"):
        assert plain.do("red", line) == twin.do("red", line)
        assert plain.view("red") == twin.view("red")


@pytest.mark.parametrize("system", ["gangster", "whitehack", "traveller"])
def test_a_secret_disturbs_no_prompt_in_the_other_games(host, system):
    plain, twin = tables = [host(fight_in(system, 1)) for _ in range(2)]
    for table in tables:
        table.do(REFEREE, "ask players", "declare shoot joe thug1", "declare pass mei,thug,guard")
        assert table.do(REFEREE, "go")["player"] == "red"

    twin.do(REFEREE, "declare shoot guard thug3 --secret --force Ambush")

    assert plain.view("red") == twin.view("red")
    assert twin.do("red", "die 1") == {"face": 1}
