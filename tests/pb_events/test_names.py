"""Names, groups and ranges."""

import pytest

from pb_events.model.names import find, fold

CAST = """
hero "Joe Yuen" --player red
hero Joey --player blue --alias "Mr. Vole"
add O'Mally --as boss
add "Zoë 龍" --as boss
add thug --as henchman --count 12
add thugee --as elite
"""


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("JOE YUEN", ["joe-yuen"]),
        ("joe-", ["joe-yuen"]),
        ("joey", ["joey"]),
        ("vole", ["joey"]),
        ("o’mally", ["o'mally"]),
        ("zoe\u0308", ["zoë-龍"]),
        ("thug1", ["thug1"]),
        ("thuge", ["thugee"]),
        ("thug9-11", ["thug9", "thug10", "thug11"]),
        ("thug11-thug12", ["thug11", "thug12"]),
        ("heroes", ["joe-yuen", "joey"]),
        ("thug", [f"thug{n}" for n in range(1, 13)]),
    ],
)
def test_what_a_name_means(given, typed, ids):
    assert [character.id for character in find(given(CAST).campaign.state, typed)[1]] == ids


def test_an_ambiguous_name_is_refused_with_the_candidates(given):
    assert "joe-yuen, joey" in given(CAST).refuses("say jo Hello").message


def test_a_mistyped_name_gets_a_suggestion(given):
    assert "o'mally" in given(CAST).refuses("say omally Hello").hint


def test_a_removed_member_is_not_taken_for_one_with_a_longer_number(given):
    table = given(CAST + "remove thug1\nremove thug10-11")

    assert "Nobody here" in table.refuses("say thug1 Hello").message


def test_a_range_past_the_end_of_its_group_is_refused(given):
    assert "thug1-12" in given(CAST).refuses("remove thug3-40").hint


def test_runs_of_numbers_fold_into_ranges():
    assert fold(["joe", "thug1", "thug2", "thug3", "thug7", "punk8"]) == [
        "joe",
        "thug1-3",
        "thug7",
        "punk8",
    ]


def test_a_player_can_be_named_by_their_heros_alias(given):
    table = given(CAST + "honour award vole --cool 2")

    assert table.json("status")["players"]["blue"]["honour"] == 2
