"""Single controls and forms of the three kinds of page, in real Chromium."""

import re

from playwright.sync_api import expect

from projections.formatting.command_text import quoted
from tests.support.pages import attack, command, send, tap, tile
from tests.support.serving import PATIENCE


def test_undo_says_what_it_takes_back_and_is_refused_if_someone_gets_in_first(table, sit):
    referee = sit(table, "referee")
    command(referee, "note Rain")
    tap(referee, "Undo…")
    expect(referee.locator(".foreseen")).to_contain_text("Note Rain")

    table["red"].do("say vole Wait")
    tap(referee, "Do it")

    expect(referee.locator("dialog")).to_contain_text("Someone else has made an entry")
    expect(referee.locator(".foreseen")).to_have_attribute("data-seen", table["referee"].seen())
    send(referee, "Do it")
    assert table.commands()[-2:] == ["fight", "say lau Wait"]


def test_a_double_click_on_go_closes_one_phase(table, sit):
    referee = sit(table, "referee")

    referee.locator(".go").dblclick()
    expect(referee.locator("[data-part=log]")).to_contain_text("took no action")
    command(referee, "note Done")

    assert table.commands().count("go") == 1


def test_a_second_tap_does_not_press_the_button_that_has_taken_the_firsts_place(table, sit):
    table["referee"].do("cease")
    referee = sit(table, "referee")
    referee.clock.install(time=0)
    referee.clock.pause_at(PATIENCE * 10)
    spot = referee.locator(".big").bounding_box()

    referee.mouse.click(spot["x"] + 20, spot["y"] + 20)
    expect(referee.locator(".go")).to_be_visible()
    referee.mouse.click(spot["x"] + 22, spot["y"] + 22)
    command(referee, "note Done")

    assert "go" not in table.commands()


def test_a_long_entry_is_cut_down_to_its_wounds(table, sit):
    table["referee"].do("shoot thug mei --roll 19,19,19,19,19,2 --damage 9")

    log = sit(table, "referee").locator("[data-part=log]")

    expect(log).to_contain_text(re.compile(r"Thug 3: damage .* Mei: .*…", re.DOTALL))


def test_an_adventure_goes_on_to_its_next_scene_at_a_tap(serve, sit):
    table = serve("new --scenario bank-job --seed job")
    referee, gold = sit(table, "referee"), sit(table, "gold")

    tap(referee, "Next scene")

    expect(gold.locator("h1")).to_have_text("The bank")
    expect(referee.locator(".tile.mob", has_text="Gunman")).to_contain_text("Hidden")
    assert "unman" not in gold.content()


def test_a_new_player_is_invited_makes_a_hero_and_is_accepted(table, sit):
    referee = sit(table, "referee")
    tap(referee, "Seats")
    referee.get_by_label("A new player's name").fill("Green")
    tap(referee, "Invite")
    green = sit(
        table, referee.locator(".seats li", has_text="Green").locator("a").get_attribute("href")
    )

    tap(green, "Make a hero")
    green.get_by_label("Name", exact=True).fill("Kane")
    expect(green.locator(".needs")).to_have_text("20 points left")
    green.get_by_label("Combat").first.select_option("combat=expert")
    expect(green.locator(".needs")).to_have_text("15 points left")
    scores = green.locator("[data-swap]")
    rolled = [each.input_value() for each in scores.all()]
    other = next(n for n, score in enumerate(rolled) if rolled.count(score) == 1 and n)
    scores.first.select_option(rolled[other])
    rolled[0], rolled[other] = rolled[other], rolled[0]
    green.get_by_label("Driving force").fill("Revenge")
    green.get_by_label("Quirk").fill("Hums")
    green.get_by_label("Main hand").select_option("magnum")
    send(green, "Send")
    expect(referee.locator(".calls")).to_contain_text("already someone called Kane")
    referee.get_by_label("What to tell them").fill("Another name, please")
    tap(referee, "Decline")
    expect(green.locator(".act")).to_contain_text("Another name, please")
    tap(green, "Change the sheet")
    green.get_by_label("Name", exact=True).fill("Ann")
    send(green, "Send")
    tap(referee, "Accept")

    expect(green.locator(".me")).to_contain_text("magnum")
    sheet = table["referee"].do("sheet ann")
    assert list(map(str, sheet["stats"].values())) == rolled
    assert sheet["levels"]["combat"] == "expert"


def test_users_text_stays_text(table, sit):
    nasty = "<img src=x onerror=alert(1)>\"'`&amp;</script>"
    for line in ("scene {}", "add {} --as henchman", "note {}", "mark lau {}", "fight"):
        table["referee"].do(line.format(quoted(nasty)))
    for line in ("say vole {}", "hand {}", "declare move vole --how {}"):
        table["red"].do(line.format(quoted(nasty)))
    referee, red, screen = (sit(table, seat) for seat in ("referee", "red", "screen"))

    attack(red, "Shoot", nasty, **{"Describe it": nasty})
    expect(referee.locator(".plans q").last).to_have_text(nasty)
    command(referee, "history")
    for tab in ("Timeline", "Honour", "Story"):
        tap(referee, tab)
        expect(referee.locator("[data-tab]:not([hidden])")).to_contain_text("onerror")
    for page in (referee, red, screen):
        expect(page.locator("h1")).to_have_text(nasty)
        expect(page.locator("img")).to_have_count(0)


def test_a_refusal_by_the_rules_is_overruled_from_its_form(table, sit):
    referee, red = sit(table, "referee"), sit(table, "red")
    tile(referee, "Mei").click()
    for page in (red, referee):
        tap(page, "Shoot")
        page.get_by_label("Thug 1", exact=True).first.check()
        tap(page, "Aim, dodge, go last, more…" if page is red else "Dodge, more…")
        page.get_by_label("Shots").fill("9")
        expect(page.locator(".refusal")).to_contain_text("Lower “shots”.")
    expect(red.get_by_text("Overrule")).to_have_count(0)

    tap(referee, "Overrule…")
    referee.keyboard.type("A trick gun")
    send(referee, "Declare")

    assert table["referee"].do("history")["entries"][-1]["force"] == "A trick gun"


def test_the_form_to_amend_an_entry_offers_those_who_were_there_then(table, sit):
    table["referee"].do("shoot mei thug1 --shots 1 --roll 20", "next", "remove thug2")
    referee = sit(table, "referee")

    referee.locator("[data-part=log] button", has_text="shoot Thug 1").click()
    tap(referee, "Amend it")

    expect(referee.get_by_label("Thug 2", exact=True).first).to_be_attached()


def test_a_new_phase_redraws_only_the_tiles_of_those_who_have_changed(table, sit):
    table["referee"].do("shoot mei thug1 --shots 1 --roll 2 --damage 9")
    table["red"].do("declare defend vole")
    red = sit(table, "red")
    expect(tile(red, "Vole")).to_have_accessible_description("Has declared")
    before = tile(red, "Thug 2").element_handle()

    table["referee"].do("go")

    expect(red.locator(".tile").last).to_have_text(re.compile(r"Thug 1\s+dead"))
    expect(tile(red, "Vole")).to_have_accessible_description("To act")
    assert before.evaluate("(each) => each.isConnected")


def test_a_long_list_of_dice_unfolds_at_a_tap(table, sit):
    red = sit(table, "red")
    table["referee"].do("shoot thug mei --roll 19,19,19,19,19,19", "roll d6 --roll 4")

    tap(red, "7 rolls")

    expect(red.locator(".feed .dice b")).to_have_text([*["19"] * 6, "4"])
