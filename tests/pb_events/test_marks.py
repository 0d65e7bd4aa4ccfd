"""How long a mark lasts, in every game with fights."""

import pytest

from pb_events.model.state import Mark, Position
from pb_events.rules.marks import MarkPut

CASTS = {
    "point-blank": "hero Ann --player red --spd 8\nadd Bo --as henchman\nfight",
    "gangster": "hero Ann --player red\nadd Bo\nfight --initiative 9,8,1,2",
    "whitehack": "hero Ann --player red --hp 9 --av 9 --st 9\nadd Bo --hp 9 --av 9 --st 9\n"
    "fight --initiative 6,1",
    "d20": "hero Ann --player red\nadd Bo\nfight --initiative 6,1",
    "traveller": "hero Ann --player red\nadd Bo\nfight",
}
"""Ann has one action a round, and is due."""


def fight(given, system):
    return given(f"new --system {system} --seed a\n{CASTS[system]}")


def left(table, options=""):
    return table.json(f"status {options}")["characters"]["ann"]["mark_terms"].get("dazzled")


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("acted", [False, True])
@pytest.mark.parametrize("system", CASTS)
def test_a_mark_covers_as_many_turns_whether_or_not_they_have_acted(given, system, acted, rounds):
    act = "check ann str" if system == "point-blank" else "pass ann"
    table = fight(given, system).given(act * acted)

    table(f"mark ann dazzled --mod -4 --for {rounds}r")
    assert left(table) == {"mod": -4, "rounds": rounds}
    table.given("next" * acted)
    marked = []
    for _ in range(3):
        marked.append(left(table) is not None)
        table.given(f"{act}\nnext")

    assert marked == [True, rounds == 2, False]


def test_what_is_left_counts_down_as_the_turns_are_taken(given):
    table = fight(given, "whitehack").given("mark ann dazzled --for 2r\npass ann")

    assert "dazzled for 1 round" in table.prose("status")
    assert "dazzled for 1 round" in table.given("next").prose("status")
    assert "dazzled until the round ends" in table.given("pass ann").prose("status")


def test_each_of_a_group_has_their_own_turns_covered(given):
    table = given("new --system traveller\nadd thug --count 2\nfight\npass thug1")

    table.given("mark thug dazzled --for 1r\nnext").then("thug1.marks dazzled", "thug2.marks none")


@pytest.mark.parametrize("system", ["gangster", "whitehack", "traveller", "d20"])
def test_a_mark_that_runs_out_with_the_last_round_ends_with_it(given, system):
    table = fight(given, system).given("mark ann dazzled --for 4s\nmark ann soaked --for 1m\ncease")

    table.then("ann.marks soaked")


@pytest.mark.parametrize(("system", "wait"), [("whitehack", "wait"), ("point-blank", "wait 3s")])
def test_waiting_uses_a_mark_up_and_undo_gives_it_back(given, system, wait):
    table = fight(given, system).given(f"cease\n{wait}\nmark ann dazzled --for 2r\n{wait}")

    assert left(table) == {"mod": 0, "rounds": 1}
    assert left(table.given(wait)) is None
    assert left(table.given("undo")) == {"mod": 0, "rounds": 1}
    assert left(table.given("fight")) is not None
    assert left(table.given("next")) is None


def test_waiting_does_not_show_a_secret_mark(given):
    table = fight(given, "whitehack").given("cease\nmark ann dazzled --for 2r --secret\nwait")

    assert (left(table), left(table, "--players")) == ({"mod": 0, "rounds": 1}, None)
    assert "dazzled" not in table.given("wait")("story")


WAITS = [
    ("whitehack", "wait", "3r"),
    ("point-blank", "wait 3s", "3r"),
    ("point-blank", "wait 1m", "3m"),
]
"""Each wait uses up a third of the mark."""


@pytest.mark.parametrize("secrets", [1, 3])
@pytest.mark.parametrize("away", [False, True])
@pytest.mark.parametrize(("system", "wait", "length"), WAITS)
def test_a_secret_wait_does_not_shorten_a_mark_for_the_players(
    given, system, wait, length, away, secrets
):
    def seen(table):
        return [table(f"{view} --player red") for view in ("status", "sheet ann", "story")]

    start = f"cease\nmark ann dazzled --mod -2 --for {length}\n" + "remove ann\n" * away
    plain, secretive = (
        fight(given, system).given(start + f"{wait} --secret\n" * count + "enter ann" * away)
        for count in (0, secrets)
    )

    assert (left(secretive) is None) == (secrets == 3)
    for line in ("note Dusk", "fight", "cease\nundo\nundo", wait, wait, wait):
        assert seen(plain.given(line)) == seen(secretive.given(line))
    assert left(secretive, "--players") is None


def test_a_secret_wait_shortens_the_true_mark_until_it_is_undone_or_amended(given):
    table = fight(given, "point-blank").given("cease\nmark ann dazzled --for 10m\nwait 3m --secret")

    def seconds():
        return [left(table, view)["seconds"] for view in ("", "--players")]

    assert seconds() == [420, 600]
    table("undo")
    assert seconds() == [600, 600]
    table("wait 4m --secret")
    waited = table.head
    table("wait 1m")
    assert seconds() == [300, 540]
    table(f"amend {waited} --drop")
    assert seconds() == [540, 540]


def test_secret_first_aid_does_not_shorten_a_mark_for_the_players(given):
    table = fight(given, "point-blank").given("cease\nvillain Cy\nset cy wound serious")

    table.given("mark ann dazzled --for 48h\naid bo cy --secret")

    assert left(table)["seconds"] < 48 * 3600
    assert left(table, "--players")["seconds"] == 48 * 3600


def test_a_marks_length_does_not_betray_a_secret_action(given):
    twins = [fight(given, "traveller").given(line) for line in ("", "pass ann --secret")]

    shown = [left(table.given("mark ann dazzled --for 2r"), "--players") for table in twins]
    later = [left(table.given("next"), "--players") for table in twins]

    assert shown == [{"mod": 0, "rounds": 2}] * 2
    assert later == [{"mod": 0, "rounds": 1}] * 2


def test_a_mark_stored_by_an_earlier_release_is_not_shortened_by_earlier_waits(given):
    table = fight(given, "whitehack").given("cease\nwait\nwait\nfight")

    MarkPut("ann", "dazzled", Mark(-4, Position(1, 4, 1), 2)).apply(table.campaign.state)

    assert left(table) == {"mod": -4, "rounds": 2}
    assert left(table.given("next\nnext")) is None
