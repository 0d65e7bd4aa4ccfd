"""The page looks again only at those who may have changed. It must miss nobody."""

import pytest

from pb_events.games import FOLDERS
from projections.board import board_of
from projections.game_views import views_of
from projections.html.stage_changes import StageChanges
from projections.story.frames import moments
from projections.views.spans import span_of
from tests.support.random_play import played


@pytest.mark.parametrize("players", [True, False])
@pytest.mark.parametrize("system", FOLDERS)
def test_its_changes_add_up_to_the_board_at_every_moment(given, system, players):
    table = played(given, system, 3, 300)
    campaign, lens, game = table.campaign, table.terminal.lens(players), table.campaign.game
    tracker, stage, scene = StageChanges(game, lens), {}, 0
    span = span_of(campaign.timeline, table.head)

    for moment in tracker.follow(
        moments(campaign, lens, table.head, span, dice=False, touches=True)
    ):
        if moment.state.scene != scene:
            stage, scene = {}, moment.state.scene
        stage |= (change.split(".") for change in tracker.changes(moment.state).split())
        looks = list(tracker.looks)
        cards = board_of(game, moment.state, lens)["characters"].values()

        assert sorted(repr(looks[int(look)]) for look in stage.values() if look) == sorted(
            repr(views_of(game).sheets.look(card)) for card in cards
        )


@pytest.mark.parametrize(
    ("system", "stats", "hurt", "wound"),
    [
        ("whitehack", "--hp 8 --av 10 --st 8", 2, "4 of 8 HP"),
        ("traveller", "--end 9", 1, "wounded"),
    ],
)
def test_a_heros_wounds_show_at_a_glance(given, system, stats, hurt, wound):
    table = given(f"new --system {system}\nhero Kit --player red {stats}\nhurt kit --deals 4")

    look = views_of(table.campaign.game).sheets.look(table.json("sheet kit --players"))

    assert (look.hurt, look.wound) == (hurt, wound)
