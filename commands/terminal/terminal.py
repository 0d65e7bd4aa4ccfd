"""The referee's seat at a terminal: the one place where a result becomes text, JSON or a file."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from commands.language.catalog import Catalog
from commands.results import AnyResult, Export, Playback, Watching, told
from commands.seat import Seat
from commands.terminal.output import save_export, save_text
from commands.terminal.screen import Screen
from pb_events.campaign import Campaign
from pb_events.errors import BadUsage
from projections.formatting.lines import Line

_POLL_SECONDS = 0.2


class Terminal(Seat):
    def __init__(
        self, source: Campaign | Path | None, screen: Screen, catalog: Catalog, quiet: bool = False
    ) -> None:
        super().__init__(source, catalog=catalog)
        self.screen, self.quiet = screen, quiet
        self.local = not self.borrowed
        self.playing = False
        self.json = False
        """Whether the running line has --json, for a verb that prints before it returns."""

    def within(self, campaign: Campaign, *, quiet: bool) -> "Terminal":
        """Return a terminal that runs a script's lines on an open campaign."""
        return Terminal(campaign, self.screen, self.catalog, quiet)

    def require_free(self, verb: str) -> None:
        """Refuse a verb that runs a server, if it was typed in a script or at the prompt."""
        self.require_local(f"`{verb}`")
        if self.playing:
            raise BadUsage(f"`{verb}` needs a terminal of its own.", "The prompt works beside it.")

    def execute(self, words: Sequence[str]) -> None:
        call = self.read(words)
        self.json = call.json
        self.render(self.run(call), call.json)

    def render(self, result: AnyResult, json: bool = False) -> None:
        screen = self.screen
        if isinstance(result, Watching):
            self._watch(result, json)
        elif result.output:
            self._save(result, json)
        elif json and not isinstance(result, Export):
            screen.write(result.json())
        elif isinstance(result, Playback) and (result.step or (self.local and screen.terminal)):
            from commands.terminal.playback import play_back

            play_back(screen, self.campaign.game, result)
        elif result.document:
            screen.write(result.document())
        elif not (self.quiet and result.routine):
            screen.show(result.lines(screen.width))
        if result.error:
            raise result.error

    def _save(self, result: AnyResult, json: bool) -> None:
        wrote = Line(f"Wrote {result.output}{result.saved}.", "code")
        if isinstance(result, Export):
            save_export(self, result.output, result.text())
        else:
            save_text(self, result.output, result.json() if json else result.text())
        self.render(told(result.data, wrote), json and isinstance(result, Export))

    def _watch(self, watching: Watching[object], json: bool) -> None:
        shown = None
        while True:
            self.refresh()
            # Drawn only when it differs, so a secret entry does not even make the screen blink.
            if (result := watching.look()).data != shown:
                if not json:
                    self.screen.clear()
                self.render(result, json)
                self.screen.flush()
                shown = result.data
            time.sleep(_POLL_SECONDS)

    def aside(self, text: str) -> None:
        self.screen.aside(text)

    @contextmanager
    def progress(self, total: int) -> Iterator[Callable[[int, str], None]]:
        if not sys.stderr.isatty():
            yield lambda done, news: None
            return
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("", total=total)
            # The first update is drawn at once, and later ones at the bar's own pace.
            yield lambda done, news: bar.update(
                task, completed=done, description=news, refresh=not bar.tasks[0].completed
            )
