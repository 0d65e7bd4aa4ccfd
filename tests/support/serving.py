"""`pb serve` as a process of its own, and a seat at it as any HTTP client would have."""

import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import httpx

from commands.language.words import split
from commands.main import run

ROOT = Path(__file__).parents[2]
PATIENCE = 120
KILL = getattr(signal, "SIGKILL", None)
_PROGRAM = """
import os, signal, threading, time
from commands.main import main
def interrupt():
    while not (sent := os.listdir(os.environ["SIGNALS"])):
        time.sleep(0.05)
    signal.raise_signal(int(sent[0]))
threading.Thread(target=interrupt, daemon=True).start()
main()
"""
"""Windows cannot send Ctrl-C to one process, so there the server raises the signal itself."""


class Served:
    def __init__(self, file, script=None, *options):
        self.file, self.port, self._clients = Path(file), 0, []
        if script is not None:
            self.file.with_suffix(".fight").write_text(script, "utf-8")
            self.pb(f'run "{self.file.with_suffix(".fight")}"')
        self.start(*options)

    def start(self, *options, at=None):
        """On the same port as before, if it has been started before. Its clock starts `at`."""
        words = ["-f", self.file, "serve", "--json", "--port", str(self.port), *options]
        program = ["-c", _PROGRAM] if os.name == "nt" else ["-m", "commands"]
        if at:
            clock = f"freezegun.freeze_time({at!r}, tick=True, real_asyncio=True).start()"
            program = ["-c", f"import freezegun; {clock}{_PROGRAM}"]
        self._signals = tempfile.TemporaryDirectory()
        self.process = subprocess.Popen(
            [sys.executable, *program, *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": str(ROOT), "SIGNALS": self._signals.name},
            text=True,
        )
        first = self.process.stdout.readline()
        assert first, self.process.stderr.read()
        self.links = json.loads(first)
        self.port = httpx.URL(self.links["referee"]).port

    def stop(self, how=signal.SIGINT):
        """What it wrote after its first line."""
        if how == KILL:
            self.process.kill()
        elif os.name == "nt":
            Path(self._signals.name, str(int(how))).touch()
        else:
            self.process.send_signal(how)
        with self._signals:
            return "".join(self.process.communicate(timeout=PATIENCE))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        said = self.stop() if self.process.returncode is None else ""
        for client in self._clients:
            client.close()
        assert said == "", said

    def pb(self, line):
        """From another terminal."""
        assert run(["-f", str(self.file), *map(str, split(line))]) == 0

    def commands(self):
        """Return the line of each entry in force."""
        return [entry["command"] for entry in self["referee"].do("history")["entries"]]

    def link(self, seat):
        return self.links.get(seat) or self.links["players"].get(seat, seat)

    def __getitem__(self, seat):
        self._clients.append(Client(base_url=self.link(seat), timeout=PATIENCE, trust_env=False))
        return self._clients[-1]


class Client(httpx.Client):
    def order(self, line, **more):
        return self.post("do", json={"line": line, **more})

    def do(self, *lines, **more):
        for line in lines:
            response = self.order(line, **more)
            assert response.status_code == 200, (line, response.text)
        return response.json()

    def seen(self):
        return self.get("state").headers["seen"]

    def watch(self):
        return Stream(self)


class Stream:
    def __init__(self, client):
        self.response = client.send(client.build_request("GET", "events"), stream=True)
        self._events, self.parts = queue.Queue(), {}
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(httpx.HTTPError):
            for line in self.response.iter_lines():
                if line.startswith("data: "):
                    self._events.put(json.loads(line[6:]))
        self._events.put(None)

    def next(self):
        """None once it has ended."""
        if event := self._events.get(timeout=PATIENCE):
            self.parts |= event["parts"]
        return event

    def until(self, text):
        """The events up to the first that holds this."""
        events = [self.next()]
        while text not in "".join(events[-1]["parts"].values()):
            events.append(self.next())
        return events
