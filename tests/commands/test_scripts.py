"""Scripts: all or nothing, safe to run, and the same however they were typed or saved."""

import io
import sys
from pathlib import Path

import pytest

CLEAN = """new --seed same
hero "Joe Yuen" --player red --spd 16 --skill combat=expert --weapon autopistol
add O'Mally --as henchman --count 2  # a comment
say joe "Drop it, # 1"
fight
shoot joe o'mally --cover soft --roll 17,5 --damage 2,8
expect damage 7,13
next
expect o'mally2.alive false
"""
VARIANTS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no last newline": str.rstrip,
    "tabs and spaces": lambda text: text.replace(" --", " \t --").replace("\n", "  \n\t"),
    "no-break spaces": lambda text: text.replace(" --", "\u00a0--"),
    "capitals": lambda text: (
        text.replace("shoot joe o'mally --cover soft", "SHOOT Joe O'MALLY --Cover SOFT")
        .replace("combat=expert --weapon autopistol", "Combat=Expert --WEAPON AutoPistol")
        .replace("expect o'mally2.alive false", "Expect O'Mally2.Alive FALSE")
    ),
    "curly quotes": lambda text: text.replace(' "', " “").replace('"', "”"),
    "curly apostrophes": lambda text: text.replace("o'mally", "o’mally"),
    "dashes": lambda text: text.replace(" --", " —"),
    "spaces in lists": lambda text: (
        text.replace("17,5", "17, 5").replace("2,8", "2 , 8").replace("7,13", "7, 13")
    ),
    "equals signs": lambda text: text.replace("--roll ", "--roll=").replace("17,5", "17, 5"),
    "pasted": lambda text: "".join(f"pb {line}\n" for line in text.splitlines()),
    "pasted with the prompt": lambda text: "".join(f"$ pb {line}\n" for line in text.splitlines()),
}


def write(text, name="a.fight"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_script_as_people_save_it_gives_the_same_game(pb, variant):
    write(CLEAN, "clean.fight")
    write(VARIANTS[variant](CLEAN))
    assert VARIANTS[variant](CLEAN) != CLEAN

    pb("-f clean.db run clean.fight")
    pb("-f other.db run a.fight")

    for view in ("status --json", "story --dice --referee"):
        assert pb(f"-f other.db {view}").out == pb(f"-f clean.db {view}").out


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_file_that_is_not_utf8_is_called_that(pb, encoding):
    write(f"{CLEAN}note Café".encode(encoding))

    assert "not UTF-8" in pb("run a.fight", 1).err


def test_colour_codes_pasted_from_a_terminal_are_called_that(pb):
    write("\x1b[1mnew\x1b[0m")

    assert "line 1: It has a terminal's colour codes" in pb("run a.fight", 2).err


def test_standard_input(pb, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))

    assert pb("run - --json").json["assertions"] == 2


def test_one_that_begins_with_new_runs_in_memory_unless_a_campaign_is_named(pb, monkeypatch):
    write(CLEAN)

    pb("run a.fight")
    assert [path.name for path in Path().iterdir()] == ["a.fight"]
    monkeypatch.setenv("PB_FILE", "named.db")
    pb("run a.fight")
    assert "already exists" in pb("run a.fight", 1).err
    assert pb("verify --json").json["entries"] == 7


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("expect phase 4", 1),
        ("expect joe.wings 2", 1),
        ("shoot nobody joe", 1),
        ("expect refused note Rain", 1),
        ("new", 1),
        ("expect refused shoot joe", 2),
        ("dance", 2),
        ('note "Unclosed', 2),
    ],
)
def test_a_failure_names_the_line_and_writes_and_prints_nothing(pb, line, status):
    write(f"{CLEAN}status\n{line}")
    failed = pb("-f campaign.db run a.fight", status)
    assert (failed.out, "a.fight, line 11: " in failed.err) == ("", True)
    assert [path.name for path in Path().iterdir()] == ["a.fight"]

    pb("new")
    write(f"{CLEAN.partition(chr(10))[2]}{line}")
    assert "line 9: " in pb("run a.fight", status).err
    assert pb("verify --json").json["entries"] == 1


@pytest.mark.parametrize(
    "line",
    [
        "story -o out.html",
        "story --output=out.html",
        "run a.fight",
        "import a.fight",
        "play",
        "status --watch",
        "replay --step",
        "-f other.db new",
        "status --file other.db",
        "expect refused run a.fight",
    ],
)
def test_a_script_can_name_no_file_and_wait_for_nobody(pb, line):
    write(f"new\n{line}")

    pb("run a.fight", 2)

    assert [path.name for path in Path().iterdir()] == ["a.fight"]


def test_an_amendment_that_is_expected_to_be_refused_may_ask_for_json(given):
    given("note Rain").then("refused amend 99 --drop --js")


def test_a_script_cannot_name_a_scenarios_file(pb):
    write("scene One", "mine.fight")
    write("new --scenario mine.fight")

    assert "scenario's file" in pb("run a.fight", 2).err


def test_what_a_script_prints_can_be_read_as_data(pb):
    write(f"{CLEAN}status --json")

    assert pb("run a.fight").json["phase"] == 3
