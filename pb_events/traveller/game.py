"""The game, as the engine sees it."""

from pb_events import commands as core
from pb_events import rounds
from pb_events.model.events import Event
from pb_events.model.game import Game, tagged
from pb_events.rules import scenes
from pb_events.traveller import characters, combat, commands, covering, events
from pb_events.traveller.combat import ROUNDS
from pb_events.traveller.state import Standoff

GAME = Game(
    name="traveller",
    state=Standoff,
    events=scenes.EVENTS + tagged(Event, rounds, events),
    to_act=ROUNDS.to_act,
    deciders={
        **ROUNDS.deciders(),
        core.Fight: ROUNDS.fight,
        core.Next: ROUNDS.next,
        core.Cease: ROUNDS.cease,
        core.Rule: covering.rule,
        core.New: scenes.new,
        commands.Hero: characters.make,
        commands.Add: characters.make,
        commands.DefineWeapon: characters.define_weapon,
        commands.Surprise: combat.surprise,
        commands.Morale: combat.morale,
        commands.Check: combat.check,
        commands.Shoot: combat.attack,
        commands.Strike: combat.attack,
        commands.Cover: covering.cover,
        commands.Release: covering.release,
        commands.Rush: covering.defy,
        commands.Provoke: covering.defy,
        commands.Bind: covering.bind,
        commands.Finish: covering.finish,
    },
)
