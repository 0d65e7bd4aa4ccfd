"""Traveller's `GAME`: its state, events and rules, assembled for the engine."""

from pb_events.traveller import characters, combat, covering, events, wounds
from pb_events.traveller.state import Standoff, decides
from pb_events.traveller.tables import arsenal

_MODULES = (events, characters, combat, covering, wounds)
GAME = combat.ROUNDS.game("traveller", Standoff, decides, *_MODULES, weapons=arsenal)
