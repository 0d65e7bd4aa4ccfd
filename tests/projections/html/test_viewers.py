"""What the HTML replay and the printed sheets show to the referee and to a player."""

import re

from playwright.sync_api import expect

from tests.support.replay_page import on_stage, printed_pages


def test_the_referees_page_says_so_and_marks_each_secret(visit, job):
    page, players = visit(job("story --referee"), "#s2-1"), visit(job())

    assert page.title().startswith("Referee only")
    expect(page.locator("#warning")).to_be_in_viewport()
    expect(page.locator("p.secret", has_text="studying their faces")).to_have_count(1)
    expect(page.locator("blockquote.secret")).to_contain_text("Brother, it is tomorrow")
    expect(page.locator(".dice .secret").first).to_contain_text("Hansard")
    expect(page.locator(".secret", has_text="And the vault?")).to_have_count(0)
    expect(on_stage(page, "gunman").locator(".secret")).to_have_text("hidden")
    expect(on_stage(page, "Lau").locator(".secret")).to_have_text("known as Mr. Vole")
    expect(players.locator(".secret, #warning")).to_have_count(0)


def test_a_players_page_has_their_heros_name_and_sheet_and_no_others(visit, job):
    page = visit(job("story --player blue"))

    expect(page.locator("#warning")).to_contain_text("who plays Mei")
    expect(page.locator(".sheet")).to_contain_text("Counts the exits")
    assert not re.search("Lau|Chews a matchstick", page.content())


def test_sheets_print_one_to_a_page_without_the_referees_notes(visit, job):
    page = visit(job("sheet heroes"))
    tang = page.locator(".sheet", has_text="Tang")

    assert printed_pages(page) == 4
    expect(tang.get_by_role("row", name="Combat")).to_contain_text("expert")
    expect(tang.get_by_role("row", name="Training")).to_contain_text("martial arts")
    expect(tang.get_by_role("row", name="shotgun")).to_contain_text("d10+9")
    expect(tang.locator("dl div", has_text="Toughness")).to_have_count(1)
    expect(tang.locator("[aria-current]")).to_contain_text("Minor")
    expect(tang.locator("dl div", has_text="Honour").locator("dd")).to_have_text("10")
    assert "His gang owns the bank" not in page.content()
