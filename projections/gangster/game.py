"""The game's sheets, reports, secrets and rules, gathered for the shared projections."""

from pathlib import Path

from pb_events.gangster.events import Wounded
from projections.game_views import Reporter, Views
from projections.gangster.reasons import REASONS
from projections.gangster.report import LINES, describe, reminders, summary
from projections.gangster.secrets import SECRETS
from projections.gangster.sheets import SHEETS
from projections.gangster.story import GunfightNarrator
from projections.sql.wounds import wounds_table

VIEWS = Views(
    folder=Path(__file__).parent,
    sheets=SHEETS,
    reporter=Reporter(describe, LINES, summary, reminders),
    secrets=SECRETS,
    reasons=REASONS,
    tables=wounds_table(Wounded, location=str, wounds=int),
    narrator=GunfightNarrator,
)
