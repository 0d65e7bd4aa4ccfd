"""The HTML replay, in real Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from projections.text.command_text import quoted

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
FIGHT = (Path(__file__).parents[3] / "replays/joe-yuen.fight").read_text("utf-8")


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("PB_NEEDS_CHROMIUM") else pytest.skip)(
            "Chromium is not on PATH"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_story(browser, given, tmp_path):
    """Opens a script's story offline, and fails on any error, dialog or request that it causes."""
    context, troubles = browser.new_context(offline=True), []

    def opened(script, width=1200):
        (path := tmp_path / "story.html").write_text(given(script)("story --format html"), "utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.clock.install()
        for trouble in ("pageerror", "dialog", "console"):
            page.on(trouble, lambda what: troubles.append(what))
        page.on("request", lambda request: request.url == path.as_uri() or troubles.append(request))
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert troubles == []


def test_the_keys_and_the_timeline_show_each_characters_state_at_that_moment(open_story):
    page = open_story(FIGHT)
    joe, lookout = (
        page.locator("#cast li", has_text=name).first for name in ("Joe Yuen", "lookout 1")
    )
    expect(lookout).to_contain_text("smg")

    page.keyboard.press("ArrowRight")
    expect(page.locator("#where")).to_have_text("Scene 1 · Round 1, phase 2")
    expect(lookout).to_contain_text("dead")
    page.locator("#scrub").fill("5")
    expect(page.locator("#where")).to_have_text("Scene 1 · Round 2, phase 3")
    expect(joe).to_contain_text("serious wound")
    page.get_by_label("Step back").click()
    expect(joe).not_to_contain_text("wound")


def test_it_plays_and_pauses(open_story):
    page = open_story(FIGHT)

    page.keyboard.press("Space")
    page.clock.run_for(15_000)
    page.get_by_text("Pause").click()
    reached = page.locator("#scrub").input_value()
    page.clock.run_for(60_000)

    assert page.locator("#scrub").input_value() == reached != "0"


def test_dice_open_on_a_click_and_honour_is_charted(open_story):
    page = open_story(FIGHT)
    roll = page.get_by_text("check needs 12 (awareness 17")
    expect(roll).to_be_hidden()
    expect(page.locator("#legend")).to_have_text("red 0")

    page.locator("summary").first.click()
    page.keyboard.press("End")

    expect(roll).to_be_visible()
    expect(page.locator("#legend")).to_have_text("red 12")
    expect(page.locator("#chart path")).to_have_count(1)


def test_it_fits_a_phone_and_shows_any_name_as_text(open_story):
    name = "<img src=x onerror=alert(1)></script>"
    page = open_story(
        f"hero {quoted(name)} --player <b>\nnote {'long' * 99}\nhonour award <b> --cool 1",
        width=360,
    )

    expect(page.locator("#cast b")).to_have_text(f"{name} (<b>)")
    assert page.evaluate("[document.documentElement, story].every(e => e.scrollWidth <= 360)")
    assert page.locator("#play").bounding_box()["y"] < 800


def test_an_empty_campaign_still_makes_a_page(open_story):
    expect(open_story("").locator(".frame")).to_contain_text("Body count: none.")
