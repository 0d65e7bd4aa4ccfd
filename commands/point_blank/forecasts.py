"""`--odds`, `threat` and `simulate`: what might happen. None of them writes."""

import sys
from typing import Annotated

from msgspec import Meta

from commands.terminal.session import Session
from pb_events import Request
from pb_events.commands import Command, Name, Text
from pb_events.point_blank import odds as chances
from pb_events.point_blank import simulation
from pb_events.point_blank import threat as rating
from projections.point_blank import forecasts


def odds(session: Session, request: Request[Command], json: bool) -> None:
    state = session.campaign.state
    found = chances.odds(state, request)
    if json:
        session.screen.json({"odds": found})
    else:
        session.screen.show(forecasts.odds_lines(found, state))


def threat(session: Session, *, at: Name | None = None, json: bool = False) -> None:
    rated = rating.threat(session.campaign.at(at))
    if json:
        session.screen.json(rated)
    else:
        session.screen.show(forecasts.threat_lines(rated))


def simulate(
    session: Session,
    *,
    runs: Annotated[int, Meta(ge=1, le=1_000_000)] = 1_000,
    rounds: Annotated[int, Meta(ge=1, le=1_000)] = 50,
    seed: Text = "",
    cores: Annotated[int, Meta(ge=1, le=256)] | None = None,
    at: Name | None = None,
    json: bool = False,
) -> None:
    from rich.console import Console
    from rich.progress import Progress

    state = session.campaign.at(at)
    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Fighting", total=runs)
        results = simulation.simulate(
            state, runs, seed, rounds, cores or -1, lambda n: bar.advance(task, n)
        )
    if json:
        session.screen.json(forecasts.simulation_json(results))
    else:
        session.screen.show(forecasts.simulation_lines(results, session.screen.width))
