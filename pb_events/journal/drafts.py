"""A new campaign is built out of sight and linked into place whole, so it never overwrites."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pb_events.errors import Unusable
from pb_events.journal.snapshots import snapshots_of


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A place to build the campaign for `path`. Close it before the block ends."""
    if os.path.lexists(path):
        raise _taken(path)
    # SQLite would replay another campaign's log into this one.
    if (log := Path(f"{path}-wal")).exists() and log.stat().st_size and not path.exists():
        raise Unusable(
            f"{log} holds the newest entries of a campaign that used to be here.",
            "Move it along with that campaign, or delete it.",
        )
    folder = path.with_name(f".pb-draft-{os.urandom(6).hex()}")
    try:
        folder.mkdir()
        draft = folder / "campaign.db"
        yield draft
        _sync(draft, os.O_RDWR)
        _link(draft, path)
        # The campaign is made, even where a folder cannot be synced or its cache not moved.
        with suppress(OSError):
            _sync(path.parent, os.O_RDONLY)
        with suppress(OSError):
            snapshots_of(draft).replace(snapshots_of(path))
    except FileExistsError:
        raise _taken(path) from None
    except OSError as error:
        raise Unusable(
            f"Cannot make {path}: {error.strerror}.", "Choose another folder with -f FILE."
        ) from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _link(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        # Memory sticks have no hard links. Claiming the name fails, too, if it is taken.
        path.touch(exist_ok=False)
        draft.replace(path)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _taken(path: Path) -> Unusable:
    return Unusable(f"{path} already exists.", "pb never overwrites. Name another with -f FILE.")
