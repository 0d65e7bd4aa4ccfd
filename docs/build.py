"""Brings the manual up to date with the program: python -m docs.build [--screenshot]

In each page, the `$ pb` lines of the console blocks are run in order, in an empty folder, and their
output is put under them. What stands between `<!-- KIND: GAME -->` and `<!-- end -->` is made anew.
The tests fail if a page would change.
"""

import base64
import contextlib
import io
import json
import os
import re
import shlex
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from unittest import mock

from freezegun import freeze_time

from commands.language.help import about, overview, page
from commands.main import CATALOG, run
from pb_events.games import load_game
from projections.formatting.lines import Line, wrap
from projections.views.rulebook import rulebook

ROOT = Path(__file__).parent.parent
PAGES = sorted((ROOT / "docs").glob("*.md"))
_CONSOLE = re.compile(r"(?<=```console\n).*?(?=```)", re.DOTALL)
_MADE = re.compile(r"(<!-- ([a-z-]+): ([a-z0-9-]+) -->\n).*?(?=<!-- end -->)", re.DOTALL)


def rebuilt(text: str) -> str:
    with _empty_folder():
        text = _MADE.sub(lambda m: f"{m[1]}{''.join(_MAKERS[m[2]](m[3]))}", text)
        return _CONSOLE.sub(lambda block: "".join(_session(block[0])), text)


@contextlib.contextmanager
def _empty_folder() -> Iterator[None]:
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, COLUMNS="80"),
        mock.patch("time.localtime", time.gmtime),
        freeze_time("2030-06-14 20:30"),
    ):
        shutil.copytree(ROOT / "replays", "replays")
        yield


def pb(line: str) -> str:
    """Run a line, and return what the program prints, refusals included."""
    screen = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
        run(shlex.split(line))
    screen.seek(0)
    return screen.read().rstrip("\n") + "\n"


def _session(block: str) -> Iterator[str]:
    for line in re.findall(r"^\$ pb (.*)", block, re.MULTILINE):
        yield f"$ pb {line}\n{pb(line)}"


def _rules(system: str) -> Iterator[str]:
    for topic, rules in groupby(rulebook(load_game(system)).values(), lambda rule: rule.topic):
        yield f"\n### {topic}\n\n| Rule | Source | As played |\n|---|---|---|\n"
        yield from (f"| `{rule.id}` | {rule.source} | {rule.text} |\n" for rule in rules)


def _verbs(system: str) -> Iterator[str]:
    """Yield a table of the verbs that are this game's own."""
    common = set.intersection(
        *(set(CATALOG.of(load_game(s))) for s in ("point-blank", "palladium"))
    )
    yield "\n| Verb | What it does | Example |\n|---|---|---|\n"
    for name in CATALOG.of(load_game(system)):
        if name not in common - {"hero", "add"}:
            text = about(load_game(system), name)
            yield f"| `{name}` | {text['summary']} | `pb {text['example']}` |\n"


def _reference(system: str) -> Iterator[str]:
    game = load_game(system)

    def block(lines: Iterator[Line]) -> str:
        return (
            "```text\n"
            + "".join(f"{part}\n" for line in lines for part in wrap(line.text))
            + "```\n"
        )

    yield f"\n{block(overview(game, CATALOG.of(game), 80))}"
    for name, verb in sorted(CATALOG.of(game).items()):
        text = block(page(game, verb, 80))
        yield f"\n## {name}\n\n" + re.sub(r"Options of every writing verb\n(  .*\n)+\n", "", text)


def _matches(system: str) -> Iterator[str]:
    """Yield a table of simulated fights between the book's example hero and various foes."""
    sheet = (
        "--str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --train combat"
        " --weapon autopistol --weapon autopistol"
    )
    forces = {f"{n} henchmen": f"add foe --as henchman --count {n}" for n in (20, 15, 10)}
    forces |= {f"{n} bodyguards": f"add foe --as bodyguard --count {n}" for n in (5, 4, 3)}
    forces["1 villain with the same sheet"] = f"villain foe {sheet}"
    yield "\n| Against | Hero wins | 95% interval | Both fall | Hero dies | Rounds |\n"
    yield "|---" * 6 + "|\n"
    for n, (name, foes) in enumerate(forces.items()):
        for line in (f"new --system {system}", f"hero Joe --player red {sheet}", foes):
            pb(f"-f match{n}.db {line}")
        result = json.loads(pb(f"-f match{n}.db simulate --runs 1000 --cores 1 --json"))
        shares = [
            result["heroes_win"],
            result["endings"]["nobody"],
            result["heroes"]["joe"]["dies"],
        ]
        wins, both, dies = (f"{share:.0%}" for share in shares)
        low, high = (f"{bound * 100:.0f}" for bound in result["heroes_win_interval"])
        rounds = result["rounds"]["mean"]
        yield f"| {name} | {wins} | {low}-{high}% | {both} | {dies} | {rounds:.1f} |\n"


_MAKERS = {"matches": _matches, "rules": _rules, "verbs": _verbs, "reference": _reference}


def screenshot(picture: Path, width: int = 1100, height: int = 620) -> None:
    """Save a picture of the bank job's HTML replay, in the thick of the showdown."""
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        pb(f"-f {folder}/job.db run {ROOT}/replays/bank-job.fight")
        pb(f"-f {folder}/job.db story -o {folder}/job.html")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": width, "height": height})
        tab.goto(f"file://{folder}/job.html#s4-3")
        tab.screenshot(path=picture)


_TEA_HOUSE = """new --seed picture
hero Lau --player red --alias "Mr. Vole" --str 14 --spd 16 --skill combat=expert --weapon smg
hero Mei --player blue --str 12 --spd 17 --skill combat=expert --weapon magnum
hero Tang --player green --str 17 --spd 15 --skill combat=professional --weapon shotgun
scene "The tea house"
add thug --as henchman --count 8
add minder --as bodyguard --count 2 --weapon smg
villain Kane --spd 16 --skill combat=expert --weapon rifle --hidden
honour award red --roleplay 3
place minder1 --cover hard
fight
declare shoot mei thug1 --how "slides down the banister" --roll 3 --damage 8
declare shoot kane tang --secret --shots 1 --roll 2 --damage 4
go
declare shoot mei minder1 --aim 5 --how "waits for him to reload"
declare shoot minder heroes
"""


def table_picture(picture: Path) -> None:
    """Save a picture of the referee's page beside two phones, one of them about to declare."""
    from playwright.sync_api import sync_playwright

    from tests.support.serving import Served

    with (
        tempfile.TemporaryDirectory() as folder,
        Served(f"{folder}/tea.db", _TEA_HOUSE) as table,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        images = ""
        for seat, width in (("referee", 1120), ("green", 360), ("red", 360)):
            tab = browser.new_page(
                viewport={"width": width, "height": 700},
                color_scheme="dark" if seat == "green" else "light",
            )
            tab.goto(table.link(seat))
            if seat == "red":
                tab.get_by_role("button", name="Shoot").click()
                tab.get_by_label("Minder 2").check()
                tab.locator(".needs").wait_for()
            data = base64.b64encode(tab.screenshot()).decode()
            images += f'<img src="data:image/png;base64,{data}" style="border-radius: 14px">'
        tab = browser.new_page(viewport={"width": 1904, "height": 732})
        tab.set_content(
            f'<body style="display: flex; gap: 16px; margin: 16px; background: #57504a">{images}'
        )
        tab.screenshot(path=picture)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(rebuilt(path.read_text("utf-8")), "utf-8")
    if "--screenshot" in sys.argv:
        screenshot(ROOT / "docs/replay.png")
        table_picture(ROOT / "docs/table.png")
