"""`go --when-ready`, `ready`, and what a player has missed."""

import pytest

from commands.web.missed import missed
from commands.web.table_store import REFEREE, SCREEN
from commands.web.when_ready import fire_if_ready
from pb_events.games import FOLDERS, load_game
from tests.support.random_play import opening

HERO = "--str 10 --spd 16 --edu 10 --exp 10 --weapon revolver"
STREET = f"""new --seed street
hero Joe --player red {HERO}
hero Mei --player blue {HERO}
add thug --as henchman --count 2 --actions 3
fight
"""
DUNGEON = """new --system d20 --seed s
hero Ann --player red --hp 30 --ac 12 --init 45
hero Bob --player blue --hp 30 --ac 12 --init 0
add orc --hp 30 --ac 10 --init 22
"""


def where(table):
    state = table.seat().campaign.state
    return state.round, state.phase


def turn(table):
    return table.do(REFEREE, "status")["to_act"][0]


def armed(table):
    return "go --cancel" in table.view(REFEREE).parts["when-ready"]


def test_the_last_player_to_be_ready_resolves_the_phase_once(host):
    table = host(STREET)
    start = where(table)
    table.do(REFEREE, "declare shoot thug1 joe")
    reply = table.do(REFEREE, "go --when-ready --why Tuesday")
    assert reply == {"armed": True, "waiting_for": ["blue", "red"], "undeclared": ["thug2"]}

    table.do("red", "declare shoot joe thug2", "ready", "ready off")
    table.do("blue", "ready")
    table.restart()
    assert (where(table), table.rolls("joe")) == (start, [])
    assert "Waiting for <bdi>Red</bdi>" in table.view("blue").parts["ready"]

    assert table.do("red", "ready") == {"ready": True}
    after = where(table)
    assert after > start
    assert table.rolls("joe")
    assert table.seat().campaign.timeline.head.why == "Tuesday"
    assert table.table.data.ready == {}
    table.do("red", "ready")
    table.do("blue", "ready")
    assert where(table) == after
    assert table.do(REFEREE, "go --when-ready")["armed"] is False
    assert where(table) > after


@pytest.mark.parametrize("at_terminal", [False, True])
@pytest.mark.parametrize(
    "lines", [["undo"], ["amend 6 -- note Hail"], ["amend 6 --drop"], ["go", "undo"]]
)
def test_what_disarms_it(host, lines, at_terminal):
    table = host(STREET + "note Rain")
    start = where(table)
    table.do(REFEREE, "go --when-ready")
    for line in lines:
        assert not table.terminal(line).error if at_terminal else table.do(REFEREE, line)
    table.restart()
    table.do("red", "ready")
    table.do("blue", "ready")
    assert (where(table), armed(table)) == (start, False)


def test_other_entries_leave_it_armed_and_one_from_a_terminal_can_end_the_wait(host):
    table = host(STREET)
    start = where(table)
    table.do("red", "ready")
    table.do(REFEREE, "go --when-ready", "note Rain", "rename-player red crimson")
    assert armed(table)
    assert not table.terminal("remove mei").error
    fire_if_ready(table.table)
    assert where(table) > start


def test_cancelling_and_misuse(host):
    table = host(STREET)
    start, seen = where(table), table.seat("red").seen()
    table.do(REFEREE, "go --when-ready", "go --cancel")
    table.do("red", "ready")
    table.do("blue", "ready")
    refused = [
        (REFEREE, "go --cancel"),
        (REFEREE, "go --cancel --when-ready"),
        (REFEREE, "ready"),
        (SCREEN, "ready"),
        ("red", "go --when-ready"),
    ]
    assert [table.order(*each)[0] for each in refused] == [422, 400, 400, 403, 403]
    assert "only at the live table" in str(table.terminal("go --when-ready").error)
    assert where(table) == start

    table.do(REFEREE, "go")
    assert table.order("red", "ready", seen=seen)[0] == 409
    table.do(REFEREE, "cease")
    assert table.order("red", "ready")[0] == table.order(REFEREE, "go --when-ready")[0] == 422


def test_a_player_whose_declaration_is_taken_away_is_no_longer_ready(host):
    table = host(STREET)
    for player, hero in (("red", "joe"), ("blue", "mei")):
        table.do(player, "ready", f"declare shoot {hero} thug1", f"declare shoot {hero} thug2")
    table.do(REFEREE, "declare shoot mei thug1 --secret", "withdraw joe")
    assert table.do(REFEREE, "go --when-ready")["waiting_for"] == ["red"]


def test_the_referee_is_told_if_it_is_refused(host):
    table = host(STREET)
    start = where(table)
    table.do(REFEREE, "go --when-ready --secret")
    table.do("red", "ready")
    table.do("blue", "ready")
    assert (where(table), armed(table)) == (start, False)
    assert "could not resolve" in table.view(REFEREE).parts["call"]
    table.do(REFEREE, "go --cancel")
    assert "could not resolve" not in table.view(REFEREE).parts["call"]


def test_it_asks_for_dice_as_any_go_does(host):
    table = host(STREET)
    start = where(table)
    table.do(REFEREE, "go --when-ready")
    table.do("red", "ask on", "declare shoot joe thug1", "ready")
    table.do("blue", "ready")
    table.restart()
    assert (where(table), armed(table)) == (start, False)
    table.do("red", "die 20")
    assert where(table) > start
    assert table.rolls("joe")[0][1:] == ((20,), "table")


def test_with_initiative_it_waits_only_for_whose_turn_it_is(host):
    table = host(DUNGEON + "fight")
    assert table.do(REFEREE, "go --when-ready")["waiting_for"] == ["red"]
    table.do("blue", "ready")
    assert turn(table) == "ann"
    table.do("red", "ready")
    assert turn(table) == "orc"

    assert table.do(REFEREE, "go --when-ready")["undeclared"] == ["orc"]
    assert turn(table) == "orc"
    table.do(REFEREE, "declare pass orc")
    assert turn(table) == "bob"


@pytest.mark.parametrize(
    ("script", "hidden"),
    [
        (STREET.removesuffix("fight\n"), f"villain Kane {HERO} --hidden"),
        (DUNGEON, "add imp --hp 5 --ac 10 --init 70 --hidden"),
    ],
    ids=["simultaneous", "initiative"],
)
def test_a_hidden_foe_does_not_show_in_the_wait(host, script, hidden):
    def seen(table):
        views = []
        for seat, line in ((REFEREE, "go --when-ready"), ("blue", "ready"), ("red", "ready")):
            table.do(seat, line)
            views += [table.view(each) for each in ("red", "blue", SCREEN)]
        assert not armed(table)
        return views

    assert seen(host(f"{script}{hidden}\nfight")) == seen(host(f"{script}fight"))


def test_a_hidden_hero_is_waited_for_but_not_named(host):
    table = host(STREET.replace("fight", f"hero Sam --player green {HERO} --hidden\nfight"))
    assert table.do(REFEREE, "go --when-ready")["waiting_for"] == ["blue", "green", "red"]
    table.do("red", "ready")
    before = table.view("red")
    table.do("green", "ready")
    assert table.view("red") == before
    assert "Green" not in before.parts["ready"]


@pytest.mark.parametrize("game", [name for name in FOLDERS if load_game(name).phases])
def test_every_game_with_fights_can_be_played_by_being_ready(host, game):
    table = host(opening(game, "post"))
    table.do(REFEREE, "fight")
    for _ in range(40):
        if where(table)[0] > 1:
            break
        for foe in table.do(REFEREE, "go --when-ready")["undeclared"]:
            if armed(table) and not load_game(game).simultaneous:
                table.do(REFEREE, f"declare pass {foe}")
        for player in table.table.data.players:
            table.do(player, "ready")
        assert not armed(table)
        assert not table.table.data.misfire
    assert where(table)[0] == 2


def test_a_player_is_shown_only_what_is_new_to_them(host):
    table = host(STREET + "note Rain")
    assert missed(table.seat("red")) == ""
    table.do(
        REFEREE,
        "note Hush --secret",
        "note Psst --to blue",
        "amend 6 --insert -- note Shh --secret",
    )
    assert missed(table.seat("red")) == ""

    table.do(REFEREE, "note Thunder", "go", "cease", "scene Docks", "note Gulls")
    table.restart()
    card = missed(table.seat("red"))
    words = ("Thunder", "Gulls", "Rain", "Hush", "Psst")
    assert [word in card for word in words] == [True, True, False, False, False]
    assert missed(table.seat("red")) == card
    table.do("red", "seen --story")
    table.do(REFEREE, "undo", "undo")
    assert missed(table.seat("red")) == ""


@pytest.mark.parametrize(
    ("lines", "ready"),
    [(["cease", "fight"], []), (["amend 5 --insert -- note Hush --secret"], ["red"])],
)
def test_readiness_ends_with_a_fight_that_the_server_did_not_see_end(host, lines, ready):
    table = host(STREET)
    table.do("red", "ready")
    for line in lines:
        assert not table.terminal(line).error
    table.restart()
    table.table.refresh()
    assert list(table.table.data.ready) == ready
