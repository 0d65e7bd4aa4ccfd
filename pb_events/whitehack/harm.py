"""Hit points, dying and burning."""

from pb_events.errors import Refusal
from pb_events.model.events import Died
from pb_events.rules.rounds.events import Fell
from pb_events.whitehack.commands import Douse
from pb_events.whitehack.events import Afflicted, Cause, Dying, Hurt, Relieved
from pb_events.whitehack.rolls import saves
from pb_events.whitehack.state import Character, Decision, decides
from pb_events.whitehack.tables import D6, DEAD


def hurt(decision: Decision, target: Character, damage: int, cause: Cause, by: str = "") -> None:
    standing = target.hp > 0
    decision.emit(Hurt(target.id, cause, damage, by))
    if not target.alive or target.hp > 0:
        return
    if target.hp <= DEAD:
        decision.emit(Died(target.id, (by,) if by else ()))
        return
    if standing:
        decision.emit(Fell(target.id))
    if target.hp < 0 and target.dying_in is None and not saves(decision, target):
        decision.emit(Dying(target.id, decision.roll(target.id, "timer", D6, "timer").total))


def ignite(decision: Decision, target: Character) -> None:
    if target.alive and not target.burning:
        decision.emit(Afflicted(target.id, "burning"))


def suffer(decision: Decision, character: Character) -> None:
    """The end of a round, for the dying and the burning."""
    if character.dying_in is not None:
        if character.hp >= 0:
            decision.emit(Dying(character.id, None))
        elif character.dying_in > 1:
            decision.emit(Dying(character.id, character.dying_in - 1))
        else:
            decision.emit(Died(character.id))
    if character.burning and character.alive:
        burns = decision.roll(character.id, "damage", D6, "damage", target=character.id)
        hurt(decision, character, burns.total or 0, "fire")


@decides
def douse(decision: Decision, command: Douse) -> None:
    burning = [character for character in decision.many(command.who) if character.burning]
    if not burning:
        raise Refusal(f"{command.who} is not burning.", "See `status`.")
    for character in burning:
        decision.emit(Relieved(character.id, "burning"))
