"""How the HTML replay draws its text, dice, cast and chart, in real Chromium."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from projections.formatting.command_text import quoted
from tests.support.pages import PHONE
from tests.support.replay_page import printed_pages, scroll_to

SIDEWAYS = [{"width": 740, "height": 360}, {"width": 844, "height": 390}]


def test_names_are_shown_as_typed_and_only_a_group_is_run_together(visit, story_of):
    trap = "<img src=x onerror=alert(1)></script>"
    others = "".join(f"add {name} --as boss\n" for name in ("R2-D2", "T-800", "T-1000"))
    script = f"hero {quoted(trap)} --player <b>\n{others}add thug --as henchman --count 3\n"
    page = visit(story_of(f"{script}note {'long' * 99}"), viewport=PHONE)

    expect(page.locator("#cast b")).to_have_text([trap, "R2-D2", "T-1000", "T-800", "thug 1–3"])
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_phone_is_for_the_story_and_shows_first_who_has_changed(visit, job):
    page = visit(job(), viewport=PHONE)
    scroll_to(page, "Officer 5 ")

    expect(page.locator("#cast li").first).to_contain_text(re.compile("Mr. Otter.*serious", re.S))
    assert page.locator("#stage").bounding_box()["y"] > 0.83 * PHONE["height"]
    page.get_by_text("All", exact=True).click()
    expect(page.locator("#chart")).to_be_in_viewport()


def test_dice_are_drawn_with_hits_told_from_misses(visit, job):
    page = visit(job())
    hit, miss = (
        page.locator(f"#s1-1 .{kind} b, #s1-2 .{kind} b").first for kind in ("hit", "miss")
    )
    expect(hit).to_be_hidden()

    page.locator("summary").first.click()

    expect(hit).to_have_text("8")
    expect(hit).to_have_css("clip-path", re.compile("polygon"))
    expect(hit).to_have_css("text-decoration-line", "none")
    expect(miss).to_have_css("text-decoration-line", "line-through")


def test_the_chart_has_a_scale_and_eight_colours_and_names_heroes(visit, story_of):
    players = ["ann", "red", "bo", "white", "cy", "blue", "di", "ed"]
    heroes = "".join(f"hero H{p} --player {p}\n" for p in players)
    page = visit(story_of(heroes + "".join(f"honour award {p} --cool 3\n" for p in players)))

    page.keyboard.press("End")

    expect(page.locator("#legend li")).to_have_text([f"H{p} 3" for p in players])
    expect(page.locator("#chart text")).to_have_text(["0", "1", "2", "3"])
    strokes = page.locator("#chart path").evaluate_all(
        "ps => ps.map(p => getComputedStyle(p).stroke)"
    )
    assert len(set(strokes)) == 8


def test_it_prints_whole(visit, job):
    assert printed_pages(visit(job())) >= 5


def test_right_to_left_words_keep_their_order(visit, story_of):
    page = visit(
        story_of("hero דן --player a\nhero רון --player b\nhero Al --player c\nnote שלום, עולם!")
    )

    first, second = (page.locator("main bdi").nth(n).bounding_box()["x"] for n in (0, 1))

    assert first < second
    expect(page.locator(".note")).to_have_css("direction", "rtl")


@pytest.mark.parametrize(
    ("line", "scheme", "viewport"),
    [
        ("story", "light", PHONE),
        ("story --referee", "dark", None),
        ("story --player red", "light", None),
        ("sheet heroes", "dark", None),
        ("recap --figures --player blue", "light", PHONE),
    ],
)
def test_axe_finds_no_fault_in_either_theme(visit, job, line, scheme, viewport):
    page = visit(job(line), "#s4-3", color_scheme=scheme, viewport=viewport)
    page.locator("#s4-3 details").evaluate_all("all => all.forEach(d => d.open = true)")

    red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")

    assert (red > 200) == (scheme == "light")
    assert [found["id"] for found in Axe().run(page).response["violations"]] == []


def test_without_scripts_it_is_the_whole_story_and_no_dead_control(visit, job):
    page = visit(job(), java_script_enabled=False)

    expect(page.locator("button:visible, input:visible, aside:visible")).to_have_count(0)
    page.get_by_text("Scenes", exact=True).click()
    page.get_by_role("link", name="The chase").click()
    expect(page.get_by_text("Sirens close in")).to_be_in_viewport()


def test_an_empty_campaign_still_makes_a_page(visit, story_of):
    expect(visit(story_of("")).locator("#where")).to_have_text("Scene 1")


@pytest.mark.parametrize("sides", [(20, 10, 6), (10, 6, 20), (6, 20, 10)])
def test_each_die_has_its_shape_whichever_comes_first(visit, story_of, sides):
    page = visit(story_of("note Rain\n" + "".join(f"roll d{n}\n" for n in sides)))

    shapes = page.locator(".dice b").evaluate_all(
        "all => all.map(b => getComputedStyle(b).clipPath)"
    )

    # A hexagon's second corner is a quarter of the way down, and a kite's lower. A cube is unclipped.
    marks = {20: "100% 25%", 10: "100% 42%", 6: "none"}
    assert [marks[n] in shape for n, shape in zip(sides, shapes, strict=True)] == [True] * 3


# Returns where each of some words is drawn within an element, from the left of the page.
PLACES = """(element, words) => words.map(word => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (!walker.nextNode().data.includes(word));
    const range = new Range(), at = walker.currentNode.data.indexOf(word);
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + word.length);
    return range.getBoundingClientRect().x;
})"""


@pytest.mark.parametrize(
    ("line", "left_to_right"),
    [
        ("villain " + quoted('דן "הזאב" לוי'), ["לוי", "הזאב", "דן"]),
        ("villain " + quoted("דן “הזאב”"), ["”", "הזאב", "דן"]),
        ("villain " + quoted('דן "Wolf" לוי'), ["לוי", "Wolf", "דן"]),
        ("note 'محمد opens the door.'", ["محمد", "opens", "."]),
        ("note 'It is דן. רון runs.'", ["דן", "רון", "runs"]),
        ("villain Al\nsay al 'عبد الرحمن is late!'", ["الرحمن", "عبد", "late", "!"]),
        ("note 'Joe פותח את הדלת'", ["הדלת", "פותח", "Joe"]),
    ],
)
def test_mixed_scripts_are_drawn_in_reading_order(visit, story_of, line, left_to_right):
    page = visit(story_of(f"note Dawn\n{line}"))

    places = page.locator("main p").last.evaluate(PLACES, left_to_right)

    assert places == sorted(places)


@pytest.mark.parametrize("script", [True, False])
def test_the_banner_covers_no_heading(visit, job, script):
    page = visit(job("story --player blue"), viewport=PHONE, java_script_enabled=script)
    banner = page.locator("#warning").bounding_box()

    for link, heading in (("The chase", "#s3-1 h2"), ("Your sheet", "#sheet .name")):
        page.locator("#scenes").evaluate("scenes => { scenes.open = true; }")
        page.get_by_role("link", name=link).click()
        expect(page.locator(heading)).to_be_in_viewport()
        assert page.locator(heading).bounding_box()["y"] >= banner["height"]


@pytest.mark.parametrize("viewport", SIDEWAYS)
def test_held_sideways_the_cast_has_the_room_and_the_chart_is_below_it(visit, job, viewport):
    page = visit(job(), "#s4-3", viewport=viewport)
    if page.locator("#more").is_visible():
        page.locator("#more").click()

    expect(page.locator("#cast li").nth(2)).to_be_in_viewport(ratio=0.9)
    page.locator("#chart").scroll_into_view_if_needed()
    expect(page.locator("#chart")).to_be_in_viewport(ratio=0.9)


def test_the_chart_shows_nothing_that_is_still_to_come(visit, story_of):
    first = "hero Ann --player red\nscene Dawn\nnote Mist\nscene One\nnote Rain\nhonour award red --cool 2\n"
    later = "scene Two\nnote Sun\nhonour award red --flair 5 --effect 5\n"
    page = visit(story_of(first + later))
    expect(page.locator("#awards")).to_be_hidden()

    page.keyboard.press("ArrowRight")

    expect(page.locator("#legend li")).to_have_text(["Ann 2"])
    expect(page.locator("#chart text")).to_have_text(["0", "1", "2"])
    assert page.locator("#chart path").evaluate("path => path.getBBox().width") < 266 / 2
    page.keyboard.press("End")
    expect(page.locator("#legend li")).to_have_text(["Ann 12"])


def test_dice_are_unfolded_on_request(visit, job):
    page = visit(job("story --dice"))

    expect(page.locator("main .dice").first).to_be_visible()
    expect(page.locator("main details:not([open])")).to_have_count(0)
