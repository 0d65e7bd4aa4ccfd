"""The game, as the engine sees it."""

from pb_events.model.game import Game
from pb_events.rules.rounds import events as rounds
from pb_events.rules.shared import with_shared
from pb_events.traveller import characters, combat, covering, events
from pb_events.traveller.combat import ROUNDS
from pb_events.traveller.state import Standoff, decides

_RULES = (characters, combat, covering)

GAME = Game(
    name="traveller",
    state=Standoff,
    modules=(rounds, events, *_RULES),
    deciders=with_shared(ROUNDS.deciders() | decides),
    to_act=ROUNDS.to_act,
    phases=1,
    counted_dice=("damage",),
)
