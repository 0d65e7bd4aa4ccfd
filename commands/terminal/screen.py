"""Where output goes. Colour and width suit the place, and users' text cannot steer a terminal."""

import codecs
import errno
import io
import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import IO, Any

from pb_events import BadUsage, PbError
from projections.formatting.lines import Line, Tone, laid_out, printable

_STYLES: dict[str, dict[str, Any]] = {
    "head": {"bold": True},
    "dim": {"dim": True},
    "good": {"fg": "green"},
    "bad": {"fg": "red"},
    "warn": {"fg": "yellow"},
    "code": {"fg": "cyan"},
}


def _painted(text: str, tone: Tone) -> str:
    import typer

    return typer.style(text, **_STYLES[tone])


class _Terminal(io.RawIOBase):
    """Writes through typer, which makes a Windows console obey colour codes."""

    def __init__(self) -> None:
        import typer

        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        text = typer.get_text_stream("stdout", encoding="utf-8")
        self._echo = partial(typer.echo, file=text, nl=False, color=True)

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._echo(self._decode(bytes(data)))
        return len(data)


class OutputLost(OSError):
    """Standard output could not be written."""


def _lost(error: OSError) -> OSError:
    # Windows gives EINVAL for a pipe whose reader has gone.
    closed = isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)
    return (BrokenPipeError if closed else OutputLost)(*error.args)


class Screen:
    def __init__(self) -> None:
        self.terminal = sys.stdout.isatty()
        self.out: IO[bytes] = io.BufferedWriter(_Terminal()) if self.terminal else sys.stdout.buffer
        self.colour = (
            self.terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        )

    @property
    def width(self) -> int:
        return min(max(shutil.get_terminal_size().columns, 40), 120)

    def show(self, lines: Iterable[Line]) -> None:
        self.write(laid_out(lines, self.width, _painted if self.colour else None))

    def write(self, chunks: Iterable[str]) -> None:
        """Write text as it is. The caller has already escaped any users' text in it."""
        for chunk in chunks:
            try:
                self.out.write(chunk.encode())
            except OSError as error:
                raise _lost(error) from None

    def clear(self) -> None:
        self.write(["\x1b[H\x1b[2J" if self.terminal else "\n"])

    def flush(self) -> None:
        try:
            self.out.flush()
        except OSError as error:
            raise _lost(error) from None

    def aside(self, text: str) -> None:
        """Print a notice on stderr, apart from the output."""
        print(printable(text), file=sys.stderr, flush=True)

    def complain(self, error: PbError) -> int:
        """Say what is wrong and what to try, and return the exit status."""
        with suppress(OSError):
            self.flush()
        self.aside(error.message)
        if error.hint:
            self.aside(f"Hint: {error.hint}")
        return 2 if isinstance(error, BadUsage) else 1
