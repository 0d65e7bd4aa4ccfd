"""The words that complete the gangster game's options."""

from commands.language.catalog import Extras
from pb_events.gangster import tables

_WORDS = {
    "weapon": [*tables.GUNS, *tables.MELEE],
    "armour": list(tables.ARMOUR),
    "cover": list(tables.COVER),
    "stat": list(tables.STATS),
}

EXTRAS = Extras(choices=lambda verb, field, state: _WORDS.get(field, ()))
