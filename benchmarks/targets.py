"""The speed targets, each as a ratio measured in this one run.

Usage: python -m benchmarks.targets [--only NAME...] [--keep FOLDER]
"""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from benchmarks import campaigns, stock_baseline
from benchmarks.campaigns import SHOT, SHOWDOWN
from benchmarks.timing import Program, Row, elapsed, empty_typer, in_turn, prompt_for, tabulate
from commands.language.words import split
from commands.terminal.play import take_turn
from pb_events import Campaign, Request
from pb_events.model.command import Command
from pb_events.point_blank.commands import Hero, Lose
from projections.formatting.command_text import line_of

SMALL, MIDDLING, LARGE = 1_000, 100_000, 1_000_000
_EVERYDAY = {
    "shoot": (SHOT, "undo"),
    "undo": ("undo", "redo"),
    "status": ("status", ""),
    "status --at": ("status --at s{scene}r2p3", ""),
    "amend": ("amend {late} --insert -- note Rain", "undo"),
    "honour audit --scene": ("honour audit --scene {scene}", ""),
    "story --scene": ("story --scene {scene}", ""),
    "recap": ("recap --evening {scene}", ""),
    "search": ("search xylophone", ""),
    "sql": ('sql "select * from rolls where entry = {late}"', ""),
    "enter": ("enter fence-of-bay-{scene}a", "undo"),
    "declare": (f"declare {SHOT}", "undo"),
    "go": ("go", "undo"),
}
"""Each line, and what puts the campaign back as it was."""
pb = Program()


class Bench:
    def __init__(self, folder: Path, kept: Path) -> None:
        self.folder, self._kept = folder, kept

    def campaign(self, size: int, crowd: int = 0) -> Path:
        path = self._kept / f"{size}-{crowd}.db"
        if not path.exists():
            campaigns.build(path, size, crowd=crowd)
        return path

    def stock(self, measure: str) -> float:
        return stock_baseline.run(100_000, str(self.folder))[measure]

    def replay(self) -> Iterator[Row]:
        path = self.campaign(LARGE)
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
        yield what, f"{rate / stock:.2f}×", "≥ 1.3×"

    def one_shot(self) -> Iterator[Row]:
        for line, restore in ((SHOT, "undo"), ("undo", "redo"), ("status", "")):
            job = partial(_restored, self.campaign(SMALL), line, restore)
            empty, ours = in_turn(11, empty_typer, job)
            what = f"`{line.split()[0]}`: {ours * 1000:.0f} ms, empty typer {empty * 1000:.0f} ms"
            yield what, f"{ours / empty:.2f}×", "≤ 1.2×"

    def home(self) -> Iterator[Row]:
        (folder := self.folder / "home").mkdir()
        for number, size in enumerate([LARGE] + [SMALL] * 19):
            shutil.copyfile(self.campaign(size), folder / f"{number}.db")
        empty, ours = in_turn(11, empty_typer, partial(_until_home_page, folder))
        what = f"`home` to its page, 20 campaigns: {ours * 1000:.0f} ms"
        yield f"{what}, empty typer {empty * 1000:.0f} ms", f"{ours / empty:.2f}×", "≤ 3×"

    def flat(self) -> Iterator[Row]:
        paths = self.campaign(SMALL), self.campaign(LARGE)
        for name, (line, restore) in _EVERYDAY.items():
            jobs = []
            for path in paths:
                if name == "go":
                    pb(path, f"declare {SHOT}")
                with Campaign.open(path) as campaign:
                    late = campaign.head
                    for _ in range(30):
                        late = campaign.journal.links(late).parent
                    typed = line.format(scene=campaign.state.scene // 3 + 1, late=late)
                jobs.append(partial(_restored, path, typed, restore))
                # The first may have a cache to build.
                jobs[-1]()
            small, large = in_turn(21, *jobs)
            what = f"`{name}`, large against small: {large * 1000:.0f} ms"
            yield what, f"{large / small:.2f}×", "≤ 1.1×"
        for path in paths:
            pb(path, "undo")

    def crowd(self) -> Iterator[Row]:
        few, many = (self.campaign(MIDDLING, crowd) for crowd in (0, 440))
        for line in ("story", "story --format html"):
            small, large = in_turn(3, partial(pb, few, line), partial(pb, many, line))
            what = f"`{line}` with 490 on stage against 50: {large:.2f} s"
            yield what, f"{large / small:.2f}×", "≤ 1.5×"

    def audit(self) -> Iterator[Row]:
        def audited(changes: int) -> float:
            path = Path(tempfile.mkdtemp(dir=self.folder)) / "undone.db"
            with Campaign.draft(path, Request(campaigns.NEW)) as campaign:
                campaign.do(Hero("Joe", "red"))
                for n in range(changes):
                    campaign.do(Lose("red", "kill-cop", points=10 + n % 9), why=f"Slight {n}")
                    campaign.undo()
            return pb(path, "honour audit")

        few, many = in_turn(3, partial(audited, 1_000), partial(audited, 10_000))
        what = f"`honour audit` at 10× the undone changes: {many:.1f} s"
        yield what, f"{many / few:.1f}×", "≤ 11×"

    def prompt(self) -> Iterator[Row]:
        empty = median(empty_typer() for _ in range(11))
        with prompt_for(self.campaign(LARGE)) as terminal:

            def typed(line: str) -> float:
                return elapsed(lambda: take_turn(terminal, split(line)))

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
        for step in SHOWDOWN:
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
        small, large = (self._bulk(size) for size in (MIDDLING, LARGE))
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
        lines = (SHOT, "undo", "status", "status --no-cache", "export", "verify")
        for line in (*lines, "replay --json", "story", "story --format html"):
            name = line.removesuffix(SHOT.removeprefix("shoot"))
            peak = pb.peak_megabytes(self.campaign(LARGE), line)
            yield f"Peak memory of `{name}`", f"{peak:.0f} MB", "≤ 80 MB"


def _until_home_page(folder: Path) -> float:
    """Return the seconds from starting `pb home` to having read its whole page."""
    words = [*pb.words(folder / "unused.db", "home --no-browser --json"), "--folder", str(folder)]
    fetch, start = build_opener(ProxyHandler({})).open, time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.PIPE, env=pb.environment) as program:
        link = json.loads(program.stdout.readline())["home"]
        page = fetch(link).read()
        seconds = time.perf_counter() - start
        fetch(f"{link}stop", b"").read()
    assert page.count(b"Last played") == 20
    return seconds


def _restored(path: Path, line: str, restore: str) -> float:
    seconds = pb(path, line)
    if restore:
        pb(path, restore)
    return seconds


if __name__ == "__main__":
    measures = "replay append one_shot home flat prompt simulate crowd audit scaling memory"
    tabulate(__doc__, Bench, tuple(measures.split()))
