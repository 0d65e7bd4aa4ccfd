"""A verb that might take long is done by a process of its own, so the table never waits for it.

The process is given an errand and the form wanted, and writes a status, a line break and the body.
"""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from itertools import chain, islice
from pathlib import Path

import msgspec

from commands.results import AnyResult, failure
from commands.seat import Seat
from commands.verbs.record import Export
from commands.web import limits
from commands.web.rendering import lines_html
from commands.web.table import HTML, JSON, Errand, status_of
from pb_events.errors import PbError

DOCUMENT = "document"
_ROOT = str(Path(__file__).parents[2])
_START = f"import sys; sys.path.append({_ROOT!r}); from {__name__} import main; main()"


@asynccontextmanager
async def sent(errand: Errand, kind: str) -> AsyncIterator[tuple[int, AsyncIterator[bytes]]]:
    pipe = asyncio.subprocess.PIPE
    # Without -P, a folder called `commands` beside the campaign would be imported.
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-c", _START, stdin=pipe, stdout=pipe
    )
    assert child.stdin
    child.stdin.write(msgspec.json.encode((errand, kind)))
    child.stdin.close()

    def stop() -> None:
        with suppress(ProcessLookupError):
            child.terminate()

    async def body() -> AsyncIterator[bytes]:
        while child.stdout and (chunk := await child.stdout.read(2**16)):
            yield chunk

    deadline = asyncio.get_running_loop().call_later(limits.ERRAND_SECONDS, stop)
    try:
        assert child.stdout
        status = await child.stdout.readline()
        if not status:
            raise PbError("That was stopped before it had finished.", "Try it from a terminal.")
        yield int(status), body()
    finally:
        deadline.cancel()
        if not (child.stdout and child.stdout.at_eof()):
            stop()
        await child.communicate()


def main() -> None:
    # Leaving by an exception stops a simulation's workers too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    out = sys.stdout.buffer
    with suppress(KeyboardInterrupt, BrokenPipeError):
        errand, kind = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[Errand, str])
        with Seat(Path(errand.path), errand.player) as seat:
            result = seat.do(errand.line)
            try:
                rest = iter(_text(result, kind))
                start = list(islice(rest, 100))
            except PbError as error:
                result = failure(error)
                start, rest = list(_text(result, kind)), iter(())
            out.writelines(map(str.encode, chain([f"{status_of(result.error)}\n"], start, rest)))
            out.flush()


def _text(result: AnyResult, kind: str) -> Iterable[str]:
    if kind == HTML:
        return lines_html(result)
    if kind == JSON and not isinstance(result, Export):
        return result.json() if not result.error else failure(result.error).json()
    return result.text()
