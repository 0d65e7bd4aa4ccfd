"""Notifications, against a service of the test's own on loopback."""

import json
import logging
import socket
import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import pytest
import requests
from playwright.sync_api import expect

from commands.web import limits, services
from commands.web.notifier import Notifier
from commands.web.table_store import REFEREE, SCREEN
from pb_events import Campaign
from tests.support.hosting import Hosted
from tests.support.pages import tap
from tests.support.serving import KILL, PATIENCE, ROOT

HERO = "--str 10 --spd 16 --edu 10 --exp 10 --weapon revolver"
CAST = f"""new --seed post
hero Lau --player red --alias Vole {HERO}
hero Mei --player blue {HERO}
scene "The bank"
add thug --as henchman --count 6 --actions 3
"""
TOKEN = "t0ps3cret"


class Service(ThreadingHTTPServer):
    """Takes Apprise's json:// posts. While `open` is clear, it has a message but does not answer."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.got, self.refused, self.status = defaultdict(list), 0, 200
        self.open = threading.Event()
        self.open.set()

    def address(self, name):
        return f"json://127.0.0.1:{self.server_port}/{TOKEN}/{name}"

    def titles(self, name):
        return [title for title, _ in self.got[name]]

    def text(self, name):
        return "\n".join(body for _, body in self.got[name])

    def handle_error(self, request, client_address):
        """A killed sender has closed its connection."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent, service = (
            json.loads(self.rfile.read(int(self.headers["content-length"]))),
            self.server,
        )
        if (status := service.status) == 200:
            service.got[self.path.rpartition("/")[2]].append((sent["title"], sent["message"]))
            service.open.wait(PATIENCE)
        else:
            service.refused += 1
        self.send_response(status)
        self.send_header("content-length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Service() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.open.set()
        server.shutdown()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_fight_by_post_over_days_sends_what_its_twin_does(serve, service):
    """The twin has secrets, and its server is also killed once while it is sending."""

    def play(name, secrets):
        table = serve(CAST + f"villain Kane {HERO} --hidden\n" * secrets, name)
        referee, red, blue = (table[seat] for seat in ("referee", "red", "blue"))
        for reader, channel in (("red", "red"), ("blue", "blue"), ("--all", "all")):
            referee.do(f"notify {reader} {service.address(f'{name}-{channel}')}")
        table.pb("fight")
        for day in (1, 2, 3):
            if secrets:
                referee.do(f"note Kane waits {day} --secret", "undo", "note Kane sighs --secret")
            referee.do("go --when-ready")
            red.do(f"declare shoot vole thug{day}", "ready")
            table.stop()
            table.pb(f"note Day{day} --to blue")
            table.start(at=f"2030-01-0{day}")
            blue.do(f"declare shoot mei thug{day + 3}", "ready")
        until(lambda: len(service.got[f"{name}-red"]) == 4)
        until(lambda: len(service.got[f"{name}-blue"]) == 7)
        until(lambda: "Mei" in service.got[f"{name}-all"][-1][1] and len(phases(name)) == 3)
        table.stop()
        table.start(at="2030-01-04")
        if secrets:
            service.open.clear()
        referee.do("note Goodnight --to red")
        until(lambda: "Goodnight" in service.text(f"{name}-red"))
        if secrets:
            table.stop(KILL)
            service.open.set()
            table.start(at="2030-01-05")
            until(lambda: service.text(f"{name}-red").count("Goodnight") == 2)
        assert table.stop() == ""
        with Campaign.open(table.file) as campaign:
            times = sorted(entry.time for entry in campaign.history())
        assert sum(later - time > 20 * 3_600_000 for time, later in pairwise(times)) == 4
        return {channel: service.got[f"{name}-{channel}"] for channel in ("red", "blue", "all")}

    def phases(name):
        return [title for title in service.titles(f"{name}-all") if "Round" in title]

    plain, twin = play("plain", secrets=False), play("twin", secrets=True)

    assert twin == plain | {"red": [*plain["red"], plain["red"][-1]]}
    assert all(len(set(messages)) == len(messages) for messages in plain.values())
    kinds = [title.partition(":")[0] for title in service.titles("plain-blue")]
    assert kinds == ["Your move", *["A private message", "Your move"] * 3]
    assert plain["blue"][1][1] == "The referee to you: Day1"
    assert "Day" not in service.text("plain-red") + service.text("plain-all")
    assert "Lau" not in service.text("plain-blue") + service.text("plain-all")


def test_a_failing_service_is_retried_and_its_address_is_never_shown(serve, service, tmp_path):
    table = serve(CAST)
    referee, address = table["referee"], service.address("red")
    service.status = 500
    lines = ["red {}", "{}", "{} red", "red {} more", "red x{}", "--all={}", "red --off {}"]
    replies = [referee.order(f"notify {line.format(address)}", id=line) for line in lines]
    replies.append(table["blue"].order(f"notify blue {address}", id="blue"))
    assert [reply.status_code for reply in replies] == [200, 400, 422, 400, 400, 400, 400, 403]

    referee.do("note One --to red", "note Two --to red")
    until(lambda: service.refused > 1)
    assert referee.do("notify") == {"all": "off", "players": {"red": "failing"}}
    replies += [referee.get(page) for page in ("", "panel/seats", "state")]
    assert "are not getting through" in replies[-3].text
    assert table.stop() == ""
    service.status = 200
    table.start("--new-keys")
    referee = table["referee"]
    until(lambda: "are not getting through" not in referee.get("").text and service.got["red"][1:])
    assert [body[-3:] for _, body in service.got["red"]] == ["One", "Two"]

    table.pb(f'export -o "{tmp_path / "export.jsonl"}"')
    assert table.stop() == ""
    assert not any(TOKEN in reply.text for reply in replies)
    holders = [file.name for file in tmp_path.iterdir() if TOKEN.encode() in file.read_bytes()]
    assert holders == ["campaign.db.keys"]


def test_a_service_that_hangs_delays_neither_the_table_nor_another_reader(serve, service):
    table = serve(CAST)
    referee = table["referee"]
    referee.do(*(f"notify {player} {service.address(player)}" for player in ("red", "blue")))
    service.open.clear()
    referee.do("note One --to red")
    until(lambda: service.got["red"])
    referee.do("note Two --to red,blue", "fight", "go", "notify red --off")
    until(lambda: service.got["blue"])
    assert len(service.got["red"]) == 1

    service.open.set()
    until(lambda: len(service.got["blue"]) == 3)
    assert len(service.got["red"]) == 1


class Posting(Hosted):
    """A table in this process, at which every reader has an address."""

    def __init__(self, path, script, service):
        super().__init__(path, script)
        for reader in ("red", "blue", "--all"):
            self.do(REFEREE, f"notify {reader} {service.address(reader.strip('-'))}")
        self._service, self._notifier = service, Notifier(self.table)
        self.sent(REFEREE, "notify")

    def sent(self, seat, *lines):
        """The messages that these lines cause, by reader."""
        self._service.got.clear()
        for line in lines:
            self.do(seat, line)
            until(self._idle)
        return dict(self._service.got)

    def _idle(self):
        self._notifier.advance(self.table.refresh())
        return not self.table.store.queued_seats()


@pytest.fixture
def posting(tmp_path, service):
    with closing(Posting(tmp_path / "post.db", CAST + "note Rain", service)) as table:
        yield table


def test_who_is_sent_what(posting):
    whisper = posting.sent("red", "say vole Psst --to blue")
    assert whisper == {"blue": [("A private message", "Vole to you: Psst")]}
    assert posting.sent(REFEREE, "amend 6 --insert -- note Hush --secret", "undo", "redo") == {}
    assert list(posting.sent(REFEREE, "note Key --to red")) == ["red"]
    number = posting.seat().campaign.head
    assert list(posting.sent(REFEREE, f"amend {number} -- note Key --to red,blue")) == ["blue"]
    assert [body for _, body in posting.sent(REFEREE, "note Thunder")["all"]] == ["Thunder"]

    posting.sent(REFEREE, "fight")
    assert posting.sent("red", "ask on", "declare shoot vole thug1", "say vole Now") == {}
    dice = posting.sent(REFEREE, "go")
    assert (list(dice), dice["red"][0][1][:5]) == (["red"], "Throw")
    assert "Now" in posting.sent("red", "die 20")["all"][0][1]
    assert "Taken back" in posting.sent(REFEREE, "undo")["all"][0]

    posting.sent(REFEREE, "rename-player red crimson")
    assert list(posting.sent(REFEREE, "note Hello --to crimson")) == ["red"]


def test_the_referee_is_told_of_messages_that_are_given_up(posting, service, monkeypatch):
    monkeypatch.setattr(limits, "SEND_TRIES", 2)
    monkeypatch.setattr(limits, "QUEUED_MESSAGES", 2)
    service.status = 400
    assert (posting.sent(REFEREE, "note Refused --to red"), service.refused) == ({}, 2)

    service.status = 200
    posting.do(REFEREE, "note One --to red", "note Two --to red")
    sent = posting.sent(REFEREE, "note Six --to red")
    assert [body[-3:] for _, body in sent["red"]] == ["Two", "Six"]
    assert "given up: 2" in posting.view(REFEREE).parts["call"]
    assert posting.do(REFEREE, "notify")["given_up"] == {"all": 0, "players": {"red": 2}}
    assert "given up" not in posting.view(REFEREE).parts["call"]


def test_with_initiative_only_the_player_whose_turn_it_is_is_called(tmp_path, service):
    script = """new --system d20 --seed s
hero Ann --player red --hp 9 --ac 12 --init 40
hero Bob --player blue --hp 9 --ac 12
add imp --hp 5 --ac 10 --init 70 --hidden"""
    with closing(Posting(tmp_path / "post.db", script, service)) as table:
        assert table.sent(REFEREE, "fight").keys() - {"all"} == {"red"}
        assert table.sent(REFEREE, "pass imp") == {}
        assert list(table.sent(REFEREE, "pass ann")) == ["blue"]


def test_a_pasted_link_is_removed_and_a_long_message_is_cut(posting):
    keys = posting.table.data.keys
    note = f"note See /{keys['red']}/ and /{keys[SCREEN]}/ {'word ' * 380}"
    first, second = (body for _, body in posting.sent(REFEREE, note)["all"])
    assert first.startswith("See /…/ and /…/ word")
    assert (len(first) <= 1500, (first + second).count("word")) == (True, 380)


@pytest.mark.parametrize(
    "address",
    [
        f"https://discord.com/api/webhooks/{'1' * 18}/{TOKEN * 7}",
        f"discord://{'1' * 18}/{TOKEN * 7}?format=markdown",
        f"tgram://123456789:{TOKEN * 4}/42",
        f"slack://T1JJ3T3L2/A1BRTD4JD/{TOKEN * 3}",
        f"ntfy://{TOKEN}",
    ],
    ids=["discord", "discord-markdown", "telegram", "slack", "ntfy"],
)
def test_no_service_is_sent_a_mention_or_markup_and_none_is_logged(address, monkeypatch, caplog):
    sent = []

    def refuse(session, request, **_):
        sent.append(json.dumps(json.loads(request.body), ensure_ascii=False))
        raise requests.ConnectionError(request.url)

    monkeypatch.setattr(requests.Session, "send", refuse)
    monkeypatch.delattr(socket, "getaddrinfo")
    caplog.set_level(logging.DEBUG)
    marks = ["@everyone", "<@123>", "<@&4>", "<!here>", "**b**", "[a](b)", "<i>", "||s||", "`c`"]
    text = " ".join(["Hello", *marks])

    assert not services.send(address, text, text)
    assert "Hello" in sent[0]
    assert [mark for mark in marks if mark in sent[0]] == []
    assert TOKEN not in caplog.text


@pytest.mark.parametrize("address", ["syslog://", "DBUS://", "windows://", "nonsense", "tgram://"])
def test_an_address_on_this_machine_or_of_no_service_is_refused(posting, address):
    assert posting.order(REFEREE, f"notify red {address}")[0] == 400


def test_with_no_address_the_library_is_not_even_loaded(tmp_path):
    program = f"""
import pathlib, sys
from tests.support.hosting import Hosted
from commands.web.notifier import Notifier
table = Hosted(pathlib.Path(sys.argv[1]), {CAST + "fight"!r})
table.do("*", "notify", "note Psst --to red")
Notifier(table.table).advance(table.table.refresh())
sys.exit("apprise" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program, tmp_path / "post.db"], cwd=ROOT, check=True)


def test_a_phase_by_tapping(serve, sit, service):
    table = serve(CAST + "fight\n")
    referee, red = sit(table, "referee"), sit(table, "red")
    tap(referee, "Seats")
    referee.get_by_label("Address for Red").fill(service.address("red"))
    referee.keyboard.press("Enter")
    until(lambda: service.got["red"])
    expect(referee.get_by_label("Turn off for Red")).to_be_visible()
    assert TOKEN not in referee.content() + referee.evaluate("JSON.stringify(sessionStorage)")

    tap(referee, "Table", "Resolve when ready")
    tap(red, "I am ready")
    expect(red.get_by_text("Waiting for Blue.")).to_be_visible()
    expect(referee.get_by_text("Waiting for Blue.")).to_be_visible()

    def show(visible):
        hidden = json.dumps(not visible)
        red.evaluate(f"""Object.defineProperty(document, "hidden", {{value: {hidden}, configurable: true}});
            document.dispatchEvent(new Event("visibilitychange"))""")

    table["referee"].do("note Rain")
    expect(red.get_by_text("Rain").first).to_be_visible()
    with red.expect_response("**/do"):
        show(False)
    table["blue"].do("declare shoot mei thug1", "ready")
    show(True)
    card = red.get_by_role("region", name="Since you last looked")
    expect(card).to_contain_text("Mei")
    expect(card).not_to_contain_text("Rain")
    red.reload()
    with red.expect_response("**/do?*"):
        tap(red, "Caught up")
    expect(card).to_be_hidden()
    assert "Since you last looked" not in table["red"].get("").text


def test_loading_the_library_leaves_none_of_it_for_the_tables_thread():
    program = """
import sys
from commands.web import services
services.load()
loaded = set(sys.modules)
services.require_usable("tgram://123456789:abcdefg/42")
sys.exit(any(name.startswith("apprise") for name in sys.modules.keys() - loaded))
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
