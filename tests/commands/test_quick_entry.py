"""How few keys it takes."""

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
