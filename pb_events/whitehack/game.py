"""The game, as the engine sees it."""

from pb_events import commands as core
from pb_events import rounds
from pb_events.model.events import Event
from pb_events.model.game import Game, tagged
from pb_events.rules import scenes
from pb_events.whitehack import attacks, blasts, characters, commands, events, harm, rolls, turns
from pb_events.whitehack.state import Firefight
from pb_events.whitehack.turns import ROUNDS

GAME = Game(
    name="whitehack",
    state=Firefight,
    events=scenes.EVENTS + tagged(Event, rounds, events),
    to_act=ROUNDS.to_act,
    simultaneous=False,
    deciders={
        **ROUNDS.deciders(),
        core.New: scenes.new,
        commands.Hero: characters.make,
        commands.Add: characters.make,
        commands.DefineWeapon: characters.define_weapon,
        commands.Conceal: characters.conceal,
        commands.Fight: ROUNDS.fight,
        commands.Next: ROUNDS.next,
        commands.Cease: ROUNDS.cease,
        commands.Wait: turns.wait,
        commands.Move: turns.move,
        commands.Check: rolls.check,
        commands.Save: rolls.save,
        commands.Strike: attacks.strike,
        commands.Shoot: attacks.shoot,
        commands.Suppress: attacks.suppress,
        commands.Blast: blasts.blast,
        commands.Reload: attacks.reload,
        commands.Douse: harm.douse,
    },
)
