"""A player who has seen a die cannot choose again unseen, and no hidden die stops them."""

import pytest

from commands.web.asking import WRONG_FACE
from commands.web.table_store import REFEREE
from tests.support.thrown_dice import HERO, STREET

SHOT = "declare shoot joe thug1 --shots 1"


@pytest.fixture
def table(host):
    return host(STREET)


@pytest.mark.parametrize(
    "back",
    [
        ["rewind 7", "next"],
        ["undo", "undo", "next"],
        ["rewind 6", "fight", "next"],
        ["rewind 7", "amend 5 --insert -- note Rain", "next"],
    ],
)
@pytest.mark.parametrize(
    ("seat", "line", "found"),
    [
        ("red", SHOT, 0),
        ("red", f"{SHOT} --aim 5", 1),
        ("red", "declare defend joe", 1),
        ("blue", "declare defend sam", 1),
    ],
)
def test_a_new_choice_after_going_back_a_phase_is_on_the_record(table, back, seat, line, found):
    table.do(REFEREE, "next")
    table.do("red", SHOT)
    table.do(REFEREE, "go", *back)

    table.do(seat, line)
    table.do(REFEREE, "go", "amend 4 --insert -- note Wind")

    assert [finding["open"] for finding in table.rerolls()] == [False] * found


def test_spending_a_seen_die_in_an_earlier_phase_is_on_the_record(table):
    table.do(REFEREE, "next", "shoot joe thug1 --shots 1", "rewind 7")

    table.do("red", SHOT)

    (finding,) = table.rerolls()
    assert "after seeing the dice of #9" in finding["text"]


@pytest.mark.parametrize("again", ["redo", "go"])
def test_once_the_seen_dice_are_played_a_player_chooses_freely(table, again):
    table.do("red", SHOT)
    table.do(REFEREE, "go", "undo", again)

    table.do("red", "declare shoot joe thug2 --aim 5")

    assert table.rerolls() == []


def test_an_undone_go_that_showed_a_hidden_characters_roll_stops_everyone(table):
    table.do(REFEREE, "declare shoot kane thug3", "go", "undo")

    assert table.order("red", SHOT)[0] == 422


def test_an_undone_secret_roll_of_a_hero_stops_their_player_alone(table):
    table.do(REFEREE, "declare check sam awareness --secret", "go", "undo")

    table.do("red", SHOT)
    assert table.order("blue", "declare defend sam")[0] == 422


def test_a_hidden_heros_die_neither_stops_nor_delays_another_player(host):
    lurking = STREET.replace(
        "fight", f"hero Ann --player green {HERO} --hidden\nfight\nask players"
    )
    plain, twin = host(lurking), host(lurking)
    twin.do(REFEREE, "declare shoot ann thug3 --shots 1", "go")
    assert twin.asked("green").startswith("Ann's attack")
    assert twin.order("green", "withdraw ann")[0] == 422

    for seat, line in (("red", SHOT), (REFEREE, "go")):
        answers = [table.do(seat, line) for table in (plain, twin)]
        assert seat == REFEREE or answers[0] == answers[1]
        assert plain.view("red") == twin.view("red")

    assert twin.asked("red").startswith("Joe's attack")
    assert twin.asked("green").startswith("Ann's attack")


def offers_to_ask(table, seat):
    return "Wrong face?" in table.view(seat).parts["call"]


def test_the_face_that_completes_a_go_can_be_reported_and_taken_back(table):
    table.do("red", "ask on", SHOT)
    table.do(REFEREE, "go")
    table.do("red", "die 20")
    table.do(REFEREE, "amend 5 --insert -- note Rain")
    table.restart()
    assert table.rolls("joe") == [("attack", (20,), "table")]
    assert (offers_to_ask(table, "red"), offers_to_ask(table, "blue")) == (True, False)

    table.do("red", f"hand {WRONG_FACE}")
    assert "Undo the phase's Go" in table.view(REFEREE).parts["call"]
    table.do(REFEREE, "undo", "undo", "die --back")

    assert not offers_to_ask(table, "red")
    assert "hand up" not in table.view(REFEREE).parts["call"]


@pytest.mark.parametrize(("seat", "line"), [("red", "declare defend joe"), (REFEREE, "cease")])
def test_the_offer_ends_when_play_moves_on(table, seat, line):
    table.do("red", "ask on", SHOT)
    table.do(REFEREE, "go")
    table.do("red", "die 20")

    table.do(seat, line)

    assert not offers_to_ask(table, "red")


@pytest.mark.parametrize(("face", "found"), [(19, 0), (1, 1)])
def test_a_face_that_a_player_types_anew_after_a_rewind_is_on_the_record(table, face, found):
    table.do(REFEREE, "next")
    table.do("red", f"{SHOT} --roll 19")
    table.do(REFEREE, "go", "rewind 7", "next")

    table.do("red", f"{SHOT} --roll {face}")

    assert len(table.rerolls()) == found
