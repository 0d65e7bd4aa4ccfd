"""Notices that a campaign's file may have changed, with almost no work while it has not."""

import os
import time
from collections.abc import Callable
from pathlib import Path

_TICK_SECONDS = 0.07
"""A shorter tick would show a terminal's change sooner, and use more of an idle processor."""
_SETTLING_SECONDS = 1
"""How long a change keeps the watcher alert. SQLite writes an entry before it can be read."""
_LONGEST_SECONDS = 2
"""The longest wait, which covers file systems that report changes late."""


class FileWatcher:
    """Polls the size and time of a campaign's file and its WAL, without opening either."""

    def __init__(self, path: Path) -> None:
        self._files = [f"{path.resolve()}{end}" for end in ("", "-wal")]
        self._stamps: object = None
        self._alert_until = 0.0

    def alert(self) -> None:
        """Make `wait` return at every tick for a while. Any thread may call this."""
        self._alert_until = time.monotonic() + _SETTLING_SECONDS

    def wait(self, stopped: Callable[[], bool]) -> None:
        """Block until the campaign is worth reading again, or until `stopped` returns true."""
        deadline = time.monotonic() + _LONGEST_SECONDS
        while not stopped():
            time.sleep(_TICK_SECONDS)
            if (stamps := list(map(_stamp, self._files))) != self._stamps:
                self._stamps = stamps
                self.alert()
            if not self._alert_until <= time.monotonic() < deadline:
                return


def _stamp(file: str) -> tuple[int, int] | None:
    try:
        status = os.stat(file)  # noqa: PTH116 (a Path makes each idle tick dearer)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns
