"""The game, as the shared views see it."""

from pathlib import Path
from typing import TYPE_CHECKING

from pb_events.gangster.state import Gunfight
from projections.gangster.report import REPORTER
from projections.gangster.secrets import SECRETS
from projections.gangster.sheets import SHEETS
from projections.views.parts import Reasons, Tables, Views

if TYPE_CHECKING:
    from projections.story.narrator import Narrator


def _reasons() -> Reasons[Gunfight]:
    from projections.gangster.reasons import REASONS

    return REASONS


def _tables() -> Tables:
    from projections.gangster.sql import TABLES

    return TABLES


def _narrator() -> "type[Narrator]":
    from projections.gangster.story import GunfightNarrator

    return GunfightNarrator


VIEWS = Views(
    folder=Path(__file__).parent,
    sheets=SHEETS,
    reporter=REPORTER,
    secrets=SECRETS,
    reasons=_reasons,
    tables=_tables,
    narrator=_narrator,
)
