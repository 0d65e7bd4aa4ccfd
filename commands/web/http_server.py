"""The HTTP server on which the live table and the home page run."""

import asyncio
import signal
import socket
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from types import FrameType

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.server import HANDLED_SIGNALS

from commands.web.connections import Connection
from commands.web.listening import accept

_HEADERS = [
    ("Referrer-Policy", "no-referrer"),
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    ("X-Robots-Tag", "noindex"),
]
_DATE_SECONDS = 10
"""How often the Date header is renewed. Nothing is cached, so it need not be exact."""


class HttpServer(uvicorn.Server):
    """A uvicorn server that accepts its own connections on a socket that is already listening."""

    def __init__(
        self,
        app: ASGIApp,
        listener: socket.socket,
        is_key: Callable[[str], bool],
        prefix: Callable[[], str] = lambda: "",
    ) -> None:
        """Serve `app`, whose paths begin with a key. A proxy may leave `prefix` before the key."""

        async def serve(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["path"].startswith(f"{(known := prefix())}/"):
                scope["path"] = scope["path"].removeprefix(known)
            key = scope["path"].removeprefix("/").partition("/")[0]
            with scope["state"]["connection"].serving(key) if is_key(key) else nullcontext():
                await app(scope, receive, send)

        # There is no access log, because every address holds a secret key.
        config = uvicorn.Config(
            serve,
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            headers=_HEADERS,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self.listener = listener
        self._wake: Callable[[], object] = lambda: None

    def stop_on_signals(self) -> None:
        """Handle Ctrl-C from now on. Uvicorn alone does so only while it runs, and then raises."""
        for stop in HANDLED_SIGNALS:
            signal.signal(stop, self.handle_exit)

    def run_until_stopped(self) -> None:
        # Uvicorn gets no socket, since `accept` does the accepting.
        self.run([])

    def stop(self) -> None:
        """Make `run_until_stopped` return soon. Any thread may call this."""
        self.should_exit = True
        # The loop is closed if the server has stopped already.
        with suppress(RuntimeError):
            self._wake()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self.stop()

    async def main_loop(self) -> None:
        """Accept connections until stopped. Uvicorn's own loop would wake ten times a second."""
        protocol = partial(Connection, self.config, self.server_state, {})
        stopped = asyncio.Event()
        self._wake = partial(asyncio.get_running_loop().call_soon_threadsafe, stopped.set)
        async with asyncio.TaskGroup() as tasks:
            accepting = tasks.create_task(accept(self.listener, protocol))
            # Tick 0 renews the Date header, and returns whether to stop.
            while not await self.on_tick(0):
                with suppress(TimeoutError):
                    async with asyncio.timeout(_DATE_SECONDS):
                        await stopped.wait()
            accepting.cancel()
