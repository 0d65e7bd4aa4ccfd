"""`--how` in the story."""

import re

import pytest

from tests.support.story import CAST, phase


@pytest.mark.parametrize(
    ("how", "told"),
    [
        ("vaults the counter", "Joe vaults the counter, and "),
        ("Vaults over the counter.", "Joe vaults over the counter, and "),
        ("vaulting the counter", "Vaulting the counter, Joe "),
        ("I vault the counter", "“I vault the counter.” Joe "),
        ("Joe vaults the counter!", "Joe vaults the counter! Joe "),
        ("guns blazing", "“guns blazing.” Joe "),
    ],
)
def test_a_players_own_words_are_the_action_and_the_outcome_follows(given, how, told):
    said = phase(given(CAST + f'check joe athletics --roll 1 --how "{how}"'))

    assert re.fullmatch(re.escape(told) + r"(pulls it off|makes it|gets away with it)\.", said)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('check joe athletics --roll 20 --how "leaps the gap"', r"Joe leaps the gap, but \w+"),
        ('dodge joe 5 --how "rolls behind a till"', r"Joe rolls behind a till\.$"),
        (
            'shoot joe thug1 --roll 2,2 --damage 9,9 --how "slides down the rail"',
            r"Joe slides down the rail, \w+ing[ \w]* Thug 1( dead)?\.$",
        ),
        (
            'shoot joe thug1 --aim 15 --roll 19 --how "fires from the hip"',
            r"Joe fires from the hip, but (misses|cannot hit) Thug 1\.$",
        ),
        (
            'strike joe thug1 --mod 20 --roll 2 --damage 1 --how "kicks Thug 1 in the shin"',
            r"Joe kicks Thug 1 in the shin\. (The blow|That) \w+s Thug 1",
        ),
    ],
)
def test_own_words_go_with_any_action(given, line, told):
    assert re.match(told, phase(given(f"{CAST}{line}\nnext")))


def test_own_words_are_told_where_the_action_is_not_and_never_from_a_secret(given):
    table = given("new --system gangster\nhero Fish --player red\nfight")

    assert "Fish lights a cigar." in table.given('pass fish --how "lights a cigar"')("story")
    assert "pocket" not in table.given('next\npass fish --how "picks a pocket" --secret')("story")


def test_a_declaration_is_untold_until_it_is_carried_out_and_then_told_once(given):
    table = given(CAST + 'declare check joe athletics --roll 1 --how "vaults the counter"')

    assert "vaults" not in table("story") + table("story --referee")
    assert table.given("go").prose("story").count("Joe vaults the counter, and ") == 1


def test_what_was_described_comes_before_the_harm_that_it_did(given):
    table = given("new --system whitehack\nhero Kit --player red --hp 9 --av 10 --st 8")

    told = table.given('hurt kit --deals 2 --how "falls down the stairs"').prose("story")

    assert re.search(r"Kit falls down the stairs\. Kit (is hurt|takes a wound)", told)


def test_what_was_declared_and_never_done_is_not_told_or_audited(given):
    table = given(
        CAST
        + """
        next
        declare shoot joe guard --last hit --how "leaps from the balcony"
        declare shoot guard joe --roll 2 --damage 10,10,9 --force Early
        go
        """
    )

    table.then("joe.alive no")
    assert not any("balcony" in table(view) for view in ("story", "recap", "honour audit"))
