"""Items, tracks and sides on the live table's pages, in real Chromium."""

from playwright.sync_api import expect

from tests.support.pages import answer, ready, tap

DOCKS = """new --seed 1
hero Joe --player red
hero Mei --player blue
scene Docks
add thug --as henchman --count 2
"""


def test_the_referee_makes_an_item_and_a_player_reads_it_and_hands_it_over(serve, sit):
    table = serve(DOCKS)
    referee, red, blue = (sit(table, seat) for seat in ("referee", "red", "blue"))

    tap(referee, "New item")
    answer(referee, "Send", "Joe", Name="ledger", Description="<b>Bribes</b>")
    tap(red, "Read it")
    expect(red.locator(".items")).to_contain_text("<b>Bribes</b>")
    expect(blue.locator(".items")).to_have_text("Ledger with Joe")

    tap(red, "Hand over…")
    expect(red.locator("dialog[open]")).not_to_contain_text("Shotgun")
    answer(red, "Send", "Mei")
    expect(blue.locator(".items")).to_contain_text("Bribes")

    tap(referee, "Move…")
    answer(referee, "Send", "Thug 2")
    expect(red.locator(".items")).to_contain_text("with Thug 2")


def test_the_referee_steps_a_track_and_changes_a_side(serve, sit):
    table = serve(DOCKS)
    referee, screen = (sit(table, seat) for seat in ("referee", "screen"))

    tap(referee, "New track")
    answer(referee, "Send", Name="alarm", Full_at="2")
    for text in ("1 of 2", "2 of 2, full"):
        ready(referee.get_by_label("alarm: one more")).click()
        expect(screen.locator(".track")).to_have_text(f"Alarm {text}")

    referee.locator(".tile", has_text="Thug 1").click()
    tap(referee, "Side")
    answer(referee, "Send", "Heroes")
    expect(screen.locator(".tile", has_text="Thug 1")).to_contain_text("with the heroes")
