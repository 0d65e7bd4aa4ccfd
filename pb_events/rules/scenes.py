"""The decisions that every game shares. A game may wrap any of them to do more."""

from collections.abc import Collection
from typing import Any

from pb_events import commands
from pb_events.commands import Advance, Command, New, Note, Remove, Reveal, Roll, Say, Scene, Set
from pb_events.errors import BadUsage, Refusal
from pb_events.model import events
from pb_events.model.game import Decider, tagged
from pb_events.model.names import choose
from pb_events.model.notation import read_dice
from pb_events.rules.decision import Decision
from pb_events.rules.set_field import held, set_field, value_for

FORMAT = 1
"""The version of what is stored. Raising it takes a migration and a new frozen campaign."""
REFEREE = "referee"


def new(decision: Decision[Any, Any], command: New) -> None:
    decision.emit(events.Started(command.system, FORMAT))


def scene(decision: Decision[Any, Any], command: Scene) -> None:
    stage, title = decision.state, command.title.strip()
    if not title:
        raise BadUsage("A scene needs a title.", 'Try `scene "The docks"`, or `scene --next`.')
    kept = {character.id for character in decision.all_of(command.keep)}
    if not stage.begun:
        decision.emit(events.SceneOpened(stage.scene, title, command.next))
        decision.emit(events.Begun())
        return
    if stage.fighting:
        decision.emit(events.FightEnded())
    if leaving := [c.id for c in stage.characters.values() if not c.central and c.id not in kept]:
        decision.emit(events.StageCleared(tuple(leaving)))
    decision.emit(events.SceneOpened(stage.scene + 1, title, command.next))


def say(decision: Decision[Any, Any], command: Say) -> None:
    speaker = decision.one(command.who)
    if not speaker.alive:
        decision.refuse(
            "dead", f"{speaker.name} is dead.", "Use --force for last words.", speaker.id
        )
    decision.involve(speaker)
    decision.emit(events.Said(speaker.id, _some(command.text)))


def note(decision: Decision[Any, Any], command: Note) -> None:
    decision.emit(events.Noted(_some(command.text)))


def _some(text: str) -> str:
    if not text.strip():
        raise BadUsage("There are no words to record.", "Put them in double quotes.")
    return text.strip()


def roll(decision: Decision[Any, Any], command: Roll) -> None:
    decision.roll(REFEREE, "free", read_dice(command.expression), "roll")


def reveal(decision: Decision[Any, Any], command: Reveal) -> None:
    hidden = [character for character in decision.many(command.who) if character.hidden]
    if not hidden:
        raise Refusal(f"{command.who} is already in view.", "`status` marks those who are hidden.")
    for character in hidden:
        decision.involve(character)


def remove(decision: Decision[Any, Any], command: Remove) -> None:
    for character in decision.many(command.who):
        decision.emit(events.Removed(character.id))


def set_(decision: Decision[Any, Any], command: Set) -> None:
    for character in decision.many(command.who):
        typed = value_for(decision, command, held(character, command.field))
        set_field(decision, character, command.field, typed)


def switch(decision: Decision[Any, Any], command: commands.Rule, known: Collection[str]) -> str:
    """`rule`, for a game that has house rules. Returns which one it was."""
    name = choose(command.name, known, "house rule")
    decision.settle(name=name)
    decision.emit(events.RuleSwitched(name, command.state == "on"))
    return name


def require_fight(decision: Decision[Any, Any], *, on: bool = True) -> None:
    """For `fight`, `next` and `cease`, which no overruling could give a meaning."""
    if on and not decision.state.fighting:
        raise Refusal("There is no fight on.", "Start one with `fight`.")
    if not on and decision.state.fighting:
        raise Refusal("A fight is already on.", "Go on with `next`, or end it with `cease`.")


def goal_of(decision: Decision[Any, Any], command: Advance) -> tuple[int, int] | None:
    """The round and phase that an amended `fight` or `next` must reach again, if any."""
    stage = decision.state
    if not stage.fighting:
        return command.to if command.to and command.to[0] > stage.round else None
    if command.to and command.to <= (stage.round, stage.phase):
        raise Refusal("The fight has already got that far.")
    return command.to


EVENTS = tagged(events.Event, events)
DECIDERS: dict[type[Command], Decider] = {
    commands.Scene: scene,
    commands.Say: say,
    commands.Note: note,
    commands.Roll: roll,
    commands.Reveal: reveal,
    commands.Remove: remove,
    commands.Set: set_,
}
