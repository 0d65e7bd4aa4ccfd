"""Each round's order, ambush and snap actions."""

from pb_events.events import Modifier
from pb_events.gangster import tables
from pb_events.gangster.commands import Fight, Next
from pb_events.gangster.events import Ambushed, Snapped
from pb_events.gangster.state import Character, Gunfight, Turn
from pb_events.gangster.wounds import in_shock, shake_off_shock
from pb_events.rounds import OrderSet, Rounds


def unable(state: Gunfight, character: Character) -> tuple[str, str] | None:
    if character.id in state.ambushed:
        return "ambush", "is ambushed, and loses this round"
    return ("shock", "is in shock, and loses this round") if in_shock(state, character) else None


def roll_initiative(turn: Turn, command: Fight | Next) -> None:
    for character in turn.all_of(command.ambushed) if isinstance(command, Fight) else ():
        turn.emit(Ambushed(character.id))
    for character in turn.all_of(command.snap):
        turn.emit(Snapped(character.id))
    ranked = []
    for c in sorted(turn.state.characters.values(), key=lambda c: c.joined):
        if c.alive:
            snap = [Modifier("snap action", tables.SNAP_INITIATIVE, "snap")] * (
                c.id in turn.state.snapping
            )
            reflexes = c.stats["reflexes"]
            roll = turn.roll(
                c.id, "initiative", tables.TWO_D10, "initiative", snap, score=("reflexes", reflexes)
            )
            ranked.append((-(roll.total or 0), -reflexes, c.joined, c.id))
    turn.emit(OrderSet(tuple(who for *_, who in sorted(ranked))))


ROUNDS = Rounds(unable, roll_initiative, shake_off_shock)
