"""Correcting the past."""

import pytest
from msgspec.structs import replace

from pb_events.model.events import Overruled
from pb_events.rules.decision import Decision

CAST = """
hero Joe --player red --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon revolver
add guard --as bodyguard --weapon rifle
add thug --as henchman --count 12
fight
"""
SHOT = 6


def test_later_entries_keep_their_faces_and_get_new_numbers(given):
    table = given(CAST + "shoot joe thug1\nnext\nshoot guard joe\nnext\nshoot thug joe")
    before = [entry.rolls for entry in table.campaign.history()][SHOT:]

    table(f"amend {SHOT} --insert -- note Rain")

    entries = list(table.campaign.history())
    assert [entry.rolls for entry in entries[SHOT + 1 : -1]] == before
    assert [entry.replaces for entry in entries[SHOT:-1]] == [6, 7, 8, 9, 10]


def test_a_later_entry_that_is_now_refused_is_dropped_and_named(given):
    table = given(
        CAST
        + "shoot joe guard --roll 2 --damage 9\nnext\nnext\nnext\nnext\nshoot guard joe --roll 19"
    )

    said = table.prose(f"amend {SHOT} -- shoot joe guard --aim 5")

    assert "#11 no longer happens (shoot guard joe): Guard is dead." in said
    assert "guard: dead" in said
    table.then("guard.alive false")


def test_it_says_who_is_alive_again_and_which_wound_is_gone(given):
    table = given(
        CAST
        + "next\nshoot guard joe --roll 8 --damage 9 --timer 4\nshoot joe thug1 --roll 2 --damage 9\nnext"
    )

    assert "Joe: the critical wound is gone" in table.prose("amend 7 --drop")
    assert "thug1: alive again" in table.prose("amend 8 --drop")


def test_missing_faces_are_rolled_past_those_already_used_and_named(given):
    table = given(CAST + "shoot joe thug1 --roll 19 --cover hard\nnext\nshoot joe thug2 --roll 2")
    (used,) = table.campaign.timeline.head.rolls[1:]

    result = table.json(f"amend {SHOT} -- shoot joe thug1")

    (rolled,) = result["rolled"]
    new, later = (e.rolls[1] for e in table.campaign.history() if len(e.rolls) == 2)
    assert (rolled["purpose"], rolled["source"]) == ("damage", "engine")
    assert later == used
    assert min(new.draws) > max(used.draws)
    assert table.json("verify")["ok"]


def test_a_kept_force_passes_only_the_refusal_that_it_first_passed(given):
    table = given(CAST + "shoot joe thug1 --roll 2\nshoot joe thug2 --roll 2 --force Twice")

    kept = table.json(f"amend {SHOT} --dry-run --insert -- note Rain")
    lost = table.json(f"amend {SHOT} --insert -- set thug2 alive no")

    assert kept["dropped"] == []
    assert [dropped["entry"] for dropped in lost["dropped"]] == [7]


def test_next_reaches_the_same_phase_and_names_one_on_the_way(given):
    table = given(CAST + "next\nnext\nnext")

    said = table.prose("amend 3 -- add guard --as elite")

    table.then("round 2", "phase 2")
    assert "In r2p1, guard could now have acted." in said


def test_a_name_that_has_gone_does_not_come_to_mean_a_longer_one(given):
    table = given("add al --as henchman\nadd alan --as henchman\nsay al Hello")

    assert table.json("amend 2 --drop")["dropped"][-1]["entry"] == 4


def test_a_dry_run_writes_nothing_and_foretells_the_real_thing(given):
    table = given(CAST + "shoot joe thug1 --roll 9 --damage 9\nnext")
    state = table.campaign.at()

    foretold = table.json(f"amend {SHOT} --dry-run -- shoot joe thug2")

    assert (len(table.campaign.journal), table.campaign.state) == (7, state)
    assert table.json(f"amend {SHOT} -- shoot joe thug2") == foretold | {"entry": 10}


def test_amend_and_explain_follow_replacements_but_points_do_not(given):
    table = given(CAST + "shoot joe thug1 --roll 2 --damage 9\nnext")
    table.given(f"amend {SHOT} -- shoot joe thug2\namend {SHOT} -- shoot joe thug3")

    table.then("thug1.alive true", "thug2.alive true", "thug3.alive false")
    assert table.json(f"explain {SHOT}")["command"] == "shoot joe thug3"
    assert table.json("status --at 7")["characters"]["thug1"]["alive"] is False


def test_a_secret_stays_secret_when_it_is_amended(given):
    table = given('note "The vault is empty" --secret\namend 2 -- note "The vault is full"')

    assert "vault" not in table("story")


@pytest.mark.parametrize("command", ["undo", "new", "shoot joe nobody"])
def test_an_amendment_that_is_refused_writes_nothing(given, command):
    assert given(CAST + "note Rain").refuses(f"amend {SHOT} -- {command}").message


def test_dropping_a_scene_keeps_the_dice_and_still_verifies(given):
    table = given("note One\nscene Two\nroll 9d20")
    rolls = table.campaign.timeline.head.rolls

    table.given("amend 3 --drop").then("scene 1")

    assert list(table.campaign.history())[-2].rolls == rolls
    assert table.json("verify")["ok"]


def test_giving_one_rolled_stat_leaves_the_others_as_they_were_rolled(given):
    table = given("hero Joe --player red")
    rolled = table.json("sheet joe")["stats"]

    table("amend 2 -- hero Joe --player red --str 4")

    assert table.json("sheet joe")["stats"] == rolled | {"str": 4}


def test_an_entry_too_far_back_is_refused_before_anything_is_decided(given, monkeypatch):
    monkeypatch.setattr("pb_events.model.limits.AMENDED_ENTRIES", 2)
    table = given("note One\nnote Two\nnote Three\nnote Four")

    assert "Over 2 entries" in table.refuses("amend 2 --drop").message
    assert table.json("amend 3 --drop")["entry"] == 8


@pytest.mark.parametrize(
    "change",
    ["-- shoot joe thug1", "--insert -- check joe str --free", "-- shoot joe thug1 --reroll Hm"],
)
def test_a_dry_run_is_the_same_whatever_the_seed_holds(given, change):
    script = CAST + "shoot joe thug1 --roll 19 --cover hard\nnext"
    tables = [given(f"new --seed {seed}\n{script}") for seed in range(6)]

    for more in ("", "--json"):
        assert len({table(f"amend {SHOT} --dry-run {more} {change}") for table in tables}) == 1
    assert "rolled only when you amend" in tables[0].prose(f"amend {SHOT} --dry-run {change}")


def test_engine_dice_come_back_after_amending_away_and_back(given):
    table = given(CAST + "shoot joe thug1 --roll 2\nnext\nshoot joe thug2 --roll 2")
    before = [entry.rolls for entry in table.campaign.history()][SHOT - 1 :]

    table.given(f"amend {SHOT} -- note Rain\namend 5 --insert -- note Wind")

    assert table.json(f"amend {SHOT} -- shoot joe thug1")["rolled"] == []
    assert [entry.rolls for entry in table.campaign.history()][SHOT:-1] == before
    assert table.json("verify")["ok"]


def test_mending_a_heros_name_and_player_keeps_his_stats_deeds_and_honour(given):
    table = given("hero Jeo --player rde\ncheck jeo str\nsay jeo Hi\nhonour award rde --cool 2")
    stats, faces = table.json("sheet jeo")["stats"], table.json("explain 3")["rolls"][0]["faces"]

    result = table.json("amend 2 -- hero Joe --player red")

    assert (result["dropped"], result["rolled"]) == ([], [])
    assert table.json("sheet joe")["stats"] == stats
    assert table.json("explain 3")["rolls"][0]["faces"] == faces
    assert table.json("verify")["ok"]
    table.then("red.honour 2")


TWO_WAVES = "add thug --as henchman --count 3\nadd thug --as elite --count 2\n"


@pytest.mark.parametrize(("count", "elite"), [(2, "thug3"), (5, "thug6")])
def test_a_changed_count_leaves_a_later_entry_with_whom_it_meant(given, count, elite):
    table = given(TWO_WAVES + "set thug4 note Marked\ncheck thug1 str --vs thug4-5:spd")

    table(f"amend 2 -- add thug --as henchman --count {count}")

    table.then(f"{elite}.kind elite", f"{elite}.note Marked")
    assert f"--vs {elite}-{count + 2}:spd" in table.json("explain 5")["command"]


def test_an_entry_about_someone_who_is_no_longer_there_is_named(given):
    table = given(TWO_WAVES + "set thug3 note Marked")

    said = table.prose("amend 2 -- add thug --as henchman --count 2")

    assert "#4 no longer happens (set thug3 note Marked): It was about Thug 3" in said
    table.then("thug3.note none")


def test_a_newcomer_is_not_taken_for_one_who_had_the_same_id(given):
    table = given("note Rain\n" + TWO_WAVES + "set thug1 note Marked")

    dropped = table.json("amend 4 --insert -- scene Street")["dropped"]

    assert [each["entry"] for each in dropped] == [5]
    table.then("thug1.kind elite", "thug1.note none")


def test_a_renamed_group_is_still_meant(given):
    table = given("add thgu --as henchman --count 2\nset thgu note Marked")

    table.given("amend 2 -- add thug --as henchman --count 2").then("thug2.note Marked")


LATE = (
    "hero Joe --player red\nscene One\nscene Two\nscene Three\nhonour award red --flair 4 --scene 2"
)


def test_a_late_award_stays_with_its_scene(given):
    table = given(LATE + "\namend 4 --insert -- scene Between")

    pages = table.json("honour audit")["scenes"]

    assert [page["title"] for page in pages if page["players"]["red"]["lines"]] == ["Two"]


def test_an_award_for_a_scene_that_is_dropped_is_named(given):
    assert "It was for scene 2, which no longer happens." in given(LATE).prose("amend 4 --drop")


def test_a_hidden_character_stays_hidden_when_made_by_another_verb(given):
    table = given("add Kane --as elite --alias Stranger --hidden\namend 2 -- villain Kane")

    table.then("kane.hidden true", "kane.alias Stranger")


def test_a_secret_wait_that_an_older_release_stored_is_no_change(given, monkeypatch):
    table = given("note Rain")
    with monkeypatch.context() as older:
        older.setattr("pb_events.rules.deciding.hide_time", lambda *_: None)
        table("wait 1m --secret")

    table("amend 2 --insert -- note Hail")

    *_, waited, _ = table.campaign.history()
    assert (waited.command.duration, waited.unchanged) == ("1m", True)


def test_a_refusal_that_an_older_release_worded_differently_is_no_change(given, monkeypatch):
    table = given(CAST + "note Rain\nshoot joe thug1")
    with monkeypatch.context() as older:
        emit = Decision.emit

        def in_older_words(decision, *events):
            for event in events:
                overruled = isinstance(event, Overruled)
                emit(decision, replace(event, refusal="Old words.") if overruled else event)

        older.setattr(Decision, "emit", in_older_words)
        table("shoot joe thug2 --force again")

    said = table.prose(f"amend {SHOT} --drop")

    *_, forced, _ = table.campaign.history()
    old = table.campaign.journal.entry(forced.replaces)
    assert {e.refusal for e in old.events if isinstance(e, Overruled)} == {"Old words."}
    assert forced.unchanged
    assert "Old words." not in said
