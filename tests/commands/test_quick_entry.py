"""How few keys it takes."""

import pytest

from benchmarks.keys import counts

SHEET = "--str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon autopistol --weapon autopistol"


def test_three_heroes_fire_six_pistols_in_25_keys_and_again_in_10(given):
    cast = "".join(f"hero {name} --player {name} {SHEET}\n" for name in ("Joe", "Mei", "Lau"))
    table = given(cast + "add thug --as henchman --count 30\nfight")

    for keys, most in (("d s heroes thug --both\ng\n", 25), ("again\ng\n", 10)):
        head = table.head
        events = [
            e
            for entry in table.given(keys).campaign.journal.line(table.head, head)
            for e in entry.events
        ]

        assert len(keys) <= most
        assert {event.who for event in events if type(event).__name__ == "Fired"} == {
            "joe",
            "mei",
            "lau",
        }


def test_the_bank_jobs_fights_take_half_the_keys():
    written, _, short = counts()

    assert short <= written / 2


@pytest.fixture
def teahouse(pb):
    for line in (
        "new --seed tea",
        f"hero Joe --player red {SHEET}",
        "add hood --as henchman --count 3",
    ):
        pb(line)
    pb("fight")
    return pb


def test_a_declaration_is_read_back_whoever_worded_it(teahouse):
    assert "Declared: shoot joe hood --aim 5, needing 18." in teahouse("d s joe hood --ai 5").out
    teahouse("g")
    assert "Declared: shoot joe hood --aim 5, needing 18." in teahouse("ag").out


@pytest.mark.parametrize("option", ["--forc why", "--rerol why"])
def test_an_option_that_overrules_is_never_cut_short(teahouse, option):
    assert option.split()[0] in teahouse(f"s joe hood {option}", 2).err


def test_hints_say_what_was_meant(teahouse):
    two_skills = teahouse("hero Mei --player blue --skill combat=expert driving=trained", 2)
    three_hoods = teahouse("say hood2-3 Boo", 1)

    assert "--skill combat=expert --skill driving=trained" in two_skills.err
    assert "'hood2-3' is 2 characters" in three_hoods.err
