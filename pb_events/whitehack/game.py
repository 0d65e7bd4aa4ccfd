"""The game, as the engine sees it."""

from pb_events.model.game import Game
from pb_events.rules.rounds import events as rounds
from pb_events.rules.shared import with_shared
from pb_events.whitehack import attacks, blasts, characters, events, harm, rolls, turns
from pb_events.whitehack.commands import Cease, Fight, Next
from pb_events.whitehack.state import Firefight, decides
from pb_events.whitehack.turns import ROUNDS

_RULES = (attacks, blasts, characters, harm, rolls, turns)

GAME = Game(
    name="whitehack",
    state=Firefight,
    modules=(rounds, events, *_RULES),
    deciders=with_shared(ROUNDS.deciders(Fight, Next, Cease) | decides),
    to_act=ROUNDS.to_act,
    phases=1,
    simultaneous=False,
    counted_dice=("damage",),
)
