"""The live table's targets, with 38 on stage in a campaign of 1,000,000 events.

Usage: python -m benchmarks.table [--only MEASURE...] [--keep FOLDER]

The five pages are the referee's and four phones', in Chromium on the server's own cores.
`sockets` and `hour` run only when named. Memory and processor time are read from /proc, on Linux.
"""

import asyncio
import json
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles

import httpx

from benchmarks import campaigns, targets
from benchmarks.pages import ROUND_TRIP, Tap, opened, over_a_slow_link, timed_tap
from benchmarks.timing import Program, Row, empty_typer, tabulate
from commands.web.limits import POLL_SECONDS

PB = Program()
PHASES = 30
SEATS = 50
HOUR = 1_200
"""Changes: one every three seconds."""


@contextmanager
def started(command: list[str]) -> Iterator[tuple[subprocess.Popen, dict]]:
    """Run a server, and give its process and the links that it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=PB.environment) as server:
        try:
            yield server, json.loads(server.stdout.readline())
        finally:
            server.terminate()


@contextmanager
def served(file: Path) -> Iterator[tuple[int, dict]]:
    with started(PB.words(file, "serve --port 0 --json")) as (server, links):
        yield server.pid, links


def megabytes(pid: int, field: str) -> float:
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


class Page:
    """A seat's long polling, done with little work, because it shares this machine's cores."""

    async def open(self, link: str) -> "Page":
        self._url, self._updates = httpx.URL(link), asyncio.Queue()
        self._polling = asyncio.create_task(self._poll())
        await self.until(b"")
        return self

    async def _poll(self) -> None:
        reader, writer = await asyncio.open_connection(self._url.host, self._url.port)
        version = ""
        with closing(writer):
            while True:
                address = f"{self._url.path}changes?since={version}&wait"
                writer.write(f"GET {address} HTTP/1.1\r\nHost: table\r\n\r\n".encode())
                head = await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
                if found := re.search(rb'"version":"(\w+)"', body):
                    version = found[1].decode()
                    self._updates.put_nowait((body, time.perf_counter()))
                elif not head.startswith(b"HTTP/1.1 200"):
                    await asyncio.sleep(1)

    async def until(self, text: bytes) -> float:
        """Return the time at which the next update that holds this text arrived."""
        async with asyncio.timeout(30):
            while True:
                body, arrived = await self._updates.get()
                if text in body:
                    return arrived

    def close(self) -> None:
        self._polling.cancel()


async def do(client: httpx.AsyncClient, link: str, line: str) -> httpx.Response:
    return await client.post(
        f"{link}do", json={"line": line, "id": str(time.time_ns())}, headers={"accept": "text/html"}
    )


async def declare_a_phase(client: httpx.AsyncClient, links: dict) -> None:
    """The stage is kept at 38, and the heroes on their feet."""
    referee = links["referee"]
    cast = (await client.get(f"{referee}state")).json()["characters"]
    dead = [who for who, card in cast.items() if not card["alive"] and not card["player"]]
    lines = [f"remove {','.join(dead)}"] if dead else []
    if more := 38 - len(cast) + len(dead):
        lines.append(f"add thug --as henchman --count {more}")
    for hero in campaigns.HEROES:
        if cast[hero]["wound"] not in ("none", "flesh"):
            lines += [f"set {hero} alive yes", f"set {hero} wound none"]
    for line in (*lines, "auto"):
        await do(client, referee, line)
    for hero, player in campaigns.HEROES.items():
        for action in (f"shoot {hero} thug", f"reload {hero}", f"pickup {hero}"):
            if (await do(client, links["players"][player], f"declare {action}")).is_success:
                break


async def latencies(links: dict) -> list[float]:
    phones = [await Page().open(link) for link in links["players"].values()]
    others = [await Page().open(links[seat]) for seat in ("screen", "referee")]
    clicks = []
    async with httpx.AsyncClient(trust_env=False) as client:
        for n in range(PHASES):
            await declare_a_phase(client, links)
            await do(client, links["referee"], f"note Ready{n}.")
            for page in phones + others:
                await page.until(b"Ready%d." % n)
            await asyncio.sleep(0.05)
            start = time.perf_counter()
            going = asyncio.create_task(do(client, links["referee"], "go"))
            clicks.append(max(await asyncio.gather(*(p.until(b"") for p in phones))) - start)
            (await going).raise_for_status()
    for page in phones + others:
        page.close()
    return clicks


async def from_a_terminal(file: Path, pages: list[Page], n: int) -> float:
    """Return the seconds from a terminal's printing its result to the last page's update."""
    command = PB.words(file, f"note Outside{n}.")
    other = await asyncio.create_subprocess_exec(
        *command, stdout=subprocess.PIPE, env=PB.environment | {"PYTHONUNBUFFERED": "1"}
    )
    await other.stdout.read(1)
    printed = time.perf_counter()
    arrivals = [await page.until(b"Outside%d." % n) for page in pages]
    await other.communicate()
    return max(*arrivals, printed) - printed


async def an_hour(pid: int, links: dict) -> tuple[int, list[float]]:
    """How many changes were missed, and the memory as each quarter ends."""
    seats = [*links["players"].values(), links["screen"], links["referee"]]
    missed, memory = 0, []
    async with httpx.AsyncClient(trust_env=False, timeout=30) as client:
        while len(seats) < SEATS:
            order = {"line": f"invite guest{len(seats)}"}
            seats.append((await client.post(f"{links['referee']}do", json=order)).json()["link"])
        pages = [await Page().open(link) for link in seats]
        for n in range(1, HOUR // 10 + 1):
            # Each turn of this loop is about ten changes.
            await declare_a_phase(client, links)
            later = () if n % 30 else ("cease", f"scene Later{n} --keep heroes", "fight")
            for line in ("go", *later):
                await do(client, links["referee"], line)
            await do(client, links["referee"], f"note Mark{n}.")
            heard = (page.until(b"Mark%d." % n) for page in pages)
            results = await asyncio.gather(*heard, return_exceptions=True)
            missed += sum(isinstance(result, Exception) for result in results)
            if not n % (HOUR // 40):
                memory.append(megabytes(pid, "VmRSS"))
    for page in pages:
        page.close()
    return missed, memory


def percent_of_a_core(pid: int) -> str:
    """Return a process's share of a core over the time in which every page renews its poll."""

    def nanoseconds() -> int:
        threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads)

    # The server stays alert for a second after a request.
    time.sleep(2)
    before = nanoseconds()
    time.sleep(POLL_SECONDS)
    return f"{(nanoseconds() - before) / 1e9 / POLL_SECONDS:.2%}"


def declare_all(links: dict) -> None:
    """Declare a phase from another thread, because Playwright has this one's event loop."""

    async def declare() -> None:
        async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
            await declare_a_phase(client, links)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, declare()).result()


def timings(measures: dict[str, list[float]], middle: str, worst: str) -> Iterator[Row]:
    empty = median(empty_typer() for _ in range(15))
    for what, times in measures.items():
        for name, seconds, target in (
            ("median", median(times), middle),
            ("95th percentile", quantiles(times, n=20, method="inclusive")[-1], worst),
        ):
            figures = f"{seconds * 1000:.0f} ms, empty typer {empty * 1000:.0f} ms"
            yield f"{what}, {name}: {figures}", f"{seconds / empty:.2f}×", target


def acknowledged(what: str, taps: list[Tap]) -> Row:
    count = sum(tap.acknowledged for tap in taps)
    return f"{what} acknowledged in the next frame", f"{count} of {len(taps)}", "all"


class Bench(targets.Bench):
    """The table's measures. `home` is inherited."""

    @contextmanager
    def _table(self) -> Iterator[tuple[Path, int, dict]]:
        """Serve a fresh copy of the large campaign, with its caches up to date."""
        PB(built := self.campaign(targets.LARGE), "status")
        PB(built, "cast")
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            for each in built.parent.glob(f"{built.name}*"):
                shutil.copy(each, folder)
            with served(file := Path(folder, built.name)) as (pid, links):
                yield file, pid, links

    def clicks(self) -> Iterator[Row]:
        with (
            self._table() as (_, pid, links),
            opened(*links["players"].values(), referee=links["referee"]) as (referee, *phones),
        ):
            results, taps = {referee: "[data-part=log]"} | dict.fromkeys(phones, "body"), []
            for _ in range(PHASES):
                declare_all(links)
                referee.wait_for_timeout(400)
                taps.append(timed_tap(referee.locator(".go"), results))
            peak = megabytes(pid, "VmHWM")
        measures = {
            "Go to the referee's own page": [tap.own_seconds for tap in taps],
            "Go to the last of five pages": [tap.seconds for tap in taps],
        }
        yield from timings(measures, "≤ 0.25×", "≤ 0.33×")
        yield acknowledged("Taps on Go", taps)
        yield "The server's peak memory", f"{peak:.0f} MB", "≤ 80 MB"

    def idle(self) -> Iterator[Row]:
        async def measure(file: Path, pid: int, links: dict) -> tuple[list[str], list[float]]:
            seats = links["referee"], *links["players"].values()
            pages, times = [await Page().open(link) for link in seats], []
            shares = await asyncio.gather(
                *(asyncio.to_thread(percent_of_a_core, each) for each in (pid, home.pid))
            )
            for n in range(PHASES):
                # The server is idle again by then. The pause varies, so as not to follow its ticks.
                await asyncio.sleep(1.1 + n / 100)
                times.append(await from_a_terminal(file, pages, n))
            for page in pages:
                page.close()
            return shares, times

        words = [*PB.words(self.folder / "unused.db", "home --no-browser --json"), "--folder"]
        with (
            started([*words, str(self.folder / "idle")]) as (home, _),
            self._table() as table,
        ):
            (share, at_home), times = asyncio.run(measure(*table))
        yield "An idle server with five pages open", f"{share} of a core", "≤ 0.3%"
        yield "An idle `pb home`", f"{at_home} of a core", "≤ 0.3%"
        yield from timings({"A terminal's change to the last socket": times}, "≤ 0.67×", "≤ 0.67×")

    def link(self) -> Iterator[Row]:
        with self._table() as (_, _, links):
            player, opens, declares = links["players"]["red"], [], []
            for line in (
                "cease",
                "scene Far --keep heroes",
                "set joe alive yes",
                "set joe wound none",
                "add thug --as henchman --count 34",
                "fight",
            ):
                httpx.post(
                    f"{links['referee']}do", json={"line": line}, trust_env=False, timeout=60
                )
            with opened(over_a_slow_link(player)) as (page,):
                for _ in range(5):
                    shoot = page.get_by_role("button", name="Shoot", exact=True)
                    opens.append(timed_tap(shoot, {page: "dialog"}, "Declare"))
                    page.locator("dialog [data-pick]:visible").first.check()
                    page.wait_for_timeout(400)
                    declare = page.locator("dialog .send button")
                    declares.append(timed_tap(declare, {page: "[data-part=actions]"}, "Declared"))
                    page.get_by_role("button", name="Withdraw").click()
                    page.get_by_text("Your move").wait_for()
            size = httpx.get(player, trust_env=False, timeout=30).num_bytes_downloaded
        for what, taps, most in (
            ("Shoot to its form", opens, 0),
            ("Declare to Declared", declares, 1),
        ):
            seconds = median(tap.seconds for tap in taps)
            what = f"{what}, over a {ROUND_TRIP * 1000:.0f} ms link: {seconds * 1000:.0f} ms"
            yield what, f"round trips: {max(tap.round_trips for tap in taps)}", str(most)
        yield acknowledged("Those taps", opens + declares)
        yield "A player's first load, with a move to make", f"{size / 1024:.1f} KB", "≤ 50 KB"

    def odds(self) -> Iterator[Row]:
        PB(file := self.folder / "prepared.db", campaigns.SHOWDOWN[0])
        with served(file) as (_, links), opened(referee=links["referee"]) as (page,):
            tab = page.get_by_role("link", name="Prepare")
            tap = timed_tap(tab, {page: "[data-forecast]"}, "%")
        yield "The first tap on Prepare to a scene's first odds", f"{tap.seconds:.2f} s", "≤ 0.5 s"

    def sockets(self) -> Iterator[Row]:
        with self._table() as (_, _, links):
            times = asyncio.run(latencies(links))
        yield from timings({"Go to the last phone's socket": times}, "≤ 0.25×", "≤ 0.33×")

    def hour(self) -> Iterator[Row]:
        with self._table() as (_, pid, links):
            missed, memory = asyncio.run(an_hour(pid, links))
        quarters = ", ".join(f"{each:.0f}" for each in memory)
        yield f"{SEATS} seats for an hour", f"{missed} missed; {quarters} MB", "none; flat"


if __name__ == "__main__":
    tabulate(__doc__, Bench, ("clicks", "idle", "link", "odds", "home"), ("sockets", "hour"))
