"""Sheets as a page shows them."""

from projections.board import board_of
from projections.views.sheets import sheet_of


def panels(table, who, players=False):
    game = table.campaign.game
    board = board_of(game, table.campaign.state, table.terminal.lens(players=players))
    return {panel.title: panel.rows for panel in sheet_of(game, board, who).panels}


def test_only_those_who_take_wounds_have_a_track_and_it_gives_no_villain_away(given):
    table = given("hero Joe --player red\nvillain Kane\nadd thug --as henchman")

    tracked = [who for who in ("joe", "kane", "thug") if "Wounds" in panels(table, who)]
    assert tracked == ["joe", "kane"]
    assert "Wounds" not in panels(table, "kane", players=True)
    assert "Wounds" in panels(table.given("set kane wound minor"), "kane", players=True)


def test_a_plain_sheet_is_in_words(given):
    hero = "hero Kit --player red --hp 9 --av 13 --st 8 --weapon medium-ranged"
    shown = panels(given(f"new --system whitehack\n{hero}"), "kit")

    assert ("Max HP", "9") in shown["Scores"]
    assert ("Weapons", "medium ranged") in shown["Details"]
