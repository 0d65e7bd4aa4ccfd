"""Starting, opening, copying and restoring campaigns through the home page's forms."""

import errno
import html
import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from freezegun import freeze_time

from commands.home import app, backups
from commands.language.scripts import REPLAYS
from pb_events import Campaign
from pb_events.games import FOLDERS
from tests.support.processes import notes


def files(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def close_table(home, name):
    campaign = home.campaign(name).id
    home.act("put-away", campaign=campaign, away="on")
    home.act("put-away", campaign=campaign)


def play_an_evening(home, name, note):
    home.open(name).do(f"note {note}")
    close_table(home, name)


def copy_of(home, name):
    return home.post("save-copy", data={"campaign": home.campaign(name).id})


def restore(home, name, backup):
    return home.post("restore", data={"campaign": home.campaign(name).id, "backup": backup})


@pytest.mark.parametrize("system", FOLDERS)
def test_every_game_is_offered_and_starts(home, system):
    assert f"new?system={system}" in home.get("new").text
    assert f'name="system" value="{system}"' in home.get("new", params={"system": system}).text

    home.create("Ours", system=system).do("note Hello")

    with Campaign.open(home.campaign("Ours").path) as campaign:
        assert campaign.game.name == system


def test_a_games_own_options_and_its_adventure_are_used(home):
    home.create("West", setting="western", style="")
    home.create("Job", scenario="bank-job", setting="", style="hollywood")
    home.create("Plain", system="palladium", no_sdc="on")

    west, job, plain = (Campaign.open(home.campaign(n).path) for n in ("West", "Job", "Plain"))
    with west, job, plain:
        assert (west.state.setting, west.state.style) == ("western", "hollywood")
        assert (job.state.style, "lau" in job.state.characters) == ("hollywood", True)
        assert plain.journal.entry(1).command.no_sdc
    assert "bank-job" not in home.get("new", params={"system": "gangster"}).text


@pytest.mark.parametrize(
    "fields",
    [
        {"name": " "},
        {"name": "x" * 61},
        {"name": "A", "system": "chess"},
        {"name": "A", "setting": "moon"},
        {"name": "A", "scenario": str(REPLAYS / "scenarios" / "bank-job.fight")},
    ],
)
def test_a_bad_form_makes_nothing(home, fields):
    before = files(home.library.folder)

    assert home.post("create", data=fields).status_code == 422
    assert files(home.library.folder) == before


@pytest.mark.parametrize("name", ["../../up", "C:\\x/y", "CON", "<b>&amp;</b>", "龍虎門", "--help"])
def test_a_name_is_text(home, tmp_path, name):
    home.create(name)

    assert f"<bdi>{html.escape(name)}</bdi>" in home.get("").text
    assert [path.parent for path in tmp_path.rglob("*.db")] == [home.library.folder]
    assert not set(copy_of(home, name).headers["content-disposition"]) & set("/\\<>")


def test_a_form_cannot_name_a_file_outside_the_folder(home, pb):
    pb("-f outside.db new")

    for action in ("open", "save-copy", "rename", "restore", "put-away"):
        assert home.post(action, data={"campaign": "../outside", "name": "x"}).status_code == 422


def test_two_campaigns_never_share_a_name(home):
    for name in ("Ours", "Ours", "Third"):
        home.create(name)
    home.act("rename", campaign=home.campaign("Third").id, name="Ours")
    home.act("rename", campaign=home.campaign("Ours").id, name="Ours")

    assert sorted(home.names()) == ["Ours", "Ours (2)", "Ours (3)"]


def test_the_list_says_when_each_was_last_played_newest_first(start_home, pb):
    Path("data").mkdir()
    for name, day in (("older", "2020-03-01 19:30"), ("newer", "2021-11-20 19:30")):
        with freeze_time(day):
            pb(f"-f data/{name}.db new --system gangster")
    Path("data/broken.db").write_bytes(b"not a campaign")
    home = start_home()

    page = home.get("").text

    assert home.names() == ["newer", "older", "broken"]
    assert "Gangster, scene 1. Last played on 2" in page
    assert page.index("November 2021") < page.index("2020 at") < page.index("cannot be read")


def test_links_and_the_choice_of_phones_outlast_a_restart(start_home, listening):
    first = start_home()
    link = first.act("create", name="Ours", scenario="bank-job")
    first.act("phones", lan="on")
    seats = first.seat(link).get("panel/seats").text
    first.stop()

    second = start_home()

    assert second.act("open", campaign=second.campaign("Ours").id) == link
    assert second.seat(link).get("panel/seats").text == seats
    assert f"http://localhost:{second.table_port}/" in seats
    second.act("phones")
    # The first and the fourth are the home page.
    assert listening == ["127.0.0.1", "127.0.0.1", "0.0.0.0", "127.0.0.1", "0.0.0.0", "127.0.0.1"]


def test_one_campaign_is_served_at_a_time(home):
    first, second = home.create("First"), home.create("Second")

    assert (first.get("state").status_code, second.get("state").status_code) == (404, 200)


def test_a_table_whose_port_is_taken_gets_another_and_says_so(home):
    with socket.create_server(("127.0.0.1", home.table_port), backlog=1):
        table = home.create("Ours")

        assert table.get("state").status_code == 200
        assert "the links are different this time" in home.get("").text


def test_a_campaign_that_is_put_away_is_closed_and_kept(home):
    table = home.create("Ours")
    table.do("note Kept")
    home.act("put-away", campaign=home.campaign("Ours").id, away="on")

    assert "Put away (1)" in home.get("").text
    assert notes(home.campaign("Ours").path) == ["Kept"]
    with pytest.raises(httpx.TransportError):
        table.get("state")


def test_a_copy_made_in_mid_play_opens_on_another_computer_without_the_keys(start_home):
    here = start_home()
    table = here.create("Ours", scenario="bank-job")
    table.do("note Latest")
    copy = copy_of(here, "Ours").content
    here.stop()
    there = start_home("elsewhere")

    assert there.post("add-copy", files={"file": ("Ours.db", copy)}).status_code == 303

    assert table.base_url.path.strip("/").encode() not in copy
    assert notes(there.campaign("Ours").path) == notes(here.campaign("Ours").path)
    assert notes(there.campaign("Ours").path)[-1] == "Latest"
    assert there.open("Ours").base_url != table.base_url


def test_a_released_campaign_can_be_added_and_nothing_but_its_entries_comes_along(home):
    shutil.copyfile(REPLAYS / "format-1" / "gangster.db", "old.db")
    with closing(sqlite3.connect("old.db")) as file:
        file.execute("CREATE TABLE stowaway (x)")

    home.post("add-copy", files={"file": ("../old.db", Path("old.db").read_bytes())})

    with Campaign.open("old.db") as old, Campaign.open(home.campaign("old").path) as added:
        assert (added.head, added.state) == (old.head, old.state)
    assert b"stowaway" not in home.campaign("old").path.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "refusal"),
    [
        (lambda copy: b"", "not a pb campaign"),
        (lambda copy: b"Dear diary" * 100, "not a pb campaign"),
        (lambda copy: copy[:68] + bytes(4) + copy[72:], "not a pb campaign"),
        (lambda copy: copy[:100], "is damaged"),
        (lambda copy: copy[:-4096], "is damaged"),
        (lambda copy: copy[:-1000], "is damaged"),
        (lambda copy: copy.replace(b"Kowloon", b"Kowlune"), "is damaged"),
        (lambda copy: copy[:60] + (99).to_bytes(4) + copy[64:], "is newer than this pb"),
        (lambda copy: copy + bytes(2**20), "too large"),
    ],
)
def test_a_bad_copy_is_refused_and_changes_nothing(home, monkeypatch, spoil, refusal):
    monkeypatch.setattr(app, "UPLOAD_BYTES", 2**20)
    home.create("Ours", scenario="bank-job")
    close_table(home, "Ours")
    copy, before = spoil(copy_of(home, "Ours").content), files(home.library.folder)

    response = home.post("add-copy", files={"file": ("Ours.db", copy)})

    assert (response.is_client_error, refusal in response.text) == (True, True)
    assert files(home.library.folder) == before


def test_a_backup_is_made_only_on_opening_after_play(home):
    home.create("Ours")
    close_table(home, "Ours")
    play_an_evening(home, "Ours", "One")
    assert home.campaign("Ours").backups.newest_first() == []

    for _ in range(2):
        home.open("Ours")
        close_table(home, "Ours")

    assert [notes(each.path) for each in home.campaign("Ours").backups.newest_first()] == [["One"]]


def test_ten_backups_are_kept_and_what_a_restore_sets_aside_is_never_rotated_out(home):
    table = home.create("Ours")
    play_an_evening(home, "Ours", "Kept")
    home.open("Ours").do("note Regretted")
    campaign = home.campaign("Ours")

    assert restore(home, "Ours", campaign.backups.newest_first()[0].path.name).status_code == 303

    assert notes(campaign.path) == ["Kept"]
    assert table.get("state").status_code == 200
    for evening in range(1, 14):
        play_an_evening(home, "Ours", evening)
    *dated, aside = campaign.backups.newest_first()
    assert [notes(each.path)[-1] for each in dated] == [str(n) for n in range(12, 2, -1)]
    assert restore(home, "Ours", aside.path.name).status_code == 303
    assert notes(campaign.path) == ["Kept", "Regretted"]


def test_a_damaged_campaign_is_refused_and_can_be_restored(home):
    home.create("Ours")
    play_an_evening(home, "Ours", "One")
    play_an_evening(home, "Ours", "Two")
    campaign = home.campaign("Ours")
    campaign.path.write_bytes(damaged := campaign.path.read_bytes()[:5000])

    assert "file is damaged" in home.post("open", data={"campaign": campaign.id}).text
    assert "Restore" in home.get("details", params={"campaign": campaign.id}).text
    (backup,) = campaign.backups.newest_first()
    assert restore(home, "Ours", backup.path.name).status_code == 303

    assert notes(campaign.path) == ["One"]
    assert campaign.backups.newest_first()[0].path.read_bytes() == damaged


def test_a_damaged_or_unknown_backup_is_refused_and_the_table_goes_on(home):
    home.create("Ours")
    play_an_evening(home, "Ours", "One")
    table, campaign = home.open("Ours"), home.campaign("Ours")
    (backup,) = campaign.backups.newest_first()
    backup.path.write_bytes(backup.path.read_bytes().replace(b"One", b"Won"))

    assert "That backup is damaged" in restore(home, "Ours", backup.path.name).text
    assert "no longer there" in restore(home, "Ours", f"../../{campaign.path.name}").text

    table.do("note Two")
    assert (notes(campaign.path), campaign.backups.newest_first()) == (["One", "Two"], [backup])


def test_a_backup_that_cannot_be_made_does_not_stop_play(home, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    home.create("Ours")
    play_an_evening(home, "Ours", "One")
    monkeypatch.setattr(backups, "copy_campaign", full)

    home.open("Ours").do("note Two")

    assert "No backup could be made" in home.get("").text
