"""This source against an earlier revision, side by side, on campaigns that the revision made.

Usage: python -m benchmarks.release REVISION [--only NAME...] [--keep FOLDER]
"""

import io
import json
import shutil
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pexpect

from benchmarks.campaigns import SHOWDOWN
from benchmarks.timing import ROOT, Program, Row, in_turn, tabulate

STORY_EVENTS = 120_000
"""About 20,000 entries."""


class Bench:
    def __init__(self, folder: Path, kept: Path, revision: str) -> None:
        find = ["git", "rev-parse", "--verify", "--short", f"{revision}^{{commit}}"]
        commit = subprocess.check_output(find, cwd=ROOT, text=True).strip()
        self.folder, self._kept, self._tree = folder, kept, folder / commit
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as source:
            source.extractall(self._tree, filter="data")
        self.programs = Program(), Program(self._tree)

    def campaign(self, events: int) -> Path:
        path = self._kept / f"{self._tree.name}-{events}.db"
        if not path.exists():
            build = "import pathlib, sys; from benchmarks.campaigns import build;"
            build += "build(pathlib.Path(sys.argv[1]), int(sys.argv[2]))"
            command = [sys.executable, "-c", build, path, str(events)]
            subprocess.run(command, env=self.programs[1].environment, check=True)
        return path

    def both(self, campaign: Path, line: str, runs: int) -> list[float]:
        """Our seconds, and the revision's. Each has its own copy, and output in `output(n)`."""

        def job(n: int) -> float:
            return self.programs[n](copies[n], line, self.output(n))

        copies = [self.folder / f"{n}-{campaign.name}" for n in (0, 1)]
        for program, copy in zip(self.programs, copies, strict=True):
            if not copy.exists():
                program(shutil.copy(campaign, copy), "status")
        return in_turn(runs, partial(job, 0), partial(job, 1))

    def output(self, n: int) -> Path:
        return self.folder / f"output-{n}"

    def story(self) -> Iterator[Row]:
        for line in ("story", "story --format html"):
            ours, theirs = self.both(self.campaign(STORY_EVENTS), line, 5)
            what = f"`{line}` of 20,000 entries: {ours:.2f} s, was {theirs:.2f}"
            yield what, f"{ours / theirs:.2f}×", "≤ 1.1×"
        ours, theirs = (self.output(n).stat().st_size / 1e6 for n in (0, 1))
        yield f"That page: {ours:.1f} MB, was {theirs:.1f}", f"{ours / theirs:.2f}×", "≤ 1.1×"

    def simulate(self) -> Iterator[Row]:
        path = self.folder / "showdown.db"
        for step in SHOWDOWN:
            self.programs[1](path, step)
        for runs in (1_000, 20_000):
            ours, theirs = self.both(path, f"simulate --runs {runs} --json", 3)
            rolls = [json.loads(self.output(n).read_text())["attacks"] for n in (0, 1)]
            what = f"`simulate`, {runs:,} runs: {ours:.2f} s, was {theirs:.2f}"
            what += f", with {rolls[0] / rolls[1]:.2f}× the rolls"
            yield what, f"{ours / theirs:.2f}×", "≤ 1.1×"
        (seconds,) = in_turn(5, partial(self._first_estimate, path))
        yield "Its first estimate on a terminal", f"{seconds:.2f} s", "≤ 0.5 s"

    def _first_estimate(self, path: Path) -> float:
        ours, start = self.programs[0], time.perf_counter()
        program, *words = ours.words(path, "simulate --runs 1000000")
        with pexpect.spawn(program, words, env=ours.environment | {"TERM": "xterm"}) as screen:
            screen.expect("Heroes win")
            seconds = time.perf_counter() - start
            screen.sendintr()
            screen.expect(pexpect.EOF)
        return seconds


if __name__ == "__main__":
    tabulate(__doc__, Bench, ("story", "simulate"), required=("revision",))
