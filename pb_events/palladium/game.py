"""The game, as the engine sees it."""

from pb_events import stagecraft
from pb_events.events import Event
from pb_events.game import Game, tagged
from pb_events.palladium import commands, events, point_buy
from pb_events.palladium.state import Roster

GAME = Game(
    name="palladium",
    state=Roster,
    events=stagecraft.EVENTS + tagged(Event, events),
    to_act=lambda roster: [],
    phases=0,
    deciders={
        **stagecraft.DECIDERS,
        commands.New: point_buy.new,
        commands.Hero: point_buy.make,
        commands.Add: point_buy.make,
    },
)
