"""Private messages at the live table."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import expect

from commands.web import dispatcher
from commands.web.submissions import Submission
from commands.web.table import Table
from commands.web.table_store import SCREEN
from commands.web.verbs import CATALOG
from projections.views.messages import Inboxes
from tests.support.pages import tap

STATS = "--str 12 --spd 12 --edu 12 --exp 12"
CAST = f"""new --seed s
hero Joe --player red {STATS}
hero Mei --player blue --alias Skunk {STATS}
hero Tang --player green {STATS}
note Rain
"""


def unread(client):
    return "new private message" in client.get("").text


def test_a_message_is_new_until_its_reader_has_seen_it(serve):
    table = serve(CAST)
    referee, red, blue, green = (table[seat] for seat in ("referee", "red", "blue", "green"))
    blue.do("say skunk Psst --to red,referee")
    assert list(map(unread, (referee, red, blue, green))) == [True, True, False, False]
    assert "Mei" not in red.get("").text

    referee.do("note Hush --to red")
    red.do("seen 1")
    assert "1 new private message" in red.get("").text
    red.do("seen")
    referee.do("rename-player red crimson", "amend 5 --insert -- note Thunder")
    table.stop()
    table.start()
    assert not unread(red)
    assert "Hush" in red.get("").text

    referee.do("amend 7 -- note Hark")
    assert unread(red)
    referee.do("rewind 5")
    assert not unread(red)
    assert "Psst" not in red.get("").text


def test_an_inbox_shows_the_amended_words_of_an_earlier_message(serve):
    table = serve(CAST)
    referee, red = table["referee"], table["red"]
    referee.do("note Hush --to red", "note Later --to red")
    assert "Hush" in red.get("").text

    referee.do("amend 6 -- note Hark --to red")

    inbox = red.get("").text
    assert ("Hush" in inbox, "Hark" in inbox) == (False, True)


def test_whispering_sending_and_disclosing_by_tapping(serve, sit):
    table = serve(CAST)
    referee, red, blue = (sit(table, seat) for seat in ("referee", "red", "blue"))
    referee.on("dialog", lambda dialog: dialog.accept())

    def send(page, words, to):
        tap(page, "Private messages")
        page.locator(".messages input[required]").fill(words)
        page.locator(".messages .chip", has_text=to).click()
        tap(page, "Send privately")

    send(red, "I take the <b>ledger</b>", "Referee")
    tap(referee, "1 new private message")
    expect(referee.locator(".unread")).to_contain_text("I take the <b>ledger</b>")
    send(referee, "You saw him take it", "Blue")
    tap(blue, "1 new private message")
    expect(blue.locator(".unread")).to_contain_text("You saw him take it")
    tap(blue, "Got it")
    expect(blue.locator(".unread")).to_have_count(0)
    assert "ledger</b>" not in blue.inner_text("body")

    tap(referee, "Disclose")
    expect(blue.locator(".feed .flashback")).to_contain_text("I take the <b>ledger</b>")


def test_a_third_players_stream_has_only_heartbeats_which_whispers_do_not_move(pb, monkeypatch):
    monkeypatch.setattr(dispatcher, "_HEARTBEAT_SECONDS", 0.5)
    Path("cast.fight").write_text(CAST)
    pb("-f campaign.db run cast.fight")

    async def listen(live):
        with live.watching("green") as redrawn:
            stream = live.events("green", live.table.data.keys["green"], redrawn)
            await anext(stream)
            began, coming = time.monotonic(), asyncio.ensure_future(anext(stream))
            # If each whisper restarted the wait for a heartbeat, none would ever come.
            async with asyncio.timeout(20):
                while not coming.done():
                    await live.submit("red", Submission("say joe Psst --to blue"), "json")
            return coming.result(), time.monotonic() - began

    # The loop has a thread of its own, because the browser's may be running in this one.
    with ThreadPoolExecutor(1) as thread, ThreadPoolExecutor(1) as loop:
        table = thread.submit(Table, Path("campaign.db"), CATALOG).result()
        try:
            heard, seconds = loop.submit(
                asyncio.run, listen(dispatcher.Dispatcher(thread, table))
            ).result()
        finally:
            thread.submit(table.close).result()
    assert heard == b":\n\n"
    assert seconds > 0.45
    assert "Psst" in pb("story --player blue").out


def test_the_screens_inbox_is_not_the_referees(given):
    timeline = given(CAST + "note Hush --to red").campaign.timeline

    inboxes = Inboxes()

    assert [each.text for each in inboxes.of(timeline, None)] == ["Hush"]
    assert not inboxes.of(timeline, SCREEN)
