"""The Python API, as a chat bot would use it."""

import pytest

from pb_events import Campaign, Refusal, Unusable
from pb_events.commands import Fight, Next, Note
from pb_events.point_blank.commands import Add, Hero, New, Shoot


@pytest.fixture
def campaign():
    with Campaign.create("bot.db", New(seed="bot")) as campaign:
        campaign.do(Hero("Joe", "red", spd=16, skill=("combat=expert",), weapon=("revolver",)))
        campaign.do(Add("thug", "henchman", count=2))
        campaign.do(Fight())
        yield campaign


def test_do_a_command_read_the_state_at_a_point_and_undo(campaign):
    entry = campaign.do(Shoot("joe", ("thug1",)), faces={"roll": [5], "damage": [9]})
    campaign.do(Next())

    assert [(roll.needed, roll.total) for roll in entry.rolls] == [(23, None), (None, 14)]
    assert not campaign.state.characters["thug1"].alive
    assert campaign.at("r1p2").characters["thug1"].alive
    campaign.undo(phase=True)
    assert campaign.state == campaign.at("r1p2")


def test_it_sees_what_another_writer_has_done(campaign):
    with Campaign.open("bot.db") as other:
        other.do(Next())

    assert campaign.do(Note("Rain")).at.phase == 3


def test_several_commands_land_together_or_not_at_all(campaign):
    def both():
        campaign.do(Note("Rain"))
        campaign.do(Shoot("thug1", ("joe",)))

    with pytest.raises(Refusal):
        campaign.atomically(both)

    assert len(campaign.journal) == campaign.head == 4


def test_create_never_overwrites(campaign):
    with pytest.raises(Unusable):
        Campaign.create("bot.db", New())
