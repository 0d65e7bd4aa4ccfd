"""The game, as the shared views see it."""

from pathlib import Path

from pb_events.palladium.state import Roster
from projections.palladium.report import REPORTER
from projections.palladium.secrets import SECRETS
from projections.palladium.sheets import SHEETS
from projections.views.parts import Reasons, Views


def _reasons() -> Reasons[Roster]:
    from projections.palladium.reasons import REASONS

    return REASONS


VIEWS = Views(
    folder=Path(__file__).parent,
    sheets=SHEETS,
    reporter=REPORTER,
    secrets=SECRETS,
    reasons=_reasons,
)
