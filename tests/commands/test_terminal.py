"""`play`, `replay` and `status --watch`, through a real pseudo-terminal."""

import re

import pytest

from tests.support.terminal import Terminal

CAST = (
    "new --seed pty",
    "hero Joe --player red --str 10 --spd 16 --edu 10 --exp 10 --skill combat=expert --weapon revolver",
    "add thug --as henchman --count 2",
    "fight",
)


@pytest.fixture
def terminal(pb):
    for line in CAST:
        pb(line)
    opened = []

    def start(*words, **environment):
        opened.append(Terminal(*words, **environment))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)


def test_the_bar_shows_the_round_the_phase_and_who_is_to_act_wherever_they_change(terminal, pb):
    prompt = terminal("play").until("round 1, phase 2. To act: joe")

    prompt.enter("next").until("round 1, phase 3. To act: joe")
    pb("next")

    prompt.until("round 1, phase 4. To act: joe, thug1-2")
    assert prompt.enter("quit").exit_status() == 0


def test_tab_completes_verbs_options_and_the_names_of_the_living(terminal, pb):
    pb("set thug1 alive no")
    prompt = terminal("play").until("pb>")

    for keys, line in (("sho\t", "shoot"), ("j\t", "shoot joe"), ("thug\t", "thug2")):
        prompt.type(keys).until(line)
    assert "thug1" not in prompt.text
    prompt.type("2 --cov\t").until("--cover").type("h\t").until("shoot joe thug2 --cover hard")


def test_asking_for_dice_states_the_number_needed_and_enter_lets_the_engine_roll(terminal, pb):
    prompt = terminal("play", "--ask").enter("shoot joe thug1 --cover soft")

    prompt.until("joe's attack on thug1, needs 18: d20").type("21\r").until("Type 1 to 20")
    prompt.type("\x7f\x7f7\r").until("joe's damage on thug1: d10").type("\r")
    prompt.until("rolled 7, hit")

    assert [roll["source"] for roll in pb("explain 5 --json").json["rolls"]] == ["table", "engine"]


def test_no_mistake_and_no_ctrl_c_ends_it_or_writes_anything(terminal, pb):
    prompt = terminal("play").enter("shot joe").until("Did you mean shoot")

    prompt.enter('note "open').until("not closed").enter("ask on").until("will be asked")
    prompt.enter("shoot joe thug1").until("d20").type("\x03").until("Cancelled")
    prompt.until(lambda t: t.typing() == "pb>").type("half a line").until("half a line").type(
        "\x03"
    )
    prompt.enter("status --watch").until("Honour: red 0").type("\x03")
    prompt.enter("note Still here").until("#5 Still here")

    assert prompt.until(lambda t: t.typing() == "pb>").type("\x04").exit_status() == 0
    assert pb("verify --json").json["entries"] == 5


def test_amend_alone_offers_the_old_line_and_the_arrow_recalls_earlier_ones(terminal, pb):
    pb("shoot joe thug1 --roll 15 --damage 9")
    prompt = terminal("play").until("pb>").type("\x1b[A").until("pb> shoot joe thug1").type("\x15")

    prompt.enter("amend 5").until("pb> amend 5 -- shoot joe thug1").type(" --cover hard\r")

    prompt.until("rolled 15, miss")


def test_a_campaign_can_be_started_at_the_prompt(terminal):
    prompt = terminal("-f", "fresh.db", "play").until("start with `new`")

    prompt.enter("new --system gangster").until("A new gangster campaign").until(
        "Scene 1. No fight on."
    )


def test_the_second_screen_follows_the_campaign_without_its_secrets(terminal, pb):
    screen = terminal("status", "--players", "--watch").until("phase 2")

    pb("add sniper --as elite --hidden")
    pb("next")

    assert b"sniper" not in screen.until("phase 3").raw


def test_replay_steps_forward_and_back(terminal, pb):
    pb("shoot joe thug1 --roll 2 --damage 9")
    pb("next")
    replay = terminal("replay", "--step").until("Joe and two thugs")

    replay.type("\x1b[C").until("Round 1, phase 2").until("Dead: thug1")
    replay.type(" ").until("Body count: Thug 1").type("\x1b[D").until("Round 1, phase 2")

    assert replay.type("q").exit_status() == 0


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_no_color_is_set(terminal, environment, coloured):
    assert (b"\x1b[" in terminal("status", **environment).until("To act").raw) == coloured


def test_ask_players_asks_for_the_heroes_dice_only_and_counts_a_bursts(terminal, pb):
    pb("hero Mei --player blue --spd 16 --skill combat=expert --weapon smg")
    pb("next")
    pb("next")
    prompt = terminal("play").enter("ask players").until("heroes' dice")

    prompt.enter("d s thug joe").enter("d s mei thug1").enter("g")
    prompt.until("mei's attack on thug1, needs 23: d20").type("3\r")
    for n in range(1, 6):
        prompt.until(f"mei's damage on thug1, {n} of 5: d10").type("2\r")
    prompt.until("Round 2")

    sources = pb('sql "select distinct who, source from rolls where phase = 4" --json').json
    assert {(row["who"], row["source"]) for row in sources if row["who"] != "joe"} == {
        ("mei", "table"),
        ("thug1", "engine"),
        ("thug2", "engine"),
    }


def test_the_bar_fits_80_columns_with_heroes_first_and_their_wounds(terminal, pb):
    for n in range(6):
        pb(f'hero "Zachariah Long{"abcdef"[n]}" --player p{n} --spd 16')
    pb("add aardvark --as bodyguard")
    pb("set joe wound serious")
    pb("next")

    *_, heroes, turn = terminal("play").until("To act").text.rstrip().splitlines()

    assert heroes.strip() == "joe serious"
    assert turn.startswith(" Scene 1, round 1, phase 3. To act: joe, zachariah-longa")
    assert turn.endswith("…")


def test_a_hero_is_walked_through_rolling_assigning_and_buying(terminal, pb):
    prompt = terminal("play").enter("hero Suki --player gold").until("In which order")
    rolled = list(pb("sheet suki --json").json["stats"].values())

    prompt.type(" ".join(map(str, reversed(rolled))) + "\r").until("20 points left")
    prompt.type("combat expert\r").until("15 points left").type("\r").until("Weapon (")
    prompt.type("magnum\r").until(lambda t: t.text.count("Weapon (") == 2).type("\r")
    prompt.until("magnum d10+7")

    sheet = pb("sheet suki --json").json
    assert list(sheet["stats"].values()) == rolled[::-1]
    assert (sheet["levels"]["combat"], sheet["points_left"]) == ("expert", 15)


def test_a_long_simulation_shows_a_running_estimate_and_stops_quietly(terminal):
    running = terminal("simulate", "--runs", "1000000", "--cores", "2")

    running.until(lambda _: re.search(r"Heroes win .* after [0-9,]{5,} fights", running.text))
    running.child.sendintr()

    assert b"after 1 fight" in running.raw
    assert running.exit_status() == 130
    assert not re.search(b"Traceback|Warning", running.child.before)
