"""The program skips Python's own teardown, and loses nothing by it."""

import subprocess
import sys
from pathlib import Path

from tests.support.processes import FILE, make, notes


def program(*words, before="pass"):
    script = f"""
import atexit, sys, commands.main as pb
run = pb.run
def wrapped(words):
    {before}
    return run(words)
pb.run = wrapped
pb.main()
"""
    return subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)


def test_the_report_is_out_and_the_one_file_holds_the_entry(pb):
    make(pb)
    done = program("note", "Last")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Last" in done.stdout
    assert {file.name for file in Path().iterdir()} == {FILE.name, f"{FILE}.snapshots"}
    assert notes()[-1] == "Last"


def test_a_refusal_keeps_its_status_and_what_libraries_do_at_exit_is_done(pb):
    pb("new")
    done = program("undo", before="atexit.register(print, 'tidied', end='')")
    assert (done.returncode, done.stdout) == (1, "tidied")
    assert "Hint" in done.stderr


def test_a_crash_is_still_a_failure():
    done = program("status", before="1 / 0")
    assert done.returncode == 1
    assert "ZeroDivisionError" in done.stderr
