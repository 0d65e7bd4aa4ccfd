"""Faults that referees report of undo in other trackers."""

CAST = """
hero Joe --player red --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --train combat --weapon revolver
villain Kane --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon rifle
add thug --as henchman
fight
"""


def test_undo_leaves_no_condition_behind(given):
    table = given(CAST)
    before = table.json("status")

    table.given(
        "strike joe kane --special throw --roll 2 --vs-roll 20 --damage 10,5 --timer 3,4\nnext"
    )
    table.then("kane.wound serious", "kane.dazed true", "kane.weapons.0.state dropped")
    table("undo --phase")

    assert table.json("status") == before


def test_undoing_a_hit_that_had_no_effect_does_not_heal(given):
    table = given(CAST + "shoot kane joe --roll 2 --damage 9 --timer 4\nnext")

    table.given("shoot kane joe --roll 2 --damage 2\nnext\nundo --phase")

    table.then("joe.wound critical", "joe.crisis_in 240")


def test_going_back_across_the_end_of_a_round_restores_what_had_expired(given):
    table = given(CAST + "shoot joe thug --roll 2 --damage 1\nnext\nnext\nnext")
    table.then("round 2", "thug.stunned false")

    table.given("undo").then("round 1", "thug.stunned true")


def test_undo_says_what_it_took_back(given):
    table = given(CAST + "shoot joe thug --roll 2 --damage 9\nnext")

    said = table.prose("undo --phase")

    assert "Taken back: #6 shoot joe thug" in said
    assert "thug: alive again" in said
    assert [(c["who"], c["new"]) for c in table.json("diff 5 7")["changes"] if c["who"]] == [
        ("thug", False)
    ]
