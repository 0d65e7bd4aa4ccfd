"""Points, and going back by phase and round."""

import pytest

from pb_events import BadUsage

# Joe acts in phases 2 to 4. Entry numbers are on the right.
FIGHTS = """
hero Joe --player red --str 14 --spd 16 --edu 12 --exp 17   # 2
fight       # 3: r1p2
note One    # 4
next        # 5: r1p3
note Two    # 6
next        # 7: r1p4
next        # 8: r2p2
note Three  # 9
cease       # 10
note Four   # 11
fight       # 12: r3p2
scene Docks # 13
fight       # 14: s2r1p2
"""


@pytest.mark.parametrize(
    ("point", "entry"),
    [
        ("s1r1p3", 5),
        ("S1R2P2", 8),
        ("s1r3p2", 12),
        ("r1p2", 14),
        ("s1r2p1", 8),
        ("s1r2", 8),
        ("s2", 13),
        (6, 6),
    ],
)
def test_a_point_is_the_entry_that_reached_it(given, point, entry):
    assert given(FIGHTS).campaign.resolve(point) == entry


@pytest.mark.parametrize("point", ["r2p2", "s1r2p3", "s1r4", "s3r1p2", "s1r3p4", "0", "15"])
def test_a_point_never_reached_is_refused(given, point):
    assert given(FIGHTS).refuses(f"rewind {point}").hint


def test_a_malformed_point_is_bad_usage(given):
    with pytest.raises(BadUsage):
        given(FIGHTS)("status --at yesterday")


@pytest.mark.parametrize(
    ("start", "option", "end"),
    [
        (6, "--phase", 5),
        (5, "--phase", 3),
        (8, "--phase", 7),
        (11, "--phase", 8),
        (12, "--phase", 8),
        (7, "--round", 3),
        (9, "--round", 8),
        (8, "--round", 3),
        (11, "--round", 8),
    ],
)
def test_undo_goes_to_the_start_of_this_one_or_else_the_one_before(given, start, option, end):
    table = given(FIGHTS).given(f"rewind {start}\nundo {option}")

    assert table.head == end


@pytest.mark.parametrize("start", [2, 3, 13, 14])
def test_undo_by_phase_stays_within_the_scene(given, start):
    assert (
        "no earlier phase" in given(FIGHTS).given(f"rewind {start}").refuses("undo --phase").message
    )


def test_entry_1_cannot_be_undone_or_amended(given):
    table = given()

    assert "Entry 1" in table.refuses("undo").message
    assert "Entry 1" in table.refuses("amend 1 --drop").message


def test_an_abandoned_line_of_play_can_be_found_and_returned_to(given):
    table = given(FIGHTS).given('rewind 5 --why "A second thought"\nnote Other')

    listed = {item["entry"]: item for item in table.json("history --all")["entries"]}
    assert (listed[9]["in_force"], listed[9]["undone_by"], listed[5]["in_force"]) == (
        False,
        15,
        True,
    )
    assert "A second thought" in table.prose("history --all").partition("note Three")[2]
    table.given("rewind 9").then("round 2")
    assert "Other" not in table("story")
