"""Traveller's help, odds and lists of choices."""

from functools import partial
from pathlib import Path

from commands.language.catalog import Verbs
from commands.verbs.odds import forecast
from pb_events.model.asking import Source
from pb_events.traveller.odds import RECKONING
from pb_events.traveller.tables import SWITCHES, arsenal

VERBS = Verbs(
    folder=Path(__file__).parent,
    odds=partial(forecast, RECKONING),
    choices={Source.WEAPONS: arsenal, Source.HOUSE_RULES: lambda state: SWITCHES},
    unarmed="unarmed",
)
