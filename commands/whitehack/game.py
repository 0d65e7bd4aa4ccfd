"""Whitehack's help, odds and lists of choices."""

from functools import partial
from pathlib import Path

from commands.language.catalog import Verbs
from commands.verbs.odds import forecast
from pb_events.model.asking import Source
from pb_events.whitehack.odds import RECKONING
from pb_events.whitehack.tables import arsenal

VERBS = Verbs(
    folder=Path(__file__).parent,
    odds=partial(forecast, RECKONING),
    needs="{} or under on a d20",
    choices={Source.WEAPONS: arsenal},
    unarmed="unarmed",
    dice_labels={"timer": "Duration dice"},
)
