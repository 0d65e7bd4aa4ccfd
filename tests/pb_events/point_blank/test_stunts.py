"""A skill roll and an attack as one move."""

import pytest

from commands.seat import Seat
from pb_events import BadUsage, Refusal, Request
from pb_events.commands import Next

FIGHT = """
new --seed 1
hero Joe --player red --spd 20 --weapon autopistol --weapon autopistol
set joe skills.combat 14
set joe skills.athletics 12
add thug --as henchman --count 3
fight
"""


def rolls(result):
    return [(r["purpose"], r["faces"][0], r["needed"]) for r in result["rolls"] if r["sides"] == 20]


@pytest.mark.rule("stunts")
def test_the_stunts_die_comes_first_and_the_whole_move_is_one_action(given):
    table = given(FIGHT)

    made = table.json("shoot joe thug1 --stunt athl --roll 12,15,16")

    assert rolls(made) == [("stunt", 12, 12), ("attack", 15, 14), ("attack", 16, 14)]
    assert "--stunt athletics" in table("history")
    assert "stunts" in table("explain")
    with pytest.raises(Refusal):
        table("check joe athletics")


@pytest.mark.rule("failed-stunt")
@pytest.mark.parametrize(("verb", "shots"), [("shoot", 2), ("strike", 1)])
def test_a_failed_stunt_takes_five_from_every_roll_to_hit(given, verb, shots):
    table = given(FIGHT)

    made = table.json(f"{verb} joe thug1 --stunt athletics --roll 13{',10' * shots}")

    assert rolls(made) == [("stunt", 13, 12), *[("attack", 10, 9)] * shots]
    assert "failed-stunt" in table("explain")
    assert "failed stunt" in table("story --dice")


def test_a_die_too_many_is_refused(given):
    with pytest.raises((Refusal, BadUsage), match="after the stunt"):
        given(FIGHT)("strike joe thug1 --stunt athletics --roll 1,2,3")


def test_a_player_declares_a_stunt_and_its_die_is_asked_for_first(given):
    table = given(FIGHT)
    line = 'declare shoot joe thug1 --shots 1 --stunt athletics --how "swings from the rail"'

    told = Seat(table.campaign, "red").do(line)
    faces = {"stunt": 13, "attack": 10}
    go = Request(Next(), mode="go")
    table.campaign.submit(go, lambda wanted: faces.pop(wanted.purpose))
    went = table.json(f"explain {table.head - 1}")

    assert "needing 12 and 14" in "".join(line.text for line in told.lines(80))
    assert rolls(went) == [("stunt", 13, 12), ("attack", 10, 9)]
    assert "Joe swings from the rail, but" in table("story")


def test_amending_a_stunt_away_keeps_the_attacks_die(given):
    table = given(FIGHT)
    entry = table.json("shoot joe thug1 --shots 1 --stunt athletics --roll 13,16")["entry"]

    table(f"amend {entry} -- shoot joe thug1 --shots 1")

    assert rolls(table.json(f"explain {entry + 1}")) == [("attack", 16, 14)]


def test_again_repeats_the_attack_without_the_stunt(given):
    table = given(FIGHT + "shoot joe thug1 --stunt athletics --roll 1,15,15\nnext\nagain joe")

    assert table.json("status")["declared"]["joe"] == ["shoot joe thug1"]


def test_the_odds_allow_for_one_stunt_shared_by_all_the_shots(given):
    table = given(FIGHT)

    def miss(options):
        return table.json(f"shoot joe thug1 {options} --odds")["odds"][0]["outcomes"]["miss"]

    assert miss("--shots 1 --stunt athletics") == pytest.approx(0.6 * 0.3 + 0.4 * 0.55)
    both = 0.6 * miss("--both") + 0.4 * miss("--both --mod -5")
    assert miss("--both --stunt athletics") == pytest.approx(both)
