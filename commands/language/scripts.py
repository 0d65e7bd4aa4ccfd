"""Reading `.fight` scripts, and the scenarios that are written in the same language."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from commands.language.words import split
from pb_events import BadUsage, PbError, Unusable
from pb_events.messages import Message
from pb_events.model import limits

REPLAYS = Path(__file__).parents[2] / "replays"
_LINE = r"([^\r\n]*)(?:\r\n?|\n|\Z)"


def path_of(name: str | Path) -> Path:
    """Expand a leading ~. One that names no user's home is left alone, as in the shell."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises)


def shipped_scenarios() -> dict[str, Path]:
    return {path.stem: path for path in sorted((REPLAYS / "scenarios").glob("*.fight"))}


def open_input(file: str | Path) -> AbstractContextManager[BinaryIO]:
    """Open a file that the user has named, or standard input for "-"."""
    try:
        return nullcontext(sys.stdin.buffer) if file == "-" else path_of(file).open("rb")
    except OSError as error:
        raise Unusable(f"Cannot read {file}: {error.strerror}.", "Check the name.") from None


def read_script(file: str | Path, most: int = limits.SCRIPT_BYTES) -> str:
    with open_input(file) as source:
        return text_of(source.read(most + 1), str(file), most)


def text_of(data: bytes, file: str, most: int) -> str:
    """Decode the bytes of a script, which must be UTF-8 text of at most `most` bytes."""
    if len(data) > most:
        raise Unusable(f"{file} is over the limit of {most >> 20} MB.", "Split it into several.")
    try:
        text = data.decode("utf-8-sig")
        bad = data.find(b"\x00")
    except UnicodeDecodeError as error:
        bad = error.start
    if bad >= 0:
        line = data.count(b"\n", 0, bad) + 1
        raise Unusable(f"{file} is not UTF-8 text (line {line}).", "Save it again as UTF-8.")
    return text


def numbered(text: str) -> Iterator[tuple[int, str]]:
    return enumerate((line[1] for line in re.finditer(_LINE, text)), 1)


def commands_of(text: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the words of each line that is not blank or a comment."""
    for number, line in numbered(text):
        with at_line(name, number):
            words = split(line)
            if words and "\x1b" in words[0]:
                raise BadUsage("It has a terminal's colour codes.", "Save it as plain text.")
        if words:
            yield number, words


@contextmanager
def at_line(name: str, number: int) -> Iterator[None]:
    try:
        yield
    except PbError as error:
        error.problem = Message(f"{name}, line {number}: ", error.problem)
        raise
