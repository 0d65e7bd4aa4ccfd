"""What happens when actions in one step meet, and when a declaration meets a changed world."""

from itertools import permutations

import pytest

from commands.seat import Seat
from pb_events.model.events import Rolled
from pb_events.point_blank.events.actions import Fired
from tests.support.point_blank import (
    FIGHT,
    TELLER,
    THUG,
    TO_PHASE_4,
    joe,
    kane,
    mei,
    only,
    thugs,
    unjudged,
    weapons,
)

BOSS = "add boss --as boss --weapon rifle --weapon magnum\nset boss alive no\n"
EMPTY_HANDED = joe("") + mei("") + kane("")


def ways(given, start, lines):
    """The table after the phase, with the lines declared, and typed in every order."""
    yield given(start + "".join(f"declare {line}\n" for line in lines) + "go")
    for order in permutations(lines):
        yield given(start + "\n".join(order) + "\nnext")


def go(table):
    """The events of a `go`."""
    since = table.head
    table("go")
    return [event for entry in table.campaign.journal.entries(since + 1) for event in entry.events]


def needs(events):
    return [roll.needed for roll in only(Rolled, events) if roll.purpose == "attack"]


@pytest.mark.rule("surrender-lands")
def test_one_who_surrenders_is_armed_and_dodging_until_the_step_closes(given):
    start = joe() + THUG + FIGHT + "set thug dodge 10\n"
    lines = ["surrender thug", "shoot joe thug --shots 1 --roll {}"]

    for table in ways(given, start, [line.format("13 --damage 9") for line in lines]):
        table.then("thug.alive false", "thug.surrendered false")
        assert unjudged(table) == []
    for table in ways(given, start, [line.format(14) for line in lines]):
        table.then("thug.alive true", "thug.surrendered true", "thug.weapons.0.state dropped")


@pytest.mark.rule("surrender-lands")
def test_a_declared_shot_is_fired_before_its_shooter_surrenders(given):
    table = given(joe() + kane() + FIGHT + "d s kane joe --roll 2 --damage 2\nd surrender kane\ngo")

    table.then("joe.wound minor", "kane.surrendered true")


@pytest.mark.rule("surrender-lands")
def test_a_shot_that_goes_last_lapses_at_one_who_has_just_surrendered(given):
    shot = "d s joe thug --last hit --roll 2 --damage 9\n"
    table = given(joe() + THUG + FIGHT + shot + "d surrender thug")

    assert [x["reason"] for x in table.json("go")["lapsed"]] == ["Thug has surrendered."]
    table.then("thug.alive true", "thug.surrendered true")
    # In a later phase the same shot is deliberate, so it is fired.
    assert unjudged(table.given(shot + "go")) == [("red", "thug", -5)]


@pytest.mark.rule("surrender-lands")
def test_a_surrender_can_be_undone_or_amended_away_and_ends_with_its_character(given):
    table = given(joe() + thugs(2) + FIGHT + "surrender thug1")
    entry = table.head

    table.given("next\nundo\nundo\nnext").then("thug1.surrendered false")
    table.given(f"rewind {entry}\ncease").then("thug1.surrendered true")
    table.given(f"amend {entry} -- surrender thug2")
    table.then("thug1.surrendered false", "thug2.surrendered true")
    table.given("fight\nsurrender thug1\nremove thug1\nnext").then("phase 3")


@pytest.mark.rule("one-weapon")
@pytest.mark.parametrize("kind", ["rifle", ""])
@pytest.mark.parametrize(
    ("faces", "winner"),
    [((3, 9, 5), "joe"), ((20, 18, 19), "mei"), ((4, 4, 2), "kane"), ((4, 9, 4), "")],
)
def test_those_who_reach_for_one_weapon_roll_speed_for_it(given, kind, faces, winner):
    rolls = dict(zip(("joe", "mei", "kane"), faces, strict=True))
    lines = [f"pickup {who} {kind} --from boss --roll {face}" for who, face in rolls.items()]

    for table in ways(given, EMPTY_HANDED + BOSS + FIGHT, lines):
        assert {who: weapons(table, who) for who in rolls} == {
            who: ["rifle ready"] * (who == winner) for who in rolls
        }
        assert weapons(table, "boss") == ["rifle dropped"] * (not winner) + ["magnum ready"]


@pytest.mark.rule("one-weapon")
@pytest.mark.parametrize(("face", "holder"), [(2, "kane"), (9, "joe")])
def test_its_owner_rolls_for_a_dropped_weapon_like_anyone(given, face, holder):
    start = joe("") + kane() + FIGHT + "drop kane\n"
    lines = [f"pickup kane --roll {face}", "pickup joe --from kane --roll 5"]

    for table in ways(given, start, lines):
        assert weapons(table, holder) == weapons(table, "joe") + weapons(table, "kane")
        assert weapons(table, holder) == ["rifle ready"]


@pytest.mark.rule("one-weapon")
def test_nobody_rolls_until_a_weapon_is_contested_and_the_loser_has_acted(given):
    table = given(EMPTY_HANDED + BOSS + FIGHT)

    assert only(Rolled, table.when("pickup joe rifle --from boss")) == []
    assert only(Rolled, table.when("pickup mei magnum --from boss")) == []
    said = table.prose("pickup kane rifle --from boss --roll 3 --vs-roll 4")

    assert "Joe: does not get the rifle" in said
    assert (weapons(table, "kane"), weapons(table, "joe")) == (["rifle ready"], [])
    assert table.refuses("strike joe kane").rule == "one-action"
    assert weapons(table.given("undo"), "joe") == ["rifle ready"]


@pytest.mark.rule("pickups-first")
@pytest.mark.parametrize(("face", "state"), [(16, "ready"), (17, "dropped")])
def test_one_who_is_thrown_while_picking_up_rolls_to_keep_the_weapon(given, face, state):
    start = joe("--train combat") + kane() + FIGHT + "drop kane\n"
    throw = f"strike joe kane --special throw --no-damage --roll 2 --timer 3 --vs-roll {face}"

    for table in ways(given, start, [throw, f"pickup kane --vs-roll {face}"]):
        assert weapons(table, "kane") == [f"rifle {state}"]


@pytest.mark.rule("two-medics")
def test_two_medics_roll_unhindered_and_lower_the_wound_one_level(given):
    start = joe("--skill medical=expert") + mei() + kane() + "hurt kane --deals 20 --damage 3"
    lines = ["aid joe kane --roll 17 --timer 2", "aid mei kane --roll 17 --timer 7"]

    for table in ways(given, f"{start} --timer 9,9\n{FIGHT}", lines):
        table.then("kane.wound critical", "kane.crisis_in 420")
        # Both count against a later attempt.
        table.given("cease\naid mei kane").then("needed -3")


@pytest.mark.rule("parry-when-dazed")
def test_one_who_loses_the_action_to_a_stun_parries_at_minus_10(given):
    stun = "strike joe kane --special stun --no-damage --roll 2\nnext\n"
    table = given(joe("--train combat") + kane() + FIGHT + stun)

    table.given("strike joe kane --no-damage --roll 2 --vs-roll 2").then("needed 23,13")
    table.given("next\nstrike joe kane --no-damage --roll 2").then("needed 23")


@pytest.mark.rule("what-still-applies")
@pytest.mark.parametrize("fate", ["set thug1 alive no", "remove thug1", "surrender thug1"])
def test_dice_for_a_target_who_is_gone_go_to_the_others(given, fate):
    shot = "d s joe thug1 thug2 thug3 --last hit --roll 2\n"
    table = given(joe("--weapon smg") + thugs(3) + FIGHT + shot + fate)

    assert only(Fired, go(table))[0].targets == ("thug2", "thug3", "thug2", "thug3", "thug2")


@pytest.mark.rule("what-still-applies")
def test_an_amendment_that_spares_a_target_gives_them_their_dice_again(given):
    start = joe("--weapon shotgun") + kane() + thugs(2) + FIGHT
    table = given(start + "d s joe thug1 thug2 --last hit --roll 2 --damage 9,9")
    table.given("d s kane thug1 --roll 2 --damage 9")
    shot = table.json("go")["entries"][0]["entry"]

    table.given(f"amend {shot} -- shoot kane joe --roll 2 --damage 1")

    table.then("thug1.alive false", "thug2.alive false")


@pytest.mark.rule("what-still-applies")
@pytest.mark.parametrize("fate", ["d s kane teller --roll 2 --damage 9", "remove teller"])
def test_a_hostage_who_is_gone_is_no_cover(given, fate):
    shot = "d s joe thug --hostage teller --last hit --roll 2\n"
    table = given(joe() + kane() + THUG + TELLER + FIGHT + shot + fate)

    assert needs(go(table))[-1] == 23 + 5


@pytest.mark.rule("what-still-applies")
def test_one_who_has_lost_a_gun_fires_the_other(given):
    table = given(joe("--weapon magnum --weapon revolver") + kane() + TO_PHASE_4)
    table.given("d s joe kane kane --both --last hit")
    table.given("d s kane joe --roll 2 --damage 5")

    assert [(e.who, e.weapon) for e in only(Fired, go(table))][1:] == [("joe", "magnum")]


@pytest.mark.rule("what-still-applies")
def test_a_group_goes_ahead_with_too_few_left_for_every_target(given):
    table = given(joe() + mei() + thugs(2) + TO_PHASE_4 + "d s thug joe mei --last hit")
    table.given("d s joe thug1 --shots 1 --roll 2 --damage 9")

    assert [(e.who, e.targets) for e in only(Fired, go(table))][1:] == [("thug2", ("joe",))]


DISHONOURED = joe() + kane() + thugs(1) + "set red honour -10\n" + TO_PHASE_4


@pytest.mark.rule("dishonour-count")
def test_a_declaration_holds_its_bonus_until_it_is_replaced_or_withdrawn(given):
    table = given(DISHONOURED + "d s kane joe --dishonour hit\nd s kane joe --dishonour damage")

    for line in ("d s thug joe", "s thug joe", "d check thug str --vs joe"):
        assert "claimed" in table.refuses(f"{line} --dishonour hit").message
    table.given("withdraw kane\nd s thug joe --shots 1 --dishonour hit")
    assert needs(go(table)) == [5 + 5]


@pytest.mark.rule("what-still-applies")
def test_a_shot_goes_ahead_without_a_bonus_that_has_gone(given):
    table = given(DISHONOURED + "d s kane joe --dishonour hit\nset red honour 0")

    assert needs(go(table)) == [23]


@pytest.mark.rule("group-shots")
@pytest.mark.parametrize(
    ("lines", "targets", "needed"),
    [
        ("set thug1 dodge 5", {"thug2", "thug3"}, 23),
        ("place thug1 --cover hard\nplace thug2-3 --cover soft", {"thug2", "thug3"}, 18),
        ("place thug1-2 --range 60", {"thug3"}, 23),
        ("place thug1 --hostage teller\nplace thug2-3 --cover hard", {"thug2", "thug3"}, 13),
        ("surrender thug1\nset thug2 unconscious yes\nset thug3 dodge 10", {"thug3"}, 13),
        # The shooter cannot know of it, and the choice must not give it away.
        ("set thug1 dodge 5 --secret", {"thug1", "thug2", "thug3"}, 18),
    ],
)
def test_a_shot_at_a_group_goes_to_the_easiest(given, lines, targets, needed):
    table = given(joe("--weapon smg") + thugs(3) + TELLER + FIGHT + lines)

    events = table.when("shoot joe thug --roll 2")

    assert (set(only(Fired, events)[0].targets), needs(events)) == (targets, [needed])


@pytest.mark.rule("steps")
@pytest.mark.parametrize("names", [("Abe", "Zed"), ("Zed", "Abe")])
def test_no_name_decides_who_has_first_pick_of_a_group(given, names):
    first, second = names
    cast = joe().replace("Joe", first) + mei().replace("Mei", second) + thugs(2) + FIGHT
    table = given(cast + f"d s {second} thug --shots 1 --roll 2 --damage 1")

    table.given(f"d s {first} thug --shots 1 --roll 2 --damage 9\ngo")

    table.then("thug1.alive false", "thug2.stunned true")


@pytest.mark.rule("group-shots")
def test_a_declaration_says_when_the_hostage_cannot_be_spared(given):
    table = given(joe() + thugs(2) + TELLER + FIGHT + "place thug2 --hostage teller")
    warning = "Thug 2 is behind Teller"

    assert warning not in table.prose("d s joe thug")
    assert warning in table.given("set thug1 alive no").prose("d s joe thug")
    assert warning not in table.prose("d s joe thug2")


@pytest.mark.rule("steps")
@pytest.mark.parametrize("first", ["abe", "zed"])
@pytest.mark.parametrize(
    "declaring", ["d s heroes thug1 thug2\nd defend kim", "s heroes thug1 thug2"]
)
def test_no_name_decides_which_of_a_group_gets_which_target(given, first, declaring):
    cast = joe("--weapon revolver").replace("Joe", first) + mei("--weapon revolver")
    start = (
        cast
        + joe("--weapon revolver" * (declaring[0] == "d")).replace("Joe", "Kim")
        + thugs(2, "--effect 99")
        + FIGHT
    )
    table = given(start + declaring + ("\ngo\nagain" if declaring[0] == "s" else ""))

    assert [(e.who, *e.targets) for e in only(Fired, go(table))] == [
        (first, "thug1"),
        ("mei", "thug2"),
    ]


@pytest.mark.rule("what-still-applies")
@pytest.mark.parametrize("gone", ["remove thug1", "set thug2 alive no"])
def test_a_declared_check_goes_ahead_against_whoever_is_left(given, gone):
    table = given(joe() + thugs(2) + FIGHT + f"d check joe str --vs thug1 --vs thug2\n{gone}")

    assert [roll.purpose for roll in only(Rolled, go(table))] == ["check", "opposed"]


@pytest.mark.rule("opposed", "picking-up")
def test_a_member_with_nothing_to_do_does_not_block_a_group(given):
    table = given(joe("") + mei("") + kane("--weapon rifle --weapon magnum") + "drop kane")

    assert [r.who for r in only(Rolled, table.when("check heroes str --vs joe"))] == ["mei", "joe"]
    table("pickup heroes --from kane")
    assert [weapons(table, who) for who in ("joe", "mei", "kane")] == [
        ["rifle ready"],
        [],
        ["magnum ready"],
    ]


@pytest.mark.rule("dishonour-count")
@pytest.mark.parametrize("first", ["abe", "zed"])
def test_a_last_bonus_goes_to_the_claimant_who_came_on_first(given, first):
    table = given(joe() + kane().replace("Kane", first) + kane() + "set red honour -20\n" + FIGHT)
    table.given(f"d s kane joe --dishonour hit\nd s {first} joe --dishonour hit")

    rolls = only(Rolled, go(table.given("set red honour -10")))

    assert {r.who: r.needed for r in rolls if r.purpose == "attack"} == {first: 28, "kane": 23}


@pytest.mark.rule("steps", "specials")
def test_one_who_is_thrown_while_throwing_a_last_grenade_rolls_in_either_order(given):
    start = joe("--train combat") + kane("--weapon grenade") + FIGHT
    lines = ["strike joe kane --special throw --no-damage --roll 2", "shoot kane joe"]

    for table in ways(given, start, lines):
        rolls = (roll for entry in table.campaign.journal.entries(1) for roll in entry.rolls)
        assert [roll.who for roll in rolls if roll.purpose == "grip"] == ["kane"]


@pytest.mark.rule("one-weapon", "two-medics", "surrender-lands")
@pytest.mark.parametrize(
    ("secret", "line"),
    [
        ("pickup kane rifle --from boss --roll 2", "d pickup joe rifle --from boss"),
        ("aid kane mei --roll 20", "d aid joe mei"),
        ("surrender kane", "d strike joe kane --last hit"),
    ],
)
def test_a_secret_action_in_the_step_does_not_change_what_a_player_is_told(given, secret, line):
    start = EMPTY_HANDED + BOSS + "hurt mei --deals 20 --damage 3 --timer 9,9\n" + FIGHT
    tables = given(start), given(f"{start}{secret} --secret")

    plain, told = (Seat(table.campaign, "red").do(line) for table in tables)

    assert not plain.error
    assert str(told) == str(plain)


@pytest.mark.rule("one-weapon", "surrender-lands")
def test_a_half_entered_step_carries_on_from_one_run_of_the_program_to_the_next(pb):
    lines = "new\n" + EMPTY_HANDED + BOSS + THUG + FIGHT + "surrender thug\n"
    lines += "pickup joe --from boss --roll 9\npickup mei --from boss --roll 3\nnext"
    for line in lines.splitlines():
        pb(["-f", "step.db", *line.split()])

    cast = pb(["-f", "step.db", "status", "--json"]).json["characters"]

    assert [len(cast[who]["weapons"]) for who in ("joe", "mei")] == [0, 1]
    assert cast["thug"]["surrendered"]
