"""The referee's page acts on what was tapped, and shows what the referee needs."""

import re

import pytest
from playwright.sync_api import expect

from commands.web.forms import Forms
from commands.web.panels import panel
from commands.web.table_store import REFEREE
from pb_events.errors import Refusal
from pb_events.messages import Message
from tests.commands.web.conftest import BANK
from tests.support.pages import PHONE, assert_accessible, send, tap, text, tile
from tests.support.random_play import opening

CROWD = BANK.replace("fight\n", "add goon --as henchman --count 24\n") + "".join(
    f"add Boss-{letter} --as boss\n" for letter in "abcdefghij"
)


@pytest.fixture
def hosted(host):
    return host(BANK)


def test_a_draft_ends_with_its_subject_its_dialog_and_its_phase(table, sit):
    referee = sit(table, "referee")
    damage = referee.get_by_label("Damage", exact=True)

    def hurt(name):
        tile(referee, name).click()
        tap(referee, "Hurt")

    hurt("Mei")
    damage.fill("3")
    referee.keyboard.press("Escape")
    hurt("Mei")
    expect(damage).to_have_value("")
    damage.fill("4")
    tap(referee, "More")
    referee.get_by_label("Describe it").fill("A fall")
    referee.reload()
    hurt("Thug 1")
    expect(damage).to_have_value("")
    damage.fill("1")
    send(referee, "Send")
    assert table.commands()[-1] == "hurt thug1 --deals 1"

    hurt("Mei")
    expect(referee.get_by_label("Describe it")).to_be_visible()
    expect(damage).to_have_value("4")
    table["referee"].do("go")
    referee.reload()
    hurt("Mei")
    expect(damage).to_have_value("")


def test_targets_are_sent_in_the_order_tapped_and_can_repeat(table, sit):
    referee = sit(table, "referee")
    tile(referee, "Mei").click()
    tap(referee, "Strike")

    for name in ("Thug 3", "Thug 2", "Thug 1"):
        referee.get_by_label(name, exact=True).first.check()
    tap(referee, "Once more")
    referee.get_by_label("Thug 2", exact=True).first.uncheck()

    assert referee.evaluate("lineOf(one('dialog form'))").endswith('"thug3" "thug1" "thug3"')
    expect(referee.locator(".picked bdi")).to_have_text(["Thug 3", "Thug 1", "Thug 3"])
    expect(referee.get_by_label("Kane").first).to_have_accessible_description("Hidden")


def test_with_forty_on_stage_a_mob_is_one_tile_and_the_named_are_in_sight(serve, sit):
    table = serve(CROWD + "fight\nset goon2 alive no\nset goon3 hidden yes\n")
    referee, red = sit(table, "referee"), sit(table, "red")
    assert len(table["referee"].do("status")["characters"]) == 40

    foot = referee.locator(".console").bounding_box()["y"]
    boxes = [each.bounding_box() for each in referee.locator(".tile").all()]
    assert (len(boxes), max(box["y"] + box["height"] for box in boxes) < foot) == (17, True)
    expect(referee.locator(".tile.mob")).to_contain_text(re.compile(r"×23\s+1 hidden\s*1 dead"))
    expect(red.locator(".tile.mob")).not_to_contain_text("hidden")

    referee.locator(".tile.mob").click()
    referee.locator(".members button", has_text="Goon 17").click()
    tap(referee, "Shoot", "Dodge, more…")
    expect(referee.locator("#dialog-title")).to_have_text("Goon 17: shoot")
    referee.keyboard.press("Escape")
    tile(referee, "Mei").click()
    tap(referee, "Shoot")
    expect(referee.get_by_label("Goon 9", exact=True).first).to_be_hidden()
    referee.locator("dialog .mob summary").first.click()
    referee.get_by_label("Goon 9", exact=True).first.check()
    send(referee, "Declare")
    assert table.commands()[-1] == "declare shoot mei goon9"


def test_a_spare_weapon_is_carried_and_a_stat_can_be_set(table, sit):
    referee = sit(table, "referee")

    tap(referee, "More…", "Villain")
    referee.get_by_label("Name", exact=True).fill("Zed")
    referee.get_by_label("Main hand").select_option("rifle")
    referee.get_by_label("Carried", exact=True).select_option("revolver")
    send(referee, "Send")
    tile(referee, "Mei").click()
    tap(referee, "Set")
    referee.get_by_label("What to change").select_option(label="STR (now 12)")
    referee.get_by_label("New value").fill("9")
    send(referee, "Send")

    zed = table["referee"].do("sheet zed")
    assert (zed["hands"], len(zed["weapons"])) == ({"main": "rifle"}, 2)
    assert table["referee"].do("sheet mei")["stats"]["str"] == 9


def test_something_is_put_before_an_entry_by_tapping(table, sit):
    table["referee"].do("shoot thug1 mei --shots 1 --roll 2 --damage 9")
    referee = sit(table, "referee")

    referee.locator("[data-part=log] button", has_text="shoot Mei").click()
    tap(referee, "Put something before it", "Choose what came first…", "Note")
    referee.get_by_label("Words").fill("Smoke")
    send(referee, "Insert it")

    assert table.commands()[-3] == "note Smoke"


def test_two_clicks_on_next_scene_open_one_scene(serve, sit):
    table = serve("new --scenario bank-job --seed job")
    referee, seen = sit(table, "referee"), table["referee"].seen()
    warnings = []
    referee.on("dialog", lambda asked: (warnings.append(asked.message), asked.dismiss()))

    tap(referee, "Next scene")
    expect(referee.locator("h1")).to_have_text("The bank")
    tap(referee, "Next scene")
    stale = referee.evaluate(
        """(seen) => fetch("do", {method: "POST", body: JSON.stringify({line: "scene --next", seen})})
            .then((reply) => reply.status)""",
        seen,
    )

    assert (stale, warnings) == (409, ["Nothing has happened in this scene yet. Skip it?"])
    assert table["referee"].do("status")["title"] == "The bank"


def test_a_raised_hand_leads_to_its_phase_and_only_its_own_forms_settle_it(hosted):
    hosted.do(REFEREE, "note Early", "go", "note Late")
    early = next(
        e.number for e in hosted.seat().campaign.history() if e.command.__class__.__name__ == "Note"
    )
    hosted.do("red", 'hand Cover --at "Round 1, phase 2"')
    ticked = re.compile(r"data-settles[^>]* checked")

    found = panel(hosted.seat(), "moment", {"who": "red"})

    assert ("Early" in found, "Late" in found) == (True, False)
    assert f"entry?number={early}&amp;who=red" in found
    assert ticked.search(panel(hosted.seat(), "entry", {"number": early, "who": "red"}))
    assert not ticked.search(panel(hosted.seat(), "entry", {"number": early}))
    assert not ticked.search(panel(hosted.seat(), "undo", {}))


def test_a_hand_left_up_into_a_later_scene_still_leads_to_its_own_phase(hosted):
    hosted.do(REFEREE, "note Early", "go")
    hosted.do("red", 'hand Cover --at "Round 1, phase 2"')
    hosted.do(REFEREE, "cease", "scene Docks", "add goon --as henchman", "fight", "note Late")

    found = panel(hosted.seat(), "moment", {"who": "red"})

    assert ("Early" in found, "Late" in found) == (True, False)


def test_a_player_with_two_names_has_both_in_capitals(hosted):
    hosted.do(REFEREE, 'hero Jade --player "Ann Marie" --str 9 --spd 9 --edu 9 --exp 9')
    hosted.do(REFEREE, "cease", "honour award ann-marie --flair 2 --effect 1")

    listed = text(panel(hosted.seat(), "history", {}))

    assert set(re.findall("(?i)ann.marie", listed)) == {"Ann Marie"}


def test_a_gangsters_range_is_asked_for_openly_and_only_of_the_referee(host):
    script = "new --system gangster\nhero Fish --player red --weapon colt\nadd Hood\nfight"
    hosted = host(script)
    form = panel(hosted.seat(), "form", {"verb": "declare shoot", "who": "fish"})
    with pytest.raises(Refusal) as refused:
        panel(hosted.seat("red"), "preview", {"line": "declare shoot fish hood"})

    assert "Range in yards" in form.partition("<details")[0]
    assert "The referee can set it for the whole scene" in Message(refused.value.advice).in_words()


def test_the_timeline_marks_the_hidden(hosted):
    hosted.do(REFEREE, "give kane magnum", "give lau magnum")

    listed = text(panel(hosted.seat(), "history", {}))

    assert re.findall(r"hidden: \w+", listed) == ["hidden: Kane"]


@pytest.mark.parametrize("system", ["gangster", "traveller"])
def test_a_weapons_skill_is_chosen_from_a_menu_and_any_other_is_typed(serve, sit, system):
    table = serve(f"new --system {system}")
    referee = sit(table, "referee")
    expect(referee.get_by_text("Nobody is on stage yet")).to_be_visible()

    tap(referee, "Add")
    referee.get_by_label("Name", exact=True).fill("Hood")
    referee.get_by_label("Pistol skill").select_option("4")
    referee.get_by_label("Other skills").fill("driving=2")
    send(referee, "Send")

    expect(tile(referee, "Hood")).to_be_visible()
    assert "--skill pistol=4 --skill driving=2" in table.commands()[-1]


def test_the_preview_of_undoing_a_phase_lists_everything_and_warns_of_set_up(hosted):
    hosted.do(REFEREE, *(f"note Number{n}" for n in range(8)), "add Zed --as boss")

    preview = text(panel(hosted.seat(), "preview", {"line": "undo --phase"}))

    assert re.search(r"Set-up goes too: [^.]*Zed", preview)
    assert preview.count("Set-up goes too") == 1
    assert "Number7" in preview


def test_tiles_show_the_crisis_dishonour_and_hit_points_to_the_referee(hosted, host):
    hosted.do(REFEREE, "set mei wound mortal", "set mei crisis-in 600", "set blue honour -15")
    hack = host(opening("whitehack", 1))
    hack.do(REFEREE, "add Zed --hp 7 --av 10 --st 5")
    assert "7 HP" in hack.view(REFEREE).parts["alive zed"]
    assert "HP" not in hack.view("red").parts["alive zed"]

    shown = text(hosted.view(REFEREE).parts["alive mei"])

    assert "crisis in 10 minutes" in shown
    assert "2 dishonour bonuses" in shown


def test_forms_offer_those_who_are_off_stage_and_a_characters_own_marks(hosted):
    hosted.do(REFEREE, "remove kane", "mark mei soaked", "mark lau dizzy")

    def offered(**query):
        return re.findall(r'type="radio"[^>]* value="([^"]+)"', panel(hosted.seat(), "form", query))

    assert offered(verb="enter") == ["kane"]
    assert offered(verb="unmark", who="mei") == ["soaked"]
    assert offered(verb="adventure").count("bank-job") == 1


@pytest.mark.parametrize("system", ["point-blank", "gangster", "whitehack", "traveller"])
def test_every_weapon_on_the_give_form_can_be_given(host, system):
    sheet = {"point-blank": "--as bystander", "whitehack": "--hp 9 --av 9 --st 9"}.get(system, "")
    hosted = host(f"new --system {system}\nadd Al {sheet}")

    (what,) = Forms(hosted.seat()).form(hosted.seat().verb(["give"])[0], {}).named("weapon")

    assert "shotgun" in [option.value for option in what.options]
    for option in what.options:
        hosted.do(REFEREE, f"give al {option.value}", "undo")


def test_the_honour_page_points_to_old_findings_and_books_to_the_scene_tapped(table, sit):
    table["referee"].do(
        "roll d6",
        "shoot mei thug1 --shots 1",
        "undo",
        "shoot mei thug1 --shots 1 --roll 20",
        "cease",
    )
    for n in range(4):
        table["referee"].do(f"scene Later{n}", "note Quiet")
    referee = sit(table, "referee")

    tap(referee, "Honour")
    referee.get_by_role("button", name="Scene 1 (").click()
    expect(referee.locator("h2.scene")).to_have_count(1)
    tap(referee, "Other award…")
    referee.get_by_label("A cool move").fill("2")
    send(referee, "Send")
    assert table.commands()[-1].endswith("--cool 2 --scene 1")

    referee.get_by_text("On the record").click()
    tap(referee, "Show the whole history")
    expect(referee.locator("#printed")).to_contain_text("undo")


def test_a_lawful_award_is_never_offered_to_be_brought_within_the_limits(table, sit):
    for options in ("--flair 3", "--flair 2 --force Again", "--cool 1 --force Needless"):
        table["referee"].do(f"honour award red {options}")
    table["referee"].do("honour award blue --cool 9 --force Great")
    referee = sit(table, "referee")

    tap(referee, "Honour")

    mend = referee.locator("button", has_text="Bring it within the limits")
    expect(mend).to_have_attribute("data-line", re.compile("honour award blue --cool 3$"))


def test_an_opposed_roll_is_called_for_and_a_character_copied_by_tapping(table, sit):
    table["referee"].do("cease")
    referee = sit(table, "referee")

    tap(referee, "More…", "Check")
    referee.get_by_label("The heroes").first.check()
    referee.get_by_label("Skill", exact=True).select_option("awareness")
    tap(referee, "More")
    referee.get_by_role("group", name="Opposed by").get_by_label("Kane").check()
    referee.get_by_label("Their skill").select_option("athletics")
    line = referee.evaluate("lineOf(one('dialog form'))")
    assert line == 'check "heroes" "awareness" --vs "kane:athletics"'
    referee.keyboard.press("Escape")

    tap(referee, "Add", "More")
    referee.get_by_label("Name", exact=True).fill("Abel")
    referee.get_by_role("group", name="Like").get_by_label("Kane").check()
    send(referee, "Send")
    assert table["referee"].do("sheet abel")["stats"]["spd"] == 16


def test_the_referees_dialogs_are_accessible(serve, sit):
    referee = sit(
        serve(CROWD + "fight\n"),
        "referee",
        viewport=PHONE,
        bypass_csp=True,
        reduced_motion="reduce",
    )

    referee.locator(".tile.mob").click()
    expect(referee.locator(".members")).to_be_visible()
    assert_accessible(referee)
    referee.keyboard.press("Escape")
    tile(referee, "Mei").click()
    tap(referee, "Shoot", "Goon ×24")
    referee.get_by_label("Goon 2", exact=True).first.check()
    tap(referee, "Dodge, more…")
    assert_accessible(referee)


def test_a_reading_button_answers_in_words(table, sit):
    referee = sit(table, "referee")
    printed = referee.locator("#printed")

    tap(referee, "More…", "Threat")
    expect(printed).to_contain_text("hong kong style")
    expect(printed).not_to_contain_text("`")

    table["referee"].do("note The vault is empty")
    tap(referee, "More…", "Recap")
    expect(printed).to_contain_text("The vault is empty")
