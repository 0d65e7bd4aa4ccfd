"""Moving through the HTML replay by scrolling, keys, taps and links, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE
from tests.support.replay_page import on_stage, scroll_to


def test_the_moment_follows_the_reader_and_steps_go_on_from_there(visit, job):
    page = visit(job())
    expect(on_stage(page, "Uncle Chan")).to_be_visible()

    scroll_to(page, "mortally wound|at death's door")
    expect(on_stage(page, "Mr. Otter")).to_contain_text("mortal wound")
    expect(on_stage(page, "Mr. Otter").locator(".pips .on")).to_have_count(5)
    assert page.evaluate("moments.every(m => getComputedStyle(m).opacity === '1')")
    page.get_by_label("Step forward").click()
    expect(page.locator("#where")).to_have_text("Scene 4 · Round 1, phase 4")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(on_stage(page, "Mr. Otter")).to_contain_text("minor wound")


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1400, "height": 1200}])
def test_every_moment_can_be_stepped_to_and_stays(visit, job, viewport):
    page = visit(job(), viewport=viewport)

    assert page.evaluate("moments.every((_, n) => (go(n), momentAt(reading()) === n))")


def test_play_scrolls_through_a_tall_passage_and_pauses(visit, story_of):
    page = visit(story_of(f"note {'word ' * 350}\nnote Last\nscene Later"), viewport=PHONE)
    page.clock.install()
    end = page.get_by_text("Last", exact=True)
    expect(end).not_to_be_in_viewport()

    page.keyboard.press("Space")
    page.clock.run_for(70_000)
    page.get_by_text("Pause").click()
    reached = page.evaluate("scrollY")
    page.clock.run_for(10_000)

    expect(end).to_be_in_viewport()
    expect(page.locator("#where")).to_have_text("Scene 1")
    assert page.evaluate("scrollY") == reached


def test_a_link_a_reload_and_back_all_return_to_the_moment(visit, job):
    page = visit(job(), permissions=["clipboard-read", "clipboard-write"])
    where, moment = page.locator("#where"), "Scene 2 · Round 2, phase 3"
    assert page.title() == "The briefing – The showdown"
    scroll_to(page, "hold your fire")
    expect(where).to_have_text(moment)

    page.get_by_text("Scenes", exact=True).click()
    page.get_by_text("Copy a link").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("link", name="Scene 4: The showdown").click()
    expect(where).to_have_text("Scene 4")
    page.go_back()
    expect(where).to_have_text(moment)
    page.reload()
    expect(where).to_have_text(moment)
    other = visit(job(), link[link.index("#") :])
    expect(other.locator("#where")).to_have_text(moment)
    expect(other.get_by_text("hold your fire")).to_be_in_viewport()


# The browser may drop a key that comes before its first frame, or in the middle of a scroll.
AT_REST = """async () => {
    for (let y, still = 0; still < 5; y = scrollY) {
        await new Promise(requestAnimationFrame);
        still = y === scrollY ? still + 1 : 0;
    }
    return scrollY;
}"""


def test_the_keys_do_what_they_do_on_any_page(visit, job):
    page = visit(job())
    for key in ("ArrowDown", "PageDown"):
        before = page.evaluate(AT_REST)
        page.keyboard.press(key)
        page.wait_for_function("y => scrollY > y", arg=before)

    page = visit(job(), "#s4-3")
    for _ in range(12):
        page.keyboard.press("Tab")
        expect(page.locator("#where")).to_contain_text("Scene 4")
    page.get_by_label("Step forward").focus()
    page.keyboard.press("Space")
    expect(page.locator("#where")).to_have_text("Scene 4 · Round 1, phase 4")
    expect(page.locator("#play")).to_have_text("Play")


def test_a_link_opened_in_the_same_tab_lands_on_its_moment(visit, job):
    page = visit(job())
    links = page.evaluate("moments.map(moment => moment.id)")[::-4]

    for link in (*links, links[-1]):
        page.evaluate("link => { location.href = '#' + link; }", link)
        page.evaluate(AT_REST)
        assert page.locator(".now").get_attribute("id") == link


def test_a_link_copied_from_a_file_names_no_path_and_can_be_pasted_into_another_copy(visit, job):
    clipboard = {"permissions": ["clipboard-read", "clipboard-write"]}
    page, other = visit(job(), "#s4-3", **clipboard), visit(job("story --player red"), **clipboard)
    page.get_by_text("Scenes", exact=True).click()
    page.get_by_text("Copy a link").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    link = page.evaluate("navigator.clipboard.readText()")

    other.get_by_text("Scenes", exact=True).click()
    other.locator("#pasted").fill("#s9-9")
    other.keyboard.press("Enter")
    expect(other.locator("#copied")).to_have_text("That moment is not on this page.")
    other.locator("#pasted").clear()
    other.evaluate("link => navigator.clipboard.writeText(link)", link)
    other.keyboard.press("ControlOrMeta+V")

    expect(other.locator(".now")).to_have_id("s4-3")
    assert page.locator("#where").inner_text() in link
    assert "/" not in link


@pytest.mark.parametrize(("path", "shared"), [("tales/job.html", True), ("KEY/story.html", False)])
def test_a_published_pages_address_is_copied_but_never_a_seats(browser, job, path, shared):
    with browser.new_context(offline=True) as context:
        page, address = context.new_page(), f"http://localhost/{path}"
        page.route("**/*", lambda route: route.fulfill(path=job()))
        page.goto(f"{address}#s2-2")

        assert (address in page.evaluate("linkToShare()")) == shared


def test_tapping_a_passage_or_its_dice_selects_it(visit, job):
    page = visit(job(), "#s4-3", viewport={"width": 1400, "height": 1200})

    page.locator("#s4-4 p").first.click()
    expect(page.locator(".now")).to_have_id("s4-4")
    page.locator("#s4-3 summary").click()
    page.evaluate(AT_REST)

    expect(page.locator(".now")).to_have_id("s4-3")
    expect(page.locator("#s4-3 .dice")).to_be_visible()
    expect(on_stage(page, "Mr. Otter")).to_contain_text("mortal wound")


def test_space_plays_on_from_the_moment_after_opening_dice_and_stepping(visit, job):
    page = visit(job(), "#s4-2")
    page.clock.install()
    page.locator("#s4-2 summary").click()
    page.keyboard.press("ArrowRight")

    page.keyboard.press("Space")

    expect(page.locator("#play")).to_have_text("Pause")
    expect(page.locator(".now")).to_have_id("s4-3")
    expect(page.locator("#s4-2 details")).to_have_attribute("open", "")
