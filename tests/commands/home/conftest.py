import queue
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect

from commands.home.library import Library
from commands.home.server import serve_home
from commands.web import addresses
from commands.web.http_server import HttpServer
from tests.support.pages import LAPTOP
from tests.support.serving import PATIENCE, Client


class RunningHome(httpx.Client):
    """A home page that is served on a thread, and a client of it."""

    def __init__(self, folder, table_port):
        self.library, self.table_port, links = Library(folder), table_port, queue.Queue()
        self._thread, self._seats = ThreadPoolExecutor(1), ExitStack()
        self._serving = self._thread.submit(serve_home, folder, table_port, links.put)
        self.link = links.get(timeout=PATIENCE)
        super().__init__(base_url=self.link, timeout=PATIENCE, trust_env=False)

    def stop(self):
        self._seats.close()
        if not self._serving.done():
            self.post("stop")
        self.wait()
        self.close()

    def wait(self):
        self._serving.result(PATIENCE)
        self._thread.shutdown()

    def act(self, action, **fields):
        """Send a form that must succeed, and return the address that it leads to."""
        response = self.post(action, data=fields)
        assert response.status_code == 303, response.text
        return response.headers["location"]

    def seat(self, link):
        return self._seats.enter_context(Client(base_url=link, timeout=PATIENCE, trust_env=False))

    def create(self, name, **fields):
        return self.seat(self.act("create", name=name, **fields))

    def open(self, name):
        return self.seat(self.act("open", campaign=self.campaign(name).id))

    def campaign(self, name):
        (found,) = (each for each in self.library.campaigns() if each.name == name)
        return found

    def names(self):
        return [each.name for each in self.library.campaigns()]


@pytest.fixture
def listening(monkeypatch):
    """The addresses on which servers asked to listen. They all get loopback."""
    asked, create = [], socket.create_server

    def on_loopback(address, backlog):
        asked.append(address[0])
        return create(("127.0.0.1", address[1]), backlog=backlog)

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["localhost"])
    return asked


@pytest.fixture
def start_home(tmp_path, monkeypatch, listening):
    monkeypatch.setattr(HttpServer, "stop_on_signals", lambda self: None)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with ExitStack() as stack:

        def start(folder="data"):
            stack.callback((home := RunningHome(tmp_path / folder, port)).stop)
            return home

        yield start


@pytest.fixture
def home(start_home):
    return start_home()


@pytest.fixture
def new_browser(browser):
    expect.set_options(timeout=PATIENCE * 1000)
    troubles = []
    with ExitStack() as stack:

        def opened(**options):
            context = stack.enter_context(browser.new_context(**{"viewport": LAPTOP, **options}))
            context.set_default_timeout(PATIENCE * 1000)
            context.on("weberror", troubles.append)
            context.on("console", lambda said: "Content Sec" in said.text and troubles.append(said))
            return context

        yield opened
    assert troubles == []
