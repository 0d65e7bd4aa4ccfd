"""A campaign, a screen, and the one place where words become a verb being run."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from commands.language.catalog import Verb, find_verb, named_system
from commands.language.words import take_file
from commands.terminal.screen import Screen
from pb_events import BadUsage, Campaign, Unusable
from pb_events.games import DEFAULT, load_game
from pb_events.model.dice import Ask
from pb_events.model.game import Game

DEFAULT_FILE = "campaign.db"


def path_of(name: str | Path) -> Path:
    """A `~name` that is nobody's home is just a name, as it is in the shell."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises)


class Session:
    def __init__(self, file: str | None, screen: Screen) -> None:
        self.file = path_of(file) if file else None
        """The campaign that was named, if one was."""
        self.path = self.file or Path(DEFAULT_FILE)
        self.screen = screen
        self.ask: Ask | None = None
        self.scripted = False
        """A script is running: it may touch no other file, and wait for nobody."""
        self.playing = False
        self.quiet = False
        """Writing verbs do not report."""
        self.assertions = 0
        self.wrote: Path | None = None
        """The file that the latest command has written, whatever becomes of its report."""
        self._campaign: Campaign | None = None
        self._seen: tuple[int, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign.open(self.path)
            self._seen = self._stamp()
        return self._campaign

    def within(self, campaign: Campaign | None, *, quiet: bool) -> "Session":
        """The session in which a script's lines run."""
        script = Session(None, self.screen)
        script._campaign, script.scripted, script.quiet = campaign, True, quiet
        return script

    def exists(self) -> bool:
        return os.path.exists(self.path)  # noqa: PTH110 (it does not raise for a folder shut to us)

    def game(self) -> Game[Any]:
        """The campaign's game; with no campaign, the one whose help a newcomer should see."""
        if self._campaign is None and not self.exists():
            return load_game(DEFAULT)
        return self.campaign.game

    def verb(self, words: Sequence[str]) -> tuple[Verb, list[str]]:
        """The verb that these words begin with, and the words after it."""
        if words[0].lower() == "new":
            return find_verb(lambda: load_game(named_system(words)), words)
        return find_verb(self.game, words)

    def execute(self, words: Sequence[str]) -> None:
        self.wrote = None
        if take_file(words)[0]:
            raise BadUsage(
                "The campaign is chosen once, on the command line.", "Leave out -f here."
            )
        verb, rest = self.verb(words)
        verb.run(self, rest)

    def refresh(self) -> None:
        """In a long sitting: see what others have written, or any file put in its place."""
        if self._campaign and self._stamp() != self._seen:
            self.close()
        self.campaign.refresh()

    def settle(self) -> None:
        """After a write, leave the one file a complete backup."""
        if self.scripted:
            return
        self.wrote = self.path
        if not self.campaign.checkpoint():
            self.screen.aside(
                f"The entry is safe in {self.path}-wal, but could not be moved into {self.path}."
                " Until the next write, a backup needs both files."
            )
        self._seen = self._stamp()

    def forbid_in_script(self, what: str) -> None:
        if self.scripted:
            raise BadUsage(f"A script cannot use {what}.", "Do that from the command line.")

    def close(self) -> None:
        campaign, self._campaign = self._campaign, None
        if campaign:
            with suppress(Unusable):
                campaign.close()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            stat = self.path.stat()
        except OSError:
            return None
        return stat.st_ino, stat.st_mtime_ns
