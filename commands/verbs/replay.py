"""`replay`: the fight played back in the terminal."""

import sys
import time
from collections.abc import Iterator
from typing import Annotated

import typer
from msgspec import Meta

from commands.terminal.session import Session
from commands.verbs.story import shared_lens
from pb_events import Refusal
from pb_events.commands import Name
from projections.story.formats import as_text
from projections.story.frames import Frame, frames
from projections.text.lines import WIDTH, Line
from projections.text.status import cast_lines

_BACK = ("b", "p", "h", "\x7f", "\x1b[D", "\x1bOD", "\x1b[A", "àK")
_QUIT = ("q", "\x1b", "")


def replay(
    session: Session,
    *,
    from_: Name | None = None,
    to: Name | None = None,
    speed: Annotated[float, Meta(ge=0.1, le=100_000)] = 1,
    step: bool = False,
    dice: bool = False,
    referee: bool = False,
    player: Name = "",
    at: Name | None = None,
    json: bool = False,
) -> None:
    campaign, screen = session.campaign, session.screen
    last, since = campaign.resolve(to or at), campaign.resolve(from_) if from_ else 0
    if since and not campaign.journal.in_force(since, last):
        raise Refusal(f"{from_} does not lead to {to or at or 'the present'}.", "See `history`.")
    lens = shared_lens(session, referee, player)
    told = frames(campaign, lens, last, dice=dice, boards=step or json, since=since)
    if json:
        screen.json({"frames": list(told)})
    elif step:
        session.forbid_in_script("--step")
        _step_through(session, told)
    else:
        timed = screen.terminal and not session.scripted
        screen.show(
            as_text(_paced(session, told, speed) if timed else told, min(screen.width, WIDTH))
        )


def _paced(session: Session, told: Iterator[Frame], speed: float) -> Iterator[Frame]:
    """Each frame once there has been time to read the one before."""
    seconds = 0.0
    for frame in told:
        session.screen.flush()
        time.sleep(seconds / speed)
        yield frame
        seconds = 0.8 + sum(len(block.text) for block in frame.blocks) / 40


def _step_through(session: Session, told: Iterator[Frame]) -> None:
    screen, seen, now = session.screen, list[Frame](), 0
    while True:
        if now == len(seen):
            if (following := next(told, None)) is None:
                return
            seen.append(following)
        frame = seen[now]
        assert frame.board
        screen.clear()
        screen.show(as_text([frame], min(screen.width, WIDTH)))
        screen.show(cast_lines(session.campaign.game, frame.board | {"to_act": []}, screen.width))
        screen.show([Line("→ or space: forward   ← or b: back   q: quit", "dim")])
        screen.flush()
        try:
            key = typer.getchar() if sys.stdin.isatty() else sys.stdin.readline()[:1]
        except EOFError:
            return
        if key.lower() in _QUIT:
            return
        now = max(now - 1, 0) if key in _BACK else now + 1
