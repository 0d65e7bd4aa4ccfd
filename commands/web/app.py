"""The addresses under a seat's link."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial

import msgspec
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from commands.results import failure
from commands.web import errands, limits, panels, previews
from commands.web.chair import Chair
from commands.web.host import Host
from commands.web.notebook import REFEREE, Reply
from commands.web.rendering import policy
from commands.web.table import HTML, JSON, Errand, Order, reply_of, status_of
from pb_events.errors import BadUsage, PbError

HEADERS = [
    ("Referrer-Policy", "no-referrer"),
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
]
_STORIES = {"html": HTML, "md": "text/markdown", "fountain": "text/plain", "text": "text/plain"}
Handler = Callable[[Host, str, Request], Awaitable[ASGIApp]]


class _TurnedAway(PbError):
    def __init__(self, status: int, message: str, hint: str) -> None:
        super().__init__(message, hint)
        self.status = status


async def page(host: Host, seat: str, request: Request) -> Response:
    response = await _look(host, seat, HTML, host.viewer.page)
    response.headers["Content-Security-Policy"] = policy()
    return response


async def state(host: Host, seat: str, request: Request) -> Response:
    def look() -> tuple[Reply, str]:
        host.table.refresh()
        chair = host.table.chair(seat)
        return reply_of(chair.do("status"), JSON), chair.seen()

    reply, seen = await host.work(seat, look)
    return _response(reply, Seen=seen)


async def do(host: Host, seat: str, request: Request) -> ASGIApp:
    kind = _kind(request)
    reply = await host.do(seat, await _order(request), kind)
    return _errand(host, seat, reply, kind, kind) if isinstance(reply, Errand) else _response(reply)


async def events(host: Host, seat: str, request: Request) -> ASGIApp:
    if not host.has_room(seat):
        raise _TurnedAway(429, "Too many pages are open.", "Close some.")
    bell = asyncio.Event()
    host.streams[bell] = seat
    stream = host.events(seat, request.path_params["key"], bell)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await StreamingResponse(stream, media_type="text/event-stream")(scope, receive, send)
        finally:
            del host.streams[bell]

    return serve


async def preview(host: Host, seat: str, request: Request) -> Response:
    line = (await _order(request)).line
    return await _look(host, seat, HTML, lambda chair: previews.preview(chair, line))


async def complete(host: Host, seat: str, request: Request) -> Response:
    line = (await _order(request)).line
    return await _look(host, seat, JSON, lambda chair: previews.completions(chair, line))


async def panel(host: Host, seat: str, request: Request) -> Response:
    name, query = request.path_params["name"], dict(request.query_params)
    if name != "ledger":
        here = set(host.streams.values())
        return await _look(host, seat, HTML, lambda chair: panels.panel(chair, name, query, here))
    wanted = await host.work(
        seat, lambda: panels.ledger_errand(host.table.chair(seat), str(host.table.path), query)
    )
    async with _turn(host, seat), errands.sent(wanted, JSON) as (status, body):
        found = msgspec.json.decode(b"".join([chunk async for chunk in body]))
    if status != 200:
        raise PbError(found["error"], found["hint"])
    return await _look(host, seat, HTML, lambda chair: panels.ledger(chair, found))


async def story(host: Host, seat: str, request: Request) -> ASGIApp:
    """As the players may see it, with what is this player's own."""
    format = request.path_params["format"]
    if format not in _STORIES:
        raise _TurnedAway(404, "The story has no such form.", f"Try {', '.join(_STORIES)}.")
    player = None if seat == REFEREE else seat
    errand = Errand(str(host.table.path), player, f"story --format {format}")
    return _errand(host, seat, errand, errands.DOCUMENT, _STORIES[format])


async def slash(host: Host, seat: str, request: Request) -> Response:
    return RedirectResponse(f"{request.url.path}/")


def _errand(host: Host, seat: str, errand: Errand, kind: str, media_type: str) -> ASGIApp:
    async def answer(send: Send) -> None:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(_turn(host, seat))
            try:
                status, body = await stack.enter_async_context(errands.sent(errand, kind))
            except PbError as error:
                reply = reply_of(failure(error), HTML if kind == HTML else JSON)
                status, body = reply.status, _once(reply.body)
            await StreamingResponse(body, status, media_type=media_type).stream_response(send)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        tasks = [asyncio.create_task(each) for each in (answer(send), gone())]
        done, waiting = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in waiting:
            task.cancel()
        await asyncio.wait(tasks)
        for task in done:
            task.result()

    return serve


async def _once(body: bytes) -> AsyncIterator[bytes]:
    yield body


def _turn(host: Host, seat: str) -> asyncio.Semaphore:
    """The referee can read the story while a simulation runs. Others have one errand at a time."""
    return host.errands.setdefault(seat, asyncio.Semaphore(3 if seat == REFEREE else 1))


async def _look(host: Host, seat: str, kind: str, at: Callable[[Chair], str]) -> Response:
    def look() -> Reply:
        host.table.refresh()
        return Reply(200, kind, at(host.table.chair(seat)).encode())

    return _response(await host.work(seat, look))


async def _order(request: Request) -> Order:
    too_big = _TurnedAway(413, f"A request holds {limits.BODY_BYTES >> 10} KB.", "Send less.")
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise too_big
    body = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > limits.BODY_BYTES:
                    raise too_big
        return msgspec.json.decode(body, type=Order)
    except (TimeoutError, ClientDisconnect):
        raise _TurnedAway(408, "The request did not arrive whole.", "Send it again.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadUsage(f"That is no order: {error}.", 'Send {"line": "status"}.') from None


def _kind(request: Request) -> str:
    return HTML if request.headers.get("accept", "").startswith("text/html") else JSON


def _response(reply: Reply, **headers: str) -> Response:
    headers = {"Content-Security-Policy": "default-src 'none'", **headers}
    return Response(reply.body, reply.status, headers, reply.kind)


def _refusal(request: Request, error: PbError) -> Response:
    status = error.status if isinstance(error, _TurnedAway) else status_of(error)
    reply = reply_of(failure(error), _kind(request))._replace(status=status)
    return _response(reply, **({"Retry-After": "1"} if status == 429 else {}))


async def _not_found(request: Request, _: Exception | None = None) -> Response:
    hint = "Ask the referee for your link."
    return _refusal(request, _TurnedAway(404, "There is no seat at this address.", hint))


async def _seated(host: Host, handler: Handler, request: Request) -> ASGIApp:
    seat = host.table.notebook.notes.seat_with(request.path_params["key"])
    if seat is None:
        return await _not_found(request)
    try:
        if not host.allows(seat):
            raise _TurnedAway(429, "That is too much at once.", "Wait a moment.")
        return await handler(host, seat, request)
    except PbError as error:
        return _refusal(request, error)


def app_for(host: Host) -> Starlette:
    routes: list[tuple[str, str, Handler]] = [
        ("GET", "", slash),
        ("GET", "/", page),
        ("GET", "/state", state),
        ("POST", "/do", do),
        ("GET", "/events", events),
        ("POST", "/try", preview),
        ("POST", "/complete", complete),
        ("GET", "/panel/{name}", panel),
        ("GET", "/story.{format}", story),
    ]
    app = Starlette(
        routes=[
            Route(f"/{{key}}{path}", partial(_seated, host, handler), methods=[method])
            for method, path, handler in routes
        ],
        middleware=[Middleware(GZipMiddleware, compresslevel=6)],
        exception_handlers={404: _not_found, 405: _not_found},
    )
    app.router.redirect_slashes = False
    return app
