"""`explain` settles the usual arguments."""

CAST = """
hero Joe --player red --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon smg
add guard --as elite --weapon rifle
fight
next
"""


def test_i_killed_him_before_he_fired(given):
    table = given(
        CAST + "shoot joe guard --aim 10 --roll 2 --damage 9,1,1,1,1\nshoot guard joe --roll 19"
    )

    assert "24 is over the Effect Number, 20: dead. [book: minor-damage]" in table.prose(
        "explain 6"
    )
    assert "until then guard acts unhindered. [ruling: steps]" in table.prose("explain 6")
    assert "guard had been hit in this step by joe (dead)" in table.prose("explain 7")


def test_my_skill_is_23_how_did_it_jam(given):
    said = given(CAST + "shoot joe guard --roll 16").prose("explain 6")

    assert (
        "16 or more, for a burst, puts the gun out of action, whatever the skill. [book: jams]"
        in said
    )
    assert "16 on a d20, thrown at the table" in said
    assert "on a d10, rolled by the engine" in said


def test_each_rule_is_marked_as_book_ruling_house_or_override(given):
    cast = CAST.replace("elite", "bodyguard")
    table = given(cast + 'shoot guard joe --mod "-2:dust" --cover soft --roll 2 --damage 9')

    assert {rule["source"] for rule in table.json("explain 6")["rules"]} == {
        "book",
        "ruling",
        "house",
        "override",
    }
    assert "-2 dust [override] " in table.prose("explain 6")
    assert "18 is in the row 18-21: critical." in table.prose("explain 6")
