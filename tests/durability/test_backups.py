"""The one file is the whole campaign, even while the prompt has it open."""

import os
import shutil
import signal
from pathlib import Path

import pytest

from pb_events import Campaign, Unusable
from pb_events.commands import Note
from tests.support.processes import FILE, Child, assert_refused, make, notes, playing


def assert_a_copy_is_complete(pb):
    shutil.copy(FILE, "backup.db")
    assert pb("-f backup.db export").out == pb("export").out


def test_after_any_command_a_copy_is_complete(pb):
    make(pb, 3)
    Path("more.fight").write_text("note one\nnote two\n")
    with playing() as prompt:
        for line in ("note more", "undo", "redo", "amend 4 -- note changed", "run more.fight"):
            assert prompt.ask(line.replace(" --", " --json --") + " --json")[0] == "{"
            assert_a_copy_is_complete(pb)
        for line in ("note more", "undo", "redo", "amend 5 --drop", "run more.fight"):
            pb(line)
            assert_a_copy_is_complete(pb)


def test_closing_a_campaign_from_python_leaves_a_copy_complete(pb):
    pb("new")
    with playing() as prompt:
        prompt.ask("note first --json")
        with Campaign.open(FILE) as campaign:
            campaign.do(Note("second"))
        shutil.copy(FILE, "backup.db")
    assert notes("backup.db") == ["first", "second"]


def test_a_reading_verb_brings_in_what_a_killed_writer_left_in_the_log(pb):
    def die():
        campaign = Campaign.open(FILE)
        campaign.do(Note("second"))
        os.kill(os.getpid(), signal.SIGKILL)

    pb("new")
    with playing() as prompt:
        prompt.ask("note first --json")
        Child(die).wait()
        pb("status")
        shutil.copy(FILE, "backup.db")
    assert notes("backup.db") == ["first", "second"]


def overwrite(backup):
    shutil.copyfile(backup, FILE)
    # No person restores within the tick of the clock in which the prompt last wrote.
    os.utime(FILE, (1, 1))


@pytest.mark.parametrize(
    ("backup", "meanwhile"), [("older.db", []), ("older.db", ["outside"]), ("longer.db", [])]
)
@pytest.mark.parametrize("restore", [overwrite, lambda file: Path(file).replace(FILE)])
def test_the_prompt_goes_on_from_a_restored_backup(pb, restore, backup, meanwhile):
    make(pb, 30)
    shutil.copy(FILE, "older.db")
    shutil.copy(FILE, "longer.db")
    Path("long.fight").write_text(f"note {'x' * 1500}\n" * 20)
    pb("-f longer.db run long.fight")
    kept = notes(backup)
    with playing() as prompt:
        for _ in range(4):
            prompt.ask(f"note {'y' * 1500} --json")
        restore(backup)
        for text in meanwhile:
            pb(f"note {text}")
        assert prompt.ask("note after --json")[0] == "{"
    assert notes() == [*kept, *meanwhile, "after"]
    pb("verify")


def test_a_longer_backup_is_not_called_damaged_before_the_prompt_has_noticed_it(pb):
    make(pb)
    FILE.rename("longer.db")
    pb("new")
    with playing() as prompt:
        prompt.ask("note before --json")
        overwrite("longer.db")
        for line in ("note outside", "verify", "export"):
            assert_refused(pb(line, 1), "was replaced")
        prompt.ask("note after --json")
        pb("note outside")
    assert notes() == [*notes("longer.db"), "after", "outside"]


@pytest.mark.parametrize("moved", [True, False])
def test_the_prompt_acknowledges_nothing_once_the_file_is_gone(pb, moved):
    pb("new")
    with playing() as prompt:
        prompt.ask("note before --json")
        FILE.rename("moved.db") if moved else FILE.unlink()
        assert "There is no campaign" in prompt.ask("note lost --json")
        assert not FILE.exists()
        prompt.ask("new --json")
        prompt.ask("note afresh --json")
    assert notes() == ["afresh"]
    assert not moved or notes("moved.db") == ["before"]


def test_python_cannot_write_to_a_file_that_is_gone(pb):
    pb("new")
    with Campaign.open(FILE) as campaign:
        FILE.unlink()
        with pytest.raises(Unusable, match="moved or replaced"):
            campaign.do(Note("lost"))


@pytest.mark.skipif(os.name == "nt", reason="Windows deletes no open file")
def test_python_cannot_write_to_a_log_that_is_gone(pb):
    pb("new")
    with Campaign.open(FILE) as campaign:
        campaign.do(Note("kept"))
        campaign.checkpoint()
        Path(f"{FILE}-wal").unlink()
        for _ in range(2):
            with pytest.raises(Unusable, match="moved or replaced"):
                campaign.do(Note("lost"))
    assert notes() == ["kept"]
