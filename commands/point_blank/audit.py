"""The `honour audit` verb, which lists each player's Honour and what is left to settle."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Literal

from commands.context import Context
from commands.language.parameters import Evening, Scenes, for_players
from commands.results import Fields, Result, as_json
from pb_events.model.command import Name, PlayerName, Text
from projections.point_blank import audit, audit_formats
from projections.views.spans import span_of

_SUFFIXES = {".md": "md", ".csv": "csv", ".json": "json"}


@for_players("scene", "evening", "format")
def honour_audit(
    context: Context,
    *,
    scene: Scenes | None = None,
    evening: Evening | None = None,
    format: Literal["text", "md", "csv", "json"] | None = None,
    output: Text = "",
    players: bool = False,
    player: PlayerName = "",
    at: Name | None = None,
) -> Fields:
    campaign = context.campaign
    scenes = span_of(campaign.timeline, campaign.resolve(at), scene, evening).scenes
    found = audit.audit(campaign, at, scenes, context.lens(players, player))
    data = audit_formats.as_json(found)
    documents: dict[str, Callable[[], Iterable[str]]] = {
        "json": lambda: as_json(data),
        "md": lambda: audit_formats.as_markdown(found),
        "csv": lambda: [audit_formats.as_csv(found)],
    }
    document = documents.get(format or _SUFFIXES.get(Path(output).suffix.lower(), ""))
    lines = partial(audit_formats.as_text, found)
    return Result(data, lines, document=document, output=output, source=found)
