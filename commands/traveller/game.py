"""The words that complete the traveller game's options."""

from collections.abc import Sequence

from commands.language.catalog import Extras
from pb_events.traveller.state import Standoff
from pb_events.traveller.tables import SWITCHES


def choices(verb: str, field: str, state: Standoff) -> Sequence[str]:
    if verb == "rule":
        return list(SWITCHES)
    return list(state.arsenal) if field == "weapon" else ()


EXTRAS = Extras(choices=choices)
