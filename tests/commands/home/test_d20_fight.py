"""A game that the pages know nothing of, from the home page to its story, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.support.pages import PHONE, open_table, send, tap, tile, visit


def field(page, label):
    return page.locator("dialog").get_by_label(label, exact=True).filter(visible=True).first


def fill(page, **values):
    for label, value in values.items():
        field(page, label.replace("_", " ")).fill(value)


def more(page):
    page.locator("dialog summary", has_text="More").filter(visible=True).first.click()


def test_a_d20_fight_is_set_up_played_undone_amended_and_told(home, new_browser):
    start = visit(new_browser(), home.link)
    tap(start, "Start a campaign", "D20")
    start.get_by_label("name").fill("The bridge")
    referee = open_table(start, "Start")
    tap(referee, "Seats")
    referee.get_by_label("A new player's name").fill("Red")
    tap(referee, "Invite")
    link = referee.get_by_role("link", name="http://").first.get_attribute("href")
    phone = visit(new_browser(viewport=PHONE), link)

    tap(phone, "Make a hero")
    # With this bonus Kit goes first, whatever the engine rolls.
    fill(phone, Name="Kit", Hit_points="12", Armour_class="16", Initiative_bonus="30")
    fill(phone, Attacks="sword:+5:1d8+3; bow:+4:1d6")
    send(phone, "Send")
    tap(referee, "Table", "Accept", "Add")
    fill(referee, Name="Ogre", Hit_points="29", Armour_class="13", Attacks="club:+6:2d8")
    send(referee, "Send")
    tap(referee, "Start a fight")

    tap(phone, "Attack")
    phone.get_by_label("Ogre", exact=True).first.check()
    phone.get_by_label("Bow", exact=True).check()
    more(phone)
    fill(phone, Dice_already_thrown="9", Damage_dice="5")
    assert "13" not in phone.locator("dialog").inner_text()
    send(phone, "Declare")
    tile(referee, "Ogre").click()
    tap(referee, "Attack")
    referee.get_by_label("Kit", exact=True).first.check()
    more(referee)
    fill(referee, Dice_already_thrown="10", Damage_dice="3,4")
    send(referee, "Declare")
    tap(referee, "Go")

    expect(tile(referee, "Ogre")).to_contain_text("24 of 29 HP")
    expect(phone.get_by_text("5 of 12 HP").first).to_be_visible()
    expect(phone.locator("body")).not_to_contain_text("of 29")

    tap(referee, "Undo…")
    send(referee, "Do it")
    expect(phone.get_by_text("5 of 12 HP")).to_have_count(0)
    tap(referee, "Go")
    expect(phone.get_by_text("5 of 12 HP").first).to_be_visible()

    referee.get_by_role("button", name=re.compile("Ogre: attack Kit")).first.click()
    tap(referee, "Amend it")
    fill(referee, Modifier="-1")
    send(referee, "Amend")
    expect(phone.get_by_text("5 of 12 HP")).to_have_count(0)
    expect(tile(referee, "Ogre")).to_contain_text("24 of 29 HP")

    tap(phone, "Story")
    story = phone.locator("[data-tab=story]")
    expect(story).to_contain_text(re.compile(r"Kit [^.]*(wound|hurt|blood)[^.]* Ogre"))
    expect(story).to_contain_text(re.compile(r"Ogre (strikes|lets fly)[^.]* Kit"))
