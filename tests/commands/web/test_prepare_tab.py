"""The referee's Prepare tab, and saving and loading an adventure from the browser."""

from codecs import BOM_UTF8
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, answer, assert_accessible, ready, tap

HEROES = """new --seed tab
hero Lau --player red --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon autopistol
"""
SCRIPT = 'scene "The café"\nadd thug --as henchman --count 2\n\nscene Roof\nsay ghost Boo\n'


def card(page, title):
    return page.get_by_role("article", name=title)


def press(within, name):
    ready(within.get_by_role("button", name=name).first).click()


def titles(client):
    return [scene["title"] for scene in client.do("prepared")["scenes"]]


def test_two_scenes_are_prepared_with_forms_and_played_out_of_order(serve, sit):
    table = serve(HEROES)
    referee, red = sit(table, "referee"), sit(table, "red")
    pier, roof = card(referee, "The pier"), card(referee, "The roof")
    unprepared = red.locator("body").inner_html()

    tap(referee, "Prepare", "Write a scene")
    answer(referee, "Save", Title="The pier")
    press(pier, "Add")
    answer(referee, "Save", "Henchman", Name="docker", How_many="3")
    expect(pier.locator(".forecast")).to_contain_text("1 hero against 3 henchmen")
    expect(pier.locator(".forecast")).to_contain_text("Heroes win")
    press(pier, "Say")
    answer(referee, "Save", "Docker 2", Words="Clear off")
    expect(pier).to_contain_text("Clear off")
    tap(referee, "Write a scene")
    answer(referee, "Save", Title="The roof")
    press(roof, "Note")
    answer(referee, "Save", Words="Wind howls")
    expect(roof).to_contain_text("Wind howls")
    assert red.locator("body").inner_html() == unprepared

    press(roof, "Open…")
    tap(referee, "Open")
    expect(red.locator("h1")).to_have_text("The roof")
    assert "docker" not in red.content().lower()
    tap(referee, "Choose a scene…")
    referee.get_by_role("radio", name="The pier").check()
    tap(referee, "Open")
    expect(red.locator("h1")).to_have_text("The pier")
    expect(red.locator(".stage")).to_contain_text("Docker 3")
    tap(referee, "Prepare")
    expect(referee.get_by_text("Played", exact=True)).to_have_count(2)


def test_a_new_scene_is_not_previewed_until_it_has_a_title(serve, sit):
    referee, previews = sit(serve(HEROES), "referee"), []
    referee.on("request", lambda sent: "/preview?" in sent.url and previews.append(sent.url))

    tap(referee, "Prepare", "Write a scene")
    with referee.expect_response(lambda reply: "Pier" in reply.url):
        referee.get_by_label("Title", exact=True).fill("Pier")

    assert {"Pier" in url for url in previews} == {True}


def test_lines_and_scenes_are_rearranged_and_mistakes_show_at_once(serve, sit):
    lines = ["add thug --as henchman", "say thug Halt", "note Rain"]
    edits = ["-- scene Pier", "-- scene Roof", *(f"--scene 1 -- {line}" for line in lines)]
    table = serve(HEROES + "".join(f"prepare {edit}\n" for edit in edits))
    referee = sit(table, "referee", viewport=PHONE)
    referee.on("dialog", lambda asked: asked.accept())
    pier = card(referee, "Pier")

    tap(referee, "Prepare")
    press(pier, "Move down: Add thug")
    expect(pier.locator(".mistaken")).to_contain_text("Halt")
    expect(pier.locator(".forecast")).to_contain_text("Heroes win")
    for scheme in ("light", "dark"):
        referee.emulate_media(color_scheme=scheme)
        assert_accessible(referee)
    press(pier.locator(".mistaken"), "Delete")
    expect(pier.locator("li")).to_have_count(2)
    press(pier, "Note Rain")
    expect(referee.locator("dialog").get_by_label("Words", exact=True)).to_have_value("Rain")
    assert_accessible(referee)
    answer(referee, "Save", Words="<b>Sleet")
    expect(pier).to_contain_text("<b>Sleet")
    press(pier, "Move down: Pier")
    expect(referee.locator("article h3").first).to_contain_text("Roof")

    assert table["referee"].do("prepared 2")["lines"] == ["scene Pier", lines[0], 'note "<b>Sleet"']


def test_a_script_is_loaded_and_saved_from_the_browser(serve, sit):
    referee = sit(serve(HEROES), "referee")
    Path("bad.fight").write_text("scene A\nfrobnicate", "utf-8")
    Path("My plan.fight").write_text(SCRIPT, "utf-8")

    tap(referee, "Prepare")
    referee.get_by_label("Load a script").set_input_files("bad.fight")
    expect(referee.locator("#load-reply")).to_contain_text("line 2")
    referee.get_by_label("Load a script").set_input_files("My plan.fight")
    expect(card(referee, "Roof").locator(".mistaken")).to_contain_text("Nobody here is called")
    with referee.expect_download() as saving:
        tap(referee, "Save as a script")

    assert saving.value.suggested_filename == "My plan.fight"
    assert Path(saving.value.path()).read_text("utf-8") == f"new\n\n{SCRIPT}"


def test_a_script_is_read_as_editors_save_it_and_a_bad_one_changes_nothing(serve):
    referee = serve(HEROES)["referee"]
    curly = SCRIPT.replace('"The café"', "“The café” ").replace("--count", "–count")
    refused = {
        SCRIPT.encode("utf-16"): "not UTF-8",
        SCRIPT.encode("cp1252"): "not UTF-8",
        b"": "no commands",
        b"new --system gangster\nscene A": "is for gangster",
        b"scene A\nscene a": "line 2",
        b"#" * (2**20 + 1): "at most 1,024 KB",
    }

    for data in (BOM_UTF8 + SCRIPT.replace("\n", "\r\n").encode(), curly.encode()):
        assert referee.post("adventure.fight", content=data).status_code == 200
        assert referee.get("adventure.fight").text == f"new\n\n{SCRIPT}"
    for data, reason in refused.items():
        assert reason in referee.post("adventure.fight?name=a.fight", content=data).json()["error"]
    assert titles(referee) == ["The café", "Roof"]


@pytest.mark.parametrize("seat", ["red", "screen"])
def test_only_the_referee_has_the_preparation(serve, seat):
    table = serve(HEROES + "prepare -- scene Ambush\n")
    client = table[seat]
    pages = ["prepare", "forecast?part=1&runs=1", "prepared_scenes", "prepared_verbs?part=1"]
    pages += ["prepared_form?verb=note&part=1", "preview?line=prepare+--scene+1+--drop"]

    replies = [client.get(f"panel/{page}") for page in pages]
    replies += [client.get("adventure.fight"), client.post("adventure.fight", content=b"scene B")]
    replies += map(client.order, ["prepared", "prepare -- scene B", "scene --open 1"])

    assert [reply.status_code for reply in replies] == [403] * 11
    assert titles(table["referee"]) == ["Ambush"]
