"""The referee's word: --force passes a rule's refusal, and `set` changes a field."""

import pytest

from pb_events.model.events import FieldSet, Overruled
from tests.support.point_blank import (
    FIGHT,
    TELLER,
    THUG,
    TO_PHASE_4,
    joe,
    kane,
    mei,
    only,
    wounding,
)

CAST = joe("--weapon autopistol --train combat") + mei() + kane() + THUG + TELLER

REFUSALS = [
    ("stats", "", "villain Vic --str 25"),
    ("skill-levels", "", "villain Vic --skill combat=untrained"),
    (
        "skill-budget",
        "",
        "villain Vic --skill legal=expert --skill medical=expert --skill criminal=expert",
    ),
    ("armour", "", "villain Vic --armour 7"),
    ("bystanders", TO_PHASE_4, "strike teller joe"),
    ("opposed", "set thug alive no", "check joe str --vs thug:str"),
    ("fights", "", "shoot joe thug"),
    ("fights", "", "strike joe thug --special immobilise --roll 1 --vs-roll 20"),
    ("fights", "", "defend joe"),
    ("fights", "", "move joe"),
    ("fights", FIGHT, "wait 1h"),
    ("phases", FIGHT, "shoot thug joe"),
    ("one-action", FIGHT + "shoot joe thug --roll 2,2", "shoot joe thug"),
    ("last-step", FIGHT + "shoot mei thug --last hit", "shoot joe kane"),
    ("going-last", FIGHT, "shoot joe thug --last hit --shots 2"),
    ("dead", "set thug alive no", "say thug Rosebud"),
    ("dead", FIGHT + "set thug alive no", "shoot joe thug"),
    ("dead", FIGHT + "set kane alive no", "shoot kane joe"),
    ("surrender", FIGHT + "surrender kane", "strike kane joe"),
    ("movement", FIGHT + "move joe\nnext", "move joe"),
    ("dodging", FIGHT, "dodge joe 15"),
    ("drawing", "", "draw joe shotgun"),
    ("picking-up", FIGHT, "pickup joe --from kane"),
    ("guns", FIGHT, "shoot joe thug --off-hand"),
    ("weapon-table", FIGHT, "shoot joe thug --shots 3"),
    ("sharing", FIGHT, "shoot kane joe mei"),
    ("aim", FIGHT, "shoot joe thug --aim 3"),
    ("aim-once", FIGHT, "shoot joe thug --aim 5 --shots 2"),
    ("jams", FIGHT + "set joe weapons.0.state out", "shoot joe thug"),
    ("reloading", FIGHT, "reload joe"),
    ("specials", FIGHT, "strike kane joe --special stun"),
    ("specials", FIGHT + "set joe dazed yes", "shoot joe thug"),
    ("down-and-out", FIGHT + "set joe down 2", "move joe"),
    ("down-and-out", FIGHT + "set joe out 2", "shoot joe thug"),
    ("minor-damage", TO_PHASE_4 + "set thug stunned yes", "shoot thug joe"),
    ("unconscious", "set joe unconscious yes", "check joe str"),
    ("crisis", wounding("serious"), "crisis joe"),
    ("time-stops", wounding("serious") + "wait 1d", "wait 1h"),
    ("first-aid", wounding("minor"), "aid mei joe"),
    ("aid-in-fight", wounding("serious") + FIGHT, "aid mei joe"),
    ("hospital", wounding("serious") + FIGHT, "hospital joe"),
    ("scene-award", "honour award red --flair 1", "honour award red --flair 1"),
    ("award-limits", "", "honour award red --cool 9"),
    ("losses", "", "honour lose red --for kill-innocent --points 5"),
    (
        "judging",
        "honour lose red --for kill-cop --victim thug",
        "honour lose red --for kill-cop --victim thug",
    ),
    ("redemption", "", "honour redeem red --points 5"),
    ("no-debt", "", "honour spend red --stat str"),
    ("not-in-a-fight", "set red honour 10\n" + FIGHT, "honour spend red --stat str"),
    ("dishonour", FIGHT, "shoot kane joe --dishonour hit"),
]


@pytest.mark.parametrize(("rule", "before", "line"), REFUSALS, ids=[row[0] for row in REFUSALS])
def test_force_passes_a_rules_refusal_and_is_recorded(given, rule, before, line):
    table = given(CAST + before)
    assert table.refuses(line).rule == rule

    events = table.when(f'{line} --force "My table"')

    assert {event.rule for event in only(Overruled, events)} == {rule}
    assert len(events) > len(only(Overruled, events))
    assert table.campaign.timeline.tip.force == "My table"
    assert table.head in [
        finding.get("entry") for finding in table.json("honour audit")["findings"]
    ]


@pytest.mark.parametrize(
    "line", ["shoot joe nobody", "shoot joe thug --roll 21", "shoot joe joe", "fight"]
)
def test_force_gives_no_meaning_to_what_has_none(given, line):
    assert given(CAST + FIGHT).refuses(f"{line} --force Because").rule == ""


def test_a_forced_attack_outside_a_fight_lands_at_once(given):
    table = given(CAST + "shoot joe thug --shots 1 --roll 2 --damage 9 --force Ambush")

    table.then("thug.alive false", "round null")


def test_set_is_one_event(given):
    assert given(CAST).when("set thug effect 12") == [FieldSet("thug", "effect", 12)]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", "Joseph"),
        ("alive", "false"),
        ("stunned", "true"),
        ("wound", "critical"),
        ("penalty", -3),
        ("actions", 1),
        ("crisis_in", 90),
        ("stats.str", 19),
        ("skills.combat", 12),
        ("weapons.0.state", "dropped"),
        ("weapons.0.kind", "magnum"),
        ("armour", 10),
        ("toughness", -4),
        ("training", "flying"),
        ("archetype", "cop"),
        ("drive", "Revenge"),
        ("quirk", "Whistles"),
        ("flaw", "Proud"),
        ("alias", "Vole"),
        ("tags", "cop"),
        ("hidden", "true"),
        ("unconscious", "true"),
        ("dazed", "true"),
        ("surrendered", "true"),
        ("dodge", 5),
        ("moving", "true"),
        ("aid_attempts", 2),
    ],
)
def test_set_changes_any_field_of_the_status(given, field, value):
    table = given(joe() + FIGHT + f"set joe {field} {value}")

    table.then(f"joe.{field} {value}")


def test_setting_a_wound_brings_what_follows_from_it(given):
    table = given(joe() + "set joe wound critical")

    table.then("joe.penalty -10", "joe.actions 1")
    table.given("set joe wound none").then("joe.penalty 0", "joe.actions 3", "joe.crisis_in null")


def test_set_brings_the_dead_back(given):
    table = given(CAST + wounding("fatal") + "set joe wound minor")

    table.then("joe.alive true", "joe.actions 3")


def test_set_reaches_a_group_and_a_players_honour(given):
    table = given(CAST + "set heroes armour 5\nset blue honour -12")

    table.then("joe.armour 5", "mei.armour 5", "blue.honour -12")


@pytest.mark.parametrize(
    "change", ["wound purple", "actions many", "colour red", "weapons.7.state out", "crisis_in -1"]
)
def test_set_refuses_what_a_sheet_cannot_hold(given, change):
    given(joe()).then(f"refused set joe {change}")
