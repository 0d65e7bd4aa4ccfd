"""Opening a campaign or a scene, and who is on stage in it."""

from pb_events.commands import New, Remove, Reveal, Scene
from pb_events.errors import BadUsage, Refusal
from pb_events.model import events
from pb_events.model.events import FORMAT
from pb_events.rules.decision import AnyDecision, shared


@shared
def new(decision: AnyDecision, command: New) -> None:
    decision.emit(events.Started(command.system, FORMAT))


@shared
def scene(decision: AnyDecision, command: Scene) -> None:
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


@shared
def reveal(decision: AnyDecision, command: Reveal) -> None:
    hidden = [character for character in decision.many(command.who) if character.hidden]
    if not hidden:
        raise Refusal(f"{command.who} is already in view.", "`status` marks those who are hidden.")
    for character in hidden:
        decision.involve(character)


@shared
def remove(decision: AnyDecision, command: Remove) -> None:
    for character in decision.many(command.who):
        decision.emit(events.Removed(character.id))
