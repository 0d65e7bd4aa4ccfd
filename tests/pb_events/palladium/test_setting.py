"""A hero's S.D.C., and what `set` allows."""

import pytest

NEW = "new --system palladium --seed test\n"
THUG = NEW + "add thug --as low --iq 9"


@pytest.mark.rule("sdc")
def test_a_players_hero_has_no_sdc_until_it_is_given(given):
    table = given(NEW + "hero Ace --player red\nhero Bo --player blue --sdc 30\nadd Cy --as heroic")

    table.then("ace.sdc null", "bo.sdc 30", "cy.sdc 20")


@pytest.mark.rule("ranges")
@pytest.mark.parametrize("rest", ["level banana", "attributes.iq 99", "sdc -1", "unspent -1"])
def test_nonsense_is_refused(given, rest):
    assert given(THUG).refuses(f"set thug {rest}").hint


@pytest.mark.rule("ranges")
def test_a_new_level_brings_its_points_and_its_sdc(given):
    given(THUG + "\nset thug level hi").then("thug.level high", "thug.unspent 32", "thug.sdc 15")


OX = NEW + "add Ox --as heroic --iq 14 --me 14 --ma 14 --ps 14 --pp 14\n"
"""Five scores of 14 cost 35 points."""


@pytest.mark.rule("ranges")
@pytest.mark.parametrize(
    ("levels", "left"),
    [("miserable heroic", 5), ("low high", 0), ("miserable low medium high heroic", 5)],
)
def test_lowering_a_level_and_raising_it_gives_no_free_points(given, levels, left):
    table = given(OX + "\n".join(f"set ox level {level}" for level in levels.split()))

    table.then(f"ox.unspent {left}")


@pytest.mark.rule("ranges")
def test_overspent_points_stay_with_a_sheet_that_returns_or_is_copied(given):
    table = given(OX + "set ox level low\nremove ox\nenter ox\nadd Yak --like ox")

    table.given("set ox,yak level heroic").then("ox.unspent 5", "yak.unspent 5")


@pytest.mark.rule("ranges", "overspending")
def test_a_higher_level_first_covers_an_overruled_cost(given):
    table = given(NEW + "add Ox --as low --iq 14 --me 14 --ma 14 --ps 14 --force big")

    table.given("set ox level high").then("ox.unspent 6")


@pytest.mark.rule("ranges")
def test_setting_the_unspent_points_cancels_any_overspending(given):
    given(OX + "set ox level high\nset ox unspent 2\nset ox level heroic").then("ox.unspent 8")


@pytest.mark.rule("ranges", "sdc")
def test_an_sdc_that_matches_a_humans_by_chance_does_not_follow_the_level(given):
    table = given(NEW + "add Imp --as heroic --size 5\nset imp level medium\nset imp level heroic")

    table.then("imp.sdc 10")
    table.given("set imp sdc 20\nset imp level low").then("imp.sdc 5")
