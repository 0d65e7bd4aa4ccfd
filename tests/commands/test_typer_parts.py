"""What commands/language/typer_parts.py assumes of typer's insides."""

import subprocess
import sys

import pytest
import typer

from commands.language.parameters import Parameter
from commands.language.typer_parts import Misused, completions, sorter

PARAMETERS = [
    Parameter("who", str, "", positional=True),
    Parameter("targets", tuple[str, ...], (), positional=True),
    Parameter("off_hand", bool, False),
    Parameter("roll", tuple[str, ...], ()),
    Parameter("aim", int, 0),
]
sort = sorter("shoot", PARAMETERS, str.lower)


def test_its_parser_sorts_words_without_converting_them():
    given, extra = sort(["joe", "--AIM", "five", "a", "-r", "1", "b", "--roll=2", "--off-hand"])

    assert (given["who"], list(given["targets"]), given["aim"]) == ("joe", ["a", "b"], "five")
    assert (list(given["roll"]), given["off_hand"], extra) == (["1", "2"], True, [])


def test_what_is_not_given_is_absent_or_empty():
    assert not any(sort([])[0].values())


@pytest.mark.parametrize(("words", "unknown"), [(["--nope"], "--nope"), (["--aim"], "")])
def test_an_unknown_option_can_be_told_from_other_misuse(words, unknown):
    with pytest.raises(Misused) as raised:
        sort([*words])

    assert raised.value.unknown == unknown
    assert words[0] in raised.value.message


def test_its_completions_can_be_had_as_words(monkeypatch):
    app = typer.Typer()
    for name in ("shoot", "strike", "next"):
        app.command(name)(lambda: None)
    monkeypatch.setenv("COMP_WORDS", "pb s")
    monkeypatch.setenv("COMP_CWORD", "1")

    assert completions(app, "complete_bash") == ["shoot", "strike"]


def test_a_command_imports_no_pydantic():
    script = "import sys; from commands.main import run; run(['new']); sys.exit('pydantic' in sys.modules)"

    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
