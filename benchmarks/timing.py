"""Timing programs, and printing a table of ratios."""

import argparse
import compileall
import io
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from commands.language.words import split
from commands.main import terminal_for
from commands.terminal.screen import Screen
from commands.terminal.terminal import Terminal

ROOT = Path(__file__).parent.parent
Row = tuple[str, str, str]
_EMPTY_PROGRAM = "import typer\napp = typer.Typer()\n@app.command()\ndef main(): pass\napp()"
_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Program:
    """`pb` as it is in one source tree."""

    def __init__(self, tree: Path = ROOT) -> None:
        self.environment = os.environ | {"PYTHONPATH": str(tree), "PYTHONSAFEPATH": "1"}
        # As pip does on installing. An editable install may otherwise compile at every start.
        for package in ("pb_events", "commands", "projections"):
            compileall.compile_dir(tree / package, quiet=1)

    def words(self, file: Path, line: str) -> list[str]:
        start = "from commands.main import main; main()"
        return [sys.executable, "-c", start, "-f", str(file), *split(line)]

    def __call__(self, file: Path, line: str, output: str | Path = os.devnull) -> float:
        """The seconds that a command takes."""
        return _timed(self.words(file, line), output, self.environment)

    def peak_megabytes(self, file: Path, line: str) -> float:
        """From a small parent, since a child's peak starts at the size of whoever forked it."""
        probe = [sys.executable, "-c", _PEAK, *self.words(file, line)]
        return int(subprocess.check_output(probe, env=self.environment)) / 1024


def empty_typer() -> float:
    return _timed([sys.executable, "-c", _EMPTY_PROGRAM], os.devnull, None)


def prompt_for(path: Path) -> Terminal:
    """Return a terminal on a campaign, whose output is thrown away."""
    screen = Screen()
    screen.out = io.BytesIO()
    return terminal_for(str(path), screen)


def elapsed(job: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    job()
    return clock() - start


def processor_time() -> float:
    """Return the processor seconds of this process and of its children that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _timed(command: list[str], output: str | Path, environment: dict[str, str] | None) -> float:
    with Path(output).open("wb") as sink:
        return elapsed(lambda: subprocess.run(command, stdout=sink, env=environment, check=True))


def in_turn(runs: int, *jobs: Callable[[], float]) -> list[float]:
    """The median of each job, taken in rotation so that any drift falls on all alike."""
    return [
        median(times) for times in zip(*([job() for job in jobs] for _ in range(runs)), strict=True)
    ]


def tabulate(
    about: str | None,
    bench: Callable[..., object],
    measures: tuple[str, ...],
    on_request: tuple[str, ...] = (),
    required: tuple[str, ...] = (),
) -> None:
    """Run the chosen methods of `bench(scratch, kept, *required)`, each of which yields rows."""
    parser = argparse.ArgumentParser(description=about)
    for name in required:
        parser.add_argument(name)
    parser.add_argument("--only", nargs="+", choices=measures + on_request, default=measures)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep and reuse campaigns")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=arguments.keep) as scratch:
        given = (getattr(arguments, name) for name in required)
        measured = bench(Path(scratch), arguments.keep or Path(scratch), *given)
        print("| What | Measured | Target |\n|---|---|---|")
        for name in arguments.only:
            rows: Iterator[Row] = getattr(measured, name)()
            for row in rows:
                print(f"| {' | '.join(row)} |", flush=True)
