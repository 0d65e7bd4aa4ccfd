"""Our games pass the shipped conformance tests, and leave nothing to a default by oversight."""

import ast
import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from string import Formatter

import msgspec
import pytest

from commands.game_checks import check
from commands.language.help import about, help_files
from commands.main import CATALOG
from commands.testing import Conformance
from pb_events import commands
from pb_events.games import FOLDERS, load_game
from pb_events.model.command import Command, tag_of
from pb_events.model.events import Event, Rolled
from pb_events.model.game import tagged
from pb_events.model.game_checks import mistakes_in
from pb_events.model.names import person_from_id
from projections.event_lines import SHARED_LINES, describe
from projections.game_views import views_of
from projections.secrets import SHARED_EVENTS
from projections.story.wording import wording_of
from projections.views.rulebook import OVERRIDE, rulebook
from tests.support.examples import example_of
from tests.support.twins import GIFTS, cast_for

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.parametrize("system", FOLDERS)
MOVES = ("undo", "redo", "rewind", "amend")
TOLD_BY_CODE = {
    *("said", "noted", "rolled", "attacked"),
    *("fired", "struck", "blocked", "hit", "marked", "special-hit", "honour-awarded"),
}
"""The events that a narrator tells without phrases of their own."""


class TestOurGames(Conformance):
    @pytest.fixture(autouse=True)
    def _of_each_game(self, system):
        self.system = system
        self.reports = ["honour audit", "honour audit --players", "threat"] * (
            system == "point-blank"
        )

    def cast(self):
        return cast_for(self.system).partition("\n")[2].removesuffix("note Rain\n")

    def sheet_changes(self):
        return [GIFTS[self.system]]

    def players_lines(self):
        return [*super().players_lines(), "declare check joe str"]


def test_it_has_none_of_the_mistakes_that_stop_an_outside_game_from_loading(system):
    assert list(mistakes_in(load_game(system))) == []
    check(load_game(system), CATALOG)


def test_help_is_written_for_every_verb_and_parameter(system):
    own, shared = help_files(game := load_game(system))

    for name, verb in CATALOG.of(game).items():
        assert {"job", "summary", "example"} <= {*own.get(name, ()), *shared.get(name, ())}, name
        assert [p.name for p in verb.parameters if not about(game, name).get(p.name)] == [], name


def test_every_event_is_classified_for_the_players_view(system):
    secrets = views_of(load_game(system)).secrets
    classified = {**SHARED_EVENTS, **secrets.events}

    assert [kind for kind in load_game(system).events if kind not in classified] == []
    for kind, allow in classified.items():
        required = kind.__struct_fields__[: -len(kind.__struct_defaults__) or None]
        assert not allow or set(required) <= set(allow.fields)


def test_every_command_has_a_rule(system):
    game, own = load_game(system), import_module(f"pb_events.{FOLDERS[system]}.commands")

    assert [kind for kind in tagged(Command, own) if kind not in game.deciders] == []
    undecided = set(map(tag_of, tagged(Command, commands))) - set(map(tag_of, game.deciders))
    optional = {"give", "fight", "next", "cease", "pass", "withdraw", "again", "rule"}
    assert undecided - optional == set(MOVES)


def test_every_event_is_known_to_its_game(system):
    package = Path(inspect.getfile(load_game(system).state)).parent
    paths = (path.relative_to(ROOT).with_suffix("") for path in package.rglob("*.py"))
    defined = tagged(Event, *(import_module(".".join(path.parts)) for path in paths))

    assert [kind for kind in defined if kind not in load_game(system).events] == []


def test_every_event_has_a_report_line_or_is_listed_as_going_without_saying(system):
    game = load_game(system)
    reporter = views_of(game).reporter

    def is_reported(kind):
        event = example_of(msgspec.inspect.type_info(kind))
        line = describe(reporter, event, person_from_id)
        return kind is Rolled or (line is not None and line.text.strip() != "")

    unsaid = {kind for kind, line in {**SHARED_LINES, **reporter.lines}.items() if not line}
    assert [kind.__name__ for kind in game.events if is_reported(kind) == (kind in unsaid)] == []


def test_every_event_is_narrated_unless_it_is_private_or_not_worth_telling(system):
    views = views_of(load_game(system))
    wording, allowed = wording_of(views.folder), {**SHARED_EVENTS, **views.secrets.events}
    silent = {*wording["silent.shared"], *wording.get("silent.own", ())}
    told = {key.partition(".")[0] for key in wording}
    public = [tag_of(kind) for kind in load_game(system).events if allowed.get(kind)]

    assert [tag for tag in public if (tag in silent) == (tag in told)] == []
    phrased = {key.partition(".")[0] for key, phrases in wording.items() if phrases}
    assert told.intersection(public) - phrased - TOLD_BY_CODE == set()


def test_no_phrase_guesses_a_gender(system):
    phrases = [
        p
        for value in wording_of(views_of(load_game(system)).folder).values()
        if isinstance(value, list)
        for p in value
    ]
    words = " ".join(text for phrase in phrases for text, *_ in Formatter().parse(phrase))

    gendered = r"\b(?:he|she|him|his|her|hers|himself|herself|man|woman)\b"
    assert re.findall(gendered, words, re.IGNORECASE) == []


def test_every_rule_has_a_test(system):
    tested = set()
    for path in (ROOT / "tests/pb_events" / FOLDERS[system]).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.rule":
                tested.update(argument.value for argument in node.args)

    assert tested == set(rulebook(load_game(system)))
    assert [name for name, rule in rulebook(load_game(system)).items() if not rule.text] == []


def test_every_refusal_names_a_rule_in_the_rulebook(system):
    def named(folder):
        sources = (path.read_text("utf-8") for path in (ROOT / "pb_events" / folder).rglob("*.py"))
        return set(re.findall(r'\.refuse\(\s*"([^"]*)"', "".join(sources))) - {OVERRIDE.id}

    # All the refusals of the d20 game are those of the shared parts.
    assert bool(named(FOLDERS[system])) == (system != "d20")
    assert named(FOLDERS[system]) <= set(rulebook(load_game(system)))
    # A shared rule may serve only some games.
    assert named("rules") <= {r for name in FOLDERS for r in rulebook(load_game(name))}


def test_loading_one_game_imports_none_of_the_others(system):
    script = (
        "import sys; from commands.main import run\n"
        f"for line in ('new --system {system}', 'note Rain', 'status', 'story', 'explain', 'help'):\n"
        "    assert run(line.split()) == 0\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )

    parts = {part for module in done.stderr.split() for part in module.split(".")}
    assert parts & set(FOLDERS.values()) == {FOLDERS[system]}
