"""Moving, dodging and giving up."""

from pb_events.errors import Refusal
from pb_events.point_blank import acting, tables
from pb_events.point_blank.commands import Dodge, Move, Surrender
from pb_events.point_blank.events.actions import AnsweredLate, Dodged, Halted, SetOff, Surrendered
from pb_events.point_blank.events.sheets import Dropped
from pb_events.point_blank.state import Character
from pb_events.point_blank.turn import Turn


def move(turn: Turn, command: Move) -> None:
    if command.stop:
        moving = [character for character in turn.many(command.who) if character.moving]
        if not moving:
            raise Refusal(f"{command.who} is not moving.", f"Start with `move {command.who}`.")
        for character in moving:
            turn.emit(Halted(character.id))
        return

    def rooted(character: Character) -> acting.Obstacle | None:
        if character.down:
            return "down-and-out", "is down, and cannot move", "They get up when it wears off."
        if character.moving:
            return "movement", "is already moving", "It goes on until `move --stop`."
        if not turn.state.fighting:
            return "fights", "can go anywhere outside a fight", "Describe it with `note`."
        return None

    for character in acting.actors(turn, command.who, "move", also=rooted):
        turn.emit(SetOff(character.id))


def dodge(turn: Turn, command: Dodge) -> None:
    if command.amount not in tables.DODGES:
        turn.refuse("dodging", f"Dodging is 0, 5 or 10, not {command.amount}.", "Choose one.")

    def held_back(character: Character) -> acting.Obstacle | None:
        if character.dodge_cap < min(command.amount, max(tables.DODGES)):
            hint = f"Change the cap with `set {character.id} dodge-cap 10`."
            return "dodging", f"can dodge at most {character.dodge_cap} here", hint
        if command.amount < character.dodge and character.id in turn.state.dodges_counted:
            problem = f"is dodging {character.dodge}, which has counted against a shot"
            return "dodge-lasts", problem, "It can be lowered in a later phase."
        return None

    # It needs an action not yet used, which one who means to go last still has.
    for character in acting.actors(turn, command.who, "dodge", turn.state.last_step, held_back):
        raised = command.amount > character.dodge
        turn.emit(Dodged(character.id, command.amount))
        if raised and acting.is_hit_by(turn.state, character, "shoot"):
            turn.emit(AnsweredLate(character.id, "dodge"))


def surrender(turn: Turn, command: Surrender) -> None:
    named = turn.many(command.who)
    able = [c for c in named if c.alive and not c.unconscious and not c.surrendered]
    if not able:
        turn.refuse(
            "surrender", f"{command.who} cannot surrender now.", "See `status`.", named[0].id
        )
    for character in able or named:
        turn.involve(character)
        turn.emit(Surrendered(character.id))
        for slot, weapon in enumerate(character.weapons):
            if weapon.held:
                turn.emit(Dropped(character.id, slot, weapon.kind))
