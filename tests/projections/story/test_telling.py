"""What the story says, and what it must not."""

import re

import pytest

from tests.support.random_play import opening, play

CAST = """
hero Joe --player red --str 14 --spd 20 --edu 12 --exp 17 --skill combat=expert --weapon autopistol
add guard --as elite --weapon rifle
add thug --as henchman --count 30
add teller --as bystander
scene Bank
fight
"""
KILLED = r"kill|gun\w* down|dead|cut\w* down|blow\w* away"


def phase(table, heading="Round 1, phase 1"):
    (frame,) = (f for f in table.json("story")["frames"] if f["heading"] == heading)
    return " ".join(block["text"] for block in frame["blocks"])


def test_simultaneous_fire_is_told_as_simultaneous(given):
    table = given(
        CAST
        + "shoot joe guard --aim 10 --roll 2 --damage 9\nshoot guard joe --roll 2 --damage 3\nnext"
    )

    assert re.search(r"(same instant|very moment|same breath|same time), the guard", phase(table))


def test_nothing_is_told_before_it_has_landed(given):
    table = given(CAST + "shoot joe thug1 --roll 2,2 --damage 9,9")

    assert not re.search(KILLED, phase(table))
    assert re.search(KILLED, phase(table.given("next")))


def test_a_fatal_wound_that_honour_bought_off_kills_nobody(given):
    table = given(
        CAST
        + "set red honour 10\nshoot guard joe --roll 2 --damage 10,9\nhonour spend red --wound\nnext"
    )

    assert "Joe is mortally wounded." in phase(table)
    assert not re.search(KILLED, phase(table))


def test_a_shot_lost_to_a_jam_is_not_told(given):
    table = given(CAST + "shoot joe thug1 thug2 --mod -10 --roll 20\nnext")

    assert "Thug 1" in phase(table)
    assert not re.search("Thug 2|twice|two", phase(table))


def test_a_hostage_is_not_told_as_the_target(given):
    table = given(
        CAST
        + "shoot joe thug1 --shots 1 --cover hard --mod -5 --hostage teller --roll 19 --damage 9\nnext"
    )

    assert "the teller" in phase(table)
    assert "in the crossfire" in phase(table)


def test_a_volley_of_thirty_is_a_few_lines(given):
    table = given(CAST + "next\nnext\nnext\nshoot thug joe\nnext")

    told = phase(table, "Round 1, phase 4")

    assert "thirty thugs" in told.lower()
    assert len(told) < 320


def test_a_scene_ends_with_its_body_count_and_the_honour_awarded(given):
    table = given(
        CAST
        + "shoot joe thug1 thug2 --roll 2,2 --damage 9,9\nhonour award red --cool 3 --why Style\nscene Later"
    )

    ending = "Body count: 2 (Thug 1 and Thug 2). Honour awarded: red 3. For red: “Style”"
    assert table.prose("story --scene 1").endswith(ending)
    assert table("story") == table("story --scene 1") + table("story --scene 2")


def test_pronouns_come_only_from_the_sheet(given):
    told = "\ndrop joe\npickup joe\ndrop joe"

    assert not re.search(r"\b(he|his|she|her)\b", given(CAST + told)("story"), re.IGNORECASE)
    assert re.search(
        r"\bher pistol", given(CAST + "set joe pronouns she/her" + told).prose("story")
    )


def test_a_pronoun_never_replaces_part_of_another_name(given):
    table = given('hero Mei --player b --pronouns she/her\nadd "Mei Ling" --as boss\nnote Rain')

    told = table.given("check mei stealth --roll 1\ncheck mei-ling athletics --roll 1").prose(
        "story"
    )

    assert "Mei Ling" in told.partition("Rain")[2]


def test_someone_told_as_killed_acts_in_the_same_instant(given):
    table = given(
        CAST + "shoot joe guard --aim 10 --roll 2 --damage 9\nshoot joe thug1 --force Twice\n"
    )

    table.given("shoot guard joe --roll 2 --damage 3\nnext")

    assert re.search(r"(same instant|very moment|same breath|same time), the guard", phase(table))


def test_a_mob_in_melee_is_a_few_lines(given):
    table = given(CAST + "next\nnext\nnext\ndefend joe\nstrike thug joe\nnext")

    assert len(phase(table, "Round 1, phase 4")) < 320


def test_the_west_has_its_own_words(given):
    shots = "".join(f"shoot joe thug{n} --roll 2 --damage 9\nnext\n" for n in (1, 2, 3))

    assert "Boot Hill" in given(
        f"new --setting western\n{CAST.replace('autopistol', 'revolver')}{shots}"
    ).prose("story")


def test_dice_are_added_on_request_and_undone_entries_never(given):
    table = given(CAST + "note Oops\nundo\nshoot joe thug1 --aim 15 --roll 19")

    assert "attack needs 14 (combat 29, aim -15): rolled 19, miss" in table.prose("story --dice")
    assert not re.search("rolled|Oops", table("story"))


@pytest.mark.parametrize("seed", range(4))
def test_a_new_entry_does_not_reword_earlier_phases(given, seed):
    table = given(opening("point-blank", seed))
    settled = []

    for line, done in play(table, seed, 130, skip=("undo", "redo", "rewind", "amend")):
        if done:
            phases = [
                (f["heading"], f["blocks"]) for f in table.json("story")["frames"] if f["heading"]
            ]
            assert phases[: len(settled)] == settled, line
            settled = phases[:-1]

    assert settled
