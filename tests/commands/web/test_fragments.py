"""A page that reuses pieces of earlier drawings is the same as one that is drawn afresh."""

from contextlib import closing

import pytest

from commands.web.fragments import Fragments, cached
from commands.web.table_store import REFEREE, SCREEN
from commands.web.views import PageRenderer
from pb_events.games import FOLDERS
from tests.support.hosting import Hosted
from tests.support.twins import cast_for, twin_play

SHOOTOUT = """add gunman --as henchman --count 5 --actions 4
set joe stats.spd 20
fight
declare dodge gunman1 5
declare dodge joe 5
go
note Rain
amend {last} -- note Snow
place gunman2 --cover hard
add sniper --as henchman --hidden
set joe stats.spd 10 --secret
drop joe
rule engine-dice on
hurt gunman3 --deals 40
reveal sniper
undo
rename-player red scarlet"""


def assert_fresh(tmp_path, monkeypatch, cast, lines):
    renderer, drawn = PageRenderer(), set()
    with closing(Hosted(tmp_path / "hosted.db", cast)) as table:
        for line in lines:
            table.do(REFEREE, line.replace("{last}", str(table.table.campaign.head)))
            for seat in (REFEREE, SCREEN, *table.table.data.players):
                reused = renderer.view(table.seat(seat))
                with monkeypatch.context() as patch:
                    patch.setattr(cached.__self__, "_drawn", {})
                    assert reused == table.view(seat), (line, seat)
                drawn.add(repr(reused))
    assert len(drawn) > len(lines)


@pytest.mark.parametrize("system", FOLDERS)
def test_in_random_play(tmp_path, monkeypatch, given, system):
    cast = cast_for(system)
    played = twin_play(given(cast), given(cast), seed=5, steps=30)

    assert_fresh(tmp_path, monkeypatch, cast, [line for line, _ in played])


def test_as_a_shots_choices_change(tmp_path, monkeypatch):
    assert_fresh(tmp_path, monkeypatch, cast_for("point-blank"), SHOOTOUT.splitlines())


def test_a_full_cache_forgets_its_pieces():
    get = Fragments().get
    get("first", caller=lambda: "old")
    assert get("first", caller=lambda: "new") == "old"

    get("large", caller=lambda: "x" * 2**21)
    get("next", caller=str)

    assert get("first", caller=lambda: "new") == "new"
