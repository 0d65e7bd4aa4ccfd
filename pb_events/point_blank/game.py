"""Point Blank, as the engine sees it."""

from pb_events import commands as core
from pb_events.model.events import Event
from pb_events.model.game import Game, tagged
from pb_events.point_blank import (
    acting,
    characters,
    clock,
    commands,
    footwork,
    honour,
    house,
    medicine,
    melee,
    overrides,
    phases,
    purchases,
    rolls,
    shooting,
    weapons,
)
from pb_events.point_blank.events import actions, harm, sheets
from pb_events.point_blank.events import honour as ledger
from pb_events.point_blank.state import Encounter
from pb_events.point_blank.tables import PHASES
from pb_events.rules import scenes

GAME = Game(
    name="point-blank",
    state=Encounter,
    events=scenes.EVENTS + tagged(Event, sheets, actions, harm, ledger),
    to_act=acting.to_act,
    phases=PHASES,
    deciders={
        **scenes.DECIDERS,
        core.Scene: phases.scene,
        core.Remove: characters.remove,
        core.Set: overrides.set_,
        core.Fight: phases.fight,
        core.Next: phases.next_,
        core.Cease: phases.cease,
        commands.New: house.new,
        core.Rule: house.rule,
        commands.DefineWeapon: house.weapon,
        commands.Hero: characters.make_central,
        commands.Villain: characters.make_central,
        commands.Add: characters.add,
        commands.Check: rolls.check,
        commands.Shoot: shooting.shoot,
        commands.Strike: melee.strike,
        commands.Defend: melee.defend,
        commands.Dodge: footwork.dodge,
        commands.Move: footwork.move,
        commands.Surrender: footwork.surrender,
        commands.Reload: weapons.reload,
        commands.Draw: weapons.draw,
        commands.Drop: weapons.let_go,
        commands.Holster: weapons.let_go,
        commands.Pickup: weapons.pickup,
        commands.Aid: medicine.aid,
        commands.Hospital: medicine.hospital,
        commands.Crisis: medicine.crisis,
        commands.Wait: clock.wait,
        commands.Award: honour.award,
        commands.Lose: honour.lose,
        commands.Excuse: honour.excuse,
        commands.Redeem: honour.redeem,
        commands.Spend: purchases.spend,
    },
)
