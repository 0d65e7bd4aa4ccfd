"""With `engine-dice` on, only the referee gives faces. With it off, pages say which were typed."""

import pytest

from commands.rights import players_parameters
from commands.web import panels
from commands.web.table_store import REFEREE, SCREEN
from commands.web.views import PageRenderer
from pb_events.games import FOLDERS
from tests.support.random_play import opening

HERO = "--str 10 --spd 16 --edu 10 --exp 10 --weapon revolver"
STREET = f"""new --seed street
hero Joe --player red {HERO}
hero Mei --player blue {HERO}
add thug --as henchman --count 2 --spd 16
fight
"""
ON = "rule engine-dice on"
REFUSED = "The engine rolls the players' dice at this table."


@pytest.fixture
def table(host):
    return host(STREET)


def attack_of(table, who):
    return next((faces, source) for what, faces, source in table.rolls(who) if what == "attack")


def refusal(table, seat, line):
    status, body = table.order(seat, line)
    assert status == 422, body
    return body["error"]


@pytest.mark.parametrize("game", FOLDERS)
def test_every_game_has_the_rule_and_no_players_form_then_offers_dice(host, game):
    table = host(opening(game, 1))
    player = table.table.data.players[0]
    table.do(player, "roll d6 --roll 6")
    seat = table.seat(player)
    verbs = [
        each.declared if each.declarable else each for each in seat.catalog.of(seat.game()).values()
    ]
    options = [
        (verb.name, f'name="{p.flags[0]}"')
        for verb in verbs
        for p in players_parameters(verb) or ()
        if p.dice and not verb.makes_hero
    ]

    def offered():
        seat = table.seat(player)
        return [flag in panels.panel(seat, "form", {"verb": verb}) for verb, flag in options]

    assert any(offered())
    table.do(REFEREE, ON)
    assert set(offered()) == {False}
    assert refusal(table, player, "roll d6 --roll 6") == REFUSED
    assert table.do(player, "roll d6")["rolls"][0]["source"] == "engine"
    assert table.do(REFEREE, "roll d6 --roll 6")["rolls"][0]["source"] == "table"


@pytest.mark.parametrize(
    "line", ["declare shoot joe thug1 --roll 1", "declare shoot joe thug1 --damage 10", "ask on"]
)
def test_a_player_is_refused_until_the_rule_is_off_again(table, line):
    table.do(REFEREE, ON)
    table.restart()
    assert refusal(table, "red", line) == REFUSED
    assert "I throw my own dice" not in "".join(table.view("red").parts.values())
    table.do(REFEREE, "rule engine-dice off")
    table.do("red", line)
    assert "I throw my own dice" in "".join(table.view("red").parts.values())


def test_the_forms_that_an_open_page_holds_lose_their_dice(table):
    renderer = PageRenderer()

    def offers_dice():
        return "Dice already thrown" in "".join(renderer.view(table.seat("red")).parts.values())

    assert offers_dice()
    table.do(REFEREE, ON)
    assert not offers_dice()


def test_switching_on_drops_the_faces_that_players_declared_and_keeps_the_referees(table):
    table.do("red", "declare shoot joe thug1 --roll 1")
    table.do(REFEREE, "declare shoot mei thug2 --roll 2", ON, "go")
    assert attack_of(table, "joe")[1] == "engine"
    assert attack_of(table, "mei") == ((2,), "table")
    table.do(REFEREE, "undo", "undo", "go")
    assert attack_of(table, "joe") == ((1,), "table")


def test_switching_on_discards_the_faces_that_players_threw_and_keeps_the_referees(table):
    table.do(REFEREE, "declare shoot joe thug1", "declare shoot mei thug2")
    table.do(REFEREE, "declare shoot thug1 joe", "ask on", "go")
    table.do("red", "die 20")
    table.do(REFEREE, "die 19", ON, "ask off", "go")
    assert attack_of(table, "joe")[1] == "engine"
    assert attack_of(table, "mei") == ((19,), "table")


@pytest.mark.parametrize("call", ["go", "check joe awareness"])
def test_a_heros_die_is_asked_of_the_referee_alone(table, call):
    table.do(REFEREE, "declare shoot joe thug1", "ask on", ON, call)
    assert table.asked(REFEREE)
    assert not table.asked("red")
    assert refusal(table, "red", "die 1") == "No die is wanted of you just now."
    table.do(REFEREE, "die 20")
    assert table.rolls("joe")[0][1:] == ((20,), "table")


def test_a_player_who_threw_before_holds_up_nothing(table):
    table.do("red", "ask on", "declare shoot joe thug1")
    table.do(REFEREE, ON, "go")
    assert attack_of(table, "joe")[1] == "engine"
    assert refusal(table, REFEREE, "ask players") == REFUSED


def test_an_undo_that_restores_the_rule_carries_no_players_face_over(table):
    table.do(REFEREE, ON, "rule engine-dice off")
    table.do("red", "declare shoot joe thug1 --roll 1")
    table.do(REFEREE, "undo")
    state = table.seat().campaign.state
    assert (state.switches, state.declared) == ({"engine-dice": True}, ())


def test_a_new_hero_has_the_engines_scores(table):
    chosen = "hero Sam --player green --str 20 --spd 20 --edu 20 --exp 20"
    table.do(REFEREE, "invite green")
    table.do("green", chosen)
    table.do(REFEREE, ON)
    assert refusal(table, REFEREE, "accept green") == "Those scores are not the engine's."
    assert refusal(table, "green", chosen) == REFUSED
    table.do("green", "hero Sam --player green")
    table.do(REFEREE, "accept green")


def test_the_rule_cannot_be_secret(table):
    assert table.order(REFEREE, f"{ON} --secret")[0] == 400


@pytest.mark.parametrize("seat", [REFEREE, SCREEN, "red", "blue"])
def test_every_page_says_which_dice_were_typed(table, seat):
    def marks():
        page = "".join(table.view(seat).parts.values())
        return page.count("(typed)"), page.count("(5 typed)")

    table.do(REFEREE, "declare shoot mei thug2", "declare shoot thug2 mei", "go")
    assert marks() == (0, 0)
    table.do(REFEREE, "rewind 5", "next", "declare shoot thug2 mei --roll 19")
    table.do("red", "declare shoot joe thug1 --roll 20")
    table.do(REFEREE, "go")
    assert marks() == (2, 0)
    table.do("red", "roll 2d6 --roll 5,x")
    assert marks()[1] == 1
