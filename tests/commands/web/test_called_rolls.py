"""When the referee calls for a roll, those who throw their own dice are asked for it."""

import pytest

from commands.web.table_store import REFEREE, SCREEN
from tests.support.random_play import opening

HERO = "--str 10 --spd 16 --edu 10 --exp 10 --weapon revolver"
STREET = f"""new --seed street
hero Joe --player red {HERO}
hero Mei --player blue {HERO}
hero Sam --player green {HERO}
add thug --as henchman --count 2
villain Kane {HERO} --hidden
"""
CALL = "check heroes awareness"


def calling(table, line=CALL):
    table.do("red", "ask on")
    table.do("blue", "ask on")
    table.do(REFEREE, line)
    return table


@pytest.fixture
def table(host):
    """Red has thrown a 3 for Joe, and Blue has yet to throw for Mei."""
    table = calling(host(STREET))
    table.do("red", "die 3")
    return table


THREE = [("check", (3,), "table")]


def test_all_are_asked_at_once_and_nothing_is_rolled_until_the_last_face(host):
    table = calling(host(STREET))

    asked = [table.asked(seat) for seat in ("red", "blue", "green")]
    assert asked == ["Joe's check: d20", "Mei's check: d20", ""]
    table.do("blue", "die 17")
    assert table.rolls("mei") == table.rolls("sam") == []
    table.do("red", "die 3")

    assert (table.rolls("joe"), table.rolls("mei")) == (THREE, [("check", (17,), "table")])
    assert [source for *_, source in table.rolls("sam")] == ["engine"]
    assert (table.asked(), table.seat().campaign.state.thrown, table.rerolls()) == ("", (), [])


@pytest.mark.parametrize("seat", ["blue", REFEREE])
def test_a_face_stands_through_a_restart_and_when_the_engine_rolls_the_rest(table, seat):
    table.restart()
    table.do(seat, "die --rest")

    assert (table.rolls("joe"), table.rolls("mei")[0][2], table.rerolls()) == (THREE, "engine", [])


def test_the_same_roll_at_a_terminal_uses_the_face_and_ends_the_asking(table):
    table.terminal("check heroes aware --mod 2")

    assert (table.rolls("joe"), table.asked(), table.rerolls()) == (THREE, "", [])


@pytest.mark.parametrize("line", ["check joe stealth", f"{CALL} --secret"])
def test_no_other_roll_takes_the_face(table, line):
    table.terminal(line)
    table.do("blue", "die 9")

    (*_, source), called = table.rolls("joe")
    assert (source, [called]) == ("engine", THREE)


def test_an_undo_of_the_roll_gives_nobody_a_second_throw(table):
    table.do("blue", "die 9")
    table.do(REFEREE, "undo")
    assert table.rolls("joe") == []
    table.do(REFEREE, CALL)

    assert (table.rolls("joe"), table.asked(), table.rerolls()) == (THREE, "", [])


def test_an_amended_roll_keeps_its_faces(table):
    table.do("blue", "die 9")
    table.do(REFEREE, f"amend {table.seat().campaign.head} -- check heroes stealth")

    assert table.rolls("joe") == THREE
    assert (table.seat().campaign.state.thrown, table.rerolls()) == ((), [])


@pytest.mark.parametrize(
    "lines",
    [
        ["die --cancel"],
        ["note Rain", "scene Later"],
        ["fight"],
        ["die --rest", "undo", "check mei stealth"],
    ],
)
def test_a_face_that_is_never_used_is_on_the_record(table, lines):
    table.do(REFEREE, *lines)

    assert (table.seat().campaign.state.thrown, table.asked("red")) == ((), "")
    assert "the 3 thrown for joe's check" in table.rerolls()[0]["text"]


def test_a_face_that_is_taken_back_is_asked_for_again(table):
    table.do(REFEREE, "die --back")

    assert table.asked("red") == "Joe's check: d20"


def test_only_the_referee_calls_a_roll_off(table):
    assert table.order("blue", "die --cancel")[0] == 403


def test_one_roll_is_asked_for_at_a_time_and_players_can_still_declare(host):
    table = calling(host(f"{STREET}fight"), f"{CALL} --free")
    table.do("red", "die 3", "declare shoot joe thug1")

    for line in ("go", "check mei stealth --free"):
        assert "still being thrown" in table.order(REFEREE, line)[1]["error"]
    table.do("blue", "die 9")
    assert table.rolls("joe") == THREE


def test_a_hero_who_resists_is_asked(host):
    table = calling(host(STREET), "check thug1 stealth --vs joe:awareness")
    table.do("red", "die 4")

    assert table.rolls("joe") == [("opposed", (4,), "table")]


def test_secret_rolls_and_other_players_faces_show_on_no_page(host):
    plain, secretive = host(STREET), host(STREET)
    for table, face in ((plain, 3), (secretive, 19)):
        table.do(REFEREE, "ask on", CALL)
        table.do("red", f"die {face}")
    secretive.do(REFEREE, "check kane stealth --secret", "mark mei cursed --mod -5 --secret")

    assert secretive.asked("blue") == "Mei's check: d20"
    for seat in ("blue", "green", SCREEN):
        assert plain.view(seat) == secretive.view(seat)


@pytest.mark.parametrize(
    ("system", "line", "faces"),
    [
        ("traveller", "check joe dex", (3, 4)),
        ("whitehack", "check joe str", (3,)),
        ("whitehack", "save joe", (3,)),
        ("d20", "check joe --dc 12 --advantage", (3, 14)),
        ("gangster", "check joe agility", (3, 4)),
    ],
)
def test_in_the_other_games(host, system, line, faces):
    table = host(opening(system, 1))
    table.do("red", "ask on")
    table.do(REFEREE, line)
    table.do("red", *(f"die {face}" for face in faces))

    assert table.rolls("joe")[-1][1:] == (faces, "table")
