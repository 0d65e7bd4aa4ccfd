"""Whitehack's `GAME`: its state, events and rules, assembled for the engine."""

from pb_events.whitehack import attacks, blasts, characters, commands, events, harm, rolls, turns
from pb_events.whitehack.state import Firefight, decides
from pb_events.whitehack.tables import arsenal

_MODULES = (commands, events, attacks, blasts, characters, harm, rolls, turns)
GAME = turns.ROUNDS.game("whitehack", Firefight, decides, *_MODULES, weapons=arsenal)
