"""`disclose`: a secret entry is told to everyone, at the point of its disclosure."""

import pytest

from commands.seat import Seat
from pb_events.games import FOLDERS
from tests.support.twins import cast_for

STATS = "--str 12 --spd 12 --edu 12 --exp 12"
CAST = f"""
hero Joe --player red {STATS} --weapon revolver
hero Mei --player blue --alias Skunk {STATS}
villain Kane --alias Stranger --hidden {STATS}
note Rain
"""


@pytest.fixture
def table(given):
    return given(CAST)


def made(table, line):
    table(line)
    return table.head


def flashbacks(table):
    blocks = (block for frame in table.json("story")["frames"] for block in frame["blocks"])
    return [(b.get("speaker", ""), b["text"]) for b in blocks if b.get("flashback")]


@pytest.mark.parametrize("kind", ["text", "md", "fountain", "html"])
@pytest.mark.parametrize("line", ["note Betray --to blue", "say joe Betray --to blue"])
def test_every_format_tells_it_where_it_was_disclosed(table, line, kind):
    number = made(table, line)
    table.given("note Thunder\nscene Later")
    before = table.json("story")["frames"][0]
    table.given(f"disclose {number}\nnote Gasps")

    story = table(f"story --format {kind}")
    places = [
        story.rindex(w)
        for w in ("Thunder", "Flashback to scene 1, told to Skunk", "Betray", "Gasps")
    ]
    assert places == sorted(places)
    assert "Mei" not in story
    assert table.json("story")["frames"][0] == before


@pytest.mark.parametrize("system", FOLDERS)
def test_in_every_game(given, system):
    table = given(cast_for(system))
    numbers = [
        made(table, f"{line} --secret") for line in ("note Plot", "mark joe cursed", "roll d6 -r 4")
    ]
    table(f"disclose {' '.join(map(str, numbers))}")
    note, mark, roll = (text for _, text in flashbacks(table))
    assert (note, "cursed" in mark, "4" in roll) == ("Plot", True, True)
    assert roll.startswith("The referee: ")


def test_its_reader_sees_a_private_message_marked(table):
    table("say joe Psst --to blue,referee")
    story = str(Seat(table.campaign, "blue").do("story"))
    assert "(Private, to Skunk and the referee) Joe: “Psst”" in story


def test_the_hidden_stay_hidden_and_an_alias_stays_an_alias(table):
    number = made(table, "say kane Obey --to red")
    assert "A voice: “Obey”" in str(Seat(table.campaign, "red").do("story"))
    table(f"disclose {number}")
    table.then("kane.hidden true")
    table.given(f"reveal kane\nremove kane\ndisclose {number}")
    assert flashbacks(table) == [("A voice", "Obey"), ("Stranger", "Obey")]


def test_a_secret_attack_and_a_secret_award_are_told(table):
    table("fight")
    shot = made(table, "shoot joe mei --roll 1 --damage 1 --secret")
    award = made(table, "honour award blue --cool 2 --why Informing --secret")
    table(f"disclose {shot} {award}")
    first, second = (text for _, text in flashbacks(table))
    assert "Joe" in first
    assert "Skunk" in first
    assert "Informing" in second


def test_the_referee_is_warned_when_there_is_nothing_to_show(table):
    number = made(table, "set joe str 9 --secret")
    assert f"nothing to show of entry {number}" in table(f"disclose {number}")


def test_only_a_secret_entry_in_force_can_be_disclosed(table):
    assert "is not secret" in str(table.refuses(f"disclose {table.head}"))
    number = made(table, "note Plot --secret")
    table("undo")
    assert "not part of the game" in str(table.refuses(f"disclose {number}"))


def test_it_follows_its_entries_through_amendments(table):
    first, second = (made(table, f"note {text} --to red") for text in ("One", "Two"))
    table(f'disclose "#{first},{second}"')
    table(f"amend {first} --insert -- note Before")
    table(f"amend {second} -- note Deux")
    assert flashbacks(table) == [("", "One"), ("", "Deux")]
    assert f"already seen entry {first}" in table(f"amend {first} --drop")
    assert flashbacks(table) == [("", "Deux")]


def test_taking_it_back_says_that_the_players_have_already_seen_it(table):
    number = made(table, "note Plot --secret")
    disclosure = made(table, f"disclose {number}")
    assert f"players have already seen entry {number}" in table("undo")
    assert "Plot" not in table("story")
    assert "already seen" not in table("redo")
    assert "already seen" not in table(f"amend {number} --insert -- note Before") + table("undo")
    assert table.json(f"amend {disclosure} --drop")["already_seen"] == [number]
