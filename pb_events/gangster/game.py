"""Gangster's `GAME`: its state, events and rules, assembled for the engine."""

# Verbs are listed in the order that their rules are imported, and set-up comes before attacks.
from pb_events.gangster import characters  # isort: skip
from pb_events.gangster import attacks, commands, events, initiative, rolls, wounds
from pb_events.gangster.state import Gunfight, decides
from pb_events.gangster.tables import arsenal
from pb_events.rules import places, returning

_MODULES = (places, returning, commands, events, attacks, characters, initiative, rolls, wounds)
GAME = initiative.ROUNDS.game("gangster", Gunfight, decides, *_MODULES, weapons=arsenal)
