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
