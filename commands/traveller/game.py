"""The words that complete the traveller game's options."""

from collections.abc import Sequence
from pathlib import Path

from commands.language.catalog import Verbs
from pb_events.traveller.state import Standoff
from pb_events.traveller.tables import SWITCHES


def choices(verb: str, field: str, state: Standoff) -> Sequence[str]:
    if verb == "rule":
        return list(SWITCHES)
    return list(state.arsenal) if field == "weapon" else ()


VERBS = Verbs(folder=Path(__file__).parent, choices=choices)
