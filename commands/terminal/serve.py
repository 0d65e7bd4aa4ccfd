"""`serve`: the links to the live table, which then runs until Ctrl-C."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, NoReturn

from msgspec import Meta

from commands.results import told
from commands.terminal.terminal import Terminal
from pb_events.errors import BadUsage
from projections.text.lines import Line

if TYPE_CHECKING:
    from commands.web.server import Links


def serve(
    terminal: Terminal,
    *,
    lan: bool = False,
    port: Annotated[int, Meta(ge=0, le=65_535)] = 8420,
    new_keys: bool = False,
) -> NoReturn:
    from commands.web import server

    terminal.require_local("`serve`")
    if terminal.playing:
        raise BadUsage("`serve` needs a terminal of its own.", "The prompt works beside it.")
    drawn = lan and terminal.screen.terminal

    def tell(links: "Links") -> None:
        terminal.render(told(links, *_lines(links, lan, drawn)), terminal.json)
        terminal.screen.flush()

    server.serve(terminal.path, lan, port, new_keys, tell)
    raise KeyboardInterrupt


def _lines(links: "Links", lan: bool, drawn: bool) -> Iterator[Line]:
    for player, link in links["players"].items():
        yield from (Line(player, "head"), Line(f"  {link}", "code"))
        if drawn:
            yield from _code(link)
    for name, link in (("The screen", links["screen"]), ("The referee", links["referee"])):
        yield from (Line(name, "head"), Line(f"  {link}", "code"))
    yield Line("")
    if lan:
        yield Line("This is plain HTTP: use it only on a network that you trust.", "warn")
    else:
        yield Line("Only this computer can join. For phones, add --lan.")
    yield Line("Your page has each link as a QR code, and invites new players. Ctrl-C stops.")


def _code(link: str) -> Iterator[Line]:
    import io

    import segno

    segno.make(link, micro=False).terminal(drawing := io.StringIO(), border=2, compact=True)
    return (Line(f"  {row}", "code") for row in drawing.getvalue().splitlines())
