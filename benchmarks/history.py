"""The verbs of the plot, preparation and thrown dice, on a short campaign and a long one.

Usage: python -m benchmarks.history [--chapters N]

A chapter is one prepared scene of 64 entries, of which 20 are private messages. The figures are
milliseconds of processor time, for the short campaign and then the long one. The table's leave
out HTTP, and a page's is its redraw after an entry.
"""

import argparse
import io
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.timing import Program, elapsed, processor_time, prompt_for
from commands.language.requests import read_request
from commands.language.words import split
from commands.terminal.play import take_turn
from commands.terminal.terminal import Terminal
from commands.web.table_store import REFEREE, SCREEN
from commands.web.views import PageRenderer
from tests.support.hosting import Hosted
from tests.support.long_play import OPENING, SEATS, chapter, play

_SHORT = 6
_ROUNDS = 3
_INTERFACES = ("command line", "prompt", "API", "table")
_ASKING = ("check", "go", "die")
"""These verbs always go through the table, which asks for the dice."""
_READING = ("status", "cast", "recap", "story --scene {n}", "prepared", "explain 6", "search zebra")
_NAMES = {REFEREE: "the referee", SCREEN: "the screen"}
pb = Program()
Job = Callable[[], object]


def steps(table: Hosted, terminal: Terminal, interface: str, n: int) -> Iterator[tuple[str, Job]]:
    """Play chapter `n`, yielding the name and job of each step that the interface can take."""
    for name, seat, line in chapter(table, n):
        words = split(line)
        if interface == "table":
            yield name, partial(table.do, seat, line)
        elif seat != REFEREE or words[0] in _ASKING:
            table.do(seat, line)
        elif interface != "API":
            yield name, _typed(terminal, interface, line)
        elif terminal.verb(words)[0].command:
            terminal.refresh()
            yield name, partial(terminal.campaign.submit, read_request(terminal.verb, words))
        else:
            table.do(seat, line)
    for line in _READING if interface in ("command line", "prompt") else ():
        yield line.format(n="N"), _typed(terminal, interface, line.format(n=n))


def _typed(terminal: Terminal, interface: str, line: str) -> Job:
    if interface == "prompt":
        return partial(take_turn, terminal, split(line))
    return partial(pb, terminal.path, line)


def measure(path: Path, chapters: int) -> Iterator[tuple[str, str, float]]:
    """Yield the name, interface and seconds of each step of some chapters after this many."""
    with redirect_stdout(io.TextIOWrapper(io.BytesIO())):
        table, pages = Hosted(path, OPENING), PageRenderer()
    with closing(table), prompt_for(path) as terminal:
        play(table, range(1, chapters + 1))
        for n, interface in enumerate(_INTERFACES * _ROUNDS, chapters + 1):
            for name, job in steps(table, terminal, interface, n):
                yield name, interface, elapsed(job, processor_time)
                for seat in SEATS if interface == "table" else ():
                    draw = partial(pages.view, table.seat(seat))
                    yield (
                        f"the page of {_NAMES.get(seat, seat)}",
                        interface,
                        elapsed(draw, processor_time),
                    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chapters", type=int, default=200, help="in the long campaign")
    sizes = _SHORT, parser.parse_args().chapters
    times: defaultdict[tuple[str, str, int], list[float]] = defaultdict(list)
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            for name, interface, seconds in measure(Path(folder) / "c.db", size):
                times[name, interface, size].append(seconds * 1000)
    print(f"| What | {' | '.join(_INTERFACES)} |\n" + "|---" * 5 + "|")
    for name in sorted({name for name, _, _ in times}):
        pairs = ([times[name, interface, size] for size in sizes] for interface in _INTERFACES)
        cells = (" → ".join(f"{median(each):.1f}" for each in pair if each) for pair in pairs)
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
