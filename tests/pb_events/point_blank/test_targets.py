"""Who gets each shot or blow, when groups are named."""

import pytest

from tests.support.point_blank import FIGHT, TELLER, TO_PHASE_4, damage_dealt, joe, mei, thugs

GUARDS = "add guard --as bodyguard --count 2\n"


def hit(table, line):
    return " ".join(target for target, _ in damage_dealt(table, line))


@pytest.mark.rule("sharing")
@pytest.mark.parametrize(
    ("gun", "attack", "targets"),
    [
        ("autopistol", "shoot joe thug guard --roll 2,2", "thug1 guard1"),
        ("autopistol", "shoot joe thug thug --roll 2,2", "thug1 thug2"),
        ("autopistol", "shoot joe thug thug1 --roll 2,2", "thug2 thug1"),
        ("smg", "shoot joe thug guard --roll 2", "thug1 thug2 thug3 guard1 guard2"),
        ("smg", "shoot joe thug guard2 --roll 2", "thug1 thug2 thug3 thug4 guard2"),
        ("melee", "strike joe thug guard --roll 3 --vs-roll 9,9", "thug1 guard1"),
    ],
)
def test_every_name_gets_its_turn(given, gun, attack, targets):
    table = given(joe(f"--weapon {gun} --train combat") + thugs(6) + GUARDS + FIGHT)

    assert hit(table, attack) == targets


@pytest.mark.rule("sharing")
def test_every_name_gets_its_turn_in_a_volley(given):
    table = given(joe() + thugs(6) + GUARDS + TO_PHASE_4)

    assert hit(table, "shoot guard thug joe --shots 1 --roll 2,2") == "thug1 joe"


@pytest.mark.rule("sharing")
@pytest.mark.parametrize("attack", ["shoot joe thug --shots 1", "strike joe thug --vs-roll 9"])
@pytest.mark.parametrize(
    "first",
    [
        "shoot joe thug1 --shots 1 --roll 2 --damage 1\nnext",
        "set thug1 unconscious yes",
        "surrender thug1",
    ],
)
def test_those_who_can_fight_back_come_first(given, first, attack):
    assert hit(given(joe() + thugs(2) + FIGHT + first), f"{attack} --roll 2") == "thug2"


@pytest.mark.rule("sharing")
@pytest.mark.parametrize(("face", "target"), [(1, "thug2"), (9, "thug1")])
def test_the_stunned_come_before_one_already_killed_in_this_step(given, face, target):
    table = given(joe("--weapon revolver --weapon revolver") + thugs(2) + FIGHT)
    table.given(f"set thug1 stunned yes\nshoot joe thug --roll 2 --damage {face}")

    assert hit(table, "shoot joe thug --off-hand --roll 2") == target


@pytest.mark.rule("hostage-miss", "sharing")
@pytest.mark.parametrize(
    ("attack", "needed"),
    [
        ("shoot joe thug1 --hostage teller --cover hard", {"thug1": 8, "teller": None}),
        ("shoot joe thug1 thug2", {"thug1": 13, "thug2": 13}),
        ("strike joe guard", {"guard": 23, "joe": None}),
    ],
)
def test_odds_give_a_number_needed_only_for_those_attacked(given, attack, needed):
    guard = "add guard --as bodyguard --train combat\n"
    table = given(joe("--weapon smg") + thugs(2) + TELLER + guard + FIGHT + "set thug2 dodge 10")

    assert {o["target"]: o["needed"] for o in table.json(f"{attack} --odds")["odds"]} == needed
    assert table(f"{attack} --odds").count("needs") == len(list(filter(None, needed.values())))


@pytest.mark.rule("sharing")
def test_a_thing_that_is_as_good_as_wrecked_is_shot_last(given):
    table = given(joe() + mei() + "add crate --as thing --count 2\n" + FIGHT)
    table("shoot mei crate1 crate2 --roll 2,2 --damage 10,5,1")

    assert hit(table, "shoot joe crate --shots 1 --roll 2") == "crate2"
