"""What a secret entry does to a field that players can see."""

import pytest

from tests.support.random_play import opening

CAST = """
hero Joe --player red --str 14 --spd 20 --edu 12 --exp 17 --skill combat=expert --weapon revolver
villain Kane --str 9 --spd 20 --edu 9 --exp 9 --weapon magnum --weapon none --weapon smg
fight
"""


def kane(table, view="--players"):
    return table.json(f"status {view}")["characters"]["kane"]


@pytest.mark.parametrize(
    "secret",
    [
        "draw kane smg",
        "draw kane smg --off-hand",
        "draw kane grenade --force Sleeve",
        "dodge kane 10",
        "shoot kane joe --roll 20",
        "move kane",
        "surrender kane",
        "drop kane",
        "set kane name Abel",
        "set kane alias Priest",
        "set kane pronouns he/him",
        "set joe spd 5",
    ],
)
@pytest.mark.parametrize("later", ["say kane Hm", "check joe str --free --roll 1"])
def test_the_players_go_on_seeing_the_old_value(given, secret, later):
    plain, table = given(CAST + later), given(f"{CAST}{secret} --secret\n{later}")

    assert table("status --players --json") == plain("status --players --json")
    assert table("status --players --no-cache") == plain("status --players")
    assert table("replay --json") == plain("replay --json")
    assert table.json("status") != plain.json("status")


def test_firing_a_gun_shows_it_and_not_the_one_in_the_other_hand(given):
    table = given(CAST + "draw kane smg --secret\ndraw kane magnum --off-hand --secret")
    table.given("next\ndraw kane grenade --off-hand --secret --force Sleeve")
    assert kane(table)["weapons"] == [{"kind": "magnum", "state": "ready"}]

    table = given(CAST + "draw kane smg --off-hand --secret\nshoot kane joe --roll 19")
    assert kane(table)["weapons"] == [{"kind": "magnum", "state": "ready"}]

    table.given("next\nshoot kane joe --off-hand --roll 15")
    assert [weapon["kind"] for weapon in kane(table)["weapons"]] == ["magnum", "smg"]


def test_a_gun_drawn_in_place_of_another_shows_that_the_other_is_put_away(given):
    table = given(CAST + "draw kane smg --secret\nshoot kane joe --roll 15")

    assert kane(table)["weapons"] == [{"kind": "smg", "state": "ready"}]


@pytest.mark.parametrize(
    ("line", "dodge"),
    [("shoot joe kane --roll 19", 10), ("shoot kane joe --roll 19", 10), ("next", 5), ("cease", 0)],
)
def test_a_dodge_shows_when_it_counts(given, line, dodge):
    assert kane(given(f"{CAST}dodge kane 5\ndodge kane 10 --secret\n{line}"))["dodge"] == dodge


def test_the_end_of_the_fight_ends_a_dodge_that_was_dropped_in_secret(given):
    table = given(CAST + "dodge kane 10\ndodge kane 0 --secret")

    assert (kane(table)["dodge"], kane(table.given("cease"))["dodge"]) == (10, 0)


def test_a_wound_is_plain_to_see_and_a_player_knows_their_own_secrets(given):
    table = given(CAST + "set kane wound minor --secret\ndodge joe 5 --secret")

    dodges = [
        table.json(f"status {view}")["characters"]["joe"]["dodge"]
        for view in ("--players", "--player red")
    ]

    assert (kane(table)["wound"], dodges) == ("minor", [0, 5])


@pytest.mark.parametrize(
    ("system", "secret"),
    [
        ("gangster", "set joe wounds.torso 2"),
        ("whitehack", "set joe hp 3"),
        ("traveller", "cover joe thug2"),
        ("palladium", "set joe sdc 3"),
    ],
)
def test_it_is_so_in_every_game(given, system, secret):
    cast = opening(system, 1).replace("cover joe thug", "") + "note Rain\n"

    assert given(f"{cast}{secret} --secret")("status --players --json") == given(cast)(
        "status --players --json"
    )
    assert given(cast + secret)("status --players --json") != given(cast)("status --players --json")
