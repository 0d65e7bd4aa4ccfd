"""Prepared scenes: opening them in any order, revising them, and characters made for later."""

from pathlib import Path
from random import Random

import pytest

from pb_events import BadUsage, Campaign, Refusal, Request
from pb_events.commands import Adventure, New, Note, Scene
from pb_events.errors import Damaged
from pb_events.games import FOLDERS
from tests.support.random_play import CASTS

JOE = "hero Joe --player red --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon magnum"
KANE = "villain Kane --str 12 --spd 12 --edu 10 --exp 10 --weapon rifle"
THREE = """scene Pier
add docker --as henchman --count 2
scene Roof
add sniper --as bodyguard
scene Vault
note Gold
"""


def loading(script):
    Path("plan.fight").write_text(script, "utf-8")
    return "adventure plan.fight"


def revising(script):
    return f"{loading(script)} --revise"


def listed(table):
    return [(s["number"], s["title"], s["played"]) for s in table.json("prepared")["scenes"]]


def title(table):
    return table.campaign.state.title


@pytest.fixture
def given(given):
    """These tables may read files, as a referee's terminal may."""

    def at_a_terminal(script):
        table = given(script)
        table.terminal.local = True
        return table

    return at_a_terminal


@pytest.fixture
def table(given):
    return given(JOE).given(loading(THREE))


@pytest.mark.parametrize("game", FOLDERS)
def test_scenes_open_in_any_order_in_every_game(given, game):
    table = given(f"new --system {game}")
    table(loading("scene A\nscene Bee\nnote Buzz\nscene C\nscene D"))

    table("scene --open 3")
    assert listed(table) == [(1, "A", True), (2, "Bee", False), (3, "C", True), (4, "D", False)]
    assert "Buzz" in table("scene --open bee")
    table("scene --next")
    assert title(table) == "D"
    table.given("undo\nundo")
    assert [played for _, _, played in listed(table)] == [True, False, True, False]


def test_next_never_goes_back_but_names_what_was_skipped(table):
    table("scene --open Vault")

    assert "scene --open 2" in table.refuses("scene --next").hint
    assert "No prepared scene" in table.refuses("scene --open 4").message


def test_a_plain_scene_with_a_prepared_title_points_that_out(table):
    assert "scene --open 2" in table.prose("scene roof")
    assert listed(table)[1] == (2, "Roof", False)
    assert "--open" not in table("scene Cellar")


def test_a_revision_replaces_only_what_is_unplayed_and_opens_nothing(table):
    before = table.head, table.campaign.at()

    table(revising("scene Yard\nscene pier\nnote Changed\nscene Vault\nnote Lead"))

    assert (table.head, table.campaign.state) == before
    assert listed(table) == [(1, "Yard", False), (2, "Pier", True), (3, "Vault", False)]
    assert table.json("prepared 2")["cast"] == ["docker ×2"]
    assert "Lead" in table("scene --next")
    table(revising("scene Sewer"))
    assert listed(table) == [(1, "Pier", True), (2, "Vault", True), (3, "Sewer", False)]


def test_undo_redo_and_rewind_pass_a_revision_by(table):
    table.given("note One\nnote Two\nundo")
    table(revising("scene Sewer"))

    table("redo")
    assert table.campaign.timeline.head.command == Note("Two")
    table.given("prepare -- scene Attic\nundo\nprepare -- scene Loft\nundo\nredo\nredo")
    assert table.campaign.timeline.head.command == Note("Two")
    table("rewind 2")
    assert listed(table) == [
        (n, t, False) for n, t in enumerate(["Pier", "Sewer", "Attic", "Loft"], 1)
    ]
    assert "--revise" not in table("history")
    assert table("history --all").count("--revise") == 3


def test_an_adventure_loaded_after_a_revision_replaces_it_until_that_is_undone(table):
    table.given("prepare -- scene Attic\nnote Rain")
    rain = table.head
    table(loading("scene Moon\nscene Mars"))

    assert listed(table) == [(1, "Moon", True), (2, "Mars", False)]
    table("undo")
    table(f"amend {rain - 2} --insert -- note Early")
    assert [name for _, name, _ in listed(table)] == ["Pier", "Roof", "Vault", "Attic"]


def test_amending_from_before_an_adventure_keeps_its_later_revision(table):
    table.given("prepare --scene 2 --drop\namend 2 --insert -- note Early")

    assert listed(table) == [(1, "Pier", True), (2, "Vault", False)]


def test_revisions_change_nothing_that_undo_and_redo_do(given):
    random, (plain, revised) = Random(1), (given(JOE), given(JOE))
    for step in range(120):
        line = random.choice([f"note N{step}", "undo", "undo", "redo", "redo"])
        if random.random() < 0.4:
            revised(f"prepare -- scene S{step}")
        outcomes = []
        for table in (plain, revised):
            try:
                table(line)
            except Refusal as refusal:
                outcomes.append(refusal.message)
            else:
                outcomes.append([entry.command for entry in table.campaign.history()])
        assert outcomes[0] == outcomes[1]
    assert revised.json("verify")["ok"]
    assert revised.json("honour audit") == plain.json("honour audit")


def test_a_revised_campaign_is_exported_and_imported_whole(pb):
    for line in ("new", JOE, loading(THREE), "prepare --scene 3 --to 2", "undo"):
        pb(line)
    pb("prepare --scene 1 -- note Fog")
    pb("export -o all.jsonl")
    pb("-f copy.db import all.jsonl")

    assert pb("-f copy.db prepared --json").json == pb("prepared --json").json
    assert "Vault" in pb("-f copy.db scene --open 2").out
    assert "revised the prepared" in pb("explain 6").out


def test_a_revision_is_no_part_of_the_past(table):
    table("prepare -- scene Attic")

    assert "not part of the game" in table.refuses(f"amend {table.head + 1} --drop").message
    assert "past" in table.refuses("amend 2 --insert -- scene --open 2").message
    assert "present" in table.refuses("amend 2 --insert -- adventure bank-job --revise").message


def test_a_new_line_before_the_first_scene_is_done_once_at_the_next_opening(table):
    table(revising(f"{KANE} --offstage\n{THREE}enter Kane"))
    assert "kane" not in table("cast")

    assert "Kane" in table("scene --next")
    table.given("prepare --scene 3 -- note More\nundo")
    assert "Kane" in table("scene --next")
    assert "villain" not in table("scene --next")
    table.then("kane.alive true")


def test_revising_the_bank_job_does_not_set_it_up_again(given):
    table = given("new --scenario bank-job\nundo\nadventure bank-job --revise")

    opened = table.prose("scene --next")
    assert "Your secret" in opened
    assert "passed over" not in opened.lower()
    assert "silenced-smg" not in opened


def test_lines_are_added_changed_moved_and_deleted(table):
    for edit in (
        "--scene 3 -- note Silver",
        "--scene 3 -- note Tin --secret",
        "--scene 3 --line 3 --to 1",
        "--scene 3 --line 2 --drop",
        "--scene 3 --line 2 -- note Brass",
        '--scene 3 -- scene "The vault" --keep docker',
        "--scene 2 --drop",
    ):
        table(f"prepare {edit}")

    lines = table.json("prepared 2")["lines"]
    assert lines == ['scene "The vault" --keep docker', "note Tin --secret", "note Brass"]


@pytest.mark.parametrize(
    "edit",
    [
        "-- scene ROOF",
        "-- note Where",
        "--scene 4 -- note No",
        "--scene 0 --drop",
        "--scene 2 --to 4",
        "--scene 2 --line 0 --drop",
        "--scene 2 --line 2 -- note No",
        "--scene 2 --line 1 -- scene Inner",
        "--scene 2 -- undo",
        "--scene 2 -- scene --open 1",
        "--scene 2 --drop --to 1",
        "--scene 2 --drop --revision 1",
    ],
)
def test_a_bad_edit_changes_nothing(table, edit):
    length = len(table.campaign.journal)

    with pytest.raises((Refusal, BadUsage)):
        table(f"prepare {edit}")
    assert len(table.campaign.journal) == length


def test_a_pasted_line_may_begin_with_the_programs_name(table):
    table("prepare --scene 1 -- pb note Hailstones")

    assert "note Hailstones" in table("prepared --script")


def test_a_script_cannot_repeat_a_title(pb):
    pb("new")

    assert "line 3" in pb(revising("scene A\nscene B\nscene a"), 2).err


def test_a_stored_scenario_with_a_repeated_title_still_opens_in_order(given):
    scenes = [[Request(Scene("Street")), Request(Note(text))] for text in "abc"]
    with Campaign.create(None, New(), [[], *scenes]) as campaign:
        told = [campaign.do(Scene(next=True)).command.text for _ in range(2)]

    assert told == ["b", "c"]


def test_mistakes_are_found_by_trying_the_scenes_in_order(table):
    table.given(f"prepare --scene 2 -- {KANE}\nprepare --scene 3 -- say Kane Halt")
    before = len(table.campaign.journal), table.campaign.at()

    assert [scene["mistakes"] for scene in table.json("prepared")["scenes"]] == [[], [], []]
    assert (len(table.campaign.journal), table.campaign.state) == before
    assert "Scene 2, line 2: " in table("prepare --scene 3 --to 2")


def test_a_mistake_before_the_first_scene_is_found_with_no_scene_to_play(given):
    assert "first scene, line 1: " in given(JOE)("prepare --scene 0 -- say ghost Boo")


def test_only_the_nearer_scenes_of_a_long_adventure_are_tried(given):
    script = "".join(f"scene S{n}\n" + "note Rain\n" * 499 for n in range(4))

    assert "from 3 on" in given(JOE)(revising(script))


def test_the_saved_script_starts_the_same_adventure(pb):
    pb("new --scenario bank-job --seed same")
    pb(["prepare", "--scene", "3", "--", "note", 'He says "no" # twice, “very” firmly'])
    pb("prepared -o saved.fight")
    pb("-f again.db new --scenario saved.fight --seed same")

    for _ in range(3):
        first, again = (
            pb(f"-f {file} scene --next --json").json for file in ("campaign.db", "again.db")
        )
        assert first["events"] == again["events"]
    assert (
        pb("-f again.db status --json").json["characters"] == pb("status --json").json["characters"]
    )
    assert 'He says "no" # twice, “very” firmly' in pb("-f again.db story").out
    assert "same" not in Path("saved.fight").read_text("utf-8").partition("\n")[0]


def test_a_prepared_fight_is_simulated_as_it_would_open_now(table):
    table("hurt joe --deals 9")
    length = len(table.campaign.journal)

    ahead = table.json("simulate --prepared 2 --runs 40 --cores 1")
    odds = table.prose("prepared 2 --odds --runs 40")
    assert len(table.campaign.journal) == length
    table("scene --open 2")
    assert ahead == table.json("simulate --runs 40 --cores 1")
    assert "1 hero against 1 bodyguard" in odds
    assert f"Heroes win {ahead['heroes_win']:.1%}" in odds


def test_odds_name_anyone_who_would_not_come(table):
    table.given(f"prepare --scene 2 -- {KANE} --offstage\nprepare --scene 3 -- enter Kane")

    assert "Without enter Kane" in table("prepared 3 --odds")


@pytest.mark.parametrize("game", FOLDERS)
def test_someone_made_for_later_is_only_in_the_cast_until_they_enter(given, game):
    table = given(f"new --system {game}\n{CASTS[game]}")
    model = next(iter(table.campaign.state.characters))
    before = table.json("status")["characters"], table("story"), table("status --players")

    table(f"add Zed --like {model} --offstage")

    assert (table.json("status")["characters"], table("story"), table("status --players")) == before
    assert "not yet on stage" in table("cast")
    table("enter zed")
    assert "zed" in table("status --players")


def test_a_group_made_for_later_in_a_fight_is_not_due_to_act(table):
    due = table.given("fight").json("status")["to_act"]

    table.given(f"add cop --as henchman --count 2 --actions 3 --offstage\n{KANE} --offstage")

    assert table.json("status")["to_act"] == due
    assert {"cop1", "cop2", "kane"} <= {member["id"] for member in table.json("cast")["cast"]}
    assert {"cop1", "cop2"} <= table.given("enter cop").campaign.state.characters.keys()


def test_the_chan_of_the_showdown_is_the_chan_of_the_briefing(given):
    table = given("new --scenario bank-job\ngive chan rifle\nscene --next")

    table("scene --open showdown")
    table.then("chan.hidden true")
    assert "rifle" in table("sheet chan")
    table.given("undo\nundo\nhurt chan --deals 99\nscene --next")
    assert "Chan is dead" in table.prose("scene --open showdown")
    assert "chan" not in table.campaign.state.characters


def test_a_revision_stores_only_the_scenes_that_it_changes(table):
    table("prepare --scene 3 -- note Silver")
    table("prepare --scene 2 -- note Wind")
    (stored,) = table.campaign.timeline.tip.command.parts
    assert "Wind" in stored
    assert "Silver" not in stored

    table.given("prepare --scene 3 --to 2\nundo")
    assert table.campaign.journal.entry(table.campaign.timeline.tip.revised).command.parts == ()
    assert [scene["lines"] for scene in table.json("prepared")["scenes"]] == [
        ["scene Pier", "add docker --as henchman --count 2"],
        ["scene Vault", "note Gold", "note Silver"],
        ["scene Roof", "add sniper --as bodyguard", "note Wind"],
    ]


@pytest.mark.parametrize("source", [(1, 0), (3, 9), (99, 0)])
def test_a_revision_that_refers_to_nothing_is_reported_as_damage(table, source):
    table.campaign.timeline.record_revision(Adventure("plan", (), True, (), (source,)), "")
    with pytest.raises(Damaged, match="not stored"):
        table("prepared")
