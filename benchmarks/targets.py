"""The speed targets, each as a ratio measured in this one run.

Usage: python -m benchmarks.targets [--large EVENTS] [--only NAME...]
"""

import argparse
import compileall
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks import campaigns, stock_baseline
from commands.language.words import split
from commands.main import terminal_for
from commands.terminal.play import take_turn
from commands.terminal.screen import Screen
from pb_events import Campaign, Request
from pb_events.model.command import Command
from projections.text.command_text import line_of

PB = str(Path(sys.executable).with_name("pb"))
EMPTY_PROGRAM = "import typer\napp = typer.Typer()\n@app.command()\ndef main(): pass\napp()"
SHOT = "shoot joe thug --force benchmark"
Row = tuple[str, str, str]


def compile_sources() -> None:
    """As pip does on installing. An editable install may otherwise compile at every start."""
    for package in ("pb_events", "commands", "projections"):
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)


def timed(*command: str | Path, output: str | Path = os.devnull) -> float:
    with Path(output).open("wb") as sink:
        start = time.perf_counter()
        subprocess.run(command, stdout=sink, check=True)
        return time.perf_counter() - start


def pb(file: Path, line: str, output: str | Path = os.devnull) -> float:
    return timed(PB, "-f", file, *split(line), output=output)


def peak_megabytes(file: Path, line: str) -> float:
    """From a small parent, since a child's peak starts at the size of whoever forked it."""
    probe = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    kilobytes = subprocess.check_output([sys.executable, "-c", probe, PB, "-f", file, *split(line)])
    return int(kilobytes) / 1024


def in_turn(runs: int, *jobs: Callable[[], float]) -> list[float]:
    """The median of each job, taken in rotation so that any drift falls on all alike."""
    return [
        median(times) for times in zip(*([job() for job in jobs] for _ in range(runs)), strict=True)
    ]


class Bench:
    def __init__(self, folder: Path, large: int, keep: Path | None) -> None:
        self.folder, self.sizes = folder, (1_000, large // 10, large)
        self._kept = keep or folder

    def campaign(self, size: int) -> Path:
        path = self._kept / f"{size}.db"
        if not path.exists():
            campaigns.build(path, size)
        return path

    def stock(self, measure: str) -> float:
        return stock_baseline.run(100_000, str(self.folder))[measure]

    def empty(self) -> float:
        return timed(sys.executable, "-c", EMPTY_PROGRAM)

    def replay(self) -> Iterator[Row]:
        path = self.campaign(self.sizes[-1])
        with Campaign.open(path) as campaign:
            events = sum(len(entry.events) for entry in campaign.history())
        seconds, stock = in_turn(
            3, lambda: pb(path, "status --no-cache"), lambda: self.stock("replay_eps")
        )
        rate = events / seconds
        yield (
            f"Full replay: {rate:,.0f} events/s, stock {stock:,.0f}",
            f"{rate / stock:.1f}×",
            "≥ 12×",
        )

    def append(self) -> Iterator[Row]:
        log: list[Request[Command]] = []
        events = campaigns.build(self.folder / "logged.db", 100_000, log)

        def ours() -> float:
            with tempfile.TemporaryDirectory(dir=self.folder) as folder:
                campaign = Campaign.create(Path(folder) / "append.db", campaigns.NEW)
                start = time.perf_counter()
                for request in log:
                    campaign.do(request.command)
                campaign.close()
                return len(log) / (time.perf_counter() - start)

        rate, stock = in_turn(3, ours, lambda: self.stock("append_eps") / 10)
        size = events / len(log)
        what = f"Appending: {rate:,.0f} entries/s of {size:.1f} events, stock {stock:,.0f}"
        yield what, f"{rate / stock:.2f}×", "≥ 2×"

    def one_shot(self) -> Iterator[Row]:
        paths = [self.campaign(size) for size in (self.sizes[0], self.sizes[-1])]
        scenes, heads = [], []
        for path in paths:
            with Campaign.open(path) as campaign:
                scenes.append(campaign.state.scene)
                heads.append(campaign.head)
        # Each is followed by what puts the campaign back as it was.
        lines: dict[str, tuple[Callable[[int], str], str, str]] = {
            "shoot": (lambda n: SHOT, "undo", "≤ 1.4×"),
            "undo": (lambda n: "undo", "redo", "≤ 1.4×"),
            "status": (lambda n: "status", "", "≤ 1.6×"),
            "status --at": (lambda n: f"status --at s{scenes[n] // 3 + 1}r2p3", "", ""),
            "amend": (lambda n: f"amend {heads[n] - 30} --insert -- note Rain", "undo", ""),
            "honour audit --scene": (
                lambda n: f"honour audit --scene {scenes[n] // 3 + 1}",
                "",
                "",
            ),
            "story --scene": (lambda n: f"story --scene {scenes[n] // 3 + 1}", "", ""),
        }
        for name, (line, restore, target) in lines.items():

            def job(n: int, line: Callable[[int], str] = line, restore: str = restore) -> float:
                seconds = pb(paths[n], line(n))
                if restore:
                    pb(paths[n], restore)
                return seconds

            empty, small, large = in_turn(11, self.empty, lambda: job(0), lambda: job(1))
            if target:
                yield (
                    f"`{name}`: {small * 1000:.0f} ms, empty typer {empty * 1000:.0f} ms",
                    f"{small / empty:.2f}×",
                    target,
                )
            yield (
                f"`{name}`, large against small: {large * 1000:.0f} ms",
                f"{large / small:.2f}×",
                "≤ 1.1×",
            )

    def prompt(self) -> Iterator[Row]:
        screen = Screen()
        screen.out = io.BytesIO()
        empty = median(self.empty() for _ in range(11))
        with terminal_for(str(self.campaign(self.sizes[-1])), screen) as terminal:

            def typed(line: str) -> float:
                start = time.perf_counter()
                take_turn(terminal, split(line))
                return time.perf_counter() - start

            times = in_turn(
                101, lambda: typed(SHOT), lambda: typed("undo"), lambda: typed("status")
            )
            cast = len(terminal.campaign.state.characters)
        for name, seconds, target in zip(
            ("shoot", "undo", "status"), times, (50, 50, 20), strict=True
        ):
            what = f"`{name}` at the prompt, {cast} on stage: {seconds * 1000:.1f} ms"
            yield what, f"1/{empty / seconds:.0f}", f"≤ 1/{target}"

    def simulate(self) -> Iterator[Row]:
        path, output = self.folder / "showdown.db", self.folder / "results.json"
        for step in ("new --seed s --scenario bank-job", *["scene --next"] * 3):
            pb(path, step)
        line = "simulate --runs 20000 --cores 2 --json"
        seconds, stock = in_turn(
            3, lambda: pb(path, line, output), lambda: self.stock("replay_eps")
        )
        rate = json.loads(output.read_text())["attacks"] / seconds
        yield (
            f"`simulate`: {rate:,.0f} rolls to hit/s, stock {stock:,.0f}",
            f"{rate / stock:.1f}×",
            "≥ 3×",
        )

    def scaling(self) -> Iterator[Row]:
        small, large = (self._bulk(size) for size in self.sizes[1:])
        for name in small:
            what = f"`{name}` at 10× the events: {large[name]:.1f} s"
            yield what, f"{large[name] / small[name]:.1f}×", "≤ 11×"

    def _bulk(self, size: int) -> dict[str, float]:
        path, scratch = self.campaign(size), Path(tempfile.mkdtemp(dir=self.folder))
        with Campaign.open(path) as campaign, (scratch / "all.fight").open("w") as script:
            lines = (line_of(entry.command) for entry in campaign.history())
            script.write(f"{next(lines)} --seed {campaigns.NEW.seed}\n")
            script.writelines(f"{line}\n" for line in lines if not line.startswith("amend"))
        times = {
            "run": pb(scratch / "run.db", f"run {scratch}/all.fight"),
            "story": pb(path, "story"),
            "export": pb(path, "export", scratch / "all.jsonl"),
            "import": pb(scratch / "import.db", f"import {scratch}/all.jsonl"),
            "verify": pb(path, "verify"),
            "sql": pb(scratch / "import.db", 'sql "select count(*) from rolls"'),
        }
        shutil.rmtree(scratch)
        return times

    def memory(self) -> Iterator[Row]:
        path = self.campaign(self.sizes[-1])
        for line in (SHOT, "undo", "status", "status --no-cache", "export", "verify"):
            name = line.removesuffix(SHOT.removeprefix("shoot"))
            yield f"Peak memory of `{name}`", f"{peak_megabytes(path, line):.0f} MB", "≤ 80 MB"


def main() -> None:
    names = ("replay", "append", "one_shot", "prompt", "simulate", "scaling", "memory")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", type=int, default=1_000_000, help="events in the large campaign")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep and reuse campaigns")
    arguments = parser.parse_args()
    compile_sources()
    with tempfile.TemporaryDirectory(dir=arguments.keep) as scratch:
        bench = Bench(Path(scratch), arguments.large, arguments.keep)
        print("| What | Measured | Target |\n|---|---|---|")
        for name in arguments.only:
            for row in getattr(bench, name)():
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
