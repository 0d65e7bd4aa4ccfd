"""The `home` verb, which serves the referee's start page and opens it in their browser."""

from threading import Thread
from typing import Annotated

from msgspec import Meta

from commands.language.scripts import path_of
from commands.results import Fields, told
from commands.terminal.terminal import Terminal
from commands.web.limits import USUAL_PORT
from pb_events.model.command import Text
from projections.formatting.lines import Line


def home(
    terminal: Terminal,
    *,
    folder: Text = "",
    no_browser: bool = False,
    table_port: Annotated[int, Meta(ge=0, le=65_535)] = USUAL_PORT,
) -> Fields:
    import webbrowser

    from commands.home.server import default_folder, serve_home

    terminal.require_free("home")

    def announce(link: str) -> None:
        advice = "Keep this window open while you play. To stop, use the page's button or Ctrl-C."
        terminal.render(_link(link, "pb is running. Your home page:", advice), terminal.json)
        terminal.screen.flush()
        if not no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[link], daemon=True).start()

    place = path_of(folder).resolve() if folder else default_folder()
    if (running := serve_home(place, table_port, announce)) is None:
        return told({"stopped": True}, Line("pb has stopped."))
    if not no_browser:
        webbrowser.open(running)
    return _link(running, "pb is running already. Your home page:")


def _link(link: str, heading: str, *advice: str) -> Fields:
    lines = Line(heading, "head"), Line(link, "code", indent=2), *map(Line, advice)
    return told({"home": link}, *lines)
