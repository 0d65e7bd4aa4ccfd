"""`honour audit`."""

from typing import Literal

from commands.session import Session
from pb_events.commands import Name, Ordinal
from projections.point_blank import audit as view
from projections.secrets import lens_for


def audit(
    session: Session,
    *,
    scene: Ordinal | None = None,
    format: Literal["text", "md", "csv", "json"] = "text",
    players: bool = False,
    player: Name = "",
    at: Name | None = None,
    json: bool = False,
) -> None:
    campaign, screen = session.campaign, session.screen
    found = view.audit(
        campaign, at, scene, lens_for(campaign.game, campaign.state, players, player)
    )
    if json or format == "json":
        screen.json(view.as_json(found))
    elif format == "text":
        screen.show(view.as_text(found, screen.width))
    else:
        screen.write(view.as_markdown(found) if format == "md" else [view.as_csv(found)])
