"""The words that complete the traveller game's options."""

from collections.abc import Sequence
from pathlib import Path

from commands.language.catalog import Verbs
from commands.results import Fields
from pb_events.model.command import Command, Request
from pb_events.traveller.characters import arsenal
from pb_events.traveller.state import Standoff
from pb_events.traveller.tables import CHARACTERISTICS, SWITCHES

_ATTACK = "who target others weapon how roll damage"
_RIGHTS = {
    "hero": "name player alias pronouns end str dex skill weapon",
    "declare shoot": _ATTACK,
    "declare strike": _ATTACK,
    "declare cover": "who targets weapon how roll",
    "declare finish": "who target weapon how",
    "declare rush": "who how roll",
    "declare provoke": "who how",
    "declare check": "who skill how roll",
    "declare morale": "who how roll",
}


def choices(verb: str, field: str, state: Standoff) -> Sequence[str]:
    if verb == "rule":
        return list(SWITCHES)
    if field == "stat":
        return CHARACTERISTICS
    return list(arsenal(state)) if field == "weapon" else ()


def odds(state: Standoff, request: Request[Command]) -> Fields:
    from commands.verbs.odds import forecast
    from pb_events.traveller.odds import RECKONING

    return forecast(RECKONING, state, request)


VERBS = Verbs(folder=Path(__file__).parent, odds=odds, choices=choices, rights=_RIGHTS)
