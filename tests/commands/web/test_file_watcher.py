"""When the live table looks at its campaign again."""

from itertools import count

import pytest

from commands.web import file_watcher
from commands.web.file_watcher import FileWatcher


class Clock:
    """Stands in for the `time` module, so that waiting takes no time."""

    now = 100.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def watcher(tmp_path, monkeypatch):
    """Return a watcher that has long been idle."""
    monkeypatch.setattr(file_watcher, "time", Clock())
    (tmp_path / "c.db").write_text("one")
    watcher = FileWatcher(tmp_path / "c.db")
    for _ in range(50):
        watcher.wait(lambda: False)
    return watcher


def seconds_waited(watcher, stopped=lambda: False):
    start = file_watcher.time.now
    watcher.wait(stopped)
    return file_watcher.time.now - start


def test_an_unchanged_campaign_is_read_every_two_seconds(watcher):
    assert seconds_waited(watcher) == pytest.approx(2, abs=0.08)


@pytest.mark.parametrize("name", ["c.db", "c.db-wal"])
def test_a_write_is_noticed_at_once_and_looked_at_again(watcher, tmp_path, name):
    (tmp_path / name).write_text("one more")

    assert [seconds_waited(watcher) for _ in range(3)] == pytest.approx([0.07] * 3)


def test_an_alert_or_a_stop_ends_the_wait(watcher):
    ticks = count()
    assert seconds_waited(watcher, lambda: next(ticks) == 2) == pytest.approx(0.14)
    watcher.alert()
    assert seconds_waited(watcher) == pytest.approx(0.07)
