"""Gangster's `GAME`: its state, events and rules, assembled for the engine."""

from pb_events.gangster import attacks, characters, commands, events, initiative, rolls, wounds
from pb_events.gangster.state import Gunfight, decides
from pb_events.gangster.tables import arsenal
from pb_events.rules import places

_MODULES = (places, commands, events, attacks, characters, initiative, rolls, wounds)
GAME = initiative.ROUNDS.game("gangster", Gunfight, decides, *_MODULES, weapons=arsenal)
