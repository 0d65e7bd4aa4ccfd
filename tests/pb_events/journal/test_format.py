"""What is stored. Changing any of this takes a new format version."""

import json
from hashlib import blake2b

import pytest
from freezegun import freeze_time

from pb_events import BadUsage
from pb_events.commands import Note
from pb_events.point_blank.commands import Dodge


@freeze_time("2030-01-02 03:04:05")
def test_a_row_holds_its_command_events_time_and_a_digest_chained_to_the_last(given):
    first, second = given("new --seed s\nnote Rain").campaign.journal.rows(1, 2)

    body = (
        '{"number":2,"time":1893553445000,"command":{"verb":"note","text":"Rain"},'
        '"events":[{"type":"begun"},{"type":"noted","text":"Rain"}],'
        '"at":[1,0,0],"parent":1,"run":1,"opened":1}'
    )
    digest = blake2b((json.loads(first)["digest"] + body).encode(), digest_size=16).hexdigest()
    assert second.decode() == f'{body[:-1]},"digest":"{digest}"}}'


def test_names_are_stored_in_full(given):
    table = given(
        'hero "Joe Yuen" --player red\nadd thug --as henchman --count 2\ncheck JO aw --vs th:aw'
    )

    command = table.campaign.timeline.head.command
    assert (command.who, command.skill, command.vs) == (
        "joe-yuen",
        "awareness",
        ("thug:awareness",),
    )


@pytest.mark.parametrize(
    "command", [Note(7), Note("x" * 2_001), Dodge("joe", "five"), Note("\ud800")]
)
def test_a_wrongly_typed_command_is_never_written(given, command):
    campaign = given().campaign

    with pytest.raises(BadUsage):
        campaign.do(command)

    assert len(campaign.journal) == 1


def test_events_cannot_be_changed(given):
    (event,) = given().when("note Rain")

    with pytest.raises(AttributeError):
        event.text = "Sun"
