"""The words that complete the gangster game's options."""

from collections.abc import Sequence
from pathlib import Path

from commands.language.catalog import Verbs
from commands.results import Fields
from pb_events.gangster import tables
from pb_events.gangster.characters import arsenal
from pb_events.gangster.state import Gunfight
from pb_events.model.command import Command, Request

_WORDS = {
    "part": list(tables.BODY),
    "armour": list(tables.ARMOUR),
    "cover": list(tables.COVER),
    "stat": list(tables.STATS),
}
_ATTACK = "who target others weapon how roll damage location"
_RIGHTS = {
    "hero": "name player alias pronouns agility reflexes endurance strength random"
    " skill weapon armour",
    "declare shoot": f"{_ATTACK} rounds head",
    "declare strike": _ATTACK,
    "declare reload": "who weapon how",
    "declare check": "who skill how roll",
}


def choices(verb: str, field: str, state: Gunfight) -> Sequence[str]:
    return list(arsenal(state)) if field in ("weapon", "like") else _WORDS.get(field, ())


def odds(state: Gunfight, request: Request[Command]) -> Fields:
    from commands.verbs.odds import forecast
    from pb_events.gangster.odds import RECKONING

    return forecast(RECKONING, state, request)


VERBS = Verbs(folder=Path(__file__).parent, odds=odds, choices=choices, rights=_RIGHTS)
