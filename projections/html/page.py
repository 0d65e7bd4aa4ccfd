"""The story as one self-contained web page. It only shows states that Python works out."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec.structs import replace

from pb_events.model.game import AnyGame
from projections.board import Card
from projections.story.formats import scene_title
from projections.story.frames import Frame
from projections.text.lines import printable
from projections.views.parts import AnySheets, views_of

_HERE = Path(__file__).parent


def as_page(game: AnyGame, frames: Iterable[Frame]) -> Iterator[str]:
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    script, style = ((_HERE / name).read_text("utf-8") for name in ("page.js", "page.css"))
    told, data = _reel(game, frames)
    return environment.get_template("page.html").generate(
        title=next((frame.title for frame in told if frame.title), "The story so far"),
        frames=told,
        scene_title=scene_title,
        data=data,
        script=script,
        style=style,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _reel(game: AnyGame, frames: Iterable[Frame]) -> tuple[list[Frame], dict[str, Any]]:
    """The frames without their boards, and the data for the page's script.

    Each distinct look of a character is sent once, and each frame lists those on stage.
    """
    sheets = views_of(game).sheets
    looks: dict[tuple[Any, ...], int] = {}
    told: list[Frame] = []
    stages, scores = [], []
    earlier: dict[str, int] = {}
    totals: dict[str, int] = {}
    for frame in frames:
        assert frame.board
        cast = sorted(frame.board["characters"].values(), key=lambda card: not card["player"])
        stages.append([looks.setdefault(_look(sheets, card), len(looks)) for card in cast])
        if told and told[-1].scene != frame.scene:
            earlier = totals
        totals = earlier | {p: earlier.get(p, 0) + points for p, points in frame.scores.items()}
        scores.append(list(totals.values()))
        told.append(replace(frame, board=None))
    score = told[0].score if told else ""
    return told, {
        "looks": list(looks),
        "stages": stages,
        "score": score,
        "players": list(totals),
        "scores": scores,
    }


def _look(sheets: AnySheets, card: Card) -> tuple[Any, ...]:
    """Who a character is and, while they live, their row of `status`."""
    look = [card["name"], card["player"], card["alive"]]
    if card["alive"]:
        for heading, cell in zip(sheets.headings, sheets.row(card), strict=True):
            look.append(f"{heading} {cell}" if cell.lstrip("-").isdigit() else cell)
    return tuple(look)
