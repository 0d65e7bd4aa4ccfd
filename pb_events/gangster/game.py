"""The game, as the engine sees it."""

from pb_events.gangster import attacks, characters, events
from pb_events.gangster.commands import Cease, Fight, Next
from pb_events.gangster.initiative import ROUNDS
from pb_events.gangster.state import Gunfight, decides
from pb_events.model.game import Game
from pb_events.rules.rounds import events as rounds
from pb_events.rules.shared import with_shared

_RULES = (attacks, characters)

GAME = Game(
    name="gangster",
    state=Gunfight,
    modules=(rounds, events, *_RULES),
    deciders=with_shared(ROUNDS.deciders(Fight, Next, Cease) | decides),
    to_act=ROUNDS.to_act,
    phases=1,
    simultaneous=False,
    counted_dice=("damage",),
)
