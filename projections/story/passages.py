"""Cut the events that a viewer may know into passages: phases, and stretches between fights."""

from collections.abc import Callable, Container, Iterable, Iterator
from copy import copy
from functools import cache
from itertools import chain
from operator import attrgetter

from msgspec import Struct, field
from msgspec.structs import replace

from pb_events import Campaign, Entry
from pb_events.commands import Join
from pb_events.model import events as core
from pb_events.model.command import Command, tag_of
from pb_events.model.events import Event, Rolled
from pb_events.model.field_roles import fields_with_role, named_in
from pb_events.model.game import AnyGame
from pb_events.model.state import AnyStage, Character, Position
from projections.board import public_turn
from projections.game_views import views_of
from projections.secrets import Lens, PlayersLens
from projections.story.descriptions import subject_of_harm
from projections.story.facts import PLAINLY, Described, Entered, Figure, Flashback, Names, Unmasked
from projections.story.wording import told_events, wording_of
from projections.views.spans import Span
from projections.views.walk import walk

_LINES = 5
"""Between fights, a passage ends after this many notes and lines of dialogue."""
_EVENTS = 2_000
"""A passage between fights also ends with the entry that takes it past this many events."""
_BOUNDARIES = frozenset((core.PhaseBegan, core.FightEnded, core.StageCleared, core.SceneOpened))
_RECASTING = frozenset((core.Appeared, core.Rebilled, core.FieldSet, core.Unveiled, core.Begun))
_SPOKEN = frozenset((core.Said, core.Noted, Flashback))


class Passage(Struct):
    """The events that a viewer sees in one phase, or in one stretch of play between fights."""

    at: Position
    events: list[Event] = field(default_factory=list)
    cast: dict[str, Figure] = field(default_factory=dict)
    """The characters who are new to this scene's story, or whose names may have changed."""
    touched: set[str | Names] = field(default_factory=set)
    """The true ids, alone or in tuples, of the characters that any event here may have changed."""
    opens_scene: bool = False
    ends_scene: bool = False
    unfinished: bool = False
    """Whether more entries may be added, in which case this passage will be yielded again."""
    last: int = 0
    """The latest entry that added to it."""
    lines: int = 0
    weight: int = 0


def passages(
    campaign: Campaign,
    lens: Lens,
    head: int,
    span: Span,
    relevant: Callable[[Entry, AnyStage], tuple[Event, ...]] | None,
    dealer_of: Callable[[Command], str],
    touches: bool,
    more: Iterable[Iterable[Entry]] | None,
    highlights: Container[int],
) -> Iterator[tuple[Passage, AnyStage]]:
    """Yield each phase, or stretch between fights, with the state at its end.

    `relevant` filters an entry's events, and `dealer_of` finds who deals a command's harm.
    `touches` turns on `Passage.touched`. `more` supplies batches of later entries as they are
    played, and each batch ends in an unfinished passage. `highlights` are the entries to mark.
    """
    game, after = campaign.game, campaign.journal.links(span.first).parent
    state = campaign.timeline.state_at(after)
    builder = PassageBuilder(game, lens, state, dealer_of)
    builder.highlights = highlights
    builder.passage.opens_scene = not after
    told = told_events(game)
    changing = {kind for kind in game.events if touches and kind.apply is not Event.apply}
    changing.discard(Rolled)
    for run in chain([campaign.journal.line(head, after, span.last)], more or ()):
        skimmed = (
            e if e.how or not relevant else replace(e, events=relevant(e, state)) for e in run
        )
        for entry, event in walk(skimmed, state):
            kind = type(event)
            if builder.waiting:
                builder.begin()
            if kind in _BOUNDARIES and (state.begun or kind is not core.SceneOpened):
                # A phase in which only the hidden could act must not show, so it joins the next.
                merges = kind is core.PhaseBegan and builder.phase_is_secret()
                if not merges and not builder.between_scenes:
                    passage = builder.ending(event, entry)
                    if state.scene in span.scenes:
                        yield passage, state
                    if passage.ends_scene and state.scene == span.scenes[-1]:
                        return
                builder.cross(event, entry.number, merges)
                continue
            seen = lens.event(event, entry, state) if kind in told else None
            if type(event) is core.Disclosed:
                seen = Flashback(event.entry, entry.number)
            if seen and not state.phase and builder.is_full(type(seen), entry):
                if state.scene in span.scenes:
                    yield builder.passage, state
                builder.start_passage(entry.number)
            if seen or kind in _RECASTING or entry.how or entry.command.setup:
                builder.watch(event, seen, entry)
            if kind in changing:
                builder.passage.touched.update(_people(kind)(event))
        if builder.waiting:
            builder.begin()
        yield replace(builder.ending(None, None), unfinished=more is not None), state
        builder.passage.ends_scene = False


class PassageBuilder:
    """Collects the events that the viewer sees into the present `Passage`."""

    def __init__(
        self, game: AnyGame, lens: Lens, state: AnyStage, dealer_of: Callable[[Command], str]
    ) -> None:
        self._game, self._lens, self._state, self._dealer_of = game, lens, state, dealer_of
        public = not (lens.referee or lens.player)
        self._public = None if public else PlayersLens(views_of(game).secrets)
        self.passage = Passage(state.position)
        self.waiting = True
        """Whether a phase or scene boundary has been crossed that the state does not show yet."""
        self.between_scenes = False
        self.highlights: Container[int] = ()
        """The first numbers of the entries to mark as highlighted."""
        self._due: list[Character] = []
        self._met: set[str | Names] = {""}
        self._recast = False
        self._entry: Entry | None = None
        self._secret = False

    def cross(self, boundary: Event, entry: int, carrying_on: bool) -> None:
        self.waiting, self.between_scenes = True, type(boundary) is core.StageCleared
        if not carrying_on:
            opens = type(boundary) is core.SceneOpened
            self._recast |= opens
            self.start_passage(entry)
            self.passage.opens_scene = opens

    def start_passage(self, entry: int) -> None:
        self.passage, self._entry = Passage(self._state.position, last=entry), None
        if self._recast:
            self._met, self._recast = {""}, False

    def begin(self) -> None:
        state, game = self._state, self._game
        self.passage.at, self.waiting, self._due = state.position, False, []
        may_hide = state.phase and game.phases > 1 and not self._lens.referee
        if may_hide and any(c.hidden for c in state.characters.values()):
            self._due = [state.characters[who] for who in game.to_act(state)]

    def phase_is_secret(self) -> bool:
        return bool(self._due) and not any(map(self._lens.sees, self._due))

    def is_full(self, coming: type[Event], entry: Entry) -> bool:
        passage = self.passage
        if coming in _SPOKEN and passage.lines >= _LINES:
            return True
        return passage.weight > _EVENTS and coming is not Rolled and entry is not self._entry

    def ending(self, boundary: Event | None, entry: Entry | None) -> Passage:
        passage = self.passage
        if self.phase_is_secret():
            phase, _ = public_turn(self._game, self._state, self._lens)
            passage.at = replace(passage.at, phase=phase)
        if entry and isinstance(boundary, core.FightEnded):
            self._note(boundary, entry, secret=False)
        passage.ends_scene = not isinstance(boundary, core.PhaseBegan | core.FightEnded)
        return passage

    def watch(self, event: Event, seen: Event | None, entry: Entry) -> None:
        state, lens, kind = self._state, self._lens, type(event)
        if kind in _RECASTING and kind is not core.Appeared:
            self._recast = True
        if kind is core.Begun:
            for c in state.characters.values():
                if c.alive and not c.hidden:
                    self._note(core.Appeared(lens.id_of(c)), entry, secret=False)
                    self._meet(c)
        # While the table is setting up a name could still get an alias, so nothing is told.
        # Nor is anything told of someone who is made for later, until they enter.
        elif (not state.begun and entry.command.setup) or _is_for_later(entry.command):
            return
        elif type(event) is core.Rebilled:
            self._unmask(event, entry)
        elif type(seen) is Flashback:
            self._note(seen, entry, secret=False)
        elif seen:
            public = self._public
            self._note(seen, entry, public is not None and not public.event(event, entry, state))
            if kind in _SPOKEN and (readers := getattr(event, "to", ())):
                for c in lens.apparent(state).characters.values():
                    if c.player in readers and c.alive:
                        self._meet(state.characters[c.id])
            if type(event) is core.Appeared:
                self._meet(state.characters[event.who])
            elif not self._met.issuperset(_people(kind)(event)):
                self._meet_all(event)
        elif event is entry.events[-1] and entry is not self._entry:
            self._describe(entry)

    def _describe(self, entry: Entry) -> None:
        """Add an entry's verb or its player's description, if none of its events is told."""
        state, lens, verb = self._state, self._lens, tag_of(entry.command)
        worded = f"described.{verb}" in wording_of(views_of(self._game).folder)
        hero = state.characters.get(next(named_in(entry.command), "")) if worded else None
        if hero and hero.player and lens.sees_done(entry, hero):
            self._note(Described(lens.id_of(hero), verb), entry, entry.secret or hero.hidden)
            self._meet(hero)
        elif lens.how(entry, state).strip():
            self._note(Described(), entry, entry.secret)

    def _meet_all(self, event: Event) -> None:
        present, named = self._state.characters, list(named_in(event))
        if self._met.issuperset(named):
            self._met.update(_people(type(event))(event))
        else:
            for who in filter(present.__contains__, named):
                self._meet(present[who])

    def _unmask(self, event: core.Rebilled, entry: Entry) -> None:
        """Tell the viewer when an alias is dropped. A new alias is a disguise, and goes untold."""
        masked = self._state.characters[event.who]
        unmasked = copy(masked)
        unmasked.billing, unmasked.billing_number = event.billing, event.number
        was, now = self._lens.id_of(masked), self._lens.id_of(unmasked)
        if was != now and not masked.alias:
            self._note(Unmasked(was, now), entry, secret=False)
            self._meet(masked)
            self._meet(unmasked)
        self._met = {who for who in self._met if type(who) is str and who != event.who}

    def _note(self, event: Event, entry: Entry, secret: bool) -> None:
        passage = self.passage
        if entry is not self._entry:
            entered = self._entered(entry, secret) if entry.how or secret else PLAINLY
            if self.highlights and entry.first_number in self.highlights:
                entered = replace(entered, highlighted=True)
            passage.events.append(entered)
            passage.last, self._entry, self._secret = entry.number, entry, secret
        elif secret != self._secret:
            passage.events.append(Entered(secret=secret, continues=True))
            self._secret = secret
        passage.events.append(event)
        if not passage.at.phase:
            passage.lines += type(event) in _SPOKEN
            passage.weight += type(event) is not Rolled

    def _entered(self, entry: Entry, secret: bool) -> Entered:
        state, lens = self._state, self._lens
        if not (how := lens.how(entry, state).strip()):
            return Entered(secret=secret)
        actor, quoted = self._described_one(entry, how)
        if not (actor and lens.sees(actor)):
            return Entered(how, secret=secret, quoted=quoted)
        self._meet(actor)
        return Entered(how, lens.id_of(actor), secret, quoted=quoted)

    def _described_one(self, entry: Entry, how: str) -> tuple[Character | None, bool]:
        """Return whom the words are about, and whether to quote them because that is unsure."""
        cast, named = self._state.characters, list(named_in(entry.command))
        first = cast.get(named[0]) if named else None
        if not (dealer := cast.get(self._dealer_of(entry.command))):
            return first, False
        subject = subject_of_harm(how, self._lens.name_of(first)[0]) if first else "unknown"
        if subject == "dealer" and self._lens.sees(dealer):
            return dealer, False
        return first, subject != "victim" or len(named) > 2

    def _meet(self, character: Character) -> None:
        state, lens = self._state, self._lens
        if lens.sees(character):
            self._met.add(character.id)
            veiled = character.id in state.veils
            c = lens.apparent(state).characters[character.id] if veiled else character
            figure = Figure(*lens.name_of(character), c.pronouns, c.player, c.alive, c.inanimate)
            self.passage.cast.setdefault(lens.id_of(character), figure)


def _is_for_later(command: Command) -> bool:
    return isinstance(command, Join) and command.offstage


@cache
def _people(kind: type[Event]) -> Callable[[Event], tuple[str | Names, ...]]:
    """Return a function that reads all the fields of an event that name characters.

    The first field is repeated, because `attrgetter` returns a tuple only for two or more.
    """
    names = fields_with_role(kind)
    return attrgetter(*names, names[0]) if names else lambda event: ()
