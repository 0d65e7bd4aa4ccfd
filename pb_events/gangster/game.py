"""The game, as the engine sees it."""

from pb_events import commands as core
from pb_events import rounds
from pb_events.gangster import attacks, characters, commands, events
from pb_events.gangster.initiative import ROUNDS
from pb_events.gangster.state import Gunfight
from pb_events.model.events import Event
from pb_events.model.game import Game, tagged
from pb_events.rules import scenes

GAME = Game(
    name="gangster",
    state=Gunfight,
    events=scenes.EVENTS + tagged(Event, rounds, events),
    to_act=ROUNDS.to_act,
    simultaneous=False,
    deciders={
        **ROUNDS.deciders(),
        core.New: scenes.new,
        commands.Hero: characters.make,
        commands.Add: characters.make,
        commands.Fight: ROUNDS.fight,
        commands.Next: ROUNDS.next,
        commands.Cease: ROUNDS.cease,
        commands.Shoot: attacks.shoot,
        commands.Strike: attacks.strike,
        commands.Reload: attacks.reload,
        commands.Check: attacks.check,
    },
)
