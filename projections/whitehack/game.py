"""The game, as the shared views see it."""

from pathlib import Path

from pb_events.whitehack.events import Hurt
from projections.sql.wounds import wounds_table
from projections.views.parts import Reasons, Reporter, Views
from projections.whitehack.reasons import reasons
from projections.whitehack.report import LINES, describe
from projections.whitehack.secrets import SECRETS
from projections.whitehack.sheets import SHEETS

VIEWS = Views(
    folder=Path(__file__).parent,
    sheets=SHEETS,
    reporter=Reporter(describe, LINES),
    secrets=SECRETS,
    reasons=lambda: Reasons(reasons),
    tables=lambda: wounds_table(Hurt, cause=str),
)
