"""The Python API: open a campaign, do commands, read the state at any point."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

from msgspec.structs import replace

from pb_events.commands import Adventure, Amend, HeadMove, New, Next, Redo, Rewind, Scene, Undo
from pb_events.errors import Overtaken
from pb_events.games import load_game
from pb_events.journal import amending, moving, points
from pb_events.journal.drafts import drafting
from pb_events.journal.entry import Amendment, Entry
from pb_events.journal.journal import Journal
from pb_events.journal.playing import play
from pb_events.journal.preparation import Requests, packed
from pb_events.journal.replay import state_at
from pb_events.journal.resolving import go
from pb_events.journal.scenarios import load_scenario, open_prepared, revise_scenario
from pb_events.journal.store import Store
from pb_events.journal.timeline import Timeline
from pb_events.model.command import Command, Mode, Request
from pb_events.model.dice import AskForDie
from pb_events.model.state import AnyStage

T = TypeVar("T")
_TRIES = 200


class Campaign:
    """One campaign file, or one in memory. Use it from one thread at a time, and close it."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.game = journal.game
        self.timeline = Timeline(journal)
        self._depth = 0
        self._relative = False

    @classmethod
    def open(cls, path: str | Path) -> Self:
        store = Store.open(Path(path))
        try:
            return cls(Journal(store))
        except BaseException:
            store.close()
            raise

    @classmethod
    def create(cls, path: str | Path | None, new: New, scenario: Sequence[Requests] = ()) -> Self:
        """Make a campaign, never over another file. With no path it lives in memory."""
        if path is None:
            return cls._start(None, Request(new), scenario)
        with cls.draft(Path(path), Request(new), scenario):
            pass
        return cls.open(path)

    @classmethod
    @contextmanager
    def draft(
        cls, path: Path | None, new: Request[New], scenario: Sequence[Requests] = ()
    ) -> Iterator[Self]:
        """Yield a new campaign, whose file appears at `path` only if the block succeeds."""
        if path is None:
            with cls._start(None, new, scenario) as campaign:
                yield campaign
            return
        with drafting(path) as draft, cls._start(draft, new, scenario) as campaign:
            yield campaign
            campaign.journal.store.finish()

    @classmethod
    def _start(cls, path: Path | None, new: Request[New], scenario: Sequence[Requests]) -> Self:
        """Write the first entries. `scenario` has the setup's requests, then each scene's."""
        setup, *scenes = scenario or [()]
        seed = new.command.seed or os.urandom(16).hex()
        command = replace(new.command, seed=seed, scenes=packed(scenes))
        campaign = cls(Journal(Store.create(path), load_game(command.system)))
        for request in (replace(new, command=command), *setup):
            campaign.submit(request)
        if scenes:
            campaign.do(Scene(next=True))
        return campaign

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.timeline.close()

    # Reading

    @property
    def state(self) -> AnyStage:
        """The live state as of the latest write or `refresh`. Read it; do not change or keep it."""
        return self.timeline.state

    @property
    def head(self) -> int:
        """The number of the newest entry in force."""
        return self.timeline.head.number

    def refresh(self) -> bool:
        """Read what other writers have appended, and return whether there was anything."""
        return not self._depth and self.timeline.catch_up()

    def resolve(self, point: int | str | None) -> int:
        """Return the number of the entry at a point, such as 41, "r2p3" or None for now."""
        return self.head if point is None else points.resolve(self.journal, self.head, point)

    def at(self, point: int | str | None = None, *, cached: bool = True) -> AnyStage:
        """Return a copy of the state at a point, which the caller is free to change."""
        self.refresh()
        number = self.resolve(point)
        return self.timeline.state_at(number) if cached else state_at(self.journal, number, None)

    def history(self) -> Iterator[Entry]:
        """Yield the entries in force, oldest first."""
        self.refresh()
        return self.journal.line(self.head)

    # Writing

    def do(
        self,
        command: Command,
        *,
        faces: Mapping[str, Sequence[int | None]] | None = None,
        why: str = "",
        force: str = "",
        reroll: str = "",
        secret: bool = False,
        how: str = "",
        declare: bool = False,
    ) -> Entry:
        """Decide a command and append its entry, which is on disk when this returns.

        `faces` are dice thrown at the table, as in `{"roll": [17, 5], "damage": [2, None]}`.
        """
        thrown = {pool: tuple(each) for pool, each in faces.items()} if faces else {}
        mode: Mode = "declare" if declare else ""
        return self.submit(
            Request(
                command,
                thrown,
                why=why,
                force=force,
                reroll=reroll,
                secret=secret,
                how=how,
                mode=mode,
            )
        )

    def go(self, close: Next | None = None) -> list[Entry]:
        """Resolve every declaration, then end the phase with `close` or a plain `next`."""
        kind = next((kind for kind in self.game.deciders if issubclass(kind, Next)), Next)
        return self.made_with(self.submit(Request(close or kind(), mode="go")))

    def made_with(self, entry: Entry) -> list[Entry]:
        """Return all the entries that one command wrote, given the last of them."""
        return list(self.journal.as_stored(entry.number, entry.back)) if entry.back else [entry]

    def undo(self, *, phase: bool = False, round: bool = False, why: str = "") -> Entry:
        return self.do(Undo(phase, round), why=why)

    def redo(self, *, why: str = "") -> Entry:
        return self.do(Redo(), why=why)

    def rewind(self, point: int | str, *, why: str = "") -> Entry:
        return self.do(Rewind(str(point)), why=why)

    def amend(
        self,
        entry: int,
        new: Command | Request[Command] | None,
        *,
        insert: bool = False,
        why: str = "",
        dry_run: bool = False,
        exactly: bool = False,
    ) -> Amendment:
        """Replace an entry, put a command before it or, given None, drop it.

        A replacement keeps the entry's secrecy and words where it gives none, unless `exactly`.
        """
        check = self.journal.mapper.request
        request = check(Request(Amend(entry, insert, new is None), why=why))
        given = None if new is None else check(new if isinstance(new, Request) else Request(new))

        def stage() -> Amendment:
            self._relative |= not dry_run
            length = len(self.journal)
            amendment = amending.amend(self.timeline, request, given, dry_run, exactly)
            if dry_run:
                self._roll_back(length)
            return amendment

        return self.atomically(stage)

    def submit(self, request: Request[Command], ask: AskForDie | None = None) -> Entry:
        """Decide a request and append its entry. `ask` is called for each die that it lacks."""
        request = self.journal.mapper.request(request)
        return self.atomically(lambda: self._stage(request, ask))

    def atomically(self, work: Callable[[], T]) -> T:
        """Append all that `work` does in one transaction, or nothing if it raises.

        No lock is held meanwhile. If another writer gets in first, `work` is called again.
        """
        for _ in range(_TRIES):
            if not self._depth:
                self._relative = False
                self.timeline.catch_up()
            length = len(self.journal)
            self._depth += 1
            try:
                result = work()
                if self._depth == 1:
                    self.journal.commit()
                return result
            except BaseException as error:
                self._roll_back(length)
                if not isinstance(error, Overtaken) or self._relative:
                    raise
            finally:
                self._depth -= 1
        raise Overtaken

    @contextmanager
    def rehearsing(self) -> Iterator[None]:
        """Discard whatever is done within the block, so that none of it is ever written."""
        self.refresh()
        length = len(self.journal)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            self._roll_back(length)

    def checkpoint(self) -> bool:
        """Move SQLite's log into the campaign file, for a backup. Return whether that worked."""
        return self.journal.store.checkpoint()

    def _roll_back(self, length: int) -> None:
        self.journal.discard(length)
        self.timeline.reload()

    def _stage(self, request: Request[Command], ask: AskForDie | None) -> Entry:
        command = request.command
        self._relative |= command.relative
        if isinstance(command, HeadMove):
            return moving.move(self.timeline, command, request.why)
        if isinstance(command, Scene) and command.opens_prepared:
            return open_prepared(self.timeline, request, command)
        if isinstance(command, Adventure) and command.parts:
            stage = revise_scenario if command.revise else load_scenario
            return stage(self.timeline, request, command)
        if request.mode == "go":
            return go(self.timeline, request, ask)
        return play(self.timeline, request, ask)
