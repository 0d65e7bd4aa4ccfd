"""The pages, through a proxy that loses, delays and cuts their requests."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.pages import tap
from tests.support.relay import FAULTS, Relay

HEROES = {"red": "lau", "blue": "mei"}
THUGS = (1, 2, 3)


@pytest.fixture
def relay(table):
    with Relay(table) as relay:
        yield relay


def declare(page, thug):
    """Declare a shot at one thug in the open form, whatever it held before."""
    page.get_by_label(f"Thug {thug}", exact=True).first.check()
    for other in set(THUGS) - {thug}:
        page.get_by_label(f"Thug {other}", exact=True).first.uncheck()
    page.locator("dialog .send").get_by_role("button", name="Declare").click()


def shoot(page, thug):
    tap(page, "Shoot")
    declare(page, thug)
    page.keyboard.press("Escape")


def say(page, words):
    page.get_by_label("Say something").fill(words)
    page.get_by_label("Say something").press("Enter")


def settle(page):
    expect(page.locator(".waiting, .unsent")).to_have_count(0)
    page.wait_for_function("() => waiting.length === 0")


def done_by(table, hero):
    """Return the verb and the last word of each entry that names the hero, since the fight began."""
    lines = table.commands()
    words = [line.removeprefix("declare ").split() for line in lines[lines.index("fight") :]]
    return [(each[0], each[-1]) for each in words if hero in each]


def test_every_choice_is_done_once_and_in_order(table, relay, sit):
    pages, chosen = {seat: sit(relay, seat) for seat in HEROES}, {seat: [] for seat in HEROES}
    random, weather = Random(0), {address: Random(0) for address in ("do", "changes")}
    relay.fault = lambda address: weather[address].choice((*FAULTS, None, None, None))

    for step in range(24):
        seat = random.choice(list(HEROES))
        page, choices = pages[seat], chosen[seat]
        move, thug = random.choice(["shoot", "shoot", "withdraw", "say", "reload"]), step % 3 + 1
        standing = [verb for verb, _ in choices if verb != "say"][-1:] == ["shoot"]
        if move == "reload":
            page.reload()
        elif move == "say":
            say(page, f"Line{step}")
            choices.append(("say", f"Line{step}"))
        elif move == "withdraw" and standing:
            tap(page, "Withdraw")
            choices.append(("withdraw", HEROES[seat]))
        else:
            shoot(page, thug)
            choices.append(("shoot", f"thug{thug}"))

    for seat, page in pages.items():
        settle(page)
        verb, target = [choice for choice in chosen[seat] if choice[0] != "say"][-1]
        shown = f"Thug {target[-1]}" if verb == "shoot" else "Your move"
        expect(page.locator("[data-part=actions] .card").first).to_contain_text(shown)
        expect(page.locator(".refused")).to_have_count(0)
        assert done_by(table, HEROES[seat]) == chosen[seat]


def test_a_second_declare_in_one_form_stands_even_with_storage_blocked(table, relay, sit):
    red = sit(relay, "red")
    red.add_init_script(
        "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('Blocked'); } })"
    )
    red.reload()
    tap(red, "Shoot")
    relay.fault = lambda address: "drop"
    declare(red, 1)
    declare(red, 2)
    expect(red.locator(".unsent")).to_contain_text(["Thug 1", "Thug 2"])

    relay.fault = lambda address: None

    expect(red.locator("dialog")).to_be_hidden()
    assert done_by(table, "lau") == [("shoot", "thug1"), ("shoot", "thug2")]


def test_a_refusal_stays_in_view_after_its_form_has_closed(table, relay, sit):
    red = sit(relay, "red")
    relay.fault = lambda address: "gateway"
    shoot(red, 1)
    say(red, "Freeze")
    table["referee"].do("declare shoot mei thug3", "go")
    red.reload()
    expect(red.locator(".unsent")).to_contain_text(["Thug 1", "Freeze"])
    expect(red.get_by_label("Say something")).to_have_value("")
    expect(red.locator("#link")).to_contain_text("No connection")

    relay.fault = lambda address: None

    settle(red)
    red.reload()
    expect(red.locator(".refused")).to_contain_text("Thug 1")
    expect(red.locator(".refused")).to_contain_text("a phase that has passed")
    assert done_by(table, "lau") == [("say", "Freeze")]
    tap(red, "OK")
    expect(red.locator(".refused")).to_have_count(0)


def test_a_request_that_is_never_answered_is_sent_again(table, relay, sit):
    red, faults = sit(relay, "red"), ["hang"]
    red.clock.install()
    relay.fault = lambda address: faults.pop() if faults and address == "do" else None
    say(red, "Freeze")
    expect(red.locator(".unsent")).to_be_visible()

    red.clock.fast_forward(8000)

    settle(red)
    assert (faults, done_by(table, "lau")) == ([], [("say", "Freeze")])


def test_the_reply_to_declare_carries_the_new_view(relay, sit):
    relay.fault = lambda address: "hang" if address == "changes" else None
    red = sit(relay, "red")

    shoot(red, 2)

    expect(red.locator("[data-part=actions] .card").first).to_contain_text("Declared")
    assert relay.requests.count("do") == 1


def test_a_form_that_was_sent_ahead_opens_with_no_connection(table, sit):
    red = sit(table, "red")
    panel = red.get_by_role("button", name="Roll dice").get_attribute("data-open")
    html = table["red"].get(f"panel/{panel}").text
    template = f'<template data-ahead="{panel}">{html}</template>'
    red.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", template)
    red.context.set_offline(True)

    tap(red, "Roll dice")

    expect(red.locator("dialog form")).to_be_visible()


def test_a_long_read_holds_up_no_later_command(table, sit):
    referee = sit(table, "referee")
    for line in ("simulate --runs 1000000", "note Meanwhile"):
        referee.get_by_label("Command", exact=True).fill(line)
        referee.keyboard.press("Enter")

    expect(referee.locator("[data-part=log]")).to_contain_text("Meanwhile")
    with referee.expect_response(lambda response: response.status == 202):
        pass


@pytest.mark.parametrize("seat", ["red", "screen"])
def test_an_old_browser_is_told_so(table, sit, seat):
    page = sit(table, seat)
    expect(page.locator("#outdated")).to_have_count(0)

    page.add_init_script("delete window.structuredClone; CSS.supports = () => false")
    page.reload()

    expect(page.get_by_text("This browser cannot keep the page up to date")).to_be_visible()


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_go_may_queue_behind_the_referees_own_entry_but_nobody_elses(
    table, relay, sit, interrupted
):
    referee = sit(relay, "referee")
    relay.fault = lambda address: "drop"
    tap(referee, "Auto foes")
    referee.locator(".go").dispatch_event("click")
    referee.wait_for_function("() => waiting.length === 2")
    if interrupted:
        table["red"].do("say lau Wait")

    relay.fault = lambda address: None
    settle(referee)

    expect(referee.locator(".refused, #toast .refusal")).to_have_count(int(interrupted))
    entries = table["referee"].do("history")["entries"]
    assert entries[-1]["command"].startswith(("go", "next")) != interrupted
