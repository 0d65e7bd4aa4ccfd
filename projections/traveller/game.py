"""The game, as the shared views see it."""

from pathlib import Path

from pb_events.traveller.state import Standoff
from projections.traveller.report import REPORTER
from projections.traveller.secrets import SECRETS
from projections.traveller.sheets import SHEETS
from projections.views.parts import Reasons, Tables, Views


def _reasons() -> Reasons[Standoff]:
    from projections.traveller.reasons import REASONS

    return REASONS


def _tables() -> Tables:
    from projections.traveller.sql import TABLES

    return TABLES


VIEWS = Views(
    folder=Path(__file__).parent,
    sheets=SHEETS,
    reporter=REPORTER,
    secrets=SECRETS,
    reasons=_reasons,
    tables=_tables,
)
