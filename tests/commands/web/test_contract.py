"""The addresses under a link, as a program would use them."""

import asyncio
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import httpx
import pytest

from commands.web.read_workers import LongRead, ReadWorkers
from commands.web.submissions import Submission, submit
from commands.web.table import Table
from commands.web.table_store import REFEREE
from commands.web.verbs import CATALOG
from pb_events.journal.store import Store
from tests.support.random_play import CASTS, opening
from tests.support.serving import KILL


def test_each_seats_state_is_its_status(table, pb):
    for seat, option in {"referee": "", "screen": "--players", "red": "--player red"}.items():
        assert table[seat].get("state").json() == json.loads(
            pb(f"status --json {option}").out.splitlines()[-1]
        )


@pytest.mark.parametrize("system", CASTS)
def test_every_game_has_its_pages_and_a_form_for_every_button(serve, system):
    table = serve(opening(system, 1) + "fight" * (system != "palladium"))
    table.links["players"]["green"] = table["referee"].do("invite green")["link"]

    for seat in ("referee", "screen", "red", "green"):
        client, opened = table[seat], set()
        pages = [client.get("").text]
        while pages:
            for part in pages.pop().split('data-open="')[1:]:
                panel = part.partition('"')[0].replace("&amp;", "&")
                if panel not in opened and ("who=" not in panel or "who=joe" in panel):
                    opened.add(panel)
                    pages.append(client.get(f"panel/{panel}").raise_for_status().text)
        assert bool(opened) == (seat != "screen")


def test_a_refusal_is_a_4xx_with_its_hint(table):
    statuses = {"declare shoot vole kane": 422, "undo": 403, "dance": 400, "history": 403}

    for line, status in statuses.items():
        response = table["red"].order(line)
        assert (response.status_code, set(response.json())) == (status, {"error", "hint"})
    for line in ("say vole Hi", "hand Hey", "ask on", "die 3", "invite x", "roll d6"):
        assert table["screen"].order(line).is_client_error
    for line in ("story -o x.md", "run x.fight", "serve", "status --watch", "-f other.db status"):
        assert table["referee"].order(line).is_client_error
    for body in (b"", b"[]", b'{"line": 3}', b"\xff", b'{"line": "\\ud800"}', b"[" * 20_000):
        assert table["red"].post("do", content=body).status_code == 400


def test_long_verbs_answer_as_they_do_at_a_terminal(table, pb):
    for line in ("history", "story", 'sql "select count(*) n from entries"', "verify"):
        assert table["referee"].do(line) == json.loads(pb(f"{line} --json").out.splitlines()[-1])
    assert table["referee"].order("sql nonsense").is_client_error
    assert table["referee"].get("story.md").text == pb("story --format md").out


def test_a_long_read_sees_what_is_new_unless_it_is_a_retry(table):
    referee = table["referee"]
    first = referee.do("history", id="a")
    referee.do("note Rain")

    assert referee.do("history", id="a") == first
    assert referee.do("history", id="b")["entries"][-1]["command"] == "note Rain"


def test_one_worker_does_every_seats_reads_and_one_that_is_stopped_is_replaced(pb, tmp_path):
    for line in ("new", "note Psst --secret"):
        pb(line)

    async def read(workers, player, line):
        return b"".join([chunk async for chunk in workers.answer(LongRead(player, line, "json"))])

    async def evening():
        workers = ReadWorkers(tmp_path / "campaign.db")
        assert b"Psst" in await read(workers, None, "story --referee")
        kept = workers._idle
        assert b"Psst" not in await read(workers, "", "story")
        assert (await read(workers, "", "history")).startswith(b"403")
        assert workers._idle is kept
        async with aclosing(workers.answer(LongRead(None, "history", "json"))) as given_up:
            await anext(given_up)
        assert kept.returncode is not None
        assert b"Psst" in await read(workers, None, "history")
        await workers.close()

    asyncio.run(evening())


def test_the_same_id_acts_once_even_at_the_same_moment_or_after_a_kill(table):
    red = table["red"]
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: red.order("roll 5d20", id="a").text, range(4)))
    table.stop(KILL)
    table.start()

    assert {*replies, table["red"].order("roll 5d20", id="a").text} == {replies[0]}
    assert table.commands().count("roll 5d20") == 1
    table["blue"].do("roll 5d20", id="a")
    assert table.commands().count("roll 5d20") == 2


def test_a_reply_whose_entry_was_never_written_is_not_given_again(pb, tmp_path, monkeypatch):
    pb("new")
    table, order = Table(tmp_path / "campaign.db", CATALOG), Submission("note Rain", id="a")

    def killed(*_):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Store, "append", killed)
        with pytest.raises(SystemExit):
            submit(table, REFEREE, order, "json")
    submit(table, REFEREE, order, "json")
    table.close()

    assert pb("history").out.count("note Rain") == 1


def test_what_was_meant_for_another_moment_is_refused(table):
    referee, red = table["referee"], table["red"]
    mine, theirs = referee.seen(), red.seen()

    table["blue"].do("declare shoot mei thug2")
    red.do("declare shoot vole thug1", seen=theirs)
    referee.do("declare shoot thug3 mei", seen=mine)
    for line in ("go", "undo", "amend 5 --drop"):
        assert referee.order(line, seen=mine).status_code == 409
    referee.do("go", seen=referee.seen())

    assert red.order("declare shoot vole thug", seen=theirs).status_code == 409
    assert red.order("declare shoot vole thug", seen="nonsense").status_code == 409
    assert red.get("state").json()["declared"] == {}
    red.do("say vole Late", seen=theirs)


def test_a_change_from_anywhere_is_one_event_and_a_secret_is_none(table):
    stream = table["red"].watch()
    assert "Vole" in stream.next()["parts"]["alive vole"]

    table["referee"].do("note Psst --secret", "set kane armour 5", "note Thunder")
    assert len(stream.until("Thunder")) == 1
    table.pb("note Lightning")
    (event,) = stream.until("Lightning")
    assert list(event["parts"]) == ["feed"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly_with_streams_open_and_a_simulation_running(table, tmp_path, how):
    streams = [table[seat].watch() for seat in ("referee", "red", "screen")]
    assert all(stream.next() for stream in streams)
    with ThreadPoolExecutor(1) as pool:
        simulation = pool.submit(table["referee"].order, "simulate --runs 1000000 --cores 1")
        table["referee"].do("note Meanwhile")
        assert all(stream.until("Meanwhile") for stream in streams)
        assert not simulation.done()

        assert table.stop(how) == ""

    assert isinstance(simulation.exception(), httpx.HTTPError)
    assert [stream.next() for stream in streams] == [None] * 3
    assert not list(tmp_path.glob("*-wal"))


def test_a_raised_hand_is_no_entry_and_becomes_the_reason(table):
    referee, before = table["referee"], table.commands()

    table["red"].do("hand I had cover")
    table.stop()
    table.start()

    assert table.commands() == before
    assert "I had cover" in referee.get("").text
    assert "I had cover" not in table["blue"].get("").text + table["screen"].get("").text
    assert referee.order("amend 999 --drop", settles="red").is_client_error
    referee.do("amend 7 --drop --dry-run", settles="red")
    referee.do("amend 7 --drop", settles="red")
    assert referee.do("history")["entries"][-1]["why"] == "I had cover"
    assert "hand up" not in referee.get("").text


def test_a_go_asks_a_player_for_each_die_and_resolves_nothing_until_it_has_them(table):
    referee, red, blue = table["referee"], table["red"], table["blue"]
    red.do("ask on", "declare shoot vole thug1 --shots 1")
    blue.do("declare shoot mei thug2")
    before = table.commands()

    assert referee.do("go")["player"] == "red"
    asked = red.seen()
    assert blue.order("die 3").is_client_error
    assert red.order("die 21").is_client_error
    assert blue.order("declare shoot mei thug3").is_client_error
    assert red.do("die 2", seen=asked) == {"face": 2}
    assert red.order("die 2", seen=asked).status_code == 409
    assert red.order("withdraw vole").is_client_error
    assert table.commands() == [*before, "die 2 --who lau"]
    table.stop(KILL)
    table.start()
    assert "Throw a d10" in table["red"].get("").text
    table["red"].do("die 7")

    shot = next(
        e for e in table["referee"].do("history")["entries"] if e["command"].startswith("shoot lau")
    )
    rolls = table["referee"].do(f"explain {shot['entry']}")["rolls"]
    assert [(roll["faces"], roll["source"]) for roll in rolls] == [([2], "table"), ([7], "table")]


def test_a_secret_roll_is_never_asked_of_its_player(table):
    table["red"].do("ask on")

    done = table["referee"].do("declare check lau awareness --secret", "go")

    assert done["entries"][0]["rolls"][0]["source"] == "engine"


def test_a_preview_writes_nothing_and_says_what_would_happen(table):
    referee = table["referee"]
    shot = referee.do("shoot lau thug1 --shots 1 --roll 20")["entry"]
    before = table.commands()

    def preview(seat, line):
        return table[seat].get("panel/preview", params={"line": line}).text

    assert "Taken back" in preview("referee", "undo")
    assert "rolled 2" in preview(
        "referee", f"amend {shot} -- shoot lau thug1 --shots 1 --roll 2 --damage 9"
    )
    skill = referee.do("sheet mei")["skills"]["combat"]
    assert f"<b>{skill - 5}</b>" in preview("blue", "declare shoot mei thug1 --aim 5")
    assert "referee" in preview("blue", "undo")
    assert table.commands() == before
