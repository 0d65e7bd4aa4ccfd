"""The pipeline: a line and a viewer in, a result out."""

from itertools import islice
from string import Template

import pytest

from commands.seat import Seat
from pb_events import BadUsage, Refusal
from tests.support.twins import ONE, OTHER, TWINS, players_lines

CAST = """
hero Joe --player red --alias Vole --str 14 --spd 16 --edu 12 --exp 17 --weapon magnum
hero Mei --player blue --str 14 --spd 16 --edu 12 --exp 17
add sniper --as elite --hidden
add goon --as henchman --count 3 --hidden
reveal goon3
set red honour 10
"""


def answer(seat, line):
    """In both forms, each of which can be read but once."""
    return "".join(seat.do(line).json()), str(seat.do(line))


def test_a_result_is_data_and_nothing_is_printed(given, capsys):
    referee = Seat(given(CAST).campaign)

    result = referee.do("check joe str --roll 3")

    assert (result.data["rolls"][0]["needed"], result.error) == (14, None)
    assert "str succeeds" in str(result)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("line", "kind"), [("say nobody Hi", Refusal), ("dance", BadUsage), ("", BadUsage)]
)
def test_a_failure_is_data_too(given, line, kind):
    result = Seat(given(CAST).campaign).do(line)

    assert isinstance(result.error, kind)
    assert result.data == {"error": result.error.message, "hint": result.error.hint}


@pytest.mark.parametrize(
    "line", ["story -o x.html", "export -o x.jsonl", "status --watch", "run x.fight"]
)
def test_a_seat_touches_no_file_and_waits_for_nobody(given, line, tmp_path):
    assert Seat(given(CAST).campaign).do(line).error
    assert list(tmp_path.iterdir()) == []


def test_a_player_acts_by_the_names_that_they_know_and_the_entry_records_their_seat(given):
    table = given(CAST)
    red = Seat(table.campaign, "red")

    said = red.do("say vole Hello")

    assert str(said) == "Joe: “Hello”\n"
    assert "entry" not in said.data
    assert (table.campaign.timeline.head.command.who, table.campaign.timeline.head.seat) == (
        "joe",
        "red",
    )
    assert red.do("sheet goon1").data["name"] == "goon1"
    assert red.do("say sniper Hi").data["hint"] == "Choose from: goon, vole, mei, goon1."


@pytest.mark.parametrize(
    "line",
    [
        "say mei Hi",
        "say heroes Hi",
        "honour spend blue --for Luck",
        "honour spend mei --for Luck",
        "undo",
        "say joe Hi --secret",
        "status --at 2",
        "story --referee",
        "set joe spd 20",
        "sql select 1",
    ],
)
def test_a_player_may_do_nothing_but_what_is_listed(given, line):
    table = given(CAST + "set blue honour 10")
    entries = len(table.campaign.journal)

    assert Seat(table.campaign, "red").do(line).error
    assert len(table.campaign.journal) == entries


def test_a_player_spends_their_own_honour_and_a_screen_only_looks(given):
    table = given(CAST)

    assert Seat(table.campaign, "").do("roll d6").error
    assert Seat(table.campaign, "").do("status").data == table.json("status --players")
    assert not Seat(table.campaign, "red").do("honour spend vole --stat str").error
    table.then("red.honour 0", "joe.stats.str 15")


@pytest.mark.parametrize("player", ["blue", "green", ""])
@pytest.mark.parametrize("seed", range(3))
def test_no_line_tells_a_player_which_of_two_campaigns_is_theirs(given, player, seed):
    # What is blue's own is no secret from blue.
    secrets = ONE | {"b": "Amy", "whisper": OTHER["whisper"]}, OTHER
    tables, lines = [given(f"new --seed {each['seed']}") for each in secrets], players_lines(seed)

    for line in TWINS.template.splitlines()[2:]:
        for table, each in zip(tables, secrets, strict=True):
            table.given(Template(line).substitute(each))
        for typed in islice(lines, 8 * tables[0].campaign.state.begun):
            one, other = (answer(Seat(table.campaign, player), typed) for table in tables)
            assert one == other, (line, typed)
