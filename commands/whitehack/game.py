"""The words that complete Whitehack's options."""

from collections.abc import Sequence
from pathlib import Path

from commands.language.catalog import Verbs
from pb_events.whitehack.characters import arsenal
from pb_events.whitehack.state import Firefight
from pb_events.whitehack.tables import ATTRIBUTES


def choices(verb: str, field: str, state: Firefight) -> Sequence[str]:
    if field in ("weapon", "like"):
        return list(arsenal(state))
    return ATTRIBUTES if field == "attribute" else ()


VERBS = Verbs(folder=Path(__file__).parent, choices=choices)
