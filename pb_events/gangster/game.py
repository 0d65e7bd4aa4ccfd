"""The game, as the engine sees it."""

from pb_events.gangster import attacks, characters, commands, events
from pb_events.gangster.initiative import ROUNDS
from pb_events.gangster.state import Gunfight, decides

GAME = ROUNDS.game("gangster", Gunfight, decides, commands, events, attacks, characters)
