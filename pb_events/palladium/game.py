"""The game, as the engine sees it."""

from pb_events.model.events import Event
from pb_events.model.game import Game, tagged
from pb_events.palladium import commands, events, point_buy
from pb_events.palladium.state import Roster
from pb_events.rules import scenes

GAME = Game(
    name="palladium",
    state=Roster,
    events=scenes.EVENTS + tagged(Event, events),
    to_act=lambda roster: [],
    phases=0,
    deciders={
        **scenes.DECIDERS,
        commands.New: point_buy.new,
        commands.Hero: point_buy.make,
        commands.Add: point_buy.make,
    },
)
