"""What a player's page tells someone who has not read the rules. No browser is needed."""

import re
from html import unescape

import pytest

from commands.web.panels import panel
from commands.web.table_store import REFEREE
from commands.web.views import PageRenderer
from tests.support.pages import text
from tests.support.random_play import opening

HERO = "--str 10 --spd 20 --edu 10 --exp 10 --skill combat=experienced"
CAST = f"""new --seed street
hero Joe --player red {HERO} --train martial-arts --weapon autopistol --weapon smg --weapon rifle
hero Mei --player blue {HERO} --weapon revolver
add teller --as bystander
add thug --as henchman --count 5 --actions 4
villain Kane {HERO} --weapon magnum
"""
FIGHT = f"{CAST}fight"


def part(table, seat, name):
    return text(table.view(seat).parts[name])


def form(table, verb, who="joe", seat="red"):
    return panel(table.seat(seat), "form", {"verb": verb, "who": who})


def preview(table, line):
    return text(panel(table.seat("red"), "preview", {"line": line}))


def test_each_choice_of_a_shot_or_a_blow_says_what_it_trades(host):
    table = host(FIGHT)
    shot, blow = (text(form(table, f"declare {verb}")) for verb in ("shoot", "strike"))

    for shared in ("10 -10 to hit, +10 damage", "5 -5 to be shot, -5 to hit", "Hit +5 to hit"):
        assert shared in shot
        assert shared in blow
    assert "Main hand: autopistol 2 shots, d10+5 damage" in shot
    assert "5 wounds of d10+5 damage; -5 to hit; -5 to hit while your other hand is full" in shot
    assert "Both hands" in shot
    assert "Stunt" in shot
    assert "-10 to hit, -10 to their parry" in blow
    assert "Disarm -5 to hit: they drop a weapon" in blow
    assert "Disarm" not in text(form(table, "declare strike", "mei", "blue"))


def test_the_number_needed_says_which_way_to_roll(host):
    assert preview(host(FIGHT), "declare shoot joe thug1") == "Needs 13 or under on a d20"
    traveller = host(f"{opening('traveller', 1)}\nfight")
    assert preview(traveller, "declare check joe dex") == "Needs a total of 8 or more"


def test_a_shot_that_endangers_a_hostage_says_so_first(host):
    table = host(f"{FIGHT}\nplace kane,thug --hostage teller")

    assert "Kane Behind a hostage: you may hit Teller" in text(form(table, "declare shoot"))
    assert "is behind Teller" in preview(table, "declare shoot joe thug")


def test_a_declaration_opens_as_it_stands(host):
    table = host(FIGHT)
    table.do("red", 'declare shoot joe thug2 kane thug2 --aim 5 --both --how "a dive"')

    html = unescape(form(table, "declare shoot"))

    assert """value='["thug2", "kane", "thug2"]'""" in html
    ticked = re.findall(r'type="radio" name="(\S+)" value="([^"]+)"[^>]* checked', html)
    assert ticked == [("gun", "--both"), ("--aim", "5")]
    assert 'value="a dive"' in html
    assert "<details open>" in html


def test_the_attack_forms_are_sent_ahead(host):
    table = host(FIGHT)

    assert form(table, "declare shoot") in table.view("red").parts["ahead"]


def test_another_character_has_no_designed_form(host):
    assert "magnum" not in form(host(FIGHT), "declare shoot", "kane")


def test_a_dodge_alone_is_not_a_declared_action(host):
    table = host(FIGHT)
    table.do("red", "declare dodge joe 5")

    assert part(table, "red", "actions").startswith("Your move")
    assert "so you still have one" in part(table, "red", "actions")
    assert ("alive joe", "due") in table.view("blue").stage
    table.do("red", "declare shoot joe kane")
    assert part(table, "red", "actions").startswith("Declared")
    assert ("alive joe", "ready") in table.view("blue").stage


def test_the_others_are_told_whose_die_is_awaited_and_the_thrower_sees_every_face(host):
    table = host(FIGHT)
    table.do("red", "ask on", "declare shoot joe kane")
    table.do(REFEREE, "go")
    table.do("red", "die 3", "die 7")

    assert part(table, "blue", "actions").startswith("Waiting for Red to throw a die.")
    assert "Your move" not in part(table, "blue", "actions")
    assert re.search(r"attack: 3 \. Joe 's damage: 7 \.", part(table, "red", "call"))


def test_it_is_nobodys_move_while_go_waits_on_a_fatal_wound_which_has_its_price(host):
    table = host(f"{FIGHT}\nset red honour 10")
    table.do(REFEREE, "declare shoot kane joe --roll 2 --damage 10,10,9", "go")

    assert "For 10 Honour it is only mortal" in part(table, "red", "call")
    assert "Waiting for the referee" in part(table, "blue", "actions")
    for seat in ("red", "blue"):
        assert "Your move" not in part(table, seat, "actions")


def test_buying_off_a_wound_gives_its_price_and_its_result(host):
    table = host(f"{CAST}set red honour 25\nset joe wound critical")

    offer = text(form(table, "honour spend", ""))

    assert "Each costs 10 Honour . You have 25, and would have 15 left" in offer
    assert "critical wound to a serious wound, which is -5 on rolls and costs 1 action" in offer
    assert "Raise Strength from 10 to 11" in offer


def test_their_last_result_stays_until_their_next_move(host):
    table = host(FIGHT)
    table.do("red", "declare shoot joe thug1 --shots 1 --roll 3 --damage 9")
    table.do(REFEREE, "go", "shoot kane joe --roll 19", "next", "note Sirens", "next")
    table.restart()

    last = part(table, "red", "moves")
    assert "rolled 3, hit" in last
    assert re.search("Thug 1 now: dead", last, re.I)
    assert "19" not in last
    assert part(table, "blue", "moves") == ""
    table.do("red", "declare check joe str --roll 17")
    table.do(REFEREE, "go")
    assert "rolled 17" in part(table, "red", "moves")
    assert "rolled 3" not in part(table, "red", "moves")
    table.do(REFEREE, "undo")
    assert part(table, "red", "moves") == last


def test_a_player_is_told_that_their_action_lapsed(host):
    table = host(FIGHT)
    table.do("red", "declare shoot joe thug1 --last hit")
    table.do(REFEREE, "declare shoot mei thug1 --roll 2 --damage 9", "go")

    assert re.search(
        "Shoot Thug 1.* lapsed: .* Thug 1 now: dead", part(table, "red", "moves"), re.I
    )


def test_between_fights_a_player_handles_their_own_weapons(host):
    table = host(CAST)
    assert part(table, "red", "actions") == "No fight just now Draw Drop Holster Pick up"

    table.do("red", "holster joe smg", "drop joe autopistol", "draw joe rifle", "pickup joe")

    weapons = table.seat().campaign.state.characters["joe"].weapons
    places = {weapon.kind: weapon.place for weapon in weapons}
    assert places == {"smg": "carried", "rifle": "main", "autopistol": "off"}
    assert [table.order("red", line)[0] for line in ("drop mei", "check joe str")] == [403, 403]
    table.do(REFEREE, "fight")
    assert table.order("red", "drop joe")[0] == 403


def test_the_hero_form_explains_and_prices_and_only_the_form_requires_a_drive(host):
    table = host(CAST)
    table.do(REFEREE, "invite green")

    html = form(table, "hero", "", "green")

    assert re.findall(r'aria-label="([^"]+)"[^>]* required', html) == [
        "Name",
        "Driving force",
        "Quirk",
    ]
    assert "Combat Trained: 0 Experienced: 1 Professional: 2 Expert: 5" in text(html)
    assert "Medical Untrained: 0 Trained: 2 Experienced: 3 Professional: 4 Expert: 7" in text(html)
    for words in (
        "Actions a round",
        "Main hand",
        "Off hand",
        "-5 to each wound, -5 to every skill",
    ):
        assert words in text(html)
    table.do("green", "hero Ann --player green")


def test_forms_and_notices_are_the_same_whatever_is_secret(host):
    plain = host(FIGHT)
    disguised = FIGHT.replace("teller --as bystander", "teller --as boss --tag cop")
    secretive = host(disguised.replace("thug --as henchman", "thug --as bodyguard --tag innocent"))
    secretive.do(
        REFEREE,
        "add spy --as elite --hidden",
        "place kane --hostage teller --cover hard --secret",
        "give kane grenade --secret",
        "mark joe cursed --mod -5 --secret",
        "set thug1 dodge 10 --secret",
        "declare shoot kane joe --secret",
    )
    for table in (plain, secretive):
        table.do("red", "declare shoot joe kane --shots 1")

    assert plain.view("red").parts == secretive.view("red").parts
    for verb in ("declare strike", "honour spend", "declare pickup"):
        assert form(plain, verb) == form(secretive, verb)
    line = "declare shoot joe kane thug"
    assert preview(plain, line) == preview(secretive, line)


@pytest.mark.parametrize(
    ("system", "sheet", "move", "told"),
    [
        (
            "gangster",
            "--weapon colt",
            "shoot joe hood --range 0 --roll 9,8 --damage 3 --location 6",
            "Hood : a wound to the right arm.",
        ),
        (
            "traveller",
            "--weapon revolver",
            "cease; shoot joe hood --roll 6,6 --damage 1,2",
            "Hood : hurt.",
        ),
        ("traveller", "--weapon revolver", "cover joe hood", "Joe covers Hood ."),
        (
            "whitehack",
            "--hp 9 --av 12 --st 7",
            "strike joe hood --roll 11 --damage 3",
            "Hood : hurt.",
        ),
    ],
)
def test_a_last_move_omits_the_numbers_that_the_player_may_not_know(
    host, system, sheet, move, told
):
    table = host(
        f"new --system {system} --seed street\nhero Joe --player red {sheet}\nadd Hood {sheet}\nfight"
    )
    table.do(REFEREE, *f"{move} --force Test".split("; "))

    page = text("".join(table.view("red").parts.values()))

    assert told in page
    assert not re.search(r"\b0 (wounds|HP|without)|takes 0", page)


def test_a_form_that_is_sent_ahead_is_never_out_of_date(host):
    table, renderer, drawn = host(FIGHT), PageRenderer(), set()
    lines = ("note Rain", "remove teller", "add sniper --as henchman --hidden", "reveal sniper")
    for line in (*lines, "declare shoot joe kane", "undo", "drop joe", "set kane alive no"):
        table.do(REFEREE, line)
        drawn.add(ahead := renderer.view(table.seat("red")).parts["ahead"])
        assert form(table, "declare shoot") in ahead, line
    assert len(drawn) >= 5
