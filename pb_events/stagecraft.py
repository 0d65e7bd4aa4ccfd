"""The decisions that every game shares. A game may wrap any of them to do more."""

from collections.abc import Collection
from typing import Any

from pb_events import commands, events
from pb_events.commands import Advance, Command, New, Note, Remove, Reveal, Roll, Say, Scene, Set
from pb_events.editing import held, set_field, value_for
from pb_events.errors import BadUsage, Refusal
from pb_events.game import Decider, tagged
from pb_events.names import choose
from pb_events.notation import read_dice
from pb_events.turn import Turn

FORMAT = 1
"""The version of what is stored. Raising it takes a migration and a new frozen campaign."""
REFEREE = "referee"


def new(turn: Turn[Any, Any], command: New) -> None:
    turn.emit(events.Started(command.system, FORMAT))


def scene(turn: Turn[Any, Any], command: Scene) -> None:
    stage, title = turn.state, command.title.strip()
    if not title:
        raise BadUsage("A scene needs a title.", 'Try `scene "The docks"`, or `scene --next`.')
    kept = {character.id for character in turn.all_of(command.keep)}
    if not stage.begun:
        turn.emit(events.SceneOpened(stage.scene, title, command.next))
        turn.emit(events.Begun())
        return
    if stage.fighting:
        turn.emit(events.FightEnded())
    if leaving := [c.id for c in stage.characters.values() if not c.central and c.id not in kept]:
        turn.emit(events.StageCleared(tuple(leaving)))
    turn.emit(events.SceneOpened(stage.scene + 1, title, command.next))


def say(turn: Turn[Any, Any], command: Say) -> None:
    speaker = turn.one(command.who)
    if not speaker.alive:
        turn.refuse("dead", f"{speaker.name} is dead.", "Use --force for last words.", speaker.id)
    turn.involve(speaker)
    turn.emit(events.Said(speaker.id, _some(command.text)))


def note(turn: Turn[Any, Any], command: Note) -> None:
    turn.emit(events.Noted(_some(command.text)))


def _some(text: str) -> str:
    if not text.strip():
        raise BadUsage("There are no words to record.", "Put them in double quotes.")
    return text.strip()


def roll(turn: Turn[Any, Any], command: Roll) -> None:
    turn.roll(REFEREE, "free", read_dice(command.expression), "roll")


def reveal(turn: Turn[Any, Any], command: Reveal) -> None:
    hidden = [character for character in turn.many(command.who) if character.hidden]
    if not hidden:
        raise Refusal(f"{command.who} is already in view.", "`status` marks those who are hidden.")
    for character in hidden:
        turn.involve(character)


def remove(turn: Turn[Any, Any], command: Remove) -> None:
    for character in turn.many(command.who):
        turn.emit(events.Removed(character.id))


def set_(turn: Turn[Any, Any], command: Set) -> None:
    for character in turn.many(command.who):
        typed = value_for(turn, command, held(character, command.field))
        set_field(turn, character, command.field, typed)


def switch(turn: Turn[Any, Any], command: commands.Rule, known: Collection[str]) -> str:
    """`rule`, for a game that has house rules. Returns which one it was."""
    name = choose(command.name, known, "house rule")
    turn.settle(name=name)
    turn.emit(events.RuleSwitched(name, command.state == "on"))
    return name


def require_fight(turn: Turn[Any, Any], *, on: bool = True) -> None:
    """For `fight`, `next` and `cease`, which no overruling could give a meaning."""
    if on and not turn.state.fighting:
        raise Refusal("There is no fight on.", "Start one with `fight`.")
    if not on and turn.state.fighting:
        raise Refusal("A fight is already on.", "Go on with `next`, or end it with `cease`.")


def goal_of(turn: Turn[Any, Any], command: Advance) -> tuple[int, int] | None:
    """The round and phase that an amended `fight` or `next` must reach again, if any."""
    stage = turn.state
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
