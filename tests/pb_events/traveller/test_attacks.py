"""Rolling to hit, armour, and the simultaneous round."""

import pytest

from pb_events.model.events import Modifier
from pb_events.rules.rounds.events import Attacked, TurnTaken
from pb_events.traveller.events import Hit
from tests.pb_events.traveller.office import d6s, office


@pytest.mark.rule("attacks", "armour", "resistance", "weapon-skills")
def test_armour_comes_off_the_roll_and_resistance_off_the_damage(given):
    table = given(office("--weapon revolver --skill revolver=2", "--armour 1 --resistance 3"))
    armour, resistance = (Modifier("armour", -1),), (Modifier("resistance", -3),)
    shot = {"target": "rhino", "basis": "revolver", "base": 2, "needed": 8}

    assert table.given("fight").when("shoot lois rhino --roll 3,4 --damage 4,5") == [
        TurnTaken("lois"),
        d6s("lois", "attack", 3, 4, modifiers=armour, success=True, total=8, **shot),
        Attacked("lois", "rhino", "revolver", "hit"),
        d6s("lois", "damage", 4, 5, modifiers=resistance, target="rhino", total=6),
        Hit("lois", "rhino", 6),
    ]


@pytest.mark.rule("attacks")
@pytest.mark.parametrize(
    ("dice", "result"), [("3,4", "miss"), ("4,4", "hit"), ("3,4 --mod 1", "hit")]
)
def test_an_attack_hits_on_8(given, dice, result):
    events = given(office() + "fight").when(f"shoot lois rhino --roll {dice}")

    assert Attacked("lois", "rhino", "revolver", result) in events


@pytest.mark.rule("resistance")
def test_resistance_never_heals_and_is_kept_from_the_players(given):
    table = given(office(rhino="--resistance 5") + "fight")

    table.given("shoot lois rhino --roll 6,6 --damage 1,1\nnext")

    table.then("rhino.stats.end 12")
    assert "resistance" not in table("story --dice")


@pytest.mark.rule("weapons", "weapon-skills")
@pytest.mark.parametrize(("verb", "faces", "end"), [("shoot", "1,2,3", 6), ("strike", "5", 7)])
def test_a_weapon_rolls_the_referees_dice_and_a_fist_1d6(given, verb, faces, end):
    table = given(office("--weapon carbine") + "fight")

    table.given(f"{verb} lois rhino --roll 6,6 --damage {faces}\nnext")

    table.then(f"rhino.stats.end {end}")


@pytest.mark.rule("simultaneous")
def test_two_can_drop_each_other_in_one_round(given):
    table = given(office(rhino="--weapon revolver") + "fight")

    table.given("shoot rhino lois --roll 6,6 --damage 6,6").then("lois.condition fit")
    table.given("shoot lois rhino --roll 6,6 --damage 6,6\nnext")

    table.then("lois.condition unconscious", "rhino.condition unconscious")


@pytest.mark.rule("turns")
@pytest.mark.parametrize("before", ["", "fight\nshoot lois rhino --roll 1,1"])
def test_an_attack_takes_a_fight_and_comes_once_a_round(given, before):
    assert given(office() + before).refuses("shoot lois rhino").rule == "turns"


@pytest.mark.rule("dead")
@pytest.mark.parametrize("line", ["shoot lois rhino", "strike rhino lois", "morale rhino"])
def test_the_dead_neither_act_nor_are_attacked(given, line):
    assert given(office() + "fight\nset rhino alive no").refuses(line).rule == "dead"
