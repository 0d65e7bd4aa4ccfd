"""The pages by keyboard, at 360 px, in light and dark, and as axe sees them."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, assert_accessible, tap


@pytest.mark.parametrize("title", ["The showdown", "The docks of Kowloon at night"])
def test_a_phone_has_room_for_the_title_and_the_phase(table, sit, title):
    table["referee"].do(f'scene "{title}"')
    table["referee"].do("fight")
    red = sit(table, "red")

    expect(red.locator(".where p")).to_have_text("Round 1 phase 2", use_inner_text=True)
    assert red.locator("h1").evaluate("(title) => title.scrollWidth <= title.clientWidth")


def test_it_is_played_by_keyboard_alone(table, sit):
    red, referee = sit(table, "red"), sit(table, "referee")

    def tab_to(page, text):
        for _ in range(40):
            if page.evaluate("() => document.activeElement.textContent") == text:
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {text}")

    tab_to(red, "Shoot")
    expect(red.locator("dialog input:focus")).to_be_visible()
    red.keyboard.press("Space")
    tab_to(red, "Declare")
    expect(referee.locator(".plans li")).to_have_count(1)
    referee.get_by_label("Command", exact=True).focus()
    for keys, line in (("shoo", "shoot "), ("k", "shoot kane ")):
        referee.keyboard.type(keys)
        referee.keyboard.press("Tab")
        expect(referee.get_by_label("Command", exact=True)).to_have_value(line)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible_and_fits_a_phone(table, sit, scheme):
    table["referee"].do(
        "hurt lau --deals 9 --damage 6", "shoot mei thug1 --roll 2 --damage 9", "next"
    )
    table["red"].do("hand Hey", "declare strike vole thug2 --how Spins")
    table[table["referee"].do("invite green")["link"]].do("hero Ann --player green")
    tours = {
        "screen": [()],
        "red": [(), ("Story",), ("Sheet",), ("Play", "Strike", "Aim, dodge, go last, more…")],
        "referee": [(), ("Honour",), ("Seats",), ("Timeline",), ("Table", "Undo…")],
    }

    for seat, stops in tours.items():
        page = sit(
            table,
            seat,
            color_scheme=scheme,
            viewport=PHONE,
            reduced_motion="reduce",
            bypass_csp=True,
        )
        for taps in stops:
            tap(page, *taps)
            expect(page.locator("[data-panel]:not([hidden]):empty")).to_have_count(0)
            expect(page.locator("dialog[open]")).to_have_count(int("…" in "".join(taps)))
            assert_accessible(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_dispute_is_accessible(table, sit, scheme):
    table["referee"].do("shoot mei thug1 --shots 1 --roll 2 --damage 9")
    page = sit(table, "referee", color_scheme=scheme, viewport=PHONE, bypass_csp=True)

    page.locator("[data-part=log] button", has_text="shoot Thug 1").click()
    tap(page, "Amend it")
    page.get_by_label("Hard", exact=True).check()

    expect(page.locator(".foreseen")).to_be_visible()
    assert_accessible(page)
