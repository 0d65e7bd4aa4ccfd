"""The events that a viewer may know, cut into phases and the stretches between fights."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from pb_events import Campaign
from pb_events.events import Appeared, Begun, Event, FightEnded, PhaseBegan, SceneOpened
from pb_events.rounds import Attacked
from pb_events.stage import Character, Position, Stage
from pb_events.turn import NAME_FIELDS
from projections.secrets import Lens


class Figure(Struct, frozen=True):
    """A character as the viewer knows them."""

    name: str
    number: int = 0
    pronouns: str = ""
    hero: bool = False


class Cut(Event, frozen=True, tag="cut"):
    """The end of an entry with an `Attacked`: what follows is not that attack's doing."""


class Passage(Struct):
    at: Position
    events: list[Event] = field(default_factory=list)
    cast: dict[str, Figure] = field(default_factory=dict)
    ends_scene: bool = False
    last: int = 0
    """The latest entry that added to it."""


def passages(
    campaign: Campaign, lens: Lens, first: int, last: int, closing: bool
) -> Iterator[tuple[Passage, Stage[Any]]]:
    """Each passage of the entries in force between two, with the live state as it ends.

    With `closing`, the last entry opens another scene, and counts only until it has done so.
    """
    after = campaign.journal.links(first).parent
    state = campaign.timeline.state_at(after)
    # A scene's opening entry starts by closing the scene before, which is not ours to tell.
    ours = not after
    passage = Passage(state.position)
    for entry in campaign.journal.line(last, after):
        attacked = False
        for event in entry.events:
            kind = type(event)
            if kind is FightEnded:
                passage.events.append(event)
                passage.last = entry.number
            new_scene = isinstance(event, SceneOpened) and event.scene != state.scene
            if new_scene or kind is PhaseBegan or kind is FightEnded:
                passage.ends_scene = new_scene
                if ours:
                    yield passage, state
                if new_scene and entry.number == last and closing:
                    return
                ours = ours or new_scene
                event.apply(state)
                passage = Passage(state.position, last=entry.number)
                continue
            if kind is Appeared:
                event.apply(state)
            if kind is Begun:
                # Until now a name could still be given an alias, so nobody has been introduced.
                for character in state.characters.values():
                    if not character.hidden:
                        _add(passage, Appeared(lens.id_of(character)), [character], lens)
                passage.last = entry.number
            elif (state.begun or kind is not Appeared) and (
                seen := lens.event(event, entry, state)
            ):
                _add(passage, seen, _named_in(event, state), lens)
                attacked = attacked or kind is Attacked
                passage.last = entry.number
            if kind is not Appeared:
                event.apply(state)
        if attacked:
            passage.events.append(Cut())
    passage.ends_scene = True
    yield passage, state


def _add(passage: Passage, event: Event, named: list[Character], lens: Lens) -> None:
    passage.events.append(event)
    for character in named:
        if lens.sees(character) and (who := lens.id_of(character)) not in passage.cast:
            figure = Figure(*lens.name_of(character), character.pronouns, bool(character.player))
            passage.cast[who] = figure


def _named_in(event: Event, state: Stage[Any]) -> list[Character]:
    named: list[str] = []
    for name in NAME_FIELDS.intersection(event.__struct_fields__):
        value = getattr(event, name)
        named += [value] if isinstance(value, str) else value
    return [state.characters[who] for who in named if who in state.characters]
