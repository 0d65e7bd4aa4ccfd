"""`serve`: the links to the live table, which then runs until Ctrl-C."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, NoReturn
from urllib.parse import urlsplit

from msgspec import Meta

from commands.results import told
from commands.terminal.terminal import Terminal
from commands.web.limits import USUAL_PORT
from commands.web.public_url import checked_url
from pb_events.errors import Unusable
from projections.formatting.lines import Line

if TYPE_CHECKING:
    from commands.web.server import SeatLinks


def serve(
    terminal: Terminal,
    *,
    lan: bool = False,
    port: Annotated[int, Meta(ge=0, le=65_535)] = USUAL_PORT,
    url: str | None = None,
    new_keys: bool = False,
) -> NoReturn:
    from commands.web import server
    from commands.web.addresses import Network

    terminal.require_free("serve")
    if not terminal.exists():
        raise Unusable(
            f"There is no campaign at {terminal.path}.",
            "`pb home` starts one in your browser. Or use `pb new`, or name one with -f FILE.",
        )
    screen, network = terminal.screen, Network(port, lan, url and checked_url(url))

    def tell(links: "SeatLinks") -> None:
        for player, link in links["players"].items() if not terminal.json else ():
            screen.show(_seat(player, link))
            if (lan or "referee_remote" in links) and screen.terminal:
                screen.write(_qr_code(link, screen.colour))
        terminal.render(told(links, *_closing(links, lan)), terminal.json)
        screen.flush()

    server.serve(terminal.path, network, new_keys, tell)
    raise KeyboardInterrupt


def _seat(name: str, link: str) -> list[Line]:
    return [Line(name, "head"), Line(f"  {link}", "code")]


def _closing(links: "SeatLinks", lan: bool) -> Iterator[Line]:
    yield from _seat("The screen", links["screen"]) + _seat("The referee", links["referee"])
    if remote := links.get("referee_remote"):
        yield from _seat("The referee, from elsewhere", remote)
    yield Line("")
    if lan:
        yield Line("This is plain HTTP: use it only on a network that you trust.", "warn")
        yield Line("If a phone cannot join, allow pb in your firewall, or see your Seats tab.")
    elif remote:
        own = urlsplit(links["referee"]).netloc
        yield Line(f"Point your tunnel or proxy at http://{own}. Without one, add --lan.")
    else:
        yield Line("Only this computer can join. For phones, add --lan.")
    yield Line("Your page has each link as a QR code, and invites new players. Ctrl-C stops.")


def _qr_code(link: str, colour: bool) -> Iterator[str]:
    """Draw a link's QR code, white on black: some phones cannot read a pale terminal's negative."""

    import segno
    import typer

    segno.make_qr(link).terminal(drawing := io.StringIO(), border=2, compact=True)
    for row in drawing.getvalue().splitlines():
        yield f"  {typer.style(row, 'bright_white', 'black') if colour else row}\n"
