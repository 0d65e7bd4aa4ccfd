"""Scenarios: the bank job, and a referee's own."""

from pathlib import Path

MINE = """new --setting western
hero Kid --player red
scene "The saloon"
add barman --as bystander
scene "The street"
add gunslinger --as gunslinger --count 2
note "One is on the roof" --secret
"""


def test_each_scene_of_the_bank_job_is_one_command_away(pb):
    pb("new --scenario bank-job")
    scenes = [pb("status --json").json]
    for _ in range(3):
        pb("scene --next")
        scenes.append(pb("status --json").json)

    assert [scene["title"] for scene in scenes] == [
        "The briefing",
        "The bank",
        "The chase",
        "The showdown",
    ]
    assert [len(scene["characters"]) for scene in scenes] == [15, 39, 12, 40]
    assert "left to open" in pb("scene --next", 1).err
    assert "undercover" not in pb("story --format html").out


def test_a_referees_own_scenario_lives_in_the_campaign_and_one_undo_closes_a_scene(pb):
    Path("mine.fight").write_text(MINE)
    pb("new --scenario mine.fight")
    Path("mine.fight").unlink()
    saloon = pb("status --json").json

    assert "One is on the roof" in pb("scene --next --keep barman").out
    assert list(pb("status --json").json["characters"]) == [
        "kid",
        "barman",
        "gunslinger1",
        "gunslinger2",
    ]
    assert "roof" not in pb("story").out
    pb("undo")
    assert pb("status --json").json == saloon
    assert saloon["setting"] == "western"


def test_a_mistake_in_a_late_scene_shows_at_once(pb):
    Path("mine.fight").write_text(MINE + "add horse --as horse")

    assert "mine.fight, line 8" in pb("new --scenario mine.fight", 1).err
    assert not Path("campaign.db").exists()
