"""Which entries `--scene` and `--evening` mean."""

import pytest
from freezegun import freeze_time

from pb_events import BadUsage, Refusal
from projections.views.spans import span_of


@pytest.fixture
def table(given):
    """Three evenings. The first runs past midnight, with a break of exactly six hours."""
    with freeze_time("2030-06-14 19:00") as clock:
        table = given("scene One\nnote a")
        for time, lines in (
            ("15 01:00", "note b\nscene Two\nnote c"),
            ("15 07:01", "note d\nnote oops\nundo\nscene Three\nnote e"),
            ("21 19:00", "note f"),
        ):
            clock.move_to(f"2030-06-{time}")
            table.given(lines)
    return table


def notes(table, scene=None, evening=None):
    journal = table.campaign.journal
    entries = span_of(table.campaign.timeline, table.head, scene, evening).entries(
        journal, table.head
    )
    return "".join(getattr(entry.command, "text", "") for entry in entries)


@pytest.mark.parametrize(
    ("scene", "evening", "expected"),
    [
        (None, None, "abcdef"),
        ("2", None, "cd"),
        ("2-3", None, "cdef"),
        ("1–2", None, "abcd"),
        (None, "1", "abc"),
        (None, "2", "de"),
        (None, "LAST", "f"),
        ("2", "2", "d"),
    ],
)
def test_scenes_and_evenings(table, scene, evening, expected):
    assert notes(table, scene, evening) == expected


def test_a_later_amendment_neither_makes_an_evening_nor_joins_two(table):
    with freeze_time("2030-07-01"):
        table("amend 3 --insert -- note z")
    with freeze_time("2030-07-09"):
        table("amend 2 -- scene First")

    assert [notes(table, evening=n) for n in ("1", "2", "last")] == ["zabc", "de", "f"]
    with pytest.raises(Refusal, match="no evening 4"):
        notes(table, evening="4")


@pytest.mark.parametrize(
    ("scene", "evening", "error"),
    [
        *((scene, None, BadUsage) for scene in ("0", "3-2", "two", "1-", "²")),
        *((None, evening, BadUsage) for evening in ("0", "-1", "first")),
        ("2-9", None, Refusal),
        ("1", "last", Refusal),
    ],
)
def test_what_names_nothing_is_refused(table, scene, evening, error):
    with pytest.raises(error):
        notes(table, scene, evening)
