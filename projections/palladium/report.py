"""A new character, as the referee needs it."""

from pb_events.events import Event
from pb_events.palladium import events
from projections.palladium.cards import LABELS
from projections.report import Reporter
from projections.rolls import Namer
from projections.text import Line


def describe(e: Event, name: Namer) -> Line | None:
    if isinstance(e, events.CharacterMade):
        scores = [f"{LABELS[attribute]} {score}" for attribute, score in e.attributes]
        scores += [f"S.D.C. {e.sdc}"] * (e.sdc is not None)
        return Line(
            f"{', '.join(scores)}. Cost {e.cost}, {e.unspent} unspent.", about=e.identity.name
        )
    return Line("This game has no S.D.C.") if isinstance(e, events.SdcIgnored) else None


REPORTER = Reporter(describe)
