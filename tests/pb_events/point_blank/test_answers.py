"""Dodges, parries and opposed rolls: what answers an attack, and when."""

import re

import pytest

from pb_events.model.events import Rolled
from projections.report import report
from tests.support.point_blank import FIGHT, TELLER, joe, kane, mei, only, thugs

ARTIST = "--train combat --weapon melee"


@pytest.mark.rule("dodge-lasts")
@pytest.mark.parametrize("lower", [0, 5])
@pytest.mark.parametrize("between", ["", "shoot mei kane --last hit --roll 19 --mod -20"])
def test_a_dodge_that_has_counted_stays_for_the_phase(given, lower, between):
    table = given(joe() + mei() + kane() + FIGHT + "dodge joe 10\nshoot kane joe --roll 14")

    assert table.given(between).refuses(f"dodge joe {lower}").rule == "dodge-lasts"
    table.given(f"next\ndodge joe {lower}\nshoot joe kane --roll 19,19")
    table.then(f"needed {23 - lower},{23 - lower}")


@pytest.mark.rule("dodge-lasts")
def test_a_dodge_that_has_counted_can_be_raised(given):
    table = given(joe() + kane() + FIGHT + "dodge joe 5\nshoot kane joe --roll 19")

    table.given("dodge joe 10").then("joe.dodge 10")


@pytest.mark.rule("dodge-lasts")
@pytest.mark.parametrize(
    ("gun", "attack"),
    [
        ("smg", "shoot kane joe mei --roll 14"),
        ("autopistol", "shoot kane mei joe --roll 20"),
        ("melee", "strike kane joe --roll 2 --damage 1"),
    ],
)
def test_a_dodge_that_no_roll_took_off_can_be_dropped(given, gun, attack):
    table = given(joe() + mei() + kane(f"--weapon {gun}") + FIGHT + "dodge joe 5\ndodge mei 10")

    table.given(f"{attack}\ndodge joe 0").then("joe.dodge 0")


@pytest.mark.rule("cover")
@pytest.mark.parametrize(("cover", "needed"), [("", 18), ("--cover soft", 18), ("--cover hard", 8)])
def test_a_hostage_is_soft_cover_and_adds_to_hard(given, cover, needed):
    table = given(kane() + thugs(1) + TELLER + FIGHT)

    table.given(f"shoot kane thug --hostage teller {cover} --roll 2").then(f"needed {needed}")


@pytest.mark.rule("steps", "counterblow", "opposed")
@pytest.mark.parametrize(
    ("start", "line", "purposes"),
    [
        ("defend kane", "strike {} kane --roll 2", {"parry", "damage", "timer"}),
        ("", "strike {} kane --special throw --roll 2", {"grip"}),
        ("", "check {} athletics --vs kane", {"opposed"}),
    ],
)
def test_a_defenders_engine_dice_do_not_follow_the_order_of_entry(given, start, line, purposes):
    def rolls(seed, request):
        cast = joe(ARTIST) + mei(ARTIST) + kane(ARTIST, str=20)
        table = given(f"new --seed {seed}\n{cast}{FIGHT}{start}")
        rolled = {who: only(Rolled, table.when(line.format(who))) for who in request}
        assert table.json("verify")["entries"] == len(table.campaign.journal)
        return rolled

    seen = set()
    for seed in range(8):
        first = rolls(seed, ["joe", "mei"])
        assert rolls(seed, ["mei", "joe"]) == first
        seen |= {roll.purpose for made in first.values() for roll in made if roll.who == "kane"}
    assert seen == purposes


@pytest.mark.rule("steps", "defending")
@pytest.mark.parametrize(
    ("attack", "answer"),
    [
        ("strike kane joe --roll 2 --damage 9", "defend joe"),
        ("strike kane joe --special stun --no-damage --roll 2", "defend joe"),
        ("shoot kane joe --roll 14 --damage 9", "dodge joe 10"),
    ],
)
def test_a_late_answer_is_told_with_the_command_that_mends_it(given, attack, answer):
    table = given(joe() + kane("--train combat --weapon rifle") + FIGHT + f"{attack}\nnote Rain")

    assert f"--insert -- {answer}`" in table.prose(answer)
    (mend,) = re.findall("`(amend .*?)`", table.prose("explain"))
    assert mend == f"amend 5 --insert -- {answer}"
    campaign = table.campaign
    told = report(campaign.game, [campaign.timeline.tip], campaign.state, campaign.journal)
    assert any(mend in line.text for line in told)
    table.given(f"{mend}\nnext").then("joe.wound none", "joe.dazed false")


@pytest.mark.rule("defending")
@pytest.mark.parametrize(
    ("attack", "answer"),
    [
        ("strike kane joe --roll 19 --mod -10", "defend joe"),
        ("shoot kane joe --roll 2", "defend joe"),
        ("strike kane joe --roll 2", "dodge joe 5"),
        ("strike kane joe --roll 2 --damage 1\nnext", "defend joe"),
    ],
)
def test_an_answer_that_would_have_changed_nothing_is_not_late(given, attack, answer):
    assert "too late" not in given(joe() + kane() + FIGHT + attack).prose(answer)


@pytest.mark.rule("parry")
@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("strike kane joe --roll 2", "`undo`, `defend joe`, and the blow again"),
        ("strike kane joe --roll 19 --mod -10", "needs a blow that hits"),
        ("strike kane teller --roll 2", "a target who is defending"),
        ("shoot kane joe --roll 2", "Shots are not parried"),
        ("check kane athletics", "again with --vs WHO"),
    ],
)
def test_an_unused_vs_roll_is_told(given, line, told):
    said = given(joe() + kane() + TELLER + FIGHT).prose(f"{line} --vs-roll 3")

    assert "--vs-roll was not used." in said
    assert told in said


@pytest.mark.rule("parry")
def test_a_vs_roll_that_parries_is_not_called_unused(given):
    table = given(joe() + kane() + FIGHT + "defend joe")

    assert "not used" not in table.prose("strike kane joe --roll 2 --vs-roll 3")


@pytest.mark.rule("martial-arts")
@pytest.mark.parametrize(("tricky", "odd", "even", "fails"), [(4, 10, 9, 1), (8, 8, 7, 5)])
def test_the_odds_of_a_parried_martial_artist_count_both_dice(given, tricky, odd, even, fails):
    """Of 20 faces, so many hit odd, hit even and fail to parry. Each d10 is flesh 9 times in 10."""
    table = given(joe("--train combat") + kane() + FIGHT + "defend kane")

    (odds,) = table.json(f"strike joe kane --tricky {tricky} --odds")["odds"]

    flesh = fails / 20 * (odd / 20 * 0.9**2 + even / 20 * 0.9)
    assert odds["outcomes"]["flesh"] == pytest.approx(flesh)
