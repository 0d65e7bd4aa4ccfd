"""Hit points, dying and burning."""

from pb_events.errors import Refusal
from pb_events.events import Died
from pb_events.rounds import Fell
from pb_events.whitehack.commands import Douse
from pb_events.whitehack.events import Afflicted, Cause, Dying, Hurt, Relieved
from pb_events.whitehack.rolls import saves
from pb_events.whitehack.state import Character, Turn
from pb_events.whitehack.tables import D6, DEAD


def hurt(turn: Turn, target: Character, damage: int, cause: Cause, by: str = "") -> None:
    standing = target.hp > 0
    turn.emit(Hurt(target.id, cause, damage, by))
    if not target.alive or target.hp > 0:
        return
    if target.hp <= DEAD:
        turn.emit(Died(target.id, (by,) if by else ()))
        return
    if standing:
        turn.emit(Fell(target.id))
    if target.hp < 0 and target.dying_in is None and not saves(turn, target):
        turn.emit(Dying(target.id, turn.roll(target.id, "timer", D6, "timer").total))


def ignite(turn: Turn, target: Character) -> None:
    if target.alive and not target.burning:
        turn.emit(Afflicted(target.id, "burning"))


def suffer(turn: Turn, character: Character) -> None:
    """The end of a round, for the dying and the burning."""
    if character.dying_in is not None:
        if character.hp >= 0:
            turn.emit(Dying(character.id, None))
        elif character.dying_in > 1:
            turn.emit(Dying(character.id, character.dying_in - 1))
        else:
            turn.emit(Died(character.id))
    if character.burning and character.alive:
        burns = turn.roll(character.id, "damage", D6, "damage", target=character.id)
        hurt(turn, character, burns.total or 0, "fire")


def douse(turn: Turn, command: Douse) -> None:
    burning = [character for character in turn.many(command.who) if character.burning]
    if not burning:
        raise Refusal(f"{command.who} is not burning.", "See `status`.")
    for character in burning:
        turn.emit(Relieved(character.id, "burning"))
