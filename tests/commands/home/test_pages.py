"""The home page in real Chromium."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pb_events import Campaign
from tests.support.pages import PHONE, open_table, tap, visit


def test_from_an_empty_folder_to_the_first_shot_in_ten_clicks_and_no_typing(home, new_browser):
    laptop, inputs = new_browser(), []
    laptop.expose_function("counted", inputs.append)
    laptop.add_init_script(
        "for (const kind of ['pointerdown', 'keydown', 'input'])"
        " addEventListener(kind, () => counted(kind), true)"
    )
    start = visit(laptop, home.link)

    tap(start, "Let phones join")
    expect(start.get_by_text("Phones on your Wi-Fi can join")).to_be_visible()
    referee = open_table(start, "Try the bank job")
    tap(referee, "Seats")
    link = referee.get_by_role("link", name="http://localhost").first.get_attribute("href")
    phone = visit(new_browser(viewport=PHONE), link)
    tap(referee, "Table", "Start a fight")
    tap(phone, "Shoot")
    phone.get_by_label("Uncle Chan", exact=True).first.check()
    tap(phone, "Declare")
    expect(referee.locator(".plans li")).to_have_count(1)
    tap(referee, "Go")

    expect(phone.locator("[data-part=feed]")).to_contain_text("Uncle Chan")
    expect(referee.locator(".plans li")).to_have_count(0)
    with Campaign.open(home.campaign("The bank job").path) as campaign:
        shots = [e for e in campaign.history() if type(e.command).__name__ == "Shoot" and e.rolls]
    assert len(shots) == 1
    assert set(inputs) == {"pointerdown"}
    assert len(inputs) <= 10
    assert referee.evaluate("[document.referrer, window.opener, history.length]") == ["", None, 3]


def test_a_double_click_starts_one_campaign_which_is_listed_on_coming_back(home, new_browser):
    page = visit(new_browser(), home.link)

    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Try the bank job").dblclick(delay=50)
    opened.value.wait_for_url(f"http://127.0.0.1:{home.table_port}/*/")
    page.evaluate("dispatchEvent(new Event('focus'))")

    expect(page.locator(".campaigns h2")).to_have_text(["The bank job Open now"])


def test_it_all_works_without_javascript(home, new_browser):
    page = visit(new_browser(java_script_enabled=False), home.link)

    tap(page, "Start a campaign")
    page.get_by_label("Western").check()
    page.get_by_label("name").fill("Dry Gulch")
    table = open_table(page, "Start")
    table.wait_for_url(f"http://127.0.0.1:{home.table_port}/*/")
    home.seat(table.url).do("note Dust")
    tap(page, "Your campaigns")
    with page.expect_download() as download:
        tap(page, "Save a copy")
    download.value.save_as(saved := download.value.suggested_filename)
    page.get_by_label("Choose a file").set_input_files(saved)
    tap(page, "Add the copy")

    expect(page.get_by_role("status")).to_contain_text(re.compile(r"Dry Gulch \d{4}-.* is now"))
    for listed in home.library.campaigns():
        with Campaign.open(listed.path) as campaign:
            assert (campaign.state.setting, campaign.head) == ("western", 2)
    assert len(home.names()) == 2
    tap(page, "Stop pb")
    expect(page.get_by_role("heading")).to_have_text("pb has stopped")
    home.wait()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible_and_fits_a_narrow_window(home, new_browser, scheme):
    page = new_browser(viewport=PHONE, color_scheme=scheme).new_page()

    def check(path):
        page.goto(home.link + path)
        found = Axe().run(page).response["violations"]
        assert [(path, each["id"], each["nodes"][0]["html"]) for each in found] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    check("")
    home.create("W" * 60).do("note Played")
    home.create("Old")
    home.act("put-away", campaign=home.campaign("Old").id, away="on")
    home.open("W" * 60)
    home.act("phones", lan="on")
    for path in ("", "new", "new?system=palladium", "details?campaign=gone"):
        check(path)
    check(f"details?campaign={home.campaign('W' * 60).id}")
