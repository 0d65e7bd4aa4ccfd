"""The first argument of every verb function: the open campaign, and who is using it."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Self

from commands.game_checks import require_sound
from commands.language.catalog import Catalog, Verb, named_system
from pb_events import BadUsage, Campaign, PbError, Unusable
from pb_events.games import DEFAULT, load_game
from pb_events.journal.past import JournalPast
from pb_events.messages import AtTerminal
from pb_events.model.dice import AskForDie
from pb_events.model.game import AnyGame
from pb_events.model.names import find_player
from projections.game_views import views_of
from projections.secrets import Lens, PlayersLens, lens_for

DEFAULT_FILE = "campaign.db"


class Context:
    """A campaign, opened when it is first needed, and the viewer for whom verbs are run.

    `player` is None for the referee, and "" for a screen that all the players look at. The
    subclass `Seat` adds the parsing and running of lines.
    """

    def __init__(
        self, source: Campaign | Path | None, catalog: Catalog, player: str | None
    ) -> None:
        self.catalog, self.player = catalog, player
        self._campaign = source if isinstance(source, Campaign) else None
        self.borrowed = isinstance(source, Campaign)
        """True if the caller passed an open campaign, and so checkpoints and closes it."""
        self.file = source if isinstance(source, Path) else None
        """The campaign file that the user named, or None if the default applies."""
        self.path = self.file or Path(DEFAULT_FILE)
        self.local = False
        """True for a user at this machine's terminal, who may name files and answer prompts."""
        self.ask: AskForDie | None = None
        self.assertions = 0
        self.wrote: Path | None = None
        """The file that the latest command wrote, to tell the user if printing then fails."""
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
            require_sound(self._campaign.game, self.catalog)
        return self._campaign

    def exists(self) -> bool:
        return os.path.exists(self.path)  # noqa: PTH110 (it does not raise for a folder shut to us)

    def game(self) -> AnyGame:
        """Return the campaign's game, or the default game if there is no campaign yet."""
        if self._campaign is None and not self.exists():
            return load_game(DEFAULT)
        return self.campaign.game

    def usable_game(self) -> AnyGame:
        """Return the campaign's game, or the default if it will not open, so that help works."""
        try:
            return self.game()
        except PbError:
            return load_game(DEFAULT)

    def verb(self, words: Sequence[str]) -> tuple[Verb, list[str]]:
        """Return the verb that `words` begin with, and the words after it."""
        if words[0].lower() == "new":
            game = load_game(named_system(words))
            return self.catalog.find(lambda: require_sound(game, self.catalog), words)
        return self.catalog.find(self.game, words)

    def lens(self, players: bool = False, player: str = "") -> Lens:
        """Return this viewer's lens. Only the referee may ask for the players', or a player's."""
        game, state = self.campaign.game, self.campaign.state
        if self.player is None and not player:
            return lens_for(game, state, players)
        name = self._player_called(player) if self.player is None else self.player
        return PlayersLens(views_of(game).secrets, name, state.renames)

    def _player_called(self, typed: str) -> str:
        """Find a player by name, even one whose heroes are all off stage."""
        state = self.campaign.state
        if typed in state.seats():
            return typed
        absent = JournalPast(self.campaign.timeline).absent().values()
        away = (state.called_now(each.player) for each in absent if each.player)
        return find_player(typed, sorted({*state.seats(), *away}))

    def refresh(self) -> None:
        """Load what other programs have written, reopening the file if it has been replaced."""
        self.release()
        own = None if self.borrowed else self._campaign
        if own and (self._stamp() != self._seen or own.journal.store.moved()):
            self.close()
        self.campaign.refresh()

    def release(self) -> None:
        """Close the campaign if its lock shuts other programs out. It reopens when needed."""
        if self._campaign and self._campaign.journal.store.exclusive:
            self.close()

    def settle(self) -> None:
        """Checkpoint after a write, so that a copy of the campaign file alone is complete."""
        if self.borrowed:
            return
        self.wrote = self.path
        if not self.campaign.checkpoint():
            self.aside(
                f"The entry is safe in {self.path}-wal, but could not be moved into {self.path}."
                " Until the next write, a backup needs both files."
            )
        self._seen = self._stamp()

    def aside(self, text: str) -> None:
        """Show a notice that is not part of the result. A terminal prints it to stderr."""

    def progress(self, total: int) -> AbstractContextManager[Callable[[int, str], None]]:
        """Give a callback for long work, which takes the amount done and a status text."""
        return nullcontext(lambda done, news: None)

    def require_local(self, what: str) -> None:
        """Refuse `what`, such as a file option, unless the user is at this machine's terminal."""
        if not self.local:
            problem = AtTerminal(f"A script cannot use {what}.", "A page cannot do that.")
            raise BadUsage(problem, "Do that from the command line.")

    def close(self) -> None:
        if self._campaign and not self.borrowed:
            campaign, self._campaign = self._campaign, None
            with suppress(Unusable):
                campaign.close()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            stat = self.path.stat()
        except OSError:
            return None
        return stat.st_ino, stat.st_mtime_ns
