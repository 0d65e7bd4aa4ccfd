"""A thrown face is used for the roll that it was thrown for, or is visibly taken back."""

import pytest

from commands.web.asking import WRONG_FACE
from commands.web.table_store import REFEREE
from pb_events.errors import Cancelled
from tests.support.thrown_dice import HERO, STREET


@pytest.fixture
def table(host):
    """Red has thrown a 3 for Joe's attack, which hits, and is being asked for its damage."""
    table = host(STREET)
    table.do("red", "ask on", "declare shoot joe thug1 --shots 1")
    table.do(REFEREE, "go")
    table.do("red", "die 3")
    assert table.asked("red") == "Joe's damage on Thug 1: d10"
    return table


def give(*faces):
    """For a prompt's `ask`. After these faces the referee presses Ctrl-C."""
    left = list(faces)

    def ask(wanted):
        if not left:
            raise Cancelled("Cancelled: nothing was written.")
        return left.pop(0)

    return ask


THREE = ("attack", (3,), "table")


@pytest.mark.parametrize("seat", ["red", REFEREE])
def test_a_face_stands_when_the_engine_rolls_the_rest(table, seat):
    table.do(seat, "die --rest")

    attack, damage = table.rolls("joe")
    assert (attack, damage[2], table.rerolls()) == (THREE, "engine", [])


def test_a_go_at_a_terminal_uses_it_and_ends_the_asking(table):
    table.terminal("go")

    assert table.rolls("joe")[0] == THREE
    assert (table.asked(), table.rerolls()) == ("", [])


def test_it_stands_through_a_restart_an_undo_of_the_go_and_a_switch_to_engine_dice(table):
    table.restart()
    table.do("red", "die 7")
    table.do(REFEREE, "undo")
    assert table.rolls("joe") == []
    table.do(REFEREE, "ask off", "go")

    assert table.rolls("joe") == [THREE, ("damage", (7,), "table")]
    assert table.rerolls() == []


def test_it_does_not_outlast_its_fight(table):
    table.do(REFEREE, "undo", "fight")
    assert table.asked() == ""

    table.do("red", "declare shoot joe thug2 --shots 1")
    table.do(REFEREE, "go")
    table.do("red", "die 20")

    assert table.rolls("joe") == [("attack", (20,), "table")]
    (finding,) = table.rerolls()
    assert "the 3 thrown for joe's attack" in finding["text"]


@pytest.mark.parametrize(
    "change",
    [
        "withdraw joe",
        "remove joe",
        "declare shoot joe thug3 --roll 20 --shots 1",
        "amend 8 --drop",
        "cease",
    ],
)
def test_it_goes_with_its_declaration_and_to_no_other_hero(table, change):
    table.do(REFEREE, "declare shoot mei thug2 --shots 1", change)

    assert [finding["open"] for finding in table.rerolls()] == [False]
    if change != "cease":
        assert table.do(REFEREE, "go")["asked"].startswith("Mei's attack")
        table.do("red", "die 19")
        assert THREE not in table.rolls("joe")
        assert table.rolls("mei") == [("attack", (19,), "table")]


def test_a_face_stands_when_another_of_its_group_withdraws(host):
    table = host(STREET)
    table.do(REFEREE, "ask on", "declare shoot thug sam --shots 1", "go", "die 19")

    table.do(REFEREE, "withdraw thug2", "die 20")

    faces = [[roll[1] for roll in table.rolls(f"thug{n}")] for n in (1, 2, 3)]
    assert (faces, table.rerolls()) == ([[(19,)], [], [(20,)]], [])


def test_undoing_the_withdrawal_brings_the_face_back(table):
    table.do(REFEREE, "withdraw joe", "undo", "ask off", "go")

    assert (table.rolls("joe")[0], table.rerolls()) == (THREE, [])


@pytest.mark.parametrize(
    "amendment",
    [
        "8 -- declare shoot joe thug1 --shots 1 --how Calmly",
        "7 --insert -- note Rain",
        f"2 -- hero Joseph --player red {HERO}",
    ],
)
def test_it_stands_through_an_amendment(table, amendment):
    table.do(REFEREE, f"amend {amendment}")
    table.do("red", "die 7")

    rolls = table.rolls("joe") + table.rolls("joseph")
    assert (rolls, table.rerolls()) == ([THREE, ("damage", (7,), "table")], [])


def test_a_face_that_is_struck_out_after_the_go_is_no_longer_used(table):
    table.do("red", "die 7")

    table.do(REFEREE, "amend 10 --drop")

    attack, damage = table.rolls("joe")
    assert (attack, damage[2]) == (THREE, "engine")
    assert "the 7 thrown for joe's damage" in table.rerolls()[0]["text"]


def test_the_faces_after_one_that_is_struck_out_keep_their_places(host):
    table = host(STREET.replace("revolver", "smg"))
    table.do(REFEREE, "ask players", "declare shoot joe thug1", "go", "die 1")
    table.do("red", "die 7", "die 4", "die 7", "die 2", "die 5")

    table.do(REFEREE, "amend 12 --drop")

    thrown = [faces[0] if source == "table" else "x" for _, faces, source in table.rolls("joe")]
    assert thrown == [1, 7, 4, "x", 2, 5]


def test_only_the_referee_takes_a_face_back_or_changes_its_declaration(table):
    assert table.order("red", "die --back")[0] == 403
    table.do("red", f"hand {WRONG_FACE}")
    assert table.order(REFEREE, "die --back --who sam")[0] == 422

    table.do(REFEREE, "die --back")

    assert table.table.data.hands == {}
    table.do("red", "die 18")
    assert table.rolls("joe") == [("attack", (18,), "table")]
    (finding,) = table.rerolls()
    assert "discarded the 3 thrown for joe's attack" in finding["text"]
    assert "`undo` that first" in table.order(REFEREE, "die --back")[1]["hint"]


def test_the_journal_alone_keeps_a_player_from_changing_it(table):
    table.table.data.going = None

    for line in ("withdraw joe", "declare shoot joe thug2"):
        assert table.order("red", line)[1]["error"] == "A die has been thrown for that."
    assert table.terminal("die --back").error is None
    table.do("red", "withdraw joe")


def test_a_player_who_has_seen_a_die_cannot_declare_again_after_an_amendment(host):
    table = host(STREET)
    table.do("red", "declare shoot joe thug1 --shots 1")
    table.do(REFEREE, "go", "undo", "amend 5 --insert -- note Rain")

    _, refusal = table.order("red", "declare shoot joe thug1 --aim 5")

    assert refusal["error"] == "Dice have been rolled for this phase."


def other_than(face, sides):
    return face % (sides - 1) + 1


def test_a_switch_to_table_dice_after_an_undo_is_on_the_record(host):
    table = host(STREET)
    table.do("red", "declare shoot joe thug1 --shots 1")
    table.do(REFEREE, "go")
    _, (seen,), _ = table.rolls("joe")[0]
    table.do(REFEREE, "undo")
    table.do("red", "ask on")
    table.do(REFEREE, "go", f"die {other_than(seen, 20)} --rest")

    assert len(table.rerolls()) == 1


def test_a_switch_for_the_damage_alone_is_on_the_record(host):
    table = host(STREET)
    table.do("red", "declare shoot joe thug1 --shots 1 --roll 3")
    table.do(REFEREE, "go")
    seen = table.rolls("joe")[1][1][0]
    table.do(REFEREE, "undo", "ask players", "go", f"die {other_than(seen, 10)}")

    assert len(table.rerolls()) == 1


@pytest.mark.parametrize(("again", "found"), [("", 1), ("--roll 19", 0)])
def test_a_switch_to_the_engine_is_on_the_record_but_not_a_face_typed_again(host, again, found):
    table = host(STREET)
    table.do(REFEREE, "check joe str --roll 20", "undo", f"check joe str {again}")

    assert table.rolls("joe")[0][1] != (20,)
    assert len(table.rerolls()) == found


def test_faces_given_at_the_prompt_stand_when_the_go_is_broken_off_or_undone(host):
    table = host(STREET)
    table.do(REFEREE, "declare shoot joe thug1 --shots 1")

    assert "stand for the next `go`" in table.terminal("go", give(3)).error.message
    assert table.terminal("go", give(7)).error is None
    table.do(REFEREE, "undo")
    assert table.terminal("go", give()).error is None

    assert (table.rolls("joe"), table.rerolls()) == ([THREE, ("damage", (7,), "table")], [])


def test_a_face_that_the_prompt_asked_for_and_did_not_keep_is_on_the_record(host):
    table = host(STREET)
    table.terminal("shoot joe thug1 --shots 1", give(3))
    assert len(table.rerolls()) == 1

    table.terminal("shoot joe thug1 --shots 1", give(19))
    table.do(REFEREE, "amend 5 --insert -- note Rain", "undo", "undo")
    table.terminal("shoot joe thug1 --shots 1", give(2, 7))

    assert table.rolls("joe")[0][1] == (2,)
    assert len(table.rerolls()) == 2


def test_a_players_roll_has_its_true_source_with_or_without_a_hero(host):
    table = host(STREET)
    table.do(REFEREE, "invite green")

    for seat, who in (("blue", "sam"), ("green", "green")):
        for line, source in (("roll d6", "engine"), ("roll d6 --roll 4", "table")):
            (roll,) = table.do(seat, line)["rolls"]
            assert (roll["who"], roll["source"]) == (who, source)
