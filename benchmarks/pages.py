"""Times what people see on the live table's pages, in Chromium."""

import asyncio
import shutil
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import Locator, Page, sync_playwright

ROUND_TRIP = 0.15
_LAPTOP, _PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
_WATCH = """([selector, text]) => {
    const now = () => performance.timeOrigin + performance.now();
    const content = () => document.querySelector(selector)?.textContent ?? "";
    const before = content();
    const [send, sent] = [(window.plainFetch ??= fetch), (window.sent = [])];
    window.fetch = (address, options) => {
        if (!address.startsWith("changes")) sent.push(now());
        return send(address, options);
    };
    let isShown = false;
    window.shown = new Promise((done) => {
        const observer = new MutationObserver(() => {
            if (content() === before || !new RegExp(text).test(content())) return;
            isShown = true;
            observer.disconnect();
            done(now());
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    window.tapped = new Promise((done) => document.addEventListener("click", ({ target }) => {
        const at = now();
        requestAnimationFrame(() => done([at, isShown || Boolean(target.closest(".waiting"))]));
    }, { capture: true, once: true }));
}"""
_SHOWN = "Promise.race([shown, new Promise((_, fail) => setTimeout(fail, 30000, 'No change.'))])"


class Tap(NamedTuple):
    seconds: float
    """The time from the click until the last page held its result."""
    own_seconds: float
    """The same for the page that was clicked."""
    acknowledged: bool
    """Whether the first frame after the click had the control marked as waiting, or the result."""
    round_trips: int
    """The requests, besides the standing poll, that had time to cross the slow link and return."""


@contextmanager
def opened(*players: str, referee: str = "") -> Iterator[list[Page]]:
    """Open the referee's link at a laptop's size, and then each player's at a phone's."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        sizes = [_LAPTOP] * bool(referee) + [_PHONE] * len(players)
        pages = [browser.new_page(viewport=size, reduced_motion="reduce") for size in sizes]
        for page, link in zip(pages, filter(None, (referee, *players)), strict=True):
            page.goto(link)
        yield pages


def timed_tap(control: Locator, results: dict[Page, str], text: str = "") -> Tap:
    """Click, and wait until each page's selector has new content that matches `text`."""
    for page, selector in results.items():
        page.evaluate(_WATCH, [selector, text])
    control.click()
    # Asking the pages at once would take processor time from what is being timed.
    time.sleep(0.25)
    shown = {page: page.evaluate(_SHOWN) for page in results}
    last, own = max(shown.values()), shown[control.page]
    clicked, acknowledged = control.page.evaluate("tapped")
    sent = control.page.evaluate("sent")
    round_trips = sum(clicked <= at <= last - ROUND_TRIP * 1000 for at in sent)
    return Tap((last - clicked) / 1000, (own - clicked) / 1000, acknowledged, round_trips)


def over_a_slow_link(link: str) -> str:
    """Return the link through a local proxy that delays all data by half of `ROUND_TRIP`."""
    address, listener = urlsplit(link), socket.create_server(("127.0.0.1", 0))

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            while data := await reader.read(2**16):
                asyncio.get_running_loop().call_later(ROUND_TRIP / 2, writer.write, data)
            await asyncio.sleep(ROUND_TRIP)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # Asyncio sets this only on sockets that name their protocol.
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        replies, requests = await asyncio.open_connection(address.hostname, address.port)
        await asyncio.gather(carry(reader, requests), carry(replies, writer))

    async def serve() -> None:
        await (await asyncio.start_server(connect, sock=listener)).serve_forever()

    Thread(target=asyncio.run, args=(serve(),), daemon=True).start()
    return address._replace(netloc=f"127.0.0.1:{listener.getsockname()[1]}").geturl()
