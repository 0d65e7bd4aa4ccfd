import shutil
import tempfile
from pathlib import Path

import pytest

from pb_events import Campaign
from pb_events.commands import Note
from tests.support.processes import FILE, READING, apart, assert_refused, make, unprivileged


@pytest.fixture(autouse=True)
def folder(_elsewhere, monkeypatch):
    """One that another user can reach, which pytest's own are not."""
    with tempfile.TemporaryDirectory() as name:
        monkeypatch.chdir(name)
        yield Path(name)


def protect(folder, folder_mode, file_mode):
    for file in folder.iterdir():
        file.chmod(file_mode)
    folder.chmod(folder_mode)


@pytest.mark.parametrize("modes", [(0o555, 0o666), (0o777, 0o444), (0o555, 0o444)], ids=str)
def test_a_protected_campaign_can_be_read_but_not_written(pb, folder, modes):
    make(pb, 130)
    answers = {line: pb(line).out for line in (*READING, "honour audit")}
    protect(folder, *modes)
    before = {file: file.read_bytes() for file in folder.iterdir()}
    for line, answer in answers.items():
        assert apart(line, unprivileged) == (0, answer, "")
    for line in ("note more", "undo", "amend 4 --drop"):
        assert_refused(apart(line, unprivileged), "read but not written")
    assert {file: file.read_bytes() for file in before} == before
    assert not Path(f"{FILE}-wal").exists()


@pytest.mark.parametrize("suffixes", [("", "-wal"), ("", "-wal", "-shm")], ids=str)
def test_entries_still_in_the_log_are_read_in_a_protected_folder(pb, folder, suffixes):
    pb("-f live.db new")
    with Campaign.open("live.db") as campaign:
        campaign.do(Note("only in the log"))
        for suffix in suffixes:
            shutil.copy(f"live.db{suffix}", f"{FILE}{suffix}")
    protect(folder, 0o555, 0o444)
    assert "only in the log" in apart("history", unprivileged).out
    assert_refused(apart("note more", unprivileged), "read but not written")


def test_reading_a_protected_file_leaves_its_log_alone(pb, folder):
    pb("-f live.db new")
    with Campaign.open("live.db") as campaign:
        campaign.do(Note("only in the log"))
        for suffix in ("", "-wal"):
            shutil.copy(f"live.db{suffix}", f"{FILE}{suffix}")
    protect(folder, 0o777, 0o666)
    FILE.chmod(0o444)
    for _ in range(2):
        assert "only in the log" in apart("history", unprivileged).out


def test_a_stray_log_that_cannot_be_set_aside_is_named_and_left_unread(pb, folder):
    make(pb, 5)
    whole = pb("export").out
    pb("-f live.db new")
    with Campaign.open("live.db") as campaign:
        campaign.do(Note("only in the log"))
        shutil.copy("live.db-wal", f"{FILE}-wal")
    protect(folder, 0o555, 0o444)
    outcome = apart("export", unprivileged)
    assert outcome.out == whole
    assert f"{FILE}-wal is the log of another file" in outcome.err


def test_new_in_a_protected_folder_is_refused(folder):
    protect(folder, 0o555, 0)
    assert_refused(apart("new", unprivileged), "Cannot make", "Permission denied")


def test_a_file_that_may_not_be_read_is_refused(pb, folder):
    pb("new")
    protect(folder, 0o777, 0)
    assert_refused(apart("status", unprivileged), str(FILE))


def test_protected_caches_do_not_stop_play(pb, folder):
    make(pb, 60)
    pb("search line")
    protect(folder, 0o777, 0o444)
    FILE.chmod(0o666)
    assert apart("note zebra", unprivileged).status == 0
    assert "#64" in apart("search zebra", unprivileged).out
