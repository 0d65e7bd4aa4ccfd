"""A typo costs nothing."""

import pytest
from freezegun import freeze_time

EVENING = """
hero Joe --player red --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon revolver
scene "Teh bank"
note "Teh doors open."
say joe "Teh money."
honour award red --cool 2 --why "Teh vault"
add thug --as henchman
fight
shoot joe thug --roll 19 --cover hard
"""
MENDED = [
    'amend 3 -- scene "The bank"',
    'amend 4 -- note "The doors open."',
    'amend 5 -- say jo "The money."',
    'amend 6 -- honour award red --cool 2 --why "The vault"',
]
VIEWS = ["story", "story --scene 1", "honour audit", "status", "explain 4"]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("later", ["", "cease\nscene Street\n"])
@freeze_time("2030-01-02")
def test_each_mended_word_is_one_entry_and_reads_as_if_typed_so(given, view, later):
    table = given(EVENING + later)
    entries = len(table.campaign.journal)

    table.given("\n".join(MENDED))

    assert len(table.campaign.journal) == entries + len(MENDED)
    assert table(view) == given(EVENING.replace("Teh", "The") + later)(view)
    assert table.json("verify")["ok"]


def test_undo_brings_the_old_words_back(given):
    table = given(EVENING + MENDED[0] + "\nundo")

    table.then('title "Teh bank"')
    assert "The bank" not in table("story")


@pytest.mark.parametrize("entry", [3, 4, 9])
def test_mended_words_outlast_a_later_amendment(given, entry):
    table = given(EVENING + "\n".join(MENDED))

    table(f"amend {entry} --insert -- set joe note Tired")

    assert "Teh" not in table("story") + table("status") + table("honour audit")
    assert table.json("verify")["ok"]


def test_other_faces_are_more_than_words(given):
    table = given(EVENING + "amend 9 -- shoot joe thug --cover hard --roll 2 --damage 9\nnext")

    table.then("thug.alive false")


def test_entries_keep_their_time_and_only_those_that_differ_are_marked(given):
    with freeze_time("2030-01-02 20:00"):
        table = given(EVENING + "say joe Drat\nnext")
    with freeze_time("2030-01-09 20:00"):
        table("amend 9 -- shoot joe thug --damage 9")

    times = [entry["time"][:10] for entry in table.json("history")["entries"]]
    marked = [line.split()[1] for line in table("history").splitlines() if "replaces" in line]

    assert times == ["2030-01-02"] * 11 + ["2030-01-09"]
    assert marked == ["shoot", "next"]


def test_a_mended_description_outlasts_an_amendment_of_its_declaration(given):
    table = given(
        """
        hero Ann --player red --spd 15 --weapon magnum
        add goon --as henchman
        fight
        declare shoot ann goon --how winkz
        go
        amend 6 -- shoot ann goon --how winks
        amend 5 -- declare shoot ann goon --aim 5
        """
    )

    assert "winks" in table("story")
