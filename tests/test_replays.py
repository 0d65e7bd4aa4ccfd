"""Every script in replays/ passes, and every frozen campaign still opens as it was."""

import json
import shutil
from itertools import product
from pathlib import Path

import pytest

from tests.support.frozen import within

REPLAYS = Path(__file__).parent.parent / "replays"
SCRIPTS = sorted(
    {*REPLAYS.glob("*.fight"), *REPLAYS.glob("cases/*.fight")} - {REPLAYS / "demo.fight"}
)
RELEASE_0_3 = "format-1-release-0.3"
FIVE_GAMES = "point-blank", "gangster", "whitehack", "traveller", "palladium"
SIX_GAMES = *FIVE_GAMES, "d20"
FROZEN = [
    *product(["format-1", "format-1-release-0.2"], FIVE_GAMES),
    *product([RELEASE_0_3], SIX_GAMES),
]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_the_script_passes_and_what_it_wrote_verifies(pb, script):
    written = sum(line.startswith("expect") for line in script.read_text("utf-8").splitlines())

    result = pb(["-f", "played.db", "run", str(script), "--json"]).json

    assert result["assertions"] == written > 0
    assert pb("-f played.db verify --json").json["entries"] == result["entries"]


def open_frozen(folder, system):
    """Copy a frozen campaign to campaign.db, and return what its own release showed of it."""
    shutil.copy(REPLAYS / folder / f"{system}.db", "campaign.db")
    return json.loads((REPLAYS / folder / f"{system}.json").read_text("utf-8"))


@pytest.mark.parametrize(("folder", "system"), FROZEN)
def test_a_campaign_of_format_1_opens_whole(pb, folder, system):
    """Never regenerate these files. If this fails, old campaigns have stopped opening."""
    expected = open_frozen(folder, system)

    assert pb("verify --json").json == expected["verify"]
    for point, status in expected["status"].items():
        assert within(status, pb(f"status --at {point} --json").json), point
    assert pb("story --referee").out
    pb("note Rain")
    pb("undo")
    pb("verify")


@pytest.mark.parametrize("system", SIX_GAMES)
def test_a_campaign_of_release_0_3_keeps_its_secrets_and_its_prepared_scene(pb, system):
    expected = open_frozen(RELEASE_0_3, system)

    for player in ("red", "anna"):
        assert within(expected["players"][player], pb(f"status --player {player} --json").json)
    assert "traitors" not in pb("status --players").out
    assert "Trust me" in pb("story --player red").out
    assert "Trust me" not in pb("story").out
    assert "Water drips" not in pb("story --referee").out

    pb("scene --next")

    assert "Water drips" in pb("story").out


@pytest.mark.parametrize(
    ("system", "thrower", "face"),
    [
        ("point-blank", "joe", 7),
        ("gangster", "mei", 7),
        ("whitehack", "mei", 7),
        ("traveller", "joe", 5),
        ("d20", "mei", 15),
    ],
)
def test_a_go_that_release_0_3_left_waiting_uses_the_face_that_was_thrown(
    pb, system, thrower, face
):
    open_frozen(RELEASE_0_3, system)

    rolls = [roll for entry in pb("go --json").json["entries"] for roll in entry["rolls"]]

    attack = next(roll for roll in rolls if roll["who"] == thrower)
    assert (attack["faces"][0], attack["source"] != "engine") == (face, True)
    assert pb("status --json").json["declared"] == {}
    pb("verify")


def test_the_demo_narrates_the_example_then_disputes_a_phase_and_audits_honour(pb):
    demo = " ".join(pb("demo").out.split())

    assert "Hands where I can see them." in demo
    assert "Body count: 6" in demo
    assert "Taken back" in demo
    assert "Joe Yuen had been hit in this step by guard1 (serious)" in demo
    assert "red: opening 0, closing 2" in demo
    assert list(Path().iterdir()) == []
