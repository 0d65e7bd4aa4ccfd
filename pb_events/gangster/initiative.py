"""Each round's order, ambush and snap actions."""

from pb_events.gangster import tables
from pb_events.gangster.commands import Fight, Next
from pb_events.gangster.events import Ambushed, Snapped
from pb_events.gangster.state import Character, Decision, Gunfight, decides
from pb_events.gangster.wounds import in_shock, shake_off_shock
from pb_events.model.events import Modifier
from pb_events.rules.rounds.commands import Order
from pb_events.rules.rounds.events import OrderSet
from pb_events.rules.rounds.turns import Rounds, reorder


def unable(state: Gunfight, character: Character) -> tuple[str, str] | None:
    if character.id in state.ambushed:
        return "ambush", "is ambushed, and loses this round"
    return ("shock", "is in shock, and loses this round") if in_shock(state, character) else None


def roll_initiative(decision: Decision, command: Fight | Next) -> None:
    if isinstance(command, Fight):
        for character in decision.all_of(command.ambushed):
            decision.emit(Ambushed(character.id))
    for character in decision.all_of(command.snap):
        decision.emit(Snapped(character.id))
    cast = sorted(decision.state.characters.values(), key=lambda c: c.joined)
    rolled = {c.id: (_initiative(decision, c), c.stats["reflexes"]) for c in cast if c.alive}
    # A tie goes to the better Reflexes, and then to whoever joined first.
    decision.emit(OrderSet(tuple(sorted(rolled, key=lambda who: rolled[who], reverse=True))))


def _initiative(decision: Decision, character: Character) -> int:
    who, reflexes = character.id, ("reflexes", character.stats["reflexes"])
    modifiers = []
    if who in decision.state.snapping:
        modifiers.append(Modifier("snap action", tables.SNAP_INITIATIVE, "snap"))
    roll = decision.roll(who, "initiative", tables.TWO_D10, "initiative", modifiers, score=reflexes)
    return roll.total or 0


@decides
def order(decision: Decision, command: Order) -> None:
    reorder(decision, command)


ROUNDS = Rounds(unable, roll_initiative, shake_off_shock)
