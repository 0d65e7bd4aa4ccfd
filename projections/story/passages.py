"""The events that a viewer may know, cut into phases and the stretches between fights."""

from collections.abc import Iterator
from copy import copy

from msgspec import Struct, field
from msgspec.structs import replace

from pb_events import Campaign, Entry
from pb_events.model.events import (
    Appeared,
    Begun,
    Event,
    FightEnded,
    PhaseBegan,
    Rebilled,
    SceneOpened,
)
from pb_events.model.game import AnyGame
from pb_events.model.marks import named_in
from pb_events.model.state import AnyStage, Character, Position
from pb_events.rules.rounds.events import Attacked
from projections.board import public_turn
from projections.secrets import Lens
from projections.story.figures import Cut, Figure, Unmasked


class Passage(Struct):
    at: Position
    events: list[Event] = field(default_factory=list)
    cast: dict[str, Figure] = field(default_factory=dict)
    ends_scene: bool = False
    last: int = 0
    """The latest entry that added to it."""


def passages(
    campaign: Campaign, lens: Lens, head: int, first: int, last: int, closing: bool
) -> Iterator[tuple[Passage, AnyStage]]:
    """Each passage of the entries in force between two, with the live state as it ends.

    With `closing`, the last entry opens another scene, and counts only until it has done so.
    """
    after = campaign.journal.links(first).parent
    state = campaign.timeline.state_at(after)
    witness = _Witness(campaign.game, lens, state)
    # A scene's opening entry starts by closing the scene before, which is not ours to tell.
    ours = not after
    for entry in campaign.journal.line(head, after, last):
        for event in entry.events:
            new_scene = isinstance(event, SceneOpened) and event.scene != state.scene
            if not (new_scene or isinstance(event, PhaseBegan | FightEnded)):
                witness.watch(event, entry)
                continue
            # A phase in which only the hidden could act must not show, so it joins the next.
            merges = isinstance(event, PhaseBegan) and witness.phase_is_secret()
            if ours and not merges:
                yield witness.ending(event, entry.number), state
            if new_scene and entry.number == last and closing:
                return
            ours = ours or new_scene
            witness.begin(event, entry.number, merges)
        witness.cut()
    yield witness.ending(None, last), state


class _Witness:
    """Applies events to the state, and notes what the viewer sees of them."""

    def __init__(self, game: AnyGame, lens: Lens, state: AnyStage) -> None:
        self._game, self._lens, self._state = game, lens, state
        self._passage = Passage(state.position)
        self._due: list[Character] = []
        self._attacked = False

    def begin(self, boundary: Event, entry: int, carrying_on: bool) -> None:
        state = self._state
        boundary.apply(state)
        self._due = [state.characters[who] for who in self._game.to_act(state)]
        if carrying_on:
            self._passage.at = state.position
        else:
            self._passage = Passage(state.position, last=entry)

    def phase_is_secret(self) -> bool:
        several = self._game.phases > 1
        return several and bool(self._due) and not any(map(self._lens.sees, self._due))

    def ending(self, boundary: Event | None, entry: int) -> Passage:
        passage = self._passage
        if self.phase_is_secret():
            phase, _ = public_turn(self._game, self._state, self._lens)
            passage.at = replace(passage.at, phase=phase)
        if isinstance(boundary, FightEnded):
            self._note(boundary, [], entry)
        passage.ends_scene = boundary is None or isinstance(boundary, SceneOpened)
        return passage

    def watch(self, event: Event, entry: Entry) -> None:
        state, lens = self._state, self._lens
        if isinstance(event, Begun):
            for c in state.characters.values():
                if c.alive and not c.hidden:
                    self._note(Appeared(lens.id_of(c)), [c], entry.number)
        # While the table is setting up a name could still get an alias, so nothing is told.
        if not state.begun and entry.command.setup:
            event.apply(state)
        elif isinstance(event, Rebilled):
            self._unmask(event, entry.number)
        else:
            # Someone appearing is seen afterwards, and someone leaving before.
            if isinstance(event, Appeared):
                event.apply(state)
            if seen := lens.event(event, entry, state):
                self._note(seen, _named_in(event, state), entry.number)
                self._attacked |= isinstance(event, Attacked)
            if not isinstance(event, Appeared):
                event.apply(state)

    def cut(self) -> None:
        if self._attacked:
            self._passage.events.append(Cut())
            self._attacked = False

    def _unmask(self, event: Rebilled, entry: int) -> None:
        """A dropped alias is news. A new one is a disguise, which the story keeps."""
        character = self._state.characters[event.who]
        masked = copy(character)
        event.apply(self._state)
        was, now = self._lens.id_of(masked), self._lens.id_of(character)
        if was != now and not character.alias:
            self._note(Unmasked(was, now), [masked, character], entry)

    def _note(self, event: Event, named: list[Character], entry: int) -> None:
        passage, lens = self._passage, self._lens
        passage.events.append(event)
        passage.last = entry
        for c in named:
            if lens.sees(c) and (who := lens.id_of(c)) not in passage.cast:
                passage.cast[who] = Figure(*lens.name_of(c), c.pronouns, bool(c.player), c.alive)


def _named_in(event: Event, state: AnyStage) -> list[Character]:
    return [state.characters[who] for who in named_in(event) if who in state.characters]
