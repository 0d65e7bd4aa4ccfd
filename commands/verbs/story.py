"""`story`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from commands.terminal.output import as_file, save_text
from commands.terminal.session import Session
from pb_events import BadUsage
from pb_events.commands import Name, Ordinal, Text
from projections.secrets import Lens, lens_for
from projections.story.formats import as_fountain, as_markdown, as_text
from projections.story.frames import frames
from projections.text.lines import WIDTH, Line

_SUFFIXES = {".md": "md", ".fountain": "fountain", ".html": "html", ".htm": "html"}


def story(
    session: Session,
    *,
    format: Literal["text", "md", "fountain", "html"] | None = None,
    scene: Ordinal | None = None,
    dice: bool = False,
    referee: bool = False,
    player: Name = "",
    output: Text = "",
    at: Name | None = None,
    json: bool = False,
) -> None:
    if output:
        session.forbid_in_script("-o")
    campaign, screen = session.campaign, session.screen
    kind = "json" if json else format or _SUFFIXES.get(Path(output).suffix.lower(), "text")
    lens = shared_lens(session, referee, player)
    told = frames(
        campaign,
        lens,
        campaign.resolve(at),
        scene,
        dice=dice or kind == "html",
        boards=kind == "html",
    )
    chunks: Iterable[str]
    if kind == "html":
        from projections.html.page import as_page

        chunks = as_page(campaign.game, told)
    elif kind == "json":
        chunks = [screen.json_text({"frames": list(told)})]
    elif kind == "md":
        chunks = as_markdown(told)
    elif kind == "fountain":
        chunks = as_fountain(told)
    elif output:
        chunks = as_file(as_text(told, WIDTH))
    else:
        screen.show(as_text(told, min(screen.width, WIDTH)))
        return
    if output:
        save_text(session, output, chunks)
        whose = "the referee's" if referee else "the players'"
        if player:
            whose = f"{lens.player}'s"
        screen.show([Line(f"Wrote {output}, in {whose} view.", "code")])
    else:
        screen.write(chunks)


def shared_lens(session: Session, referee: bool, player: str) -> Lens:
    """For what is made to be shared: the players' view, unless the referee's is asked for."""
    if referee and player:
        raise BadUsage("--referee already shows what is every player's own.", "Leave out --player.")
    return lens_for(session.campaign.game, session.campaign.state, not referee, player)
