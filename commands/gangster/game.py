"""The words that complete the gangster game's options."""

from pathlib import Path

from commands.language.catalog import Verbs
from pb_events.gangster import tables
from pb_events.gangster.state import Gunfight

_WORDS = {
    "weapon": [*tables.GUNS, *tables.MELEE],
    "armour": list(tables.ARMOUR),
    "cover": list(tables.COVER),
    "stat": list(tables.STATS),
}

VERBS: Verbs[Gunfight] = Verbs(
    folder=Path(__file__).parent, choices=lambda verb, field, state: _WORDS.get(field, ())
)
