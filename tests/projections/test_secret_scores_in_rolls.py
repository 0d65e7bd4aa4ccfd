"""A hero's open roll shows other players the scores that they see on the hero's sheet."""

from contextlib import closing

import pytest

from commands.seat import Seat
from commands.testing.hosting import Hosted
from commands.web.table_store import REFEREE
from tests.support.random_play import opening

GANGSTER = """new --system gangster --seed s
hero Fish --player red --strength 10 --endurance 5 --agility 5 --reflexes 5
hero Mog --player blue
add Paddy --weapon colt
"""
BRAWL = "fight --initiative 10,9,1,2,1,3\nstrike fish paddy --roll 9,8 --vs-roll 1,2 --damage 3"
POINT_BLANK = """new --seed s
weapon cleaver --like melee
hero Fish --player red --str 20 --spd 20 --edu 12 --exp 12 --weapon cleaver
hero Mog --player blue
add Paddy --as boss
"""
GANGSTER_SHOT = "place heroes,thug --range 5|fight|shoot joe thug1 --roll 1,1 --force Now"
CASES = [
    ("point-blank", "set joe str 3", "check joe str --roll 1"),
    ("point-blank", "set joe combat 2", "check joe combat --roll 1"),
    ("point-blank", "set joe armour 3", "check joe combat --roll 1"),
    (
        "point-blank",
        "set joe str 20",
        "set thug1 armour 30|fight|next|strike joe thug1 --roll 1",
    ),
    ("gangster", "set joe agility 2", GANGSTER_SHOT),
    ("d20", "set joe init 9", "fight --initiative 1,1,1,1,1,1"),
    ("whitehack", "set joe str 4", "check joe str --roll 1"),
    ("whitehack", "set joe st 3", "save joe --roll 1"),
    ("traveller", "set joe skills.pilot 4", "check joe pilot --roll 6,6"),
]


@pytest.mark.parametrize(("system", "change", "action"), CASES)
def test_only_the_heros_own_player_sees_a_score_that_was_set_in_secret(
    tmp_path, system, change, action
):
    seen = []
    for name, secret in (("plain", "note Psst"), ("twin", change)):
        with closing(Hosted(tmp_path / f"{name}.db", opening(system, 1))) as table:
            table.do(REFEREE, f"{secret} --secret", *action.split("|"))
        with Seat(table.path) as seat:
            seen.append([str(seat.do(f"story --dice --player {p}")) for p in ("blue", "red")])

    (blue, red), (twin_blue, twin_red) = seen
    assert (blue == twin_blue, red == twin_red) == (True, False)


@pytest.mark.parametrize(
    ("cast", "secret", "play"),
    [
        (GANGSTER, "strength 5", BRAWL),
        (GANGSTER, "melee-penalty -3", BRAWL),
        (GANGSTER, "shock-save 9", "fight\nhurt fish --deals 1d4 --damage 3 --shock 1"),
        (POINT_BLANK, "str 12", "fight\nstrike fish paddy --roll 1 --vs-roll 20 --damage 1"),
    ],
    ids=["strength", "armour", "shock", "own weapon"],
)
def test_the_rolls_read_as_without_the_secret(given, cast, secret, play):
    def rolls(script, view):
        frames = given(script).json(f"story --dice {view}")["frames"]
        return [roll for frame in frames for roll in frame.get("rolls", ())]

    plain, twin = cast + play, f"{cast}set fish {secret} --secret\n{play}"

    assert rolls(twin, "--player blue") == rolls(plain, "--player blue") != []
    assert rolls(twin, "--referee") != rolls(plain, "--referee")
