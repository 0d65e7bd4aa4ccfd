"""Between the event loop and the table's thread: whose turn it is, and who is watching."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import msgspec

from commands.web import limits
from commands.web.notebook import REFEREE, SCREEN, Reply
from commands.web.table import Errand, Order, Table
from commands.web.views import View, Viewer
from pb_events.errors import PbError

T = TypeVar("T")
_POLL_SECONDS = 0.015
_HEARTBEAT_SECONDS = 10


class Allowance:
    """A seat's requests, as a bucket that refills."""

    def __init__(self, scale: int) -> None:
        self._most, self._rate = limits.BURST * scale, limits.PER_SECOND * scale
        self._left, self._when = float(self._most), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._when = min(self._left + (now - self._when) * self._rate, self._most), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class Host:
    def __init__(self, thread: ThreadPoolExecutor, table: Table) -> None:
        self.table, self.viewer, self._thread = table, Viewer(), thread
        self.closing = asyncio.Event()
        self.streams: dict[asyncio.Event, str] = {}
        """Each open stream's bell, and its seat."""
        self.errands: dict[str, asyncio.Semaphore] = {}
        self._allowances: dict[str, Allowance] = {}
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._views: dict[str, View] = {}
        self._shown: dict[str, object] = {}

    def allows(self, seat: str) -> bool:
        scale = 10 if seat == REFEREE else 1
        return self._allowances.setdefault(seat, Allowance(scale)).take()

    def has_room(self, seat: str) -> bool:
        own = sum(each == seat for each in self.streams.values())
        return own < limits.SEAT_STREAMS and len(self.streams) < limits.STREAMS

    async def work(self, seat: str, job: Callable[[], T]) -> T:
        """A seat has one place in the queue, however much it sends."""
        async with self._turns[seat]:
            return await asyncio.wrap_future(self._thread.submit(job))

    async def do(self, seat: str, order: Order, kind: str) -> Reply | Errand:
        loop = asyncio.get_running_loop()

        def job() -> Reply | Errand:
            reply = self.table.do(seat, order, kind)
            self._publish(loop)
            return reply

        return await self.work(seat, job)

    async def watch(self) -> None:
        """Other programs write to the campaign too."""
        loop = asyncio.get_running_loop()

        def job() -> None:
            self._publish(loop)
            with suppress(PbError):
                self.table.settle()

        while not self.closing.is_set():
            await asyncio.wrap_future(self._thread.submit(job))
            await asyncio.sleep(_POLL_SECONDS)

    def close(self) -> None:
        self.closing.set()
        for bell in self.streams:
            bell.set()

    async def events(self, seat: str, key: str, bell: asyncio.Event) -> AsyncIterator[bytes]:
        """Each holds the parts that differ from the last sent, so a slow reader has no backlog."""
        loop, sent = asyncio.get_running_loop(), View("", {}, b"")
        await self.work(seat, lambda: self._publish(loop))
        while not self.closing.is_set() and self.table.notebook.notes.keys.get(seat) == key:
            if (view := self._views.get(seat)) and view != sent:
                had = sent.parts
                parts = {name: html for name, html in view.parts.items() if html != had.get(name)}
                sent, data = (
                    view,
                    msgspec.json.encode({"seen": view.seen, "parts": parts}, enc_hook=str),
                )
                yield b"id: %s\ndata: %s\n\n" % (view.seen.encode(), data)
                continue
            bell.clear()
            try:
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await bell.wait()
            except TimeoutError:
                yield b":\n\n"

    def _publish(self, loop: asyncio.AbstractEventLoop) -> None:
        """On the table's thread. The players' views go out first, and together."""
        seats = set(self.streams.copy().values())
        try:
            version = self.table.refresh()
        except PbError:
            # The file may be half copied. Whoever next asks for anything is told.
            return
        for group in (seats - {SCREEN, REFEREE}, seats & {SCREEN, REFEREE}):
            if changed := {seat for seat in group if self._redraw(seat, version)}:
                loop.call_soon_threadsafe(self._ring, changed)

    def _redraw(self, seat: str, version: object) -> bool:
        """Whether its view has changed."""
        if self._shown.get(seat) == version:
            return False
        self._shown[seat], key = version, self.table.notebook.notes.keys.get(seat)
        try:
            view = self.viewer.view(self.table.chair(seat))._replace(key=key)
        except Exception:
            logging.exception("One seat's page could not be drawn. The campaign is unharmed.")
            return False
        before, self._views[seat] = self._views.get(seat), view
        return view != before

    def _ring(self, seats: set[str]) -> None:
        for bell, seat in self.streams.items():
            if seat in seats:
                bell.set()
