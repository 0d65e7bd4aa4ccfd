"""Every verb of every game, through each interface, on a small campaign and a large one.

Usage: python -m benchmarks.verbs [--entries N] [--games GAME...] [--runs N]

The large campaign is seeded random play with 400 more characters on stage. The table has the
slowest verbs for each interface, as multiples of a typer program that does nothing.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import httpx

from benchmarks.table import served
from benchmarks.timing import Program, elapsed, empty_typer, prompt_for
from commands.language.requests import read_request
from commands.language.words import split
from commands.main import CATALOG
from commands.terminal.play import take_turn
from commands.terminal.terminal import Terminal
from pb_events import PbError
from tests.support.random_play import CASTS, opening, random_line

_CROWD = {
    "point-blank": "--as henchman",
    "gangster": "--weapon colt",
    "whitehack": "--hp 4 --av 10 --st 5",
    "traveller": "--weapon revolver",
    "palladium": "--as low",
    "d20": "--attack club:+3:1d6",
}
_READING = ("status", "status --players", "sheet joe", "explain 5", "diff 9", "search look", "help")
_READING += ("cast", 'sql "select count(*) from rolls where entry = 9"')
_OF_A_SCENE = ("story", "story --format html", "history", "recap", "replay --json")
_POINT_BLANK = ("threat", "honour audit --scene {scene}", "shoot extra heroes --odds --force Now")
_SHRINKING = ("undo", "redo", "rewind", "remove", "set", "adventure")
pb = Program()
Lines = list[tuple[str, bool]]


def build(terminal: Terminal, system: str, entries: int, crowd: int) -> None:
    script = terminal.path.with_suffix(".fight")
    script.write_text(opening(system, "verbs"))
    pb(terminal.path, f"run {script}")
    campaign, random = terminal.campaign, Random(2)
    while len(campaign.journal) < entries:
        with suppress(PbError):
            line = random_line(campaign, random, _SHRINKING)
            campaign.submit(read_request(terminal.verb, split(line)))
    last = ("scene Last", "add Lookout --like joe", "remove lookout")
    for line in (*last, f"add extra --count {crowd} {_CROWD[system]}", "fight"):
        with suppress(PbError):
            take_turn(terminal, split(line))


def lines_for(terminal: Terminal, system: str) -> Iterator[tuple[str, bool]]:
    """A line for each verb that the game will take now, and whether it writes."""
    campaign, random, found = terminal.campaign, Random(3), set()
    for _ in range(3_000):
        line = random_line(campaign, random, ("redo", "rewind", "undo"))
        line = random.choice((line, line, f"declare {line}"))
        with suppress(PbError):
            if (name := terminal.verb(split(line))[0].name) not in found:
                take_turn(terminal, split(line))
                take_turn(terminal, ["undo"])
                found.add(name)
                yield line, True
    scene = campaign.state.scene
    yield from (
        (line, True)
        for line in ("enter lookout", "undo", "rewind 9", f"amend {campaign.head} --drop")
    )
    yield from ((line, False) for line in _READING)
    yield from ((f"{line} --scene {scene}", False) for line in _OF_A_SCENE)
    if "threat" in CATALOG.of(campaign.game):
        yield from ((line.format(scene=scene), False) for line in _POINT_BLANK)


def measure(terminal: Terminal, lines: Lines, runs: int) -> Iterator[tuple[str, str, float]]:
    """The interface, the line and its seconds."""
    head = terminal.campaign.head

    def seconds(job: Callable[[], object], writes: bool) -> float:
        times = []
        for _ in range(runs):
            times.append(elapsed(job))
            if writes:
                take_turn(terminal, ["rewind", str(head)])
        return median(times)

    for line, writes in lines:
        words = split(line)
        yield "command line", line, seconds(partial(pb, terminal.path, line), writes)
        yield "prompt", line, seconds(partial(take_turn, terminal, words), writes)
        if writes and words[0] not in ("amend", "adventure"):
            request = read_request(terminal.verb, words)
            yield "API", line, seconds(partial(terminal.campaign.submit, request), writes)
    with served(terminal.path) as (_, links), httpx.Client(trust_env=False, timeout=60) as client:

        def post(line: str) -> None:
            client.post(f"{links['referee']}do", json={"line": line}).raise_for_status()

        for line, writes in lines:
            yield "table", line, seconds(partial(post, line), writes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=20_000, help="in the large campaign")
    parser.add_argument("--games", nargs="+", choices=CASTS, default=CASTS)
    parser.add_argument("--runs", type=int, default=3, help="of each line")
    arguments = parser.parse_args()
    sizes = {"small": (40, 5), "large": (arguments.entries, 400)}
    empty = median(empty_typer() for _ in range(11))
    times: dict[tuple[str, str], list[tuple[float, str]]] = {}
    for system in arguments.games:
        for size, (entries, crowd) in sizes.items():
            with (
                tempfile.TemporaryDirectory() as folder,
                prompt_for(Path(folder) / "c.db") as terminal,
            ):
                build(terminal, system, entries, crowd)
                lines = [*lines_for(terminal, system)]
                for interface, line, seconds in measure(terminal, lines, arguments.runs):
                    name = terminal.verb(split(line))[0].name + " --odds" * ("--odds" in line)
                    timed = (seconds / empty, f"{system} `{name}`")
                    times.setdefault((interface, size), []).append(timed)
    print("| Interface | Campaign | Timed | Median | The slowest |\n|---|---|---|---|---|")
    for (interface, size), each in sorted(times.items()):
        slowest = ", ".join(
            f"{name} {ratio:.2g}×" for ratio, name in sorted(each, reverse=True)[:3]
        )
        middle = median(ratio for ratio, _ in each)
        print(f"| {interface} | {size} | {len(each)} | {middle:.2g}× | {slowest} |")


if __name__ == "__main__":
    main()
