"""`honour audit`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from commands.terminal.output import as_file, save_text
from commands.terminal.session import Session
from pb_events.commands import Name, Ordinal, Text
from projections.point_blank import audit as view
from projections.secrets import lens_for
from projections.text.lines import WIDTH, Line

_SUFFIXES = {".md": "md", ".csv": "csv", ".json": "json"}


def audit(
    session: Session,
    *,
    scene: Ordinal | None = None,
    format: Literal["text", "md", "csv", "json"] | None = None,
    players: bool = False,
    player: Name = "",
    output: Text = "",
    at: Name | None = None,
    json: bool = False,
) -> None:
    if output:
        session.forbid_in_script("-o")
    campaign, screen = session.campaign, session.screen
    found = view.audit(
        campaign, at, scene, lens_for(campaign.game, campaign.state, players, player)
    )
    kind = "json" if json else format or _SUFFIXES.get(Path(output).suffix.lower(), "text")
    chunks: Iterable[str]
    if kind == "json":
        chunks = [screen.json_text(view.as_json(found))]
    elif kind == "md":
        chunks = view.as_markdown(found)
    elif kind == "csv":
        chunks = [view.as_csv(found)]
    elif output:
        chunks = as_file(view.as_text(found, WIDTH))
    else:
        screen.show(view.as_text(found, screen.width))
        return
    if output:
        save_text(session, output, chunks)
        screen.show([Line(f"Wrote {output}.", "code")])
    else:
        screen.write(chunks)
