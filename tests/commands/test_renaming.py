"""`rename-player`, and the names that no new player may have."""

import pytest

from commands.seat import Seat
from pb_events import Refusal
from pb_events.games import FOLDERS
from pb_events.journal.verifying import verify
from tests.support.random_play import played
from tests.support.serving import Served

SHEET = "--str 12 --spd 15 --edu 10 --exp 10"
CAST = f"""
hero Wren --player red {SHEET}
hero Mei --player blue {SHEET}
scene Docks
honour award red --flair 2 --effect 3
"""


def balances(table, options=""):
    scenes = table.json(f"honour audit {options}")["scenes"]
    return [
        {name: (each["opening"], each["closing"]) for name, each in scene["players"].items()}
        for scene in scenes
    ]


@pytest.mark.parametrize("system", FOLDERS)
def test_every_game_keeps_their_heroes_on_stage_and_off(given, system):
    sheet = "--player red" + " --hp 5 --av 10 --st 5" * (system == "whitehack")
    table = given(f"new --system {system} --seed x\nhero Ann {sheet}\nhero Bo {sheet}")
    before = table.given("remove bo").campaign.at()

    assert "red is now called anna-lee" in table('rename-player red "Anna Lee"')

    assert {each["player"] for each in table.json("cast")["cast"]} == {"anna-lee"}
    assert table.given("enter bo").campaign.state.seats() == ["anna-lee"]
    assert table.given("undo\nundo").campaign.state == before


def test_the_audit_and_the_story_count_one_player_across_the_rename(given):
    table = given(CAST + "rename-player red anna\nhonour award anna --cool 2\nscene Roof")
    table("honour award anna --roleplay 1")

    table.then("anna.honour 8")
    first, second = {"anna": (0, 7), "blue": (0, 0)}, {"anna": (7, 8), "blue": (0, 0)}
    assert balances(table) == [first, second]
    assert (balances(table, "--scene 1"), balances(table, "--scene 2")) == ([first], [second])
    assert "7 Honour to Wren" in table.prose("story")
    assert "red" not in table.prose("honour audit").split()
    table.refuses("honour award red --cool 2")


def test_an_award_undone_before_the_rename_can_be_settled_after_it(given):
    table = given(CAST + "honour award red --cool 2\nundo\nrename-player red anna")

    def taken_back():
        findings = table.json("honour audit")["findings"]
        return [each for each in findings if each["kind"] == "honour-taken-back" and each["open"]]

    (finding,) = taken_back()
    assert finding["player"] == "anna"
    table.given(finding["settle"]).then("anna.honour 7")
    assert taken_back() == []


def test_they_still_read_their_own_earlier_secrets(given):
    table = given(CAST + "say wren Psst --secret\nrename-player red anna")

    assert "Psst" in str(Seat(table.campaign, "anna").do("story"))
    assert "Psst" not in str(Seat(table.campaign, "blue").do("story"))


def test_what_they_have_entered_since_follows_an_undo_and_a_redo(given):
    table = given(CAST + "set red honour 30\nrename-player red anna")
    assert not Seat(table.campaign, "anna").do("honour spend anna --for luck").error

    table.given("undo").then("red.honour 20")
    assert table.campaign.timeline.head.seat == "red"
    assert not Seat(table.campaign, "red").do("honour spend red --for love").error

    table.given("redo").then("anna.honour 10")
    assert table.campaign.timeline.head.seat == "anna"
    verify(table.campaign.journal, len(table.campaign.journal), None)


@pytest.mark.parametrize(
    ("amendment", "name"), [("--drop", "red"), ("-- rename-player red ann", "ann")]
)
def test_later_entries_follow_an_amended_rename(given, amendment, name):
    table = given(CAST + "rename-player red anna")
    renamed = table.head
    table.given(
        f"honour award anna --cool 2\nset anna honour --add 1\nhero Bo --player anna {SHEET}"
    )
    table.given(f"villain Kane {SHEET}\nset kane player anna")

    table(f"amend {renamed} {amendment}")

    table.then(f"{name}.honour 8", f"bo.player {name}", f"kane.player {name}")
    assert table.campaign.state.seats() == [name, "blue"]


@pytest.mark.parametrize("stored_as_typed", [False, True])
def test_an_abbreviated_player_field_follows_an_amended_rename(given, monkeypatch, stored_as_typed):
    if stored_as_typed:
        monkeypatch.setattr("pb_events.point_blank.set_field.settle_field", lambda *_: None)
    table = given(CAST + "rename-player red anna")
    renamed = table.head
    table.given(f"villain Kane {SHEET}\nset kane pla anna")
    assert ("set kane player anna" in table("history")) != stored_as_typed

    table(f"amend {renamed} -- rename-player red ann")

    table.then("kane.player ann")


@pytest.mark.parametrize(
    ("system", "typed", "stored"),
    [
        ("point-blank", "ski.comb 9", "skills.combat 9"),
        ("point-blank", "stat.ed 9", "stats.edu 9"),
        ("point-blank", "tough 2", "toughness 2"),
        ("point-blank", "str 9", "str 9"),
        ("gangster", "stat.agi 9", "stats.agility 9"),
        ("d20", "pron she/her", "pronouns she/her"),
    ],
)
def test_an_abbreviated_field_is_stored_in_full(given, system, typed, stored):
    table = given(f"new --system {system}\nhero Ann --player red\nset ann {typed}")

    assert f"set ann {stored}" in table("history")


def test_a_rename_put_before_a_hero_reaches_a_player_typed_with_a_capital(given):
    table = given(CAST + f"hero Bo --player Red {SHEET}")

    table(f"amend {table.head} --insert -- rename-player red anna")

    table.then("bo.player anna")


def test_a_rename_put_before_a_proposal_reaches_the_accepted_hero(given):
    table = given(CAST + "set wren alive no")
    assert not Seat(table.campaign, "red").do("hero Kit --player red").error
    proposed = table.head

    table.given(f"accept red\namend {proposed} --insert -- rename-player red anna")

    table.then("kit.player anna")


def test_a_waiting_hero_and_its_dice_go_with_them(given):
    table = given(CAST)
    assert not Seat(table.campaign, "green").do("hero Kit --player green").error
    unrenamed = table.given("accept green").json("sheet kit")["stats"]

    table.given("undo\nrename-player green gus")
    assert not Seat(table.campaign, "gus").do("hero Kit --player gus").error
    table.given("rename-player gus guy\naccept guy").then("kit.player guy")

    assert table.json("sheet kit")["stats"] == unrenamed


@pytest.mark.parametrize("name", ["referee", "Screen", "all", '"*"'])
def test_no_new_player_has_a_name_that_the_table_uses(given, name):
    table = given(CAST)

    for line in (
        f"hero Bo --player {name}",
        f"rename-player red {name}",
        f"set wren player {name}",
    ):
        assert "No player can be called" in table.refuses(line).message


def test_a_name_in_use_or_given_up_goes_to_nobody_else(given):
    table = given(CAST + "rename-player red anna")

    for line in ("rename-player blue anna", "rename-player blue red", "hero Bo --player red"):
        with pytest.raises(Refusal, match="anna"):
            table(line)
    table.given("rename-player anna red").then("red.honour 5")


def test_a_renamed_player_with_no_hero_left_keeps_the_name_and_its_messages(given):
    table = given("new --system d20\nhero Ann --player red\nhero Bo --player green")
    table.given("note Psst --to green\nrename-player green blue\nremove bo\nadd Bo")

    assert "blue already" in table.refuses("rename-player red blue").message
    assert "Psst" not in table("story --player red")


def test_handing_over_a_last_hero_says_where_the_honour_stays(given):
    table = given(CAST)

    told = table.prose("set wren player anna")

    assert "5 Honour stays with Red" in told
    assert "rename the player" in told
    assert "Honour" not in table.prose("set mei player anna")


@pytest.mark.parametrize("seed", range(4))
def test_a_rename_put_before_random_play_changes_nothing_but_the_name(given, seed):
    table = played(given, "point-blank", seed, 120, skip=("amend", "rewind", "undo", "redo"))
    seat = Seat(table.campaign, "red")
    accounts, story = table.json("status")["players"], str(seat.do("story --dice"))
    ledger = balances(table)

    result = table.json("amend 4 --insert -- rename-player red anna")

    def renamed(by_player):
        return {"anna" if name == "red" else name: own for name, own in by_player.items()}

    assert result["dropped"] == []
    assert table.json("status")["players"] == renamed(accounts)
    assert balances(table) == list(map(renamed, ledger))
    assert str(Seat(table.campaign, "anna").do("story --dice")) == story


def test_the_link_and_a_raised_hand_follow_a_rename_from_anywhere(tmp_path):
    with Served(tmp_path / "c.pb", "new --seed x" + CAST) as table:
        link, referee = table["red"], table["referee"]
        link.do("hand Wait", "ask on")
        link.do("say wren Once", id="first")

        def players():
            return list(link.get("state").json()["players"])

        table.pb("rename-player red anna")
        assert players() == ["anna"]
        link.do("say wren Once", id="first")
        page = link.get("").text
        assert "Your hand is up" in page
        assert 'aria-checked="true"' in page
        assert str(referee.do("history")).count("Once") == 1
        referee.do("undo")
        assert players() == ["red"]
        referee.do("redo")
        table.stop()
        old = table.link("red")
        table.start()
        assert table.links["players"].keys() == {"anna", "blue"}
        assert table.link("anna") == old
