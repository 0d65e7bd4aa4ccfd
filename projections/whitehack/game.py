"""The game, as the shared views see it."""

from pathlib import Path

from pb_events.whitehack.state import Firefight
from projections.views.parts import Reasons, Tables, Views
from projections.whitehack.report import REPORTER
from projections.whitehack.secrets import SECRETS
from projections.whitehack.sheets import SHEETS


def _reasons() -> Reasons[Firefight]:
    from projections.whitehack.reasons import REASONS

    return REASONS


def _tables() -> Tables:
    from projections.whitehack.sql import TABLES

    return TABLES


VIEWS = Views(
    folder=Path(__file__).parent,
    sheets=SHEETS,
    reporter=REPORTER,
    secrets=SECRETS,
    reasons=_reasons,
    tables=_tables,
)
