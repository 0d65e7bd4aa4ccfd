"""The game of docs/own-game.md, as another distribution, and the mistakes that an author can make."""

import re
import subprocess
import sys
import tomllib
from contextlib import closing
from importlib import import_module, invalidate_caches
from pathlib import Path

import pytest

from commands.seat import Seat
from pb_events import Campaign
from pb_events.games import installed_games, value_of
from projections.game_views import views_of
from projections.secrets import lens_for
from projections.story.wording import wording_of
from projections.views.walk import as_seen
from tests.support.hosting import Hosted

DOCS = Path(__file__).parents[1] / "docs"
CODE, HELP, WORDING, RULEBOOK = (
    f"duel/{name}" for name in ("__init__.py", "help.toml", "wording.toml", "rulebook.toml")
)


def files_of(guide):
    files = {}
    for name, text in re.findall(r"(?ms)^```\w+ file=(\S+)\n(.*?)^```", guide):
        files[name] = files.get(name, "") + text
    return files


GUIDE = (DOCS / "own-game.md").read_text("utf-8")
WHOLE, RULES_ONLY = files_of(GUIDE), files_of(GUIDE.partition("## 6.")[0])
WITHOUT_ROUNDS = RULES_ONLY | {CODE: re.sub(r"(?m)^ *ROUNDS.*\n|, ROUNDS", "", RULES_ONLY[CODE])}


def forget():
    sys.modules.pop("duel", None)
    value_of.cache_clear()
    wording_of.cache_clear()
    invalidate_caches()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """install(files) writes a package, with the metadata that pip makes of its pyproject.toml."""
    monkeypatch.syspath_prepend(tmp_path)

    def installed(files):
        project = tomllib.loads(files["pyproject.toml"])["project"]
        ((name, target),) = project["entry-points"]["pb.game"].items()
        metadata = {
            "pb_duel-1.0.dist-info/METADATA": f"Name: {project['name']}\nVersion: 1.0\n",
            "pb_duel-1.0.dist-info/entry_points.txt": f"[pb.game]\n{name} = {target}\n",
        }
        for path, text in (files | metadata).items():
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_text(text, "utf-8")
        forget()

    yield installed
    forget()


def changed(path, old, new, files=WHOLE):
    assert old in files.get(path, "")
    return files | {path: files.get(path, "").replace(old, new, 1)}


def prose(result):
    return " ".join((result.out + result.err).split())


@pytest.mark.parametrize("files", [WHOLE, RULES_ONLY], ids=["whole", "rules only"])
def test_the_guides_game_passes_the_guides_tests(install, files):
    install({"test_duel.py": WHOLE["test_duel.py"]} | files)
    # Each test that has several seeds is run with its first.
    command = ["-m", "pytest", "test_duel.py", "-k", "not (1] or 2] or 3])"]

    done = subprocess.run([sys.executable, *command], capture_output=True, text=True)

    assert done.returncode == 0, done.stdout
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) >= 11


OWN_VERB = """
class Ruling(Command, frozen=True, tag="rule"):
    name: str
    state: str

    words = 2
"""
SHARED_VERB = "from pb_events.commands import Rule as Ruling"
OWN_RULE = """
@rules
def ruling(decision, command: Ruling):
    from pb_events.model.events import Noted

    decision.emit(Noted(f"Ruled: {command.name}"))

"""


@pytest.mark.parametrize(
    ("command", "verb"), [("", "rule"), (SHARED_VERB, "rule"), (OWN_VERB, "house-rule")]
)
def test_an_outside_game_has_the_rule_engine_dice(install, pb, command, verb):
    own = f"from pb_events.authoring import Command\n{command}\n{OWN_RULE}" if command else ""
    install(RULES_ONLY | {CODE: RULES_ONLY[CODE].replace("GAME =", f"{own}GAME =")})
    pb("-f campaign.db run yard.fight")
    pb(f"-f campaign.db {verb} engine-dice on")
    if command:
        assert "Ruled: feints" in pb("-f campaign.db rule feints on").out

    with Campaign.open("campaign.db") as campaign:
        (player, *_) = campaign.state.seats()
        refused = Seat(campaign, player).do("roll d6 --roll 6")

    assert refused.data["error"] == "The engine rolls the players' dice at this table."


def test_the_guides_game_is_typed(install):
    api = pytest.importorskip("mypy.api")
    install(WHOLE)
    source = f"[mypy]\nmypy_path = {DOCS.parent}\nfollow_imports = silent\nstrict = True\n"
    Path("mypy.ini").write_text(source, "utf-8")

    report, _, status = api.run(["duel", "--cache-dir", str(DOCS.parent / ".mypy_cache/guide")])

    assert status == 0, report


def test_with_only_its_rules_it_is_readable_and_keeps_its_secrets(install, pb):
    install(RULES_ONLY)
    pb("-f campaign.db run yard.fight")
    pb("rewind 5")

    assert "Kane: rattled (rival Ann)." in prose(pb("explain 5"))
    assert re.search(r"kane \(Stranger\) +5 +3 +rattled", pb("status").out)
    assert "Stranger: rattled." in prose(pb("story --referee")).replace("Kane", "Stranger")
    assert re.search("Ann (tries|sets out) to taunt (the )?Stranger", prose(pb("story")))
    assert "taunt Roll a die for each point of skill." in prose(pb("help"))
    assert "--skill N Swordplay." in prose(pb("hero --help"))
    for view in ("story --dice", "status --player red --json", "replay --json", "recap"):
        assert not re.search("(?i)rattled|kane", pb(view).out), view
    everyone, own = (pb(f"status --json {v}").json for v in ("--players", "--player red"))
    assert own["characters"]["ann"]["skill"] == 2
    assert "skill" not in everyone["characters"]["ann"]
    assert {"hp", "skill"}.isdisjoint(own["characters"]["stranger"])
    assert "0 to 5" in prose(pb("set ann skill 9", 1))
    pb("hero Bo --player blue --skill 9", 2)


def test_its_views_wording_and_help_are_found_beside_it(install, pb):
    install(WHOLE)
    pb("-f campaign.db run yard.fight")

    assert "Kane: rattled by Ann." in prose(pb("explain 5"))
    assert re.search("Ann mocks (the )?Stranger", prose(pb("story")))
    assert "Whom to rattle." in pb("taunt --help").out
    assert pb("status --players --json").json["characters"]["stranger"]["rattled"]


def test_a_flashback_tells_an_event_that_has_no_phrases_as_the_story_does(install, given):
    install(WHOLE | {WORDING: ""})
    table = given("new --system duel\nadd Ann\nadd Kane\nnote Rain")
    table("taunt ann kane --roll 6 --secret")

    table(f"disclose {table.head}")

    assert "Kane: rattled." in table.prose("story")


def test_a_field_of_any_name_that_is_marked_as_a_character_is_kept_secret(install, pb):
    install(WHOLE)
    for line in ("new --system duel", "add Ann", "add Kane --alias Doc", "taunt kane ann -r 6"):
        pb(line)

    with Campaign.open("campaign.db") as campaign:
        lens = lens_for(campaign.game, campaign.state, players=True)
        *_, rattled = as_seen(campaign.journal.entry(4), campaign.at(3), lens)

    assert rattled.rival == "doc"


def test_without_rounds_a_player_acts_at_once_and_is_told_only_what_they_may_know(install, given):
    install(WITHOUT_ROUNDS)
    table = given("new --system duel\nhero Ann --player red\nadd Kane --alias Doc --skill 4")
    red = Seat(table.campaign, "red")

    answers = red.do("thrust ann doc --roll 6,6 --damage 3"), red.do("taunt ann doc --roll 6")

    table.then("kane.hp 7", "kane.rattled true")
    assert "Doc: hurt." in str(answers[0])
    told = "".join(str(answer) + "".join(answer.json()) for answer in answers)
    assert re.findall(r"(?i)kane|rattled|\b11\b", told) == []


def test_the_guides_commands_amend_tell_and_undo(install, pb):
    install(WHOLE)
    run, amend, story, undo = (line.removeprefix("pb ") for line in WHOLE["try.sh"].splitlines())
    pb(run)

    assert "Put the command after --." in prose(pb(amend.replace(" -- ", " "), 2))
    pb(amend)
    pb("expect kane.hp 4")
    assert "Stranger" in pb(story).out
    pb(undo)
    pb("expect kane.alive false")


YARD = "new --system duel\nhero Ann --player red --skill 2\nadd Kane --alias Doc --skill 3\n"


@pytest.mark.parametrize("rounds", [", ROUNDS", ""])
@pytest.mark.parametrize("weapons", ['["rapier"]', 'lambda state: ["rapier"]'])
def test_an_item_cannot_take_a_weapons_name(install, given, rounds, weapons):
    install(changed(CODE, ', ROUNDS, weapons=["rapier"]', f"{rounds}, weapons={weapons}"))
    table = given(YARD + "item rapids")

    assert "rapier is a weapon" in str(table.refuses("item Rapier"))
    assert "item" in str(table.refuses("give ann rapier"))
    table("give ann rap")
    assert table.campaign.state.items["rapids"].holder == "ann"


GIVING = """
@rules
def give(decision: Decision, command: pb.Give) -> None:
    decision.emit(Rattled(decision.one(command.who).id, decision.one(command.who).id))

GAME = """


def test_a_games_rule_for_give_gets_its_weapons_and_not_the_items(install, given):
    install(changed(CODE, "GAME = ", GIVING))
    table = given(YARD + "item key\ngive ann key\ngive kane rapier")

    table.then("kane.rattled true", "ann.rattled false")
    assert table.campaign.state.items["key"].holder == "ann"


def test_a_face_beyond_a_pools_dice_is_refused(install, given):
    install(WHOLE)
    table = given(YARD + "add Boy --skill 0")

    assert "spare (6): only 2 are" in str(table.refuses("taunt ann kane --roll 1,1,6"))
    assert "spare (6)" in str(table.refuses("taunt boy kane --roll 6"))


def test_an_amendment_may_shrink_a_later_pool(install, given):
    install(WHOLE)
    table = given(YARD + "taunt ann kane --roll 1,6")

    table("amend 2 -- hero Ann --player red --skill 1")

    table.then("kane.rattled false")


def test_faces_for_a_pool_that_the_rule_misspells_are_refused(install, given):
    install(changed(CODE, "at_least=5", 'at_least=5, pool="rol"'))

    assert "spare (5,6)" in str(given(YARD).refuses("taunt ann kane --roll 5,6"))


def test_a_pool_is_told_as_its_successes_to_referee_and_players(install, given):
    install(WHOLE)
    table = given(YARD)

    assert "taunt 1 success: 2d6≥5 rolled 4, 5" in table("taunt ann kane --roll 4,5")
    table("taunt kane ann --roll 6,1,5")
    assert "taunt 3d6≥5 for 2 successes" in table("story --dice --format html")


BOXES = """class Duellist(pb.Character):
    stance: Annotated[Literal["guarded", "reckless", "open"], pb.Ask("Stance")] = "open"

    @property
    def standing(self) -> bool:
        return self.alive and not self.rattled
"""


def without_hit_points():
    files = changed(CODE, "class Duellist(pb.Combatant):", BOXES, RULES_ONLY)
    return changed(CODE, "import Annotated", "import Annotated, Literal", files)


def test_without_hit_points_everyone_sees_who_is_down(install, given):
    install(without_hit_points())
    table = given(YARD + "taunt ann kane --roll 6,6")

    cards = table.json("status --players")["characters"]

    assert (cards["ann"]["down"], cards["doc"]["down"]) == (False, True)
    assert "rattled" not in cards["doc"]
    table("undo")
    assert not table.json("status --players")["characters"]["doc"]["down"]


def test_default_help_gives_an_options_choices_and_limits(install, given):
    install(without_hit_points())

    page = given(YARD).prose("hero --help")

    assert "Stance. One of: guarded, reckless, open." in page
    assert "Swordplay. From 0 to 5." in page


OWN_LAYOUT = """Views[Courtyard](sheets=Sheets(
    living=lambda card: Appearance(1, "shaken" if card["rattled"] else ""),
    row=lambda card: ("en garde",),
    headings=("poise",),
),"""


def test_a_game_lays_out_a_tile_and_a_row_without_a_card_of_its_own(install, given):
    files = changed(CODE, "WHO, Allow", "WHO, Appearance, Sheets, Allow")
    install(changed(CODE, "Views[Courtyard](", OWN_LAYOUT, files))
    table = given(YARD + "taunt ann kane --roll 6,6")

    card = table.json("status --players")["characters"]["doc"]

    assert views_of(table.campaign.game).sheets.look(card).wound == "shaken"
    assert re.search(r"poise\n.*en garde", table("status"))


def test_the_conformance_tests_name_a_rule_that_changes_a_sheet_itself(install, given):
    install(changed(CODE, "decision.emit(Rattled(target.id, actor.id))", "target.max_hp += 1"))
    suite = import_module("commands.testing").Conformance()
    suite.system, suite.sheet = "duel", "--hp 12 --skill 5"

    with pytest.raises(AssertionError, match="must not change the state itself"):
        suite.test_a_refusal_writes_nothing_and_leaves_the_state_as_it_was(given)


def test_postponed_annotations_work(install, pb):
    install(changed(CODE, "from typing", "from __future__ import annotations\nfrom typing"))

    assert pb("run yard.fight --json").json["assertions"] == 2


def test_without_it_installed_its_campaign_and_its_export_name_the_package(install, pb):
    install(WHOLE)
    pb("-f campaign.db run yard.fight")
    pb("export -o all.jsonl")
    Path("pb_duel-1.0.dist-info").rename("uninstalled")
    forget()

    for line in ("status", "-f copy.db import all.jsonl"):
        assert "Install the package pb-duel" in prose(pb(line, 1))


CITING = "reasons=Reasons({'attack': 'thrusts'}), secrets="
MISTAKES = [
    (CODE, "from typing", "import nothing_such\nfrom typing", "GAME", "(__init__.py, line 1)"),
    (CODE, "from typing", "raise SystemExit\nfrom typing", "GAME", "SystemExit"),
    (CODE, "class Courtyard(", "class Courtyard((", "GAME", "SyntaxError"),
    (CODE, 'make_game("duel"', 'make_game("duet"', "GAME", "'duet'"),
    (CODE, "GAME = ", "GAME = 3 or ", "GAME", "must be a Game"),
    (CODE, "command: Taunt", "command", "GAME", "The rule taunt needs"),
    (CODE, "@rules\ndef taunt", "def taunt", "GAME", "Taunt has no rule"),
    (CODE, ', tag="rattled"', "", "GAME", "Rattled needs a tag"),
    (CODE, ', tag="taunt"', "", "GAME", "Taunt needs a tag"),
    (CODE, 'tag="rattled"', 'tag="died"', "GAME", "the tag 'died'"),
    (CODE, "rival: pb.Id", "rival: Exception", "GAME", "Rattled.rival has a type"),
    (CODE, '"how", "roll")', '"how", "rol")', "GAME", "no field 'rol'"),
    (CODE, "pb.Stage[Duellist]", "pb.Stage", "GAME", "Stage[YourCharacter]"),
    (CODE, '["rapier"]', '"rapier"', "GAME", "weapons must be a list"),
    (CODE, 'bonus="skill")', 'bonus="skil")', "GAME", "skil"),
    (CODE, 'Allow("who", "rival")', 'Allow("who", "foe")', "GAME", "'foe'"),
    (CODE, 'Allow("who", "rival")', 'Allow("who")', "VIEWS", "Rattled.rival is kept"),
    (CODE, 'anyone=("rattled",)', 'anyone=("ratled",)', "VIEWS", "'ratled'"),
    (CODE, "rattled: bool = False", 'rattled: pb.Id = ""', "VIEWS", "holds true names"),
    (CODE, "by {rival}.", "by {foe}.", "VIEWS", "names 'foe'"),
    (CODE, "secrets=", CITING, "rulebook.toml", "the file is missing"),
    (CODE, 'tag="taunt"', 'tag="status"', "verbs", "status is already pb's own"),
    (CODE, "    words = 2\n", '    why: str = ""\n    words = 2\n', "verbs", "why of thrust"),
    (CODE, '"""Attack with', '# """', "help.toml", "thrust has no help"),
    (HELP, 'job = "Fight"\n', "", "help.toml", "[taunt] needs a job"),
    (HELP, '"Fight"', '"Combat"', "help.toml", "the job 'Combat'"),
    (HELP, "[taunt]", "[tuant]", "help.toml", "no verb tuant"),
    (HELP, "[taunt]", "[taunt", "help.toml", "TOMLDecodeError"),
    (WORDING, "rattled =", "ratled =", "wording.toml", "the tag 'ratled'"),
    (WORDING, "{rival}", "{foe}", "wording.toml", "names 'foe'"),
    (RULEBOOK, "", '[Rolls]\nthrusts = "Roll 2d6."', "rulebook.toml", "Expected `array`"),
]


@pytest.mark.parametrize(("path", "old", "new", "part", "said"), MISTAKES)
def test_a_mistake_is_named_at_once_and_stops_no_other_game(
    install, pb, path, old, new, part, said
):
    files = changed(CODE, "Reporter, Secrets", "Reasons, Reporter, Secrets")
    install(changed(path, old, new, files))

    error = prose(pb("new --system duel", 1))

    assert f"The game duel has a mistake in its {part}." in error
    assert said in error
    assert "pb-duel" in error
    assert not Path("campaign.db").exists()
    assert "duel" in installed_games()
    for line in ("help", "new --system d20", "add Ann", "status"):
        pb(line)


def test_a_mistake_made_later_is_named_when_a_campaign_is_opened(install, pb):
    install(WHOLE)
    pb("-f campaign.db run yard.fight")
    install(changed(WORDING, "{rival}", "{foe}"))

    assert "mistake in its wording.toml" in prose(pb("status", 1))


def test_a_players_page_is_drawn_from_a_state_that_json_cannot_hold(install, tmp_path):
    grudges = "grudges: dict[tuple[str, str], int] = field(default_factory=lambda: {('a', 'b'): 1})"
    files = changed(CODE, "Duellist]):\n    pass", f"Duellist]):\n    {grudges}")
    install(files | {CODE: f"from msgspec import field\n{files[CODE]}"})

    with closing(Hosted(tmp_path / "hosted.db", f"{YARD}fight")) as table:
        assert "<template" in table.view("red").parts["ahead"]


RATTLING = "decision.emit(Rattled(target.id, actor.id))"
FAILING = changed(CODE, RATTLING, f"{RATTLING}; raise KeyError(target.id)")


@pytest.mark.parametrize(
    ("line", "verb"),
    [
        ("taunt ann kane --roll 6,6", "taunt"),
        ("amend 4 -- taunt ann kane --roll 6,6", "amend"),
        ("run taunt.fight", "taunt"),
    ],
)
def test_an_exception_in_a_rule_names_the_game_the_verb_and_the_line(install, pb, line, verb):
    install(FAILING)
    Path("cast.fight").write_text(f"{YARD}note Rain", "utf-8")
    Path("taunt.fight").write_text("note Hail\ntaunt ann kane --roll 6,6", "utf-8")
    pb("-f campaign.db run cast.fight")
    before = pb("export").out
    number = FAILING[CODE].partition(RATTLING)[0].count("\n") + 1

    error = prose(pb(line, 1))

    assert f"The game duel failed in `{verb}`." in error
    assert f"KeyError: 'kane' (__init__.py, line {number}, in taunt)." in error
    assert "pb-duel" in error
    assert pb("export").out == before


def test_an_exceptions_text_is_kept_from_a_player_and_a_test_has_its_traceback(install, given):
    install(changed(CODE, RATTLING, 'raise KeyError("kane")', WITHOUT_ROUNDS))
    table = given(YARD)

    told = Seat(table.campaign, "red").do("taunt ann doc --roll 6,6")

    assert "KeyError (__init__.py, line" in told.error.message
    assert "kane" not in str(told) + "".join(told.json())
    assert isinstance(told.error.__cause__, KeyError)


def test_an_exception_outside_the_game_is_not_blamed_on_it(install, given, monkeypatch):
    install(WHOLE)
    table = given(YARD)
    monkeypatch.setattr(table.campaign, "submit", None)

    with pytest.raises(TypeError):
        table("taunt ann kane")


@pytest.mark.parametrize("package", ["pb_events", "projections", "commands"])
def test_the_reference_names_everything_that_is_public(package):
    reference = (DOCS / "authoring.md").read_text("utf-8")
    names = import_module(f"{package}.authoring").__all__

    assert [name for name in names if not re.search(rf"`{name}[`(]", reference)] == []
