"""The unarmed attack of the games with rounds, which everyone has and nobody carries."""

import pytest

pytestmark = pytest.mark.parametrize(
    ("system", "sheet", "bare", "weapon"),
    [
        ("gangster", "", "fist", "knife"),
        ("whitehack", "--hp 9 --av 9 --st 9", "unarmed", "small-melee"),
        ("traveller", "", "unarmed", "knife"),
    ],
)


def test_it_cannot_be_given(given, system, sheet, bare, weapon):
    table = given(f"new --system {system}\nadd Al {sheet}")

    assert f"Everyone has the {bare} attack." in str(table.refuses(f"give al {bare[:3]}"))
    table.given(f"give al {weapon}").then(f"al.weapons {weapon}")


def test_it_is_never_listed_before_a_weapon(given, system, sheet, bare, weapon):
    table = given(f"new --system {system}\nadd Al {sheet} --weapon {bare}\nadd Bo {sheet}")

    table.given(f"give al {weapon}\nset bo weapons {bare},{weapon}")

    assert [c.weapons for c in table.campaign.state.characters.values()] == [(weapon,)] * 2
