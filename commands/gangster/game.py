"""Gangster's help, odds and lists of choices."""

from functools import partial
from pathlib import Path

from commands.language.catalog import Verbs
from commands.verbs.odds import forecast
from pb_events.gangster.odds import RECKONING
from pb_events.gangster.tables import arsenal
from pb_events.model.asking import Source

VERBS = Verbs(
    folder=Path(__file__).parent,
    odds=partial(forecast, RECKONING),
    choices={Source.WEAPONS: arsenal},
    unarmed="fist",
)
