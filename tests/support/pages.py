"""The live table in a browser: the sizes of its pages, and how to use and read them."""

import re
from html import unescape

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}


def tap(page, *names):
    """Buttons and tabs by name, in the dialog if one is open."""
    for name in names:
        within = page.locator("dialog[open], body:not(:has(dialog[open]))")
        controls = within.locator("button, a, summary").filter(visible=True)
        ready(controls.filter(has_text=re.compile(rf"^\s*{re.escape(name)}\s*$")).first).click()


def ready(control):
    """A control takes no tap for a moment after its last."""
    return control.and_(control.page.locator(":not([aria-busy], [aria-busy] *)"))


def send(page, name):
    ready(page.locator("dialog .send").get_by_role("button", name=name)).click()
    expect(page.locator("dialog")).to_be_hidden()


def answer(page, button, *ticks, **texts):
    """Fill in the dialog's form by its labels, with _ for a space, and send it."""
    dialog = page.locator("dialog[open]")
    for label, value in texts.items():
        dialog.get_by_label(label.replace("_", " "), exact=True).fill(value)
    for label in ticks:
        dialog.get_by_label(label, exact=True).check()
    send(page, button)


def attack(page, verb, target, **more):
    tap(page, verb)
    page.get_by_label(target, exact=True).first.check()
    if more:
        page.locator("dialog summary").click()
    for label, value in more.items():
        page.get_by_label(label).fill(value)
    send(page, "Declare")


def tile(page, name):
    return page.locator(".tile").filter(has=page.get_by_text(name, exact=True))


def command(page, line):
    page.get_by_label("Command", exact=True).fill(line)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Command", exact=True)).to_have_value("")


def go(page, declared):
    expect(page.locator(".plans li")).to_have_count(declared)
    tap(page, "Go")


def assert_accessible(page):
    small = """() => [...document.querySelectorAll("button, select, input, nav a")]
        .filter((each) => each.checkVisibility())
        .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44 && !each.closest(".phase"))
        .map((each) => each.outerHTML)"""

    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]

    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert page.evaluate("() => document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.evaluate(small) == []


def text(html):
    """Return the words of some HTML, with single spaces between them."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def visit(context, link):
    page = context.new_page()
    page.goto(link)
    return page


def open_table(page, button):
    with page.context.expect_page() as opened:
        tap(page, button)
    return opened.value
