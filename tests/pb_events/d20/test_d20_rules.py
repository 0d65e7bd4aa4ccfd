"""The d20 game's rules, with every die given."""

import re
from contextlib import closing

import pytest

from commands.seat import Seat
from commands.testing.conformance import everything_sent
from commands.web.panels import panel
from commands.web.table_store import REFEREE
from pb_events import BadUsage
from tests.support.hosting import Hosted

CAST = """new --system d20 --seed a
hero Kit --player red --hp 12 --ac 16 --init 2 --attack sword:+5:1d8+3 --attack bow:+4:1d6+1d4-1
hero Odo --player blue --hp 6 --ac 12 --attack staff:+0:1d4-2
add orc --count 2 --hp 30 --ac 13 --attack axe:+3:1d12
"""
FIGHT = CAST + "fight --initiative 18,15,10,5\n"


def to_act(table):
    return table.json("status")["to_act"]


@pytest.mark.rule("attacks", "naturals", "advantage")
@pytest.mark.parametrize(
    ("options", "lost"),
    [
        ("--roll 7", 0),
        ("--roll 8 --damage 4", 7),
        ("--roll 9 --mod -2", 0),
        ("--roll 1 --mod 20", 0),
        ("--roll 20 --mod -30 --damage 4,8", 15),
        ("--roll 19 --mod 5 --damage 4", 7),
        ("--with bow --roll 20 --damage 6,4,5,3", 17),
        ("--advantage --roll 1,8 --damage 1", 4),
        ("--advantage --roll 20,2 --damage 1,1", 5),
        ("--disadvantage --roll 20,7", 0),
        ("--disadvantage --roll 20,19 --damage 1", 4),
        ("--disadvantage --mod 20 --roll 20,1", 0),
        ("--advantage --disadvantage --roll 7", 0),
        ("--advantage --disadvantage --roll 8 --damage 2", 5),
    ],
)
def test_an_attack(given, options, lost):
    given(f"{FIGHT}attack kit orc1 {options}").then(f"orc1.hp {30 - lost}")


@pytest.mark.rule("damage")
def test_damage_below_zero_heals_nobody(given):
    table = given(f"{FIGHT}set orc1 hp 20\npass kit\nattack odo orc1 --roll 19 --damage 1")

    table.then("orc1.hp 20")


@pytest.mark.rule("targets")
def test_several_targets_are_several_attacks(given):
    table = given(f"{FIGHT}attack kit orc1 orc2 orc1 --roll 8,9,10 --damage 1,2,3")
    table.then("orc1.hp 20", "orc2.hp 25")

    table.given("undo\nset orc1 hp 4\nattack kit orc1 orc1 --roll 8 --damage 1")
    table.then("orc1.alive false")


@pytest.mark.rule("groups")
@pytest.mark.parametrize("lines", ["attack orc kit odo", "declare attack orc kit odo\ngo"])
def test_a_group_shares_out_its_targets(given, lines):
    table = given(f"{FIGHT}pass kit\npass odo\n{lines}")

    rolls = [r for e in table.campaign.history() for r in e.rolls if r.purpose == "attack"]
    assert [(r.who, r.target) for r in rolls] == [("orc1", "kit"), ("orc2", "odo")]


def test_a_declared_group_whose_turns_are_apart_still_attacks_once_each(given):
    table = given(f"{CAST}fight --initiative 10,1,20,5\ndeclare attack orc kit odo")
    table.given("declare pass heroes\ngo")

    rolls = [r for e in table.campaign.history() for r in e.rolls if r.purpose == "attack"]
    assert [r.who for r in rolls] == ["orc1", "orc2"]


@pytest.mark.rule("checks")
def test_a_check_uses_no_turn_and_has_no_naturals(given):
    table = given(FIGHT + "mark odo blessed --mod 1")

    def successes(line):
        return [roll.get("success") for roll in table.json(line)["rolls"]]

    assert successes("check heroes --mod 2 --dc 15 --roll 12,12") == [False, True]
    assert successes("check kit --dc 21 --roll 20") == [False]
    assert successes("check kit --dc 3 --mod 2 --roll 1") == [True]
    assert successes("check kit --dc 10 --disadvantage --roll 9,19") == [False]
    assert successes("check orc --roll 3,4") == [None, None]
    assert to_act(table) == ["kit", "odo", "orc1", "orc2"]


@pytest.mark.rule("initiative", "ties", "turns")
def test_initiative_is_rolled_once_and_ties_go_by_bonus_and_then_by_joining(given):
    table = given("new --system d20\nadd Zed --hidden\nadd Al\nadd Bo --init 3\nadd Cy\nreveal zed")

    table("fight --initiative 10,10,7,11")

    assert to_act(table) == ["cy", "bo", "zed", "al"]
    assert table.json("next")["rolls"] == []
    assert to_act(table) == ["cy", "bo", "zed", "al"]


def test_nobody_attacks_out_of_turn_or_twice(given):
    table = given(FIGHT)

    assert table.refuses("attack odo orc1").rule == "initiative"
    table("attack kit orc1 --roll 2")
    assert table.refuses("attack kit orc1").rule == "turns"


@pytest.mark.rule("newcomers")
def test_a_newcomer_takes_a_place_and_leaves_the_referees_order_alone(given):
    table = given(f"{FIGHT}order odo --before kit\nadd Wolf")
    assert to_act(table) == ["odo", "kit", "orc1", "orc2", "wolf"]

    table("next --initiative 8")

    assert to_act(table) == ["odo", "kit", "orc1", "wolf", "orc2"]


@pytest.mark.parametrize(
    ("lines", "hp", "most"),
    [
        ("set kit hp 20", 20, 20),
        ("set kit max-hp 20", 20, 20),
        ("set kit hp 5\nset kit max-hp 20", 5, 20),
        ("set kit hp 5\nset kit max-hp 3", 3, 3),
    ],
)
def test_hit_points_that_are_set_stay_within_their_maximum(given, lines, hp, most):
    given(CAST + lines).then(f"kit.hp {hp}", f"kit.max_hp {most}")


@pytest.mark.rule("hit-points", "healing", "dead")
def test_at_zero_a_hero_is_down_and_anyone_else_is_dead(given):
    table = given(f"{FIGHT}hurt odo orc1 --deals 40\nhurt kit --deals 7 --half\nset orc2 hp 0")

    table.then("odo.hp 0", "odo.down true", "odo.alive true", "kit.hp 9")
    table.then("orc1.alive false", "orc2.alive false")
    assert to_act(table) == ["kit"]
    assert table.refuses("heal orc1 3").rule == table.refuses("attack kit orc1").rule == "dead"
    table("heal odo 50")
    table.then("odo.hp 6", "odo.down false")
    assert to_act(table) == ["kit", "odo"]


@pytest.mark.rule("rolled-hit-points")
def test_hit_points_are_rolled_for_each_and_kept_from_the_players(given):
    table = given(f"{CAST}note Rain\nadd rat --count 2 --hp 1d100-3 --roll 2,77")

    table.then("rat1.hp 1", "rat2.hp 74", "rat2.max_hp 74")
    for view in ("story --dice", "replay --json --dice", "status --players --json"):
        assert not re.search(r"\b7[47]\b", table(view))


@pytest.mark.rule("rolled-hit-points")
def test_rolled_hit_points_keep_to_the_range_that_set_allows(given):
    table = given(f"{CAST}add titan --hp 11d1000 --roll {','.join(['1000'] * 11)}")

    table.given("set titan hp --add -1").then("titan.hp 9999", "titan.max_hp 10000")


def test_a_new_sheet_is_reported_with_each_attacks_whole_name(given):
    assert ", no.9 +1:1d6." in given(CAST)("add imp --attack no.9:+1:d6")


@pytest.mark.parametrize(
    "options",
    [
        "--hp 0",
        "--hp -3",
        "--attack sword",
        "--attack a:b:1d6",
        "--attack :+1:d6",
        "--attack a:1:d6 --attack A:2:d6",
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused(given, options):
    with pytest.raises(BadUsage):
        given(f"{CAST}add Imp {options}")


def test_set_gives_and_checks_an_attack(given):
    table = given(f'{FIGHT}set kit attacks.axe "4: d12"\nattack kit orc1 --with ax -r 9 -d 12')

    table.then("kit.attacks.axe +4:1d12", "orc1.hp 18")
    table.refuses("set kit attacks.axe +4:lots")


def test_an_amendment_keeps_the_dice_and_undoes_a_death(given):
    table = given(f"{FIGHT}set orc1 hp 5\nattack kit orc1 --roll 8 --damage 2")
    table.then("orc1.alive false")

    table("amend 7 -- attack kit orc1 --mod -1")
    table.then("orc1.hp 5")
    table("undo")
    table.then("orc1.alive false")


def test_a_player_cannot_tell_a_monsters_numbers_or_a_difficulty(given):
    def seen(sheet, dc):
        table = given(FIGHT.replace("--hp 30 --ac 13", sheet))
        red = Seat(table.campaign, "red")
        answers = [red.do("declare attack kit orc1 --roll 19 --damage 2")]
        table.given(f"go\ncheck kit --dc {dc} --roll 18")
        answers += map(red.do, ("status", "story --dice", "sheet orc1", "replay --dice"))
        assert "wound" in str(answers[2]) or "hurt" in str(answers[2]) or "blood" in str(answers[2])
        return [(str(answer), "".join(answer.json())) for answer in answers]

    assert seen("--hp 30 --ac 13", 5) == seen("--hp 41 --ac 17", 6)


def test_no_page_or_form_tells_a_player_a_monsters_numbers(tmp_path):
    def sent(name, sheet):
        with closing(Hosted(tmp_path / name, FIGHT.replace("--hp 30 --ac 13", sheet))) as live:
            pages = [everything_sent(live, "red")]
            pages.append(panel(live.seat("red"), "preview", {"line": "declare attack kit orc1"}))
            live.do(REFEREE, "ask players", "declare attack kit orc1", "go")
            pages.append(live.view("red").parts)
            live.do("red", "die 19", "die 2")
            return [*pages, live.view("red").parts, live.view("screen").parts]

    assert sent("a.db", "--hp 30 --ac 13") == sent("b.db", "--hp 41 --ac 17")


def test_a_secret_change_to_a_heros_attack_stays_out_of_their_rolls(given):
    def seen(secret):
        return given(f"{FIGHT}{secret}\nattack kit orc1 --roll 19 --damage 2")("story --dice")

    assert seen("") == seen("set kit attacks.sword +7:1d8+5 --secret")


def test_it_has_the_shared_verbs_of_the_plot(given):
    table = given(f"{CAST}item Idol\ngive kit idol\ntrack Alarm --of 6\nnote Psst --to red")

    assert table.json("status")["characters"]["kit"]["items"] == ["Idol"]
