"""The game, as the engine sees it."""

from pb_events.rules import places
from pb_events.traveller import characters, combat, covering, events, wounds
from pb_events.traveller.state import Standoff, decides

GAME = combat.ROUNDS.game(
    "traveller", Standoff, decides, places, events, characters, combat, covering, wounds
)
