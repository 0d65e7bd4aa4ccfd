"""Whole fights, played on several pages at once in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import attack, command, go, send, tap, tile
from tests.support.random_play import opening
from tests.support.serving import KILL


def throw(page, *dice):
    """Each is what the die is asked for, and its face."""
    for purpose, face in dice:
        expect(page.locator(".pad p")).to_have_text(re.compile(f"{purpose}$"))
        tap(page, str(face))


def test_a_whole_fight_with_a_dispute_a_dropped_connection_a_restart_and_an_audit(table, sit):
    referee, red, blue, screen = (sit(table, s) for s in ("referee", "red", "blue", "screen"))
    command(referee, "add teller --as bystander")
    expect(tile(referee, "Kane")).to_contain_text("Hidden")

    # Three taps, with the number needed in sight: combat 23.
    tap(red, "Shoot")
    red.get_by_label("Thug 1").check()
    expect(red.locator(".needs")).to_have_text("Needs 23 or under on a d20")
    send(red, "Declare")
    expect(tile(blue, "Vole")).to_have_accessible_description("Has declared")
    attack(
        red,
        "Shoot",
        "Thug 1",
        **{"Describe it": "vaults the counter", "Dice already": "2,19", "Damage dice": "9,9"},
    )
    attack(blue, "Shoot", "Teller", **{"Dice already": "3", "Damage dice": "9"})
    tap(referee, "Thug 1-3", "Shoot")
    referee.get_by_label("Mei", exact=True).first.check()
    referee.locator("dialog summary").click()
    referee.get_by_label("Dice already").fill("2,19,19,19,19,19")
    referee.get_by_label("Damage dice").fill("1")
    send(referee, "Declare")
    expect(screen.locator(".reel")).not_to_contain_text("vaults")
    go(referee, 3)
    for page in (red, blue, screen):
        expect(tile(page, "Thug 1")).to_have_class(re.compile("dead"))
        expect(tile(page, "Mei")).to_contain_text("wound")
        expect(page.locator("[data-part=feed]")).to_contain_text("vaults the counter")
        expect(page.locator("body")).not_to_contain_text(
            "Kane" if page is red else re.compile("Kane|Lau")
        )

    # The dispute.
    tap(blue, "Raise a hand")
    blue.get_by_label("What is wrong?").fill("I was behind the desk")
    tap(blue, "Raise it")
    tap(referee, "Find it")
    referee.locator("dialog button", has_text="shoot Mei").click()
    expect(referee.locator(".explained")).to_contain_text("thrown at the table")
    tap(referee, "Amend it")
    referee.get_by_label("Hard", exact=True).check()
    expect(referee.locator(".foreseen")).to_contain_text("wound")
    expect(tile(blue, "Mei")).to_contain_text("wound")
    send(referee, "Amend")
    expect(tile(blue, "Mei")).not_to_contain_text("wound")
    expect(blue.get_by_text("Your hand is up")).to_be_hidden()
    assert table["referee"].do("history")["entries"][-1]["why"] == "I was behind the desk"

    # Red is cut off while typing, and the server is killed.
    red.get_by_label("Say something").fill("Nobody move")
    red.context.set_offline(True)
    expect(red.locator("#link")).to_contain_text("No connection")
    table.stop(KILL)
    expect(screen.locator("#link")).to_contain_text("No connection")
    table.pb("note The alarm starts")
    blue.get_by_label("Say something").fill("Late news")
    tap(blue, "Say")
    table.start()
    red.context.set_offline(False)
    for page in (red, blue, screen):
        expect(page.locator("[data-part=feed]")).to_contain_text("The alarm starts")
        expect(page.locator("[data-part=feed]").get_by_text("Late news")).to_have_count(1)
        expect(page.locator("#link")).to_be_empty()
    red.reload()
    expect(red.get_by_label("Say something")).to_have_value("Nobody move")

    # Red throws their own dice, and blue is too slow.
    tap(referee, "Table")
    tap(red, "I throw my own dice")
    attack(red, "Shoot", "Thug 2", Shots="1")
    tap(blue, "Shoot")
    blue.get_by_label("Thug 3").check()
    go(referee, 1)
    expect(referee.locator(".pad")).to_contain_text("Waiting for Red")
    tap(red, "4")
    expect(red.locator(".pad")).to_contain_text("d10")
    tap(red, "9")
    expect(tile(screen, "Thug 2")).to_have_class(re.compile("dead"))
    tap(blue, "Declare")
    expect(blue.locator("dialog")).to_contain_text("a phase that has passed")
    expect(blue.get_by_label("Thug 3")).to_be_checked()
    blue.keyboard.press("Escape")

    # A fatal wound is bought off.
    command(referee, "declare shoot kane lau --shots 1 --roll 2 --damage 10,10,9")
    go(referee, 1)
    tap(red, "Buy it off")
    expect(red.locator(".purse")).to_have_text("0Honour")
    tap(referee, "Cease…")
    send(referee, "Send")
    expect(red.locator(".me")).to_contain_text("mortal wound")
    expect(red.locator(".act")).to_contain_text("No fight just now")

    # The audit.
    tap(referee, "Honour")
    account = referee.locator(".accounts li", has_text="Red")
    expect(account).to_contain_text("vaults the counter")
    account.get_by_role("group", name="Flair").get_by_label("4").check()
    tap(referee, "Excuse it")
    expect(referee.get_by_text("The death of teller")).to_be_hidden()
    account.get_by_role("group", name="Effectiveness").get_by_label("2").check()
    account.get_by_role("button", name="Award", exact=True).click()
    expect(red.locator(".purse")).to_have_text("6Honour")

    tap(referee, "Story")
    with referee.expect_download() as download:
        tap(referee, "Markdown")
    story = download.value.path().read_text("utf-8")
    assert "vaults the counter" in story
    assert "Lau" not in story


DOCK = """new --system traveller --seed dock
hero Lois --player red --alias Kestrel --weapon revolver --skill revolver=1
hero Bo --player blue --weapon smg
scene Dock
add Rhino --end 12 --alias Stranger
add pirate --count 2 --weapon pistol
surprise --roll 6 --vs-roll 1
"""


def test_a_traveller_fight_is_played_with_the_players_dice(serve, sit):
    table = serve(DOCK)
    referee, red, blue = (sit(table, seat) for seat in ("referee", "red", "blue"))

    tap(referee, "Start a fight", "Players throw their dice")
    tap(red, "Something else")
    attack(red, "Cover", "Stranger")
    attack(blue, "Shoot", "Pirate 1")
    go(referee, 2)
    throw(blue, ("attack on Pirate 1, 1 of 2", 4), ("2 of 2", 4))
    throw(blue, ("1 of 3", 2), ("2 of 3", 2), ("3 of 3", 3))
    expect(tile(red, "Pirate 1")).to_contain_text("unconscious")
    expect(referee.locator("[data-part=log]")).to_contain_text("Pirate 1: takes 7")
    expect(referee.locator("[data-part=log]")).not_to_contain_text(re.compile("pirate1|="))

    # 3 + 3, her skill and the free shot's +1 make 8, and the hit does the revolver's whole 12.
    command(referee, "declare rush rhino --roll 4,3")
    go(referee, 1)
    throw(red, ("attack on Stranger, 1 of 2", 3), ("2 of 2", 3))
    expect(tile(blue, "Stranger")).to_contain_text("unconscious")
    assert table["referee"].do("sheet rhino")["stats"] == {"end": 0, "str": 7, "dex": 7}
    assert not re.search("lois|rhino", blue.content(), re.IGNORECASE)


@pytest.mark.parametrize("system", ["whitehack", "gangster"])
def test_a_fight_with_initiative_is_played_from_the_pages(serve, sit, system):
    table = serve(opening(system, 1))
    referee, red, blue = (sit(table, seat) for seat in ("referee", "red", "blue"))

    tile(referee, "Thug 1").click()
    tap(referee, "Place")
    range_ = referee.locator("dialog [name='--range']").last
    if system == "gangster":
        range_.fill("5")
    else:
        referee.get_by_label("Short").check()
    send(referee, "Send")
    tap(referee, "Start a fight")
    for page in (red, blue):
        attack(page, "Shoot", "Thug 1")
    tap(referee, "Thug 1-3", "Strike")
    referee.get_by_label("Joe", exact=True).first.check()
    send(referee, "Declare")
    tap(referee, "Guard Hidden", "Pass")
    send(referee, "Declare")
    go(referee, 4)

    expect(red.locator(".where")).to_contain_text("Round 2")
    tap(red, "Story")
    expect(red.locator("[data-tab=story] .dice b").first).to_be_attached()
