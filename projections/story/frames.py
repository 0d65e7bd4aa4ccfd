"""Produce the story as data: a `Frame` for each phase, and for each stretch between fights."""

from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import starmap
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pb_events import Campaign
from pb_events.journal.entry import Entry
from pb_events.journal.past import JournalPast
from pb_events.journal.points import opening_of
from pb_events.model.command import tag_of
from pb_events.model.events import Event, Rolled
from pb_events.model.game import AnyGame
from pb_events.model.state import AnyStage, Character
from projections.board import Board, board_of, card_of
from projections.formatting.lines import capital, place, series
from projections.formatting.rolls import Verdicts, roll_text
from projections.game_views import views_of
from projections.secrets import Lens
from projections.story.dice import ShownRoll, roll_of
from projections.story.facts import Block, Entered, Fact, Flashback, flagged
from projections.story.flashbacks import recalled
from projections.story.narrator import Narrator
from projections.story.passages import Passage, passages
from projections.story.wording import Wording
from projections.views.spans import Span, span_of


class Frame(Struct, frozen=True, omit_defaults=True):
    """The story's paragraphs and dice for one phase, or for one stretch between fights."""

    scene: int
    title: str
    """The scene's title."""
    heading: str
    """The round and phase, or "" outside a fight."""
    blocks: list[Block]
    dice: list[str]
    score: str
    scores: dict[str, int]
    """What has been awarded in this scene so far, by player."""
    rolls: tuple[ShownRoll, ...] = ()
    """The rolls in `dice`, as data for a page to draw."""
    board: Board | None = None
    """The board as it stands at the end of this frame."""


class Moment(NamedTuple):
    """One phase, or stretch between fights, with the facts that the narrator found in it.

    `state` goes on changing, so it is valid only until the next moment is read.
    """

    passage: Passage
    state: AnyStage
    narrator: Narrator
    events: list[Event]
    facts: list[Fact]
    news: bool


def moments(
    campaign: Campaign,
    lens: Lens,
    head: int,
    span: Span,
    *,
    dice: bool,
    touches: bool = False,
    more: Iterable[Iterable[Entry]] | None = None,
    highlights: Container[int] = (),
) -> Iterator[Moment]:
    """Read the journal through a lens, and yield a `Moment` for each phase or stretch of play."""
    game, views = campaign.game, views_of(campaign.game)
    make_narrator: type[Narrator] = views.narrator or Narrator
    tags = Wording(views.folder, 0).tags("preludes")
    preludes = {Entered, *(kind for kind in game.events if tag_of(kind) in tags)}
    relevant = None if dice else make_narrator.relevant_events
    narrator: Narrator | None = None
    waiting: list[Event] = []
    for passage, state in passages(
        campaign, lens, head, span, relevant, make_narrator.dealer, touches, more, highlights
    ):
        narrator = narrator or make_narrator(game, views.folder, state)
        events = waiting + [
            recalled(campaign, e, head) if type(e) is Flashback else e for e in passage.events
        ]
        kept = narrator, waiting
        if passage.unfinished:
            narrator = deepcopy(narrator) if events else make_narrator(game, views.folder, state)
        narrator.cast.renames = campaign.state.renames
        narrator.cast.meet(passage.cast)
        # Events that open a phase, such as waking, wait for the next visible action. Told at once,
        # they could reveal a phase in which only hidden characters could act.
        cut = len(events)
        while cut and type(events[cut - 1]) in preludes:
            cut -= 1
        events, waiting = (events, []) if passage.ends_scene else (events[:cut], events[cut:])
        standing = partial(_any_standing, game, state, lens)
        facts = narrator.read(events, passage.at.phase > 0, standing)
        awarded = narrator.awards.totals.keys()
        if awarded and awarded - narrator.cast.heroes(heroes_of(state, lens)):
            narrator.cast.off_stage = _off_stage(campaign, lens, head, state.scene)
        yield Moment(passage, state, narrator, events, facts, cut > 0)
        if passage.unfinished:
            narrator, waiting = kept
        elif passage.ends_scene:
            narrator = None


def _off_stage(campaign: Campaign, lens: Lens, head: int, scene: int) -> dict[str, str]:
    """Return, by player, the name of their latest hero who left the stage before this scene."""
    past = JournalPast(campaign.timeline, opening_of(campaign.journal, head, scene).number)
    names = {}
    for each in sorted(past.absent().values(), key=lambda each: each.entry):
        if each.player:
            hero = lens.apparent(past.as_they_left(each)).characters[each.id]
            if lens.sees(hero):
                names[each.player] = _called(hero, lens)
    return names


def framed(
    game: AnyGame, lens: Lens, read: Iterable[Moment], *, dice: bool, rolls: bool, since: int = 0
) -> Iterator[tuple[Frame, Moment]]:
    """Write each moment as a frame. `dice` adds its rolls as text, and `rolls` as data."""
    unopened, verdicts = False, views_of(game).reporter.verdicts
    for moment in read:
        passage, state, narrator, events, facts, news = moment
        # Entries before `since` are written and discarded, so that later wording stays the same.
        blocks = narrator.told(facts)
        thrown = list(_thrown(narrator, events)) if dice or rolls else []
        frame = Frame(
            scene=state.scene,
            title=state.title,
            heading=capital(place(passage.at, game.phases)) if news and passage.at.phase else "",
            blocks=blocks,
            dice=[_in_words(*each, verdicts) for each in thrown] if dice else [],
            score=narrator.score,
            scores=dict(narrator.awards.totals),
            rolls=tuple(starmap(roll_of, thrown)) if rolls else (),
        )
        unopened |= passage.opens_scene
        if (blocks or thrown) and passage.last > since:
            unopened = False
            yield frame, moment
        if passage.ends_scene:
            summary = list(narrator.summary(narrator.cast.heroes(heroes_of(state, lens))))
            if summary or unopened:
                yield replace(frame, heading="", blocks=summary, dice=[], rolls=()), moment
            unopened = False


def frames(
    campaign: Campaign,
    lens: Lens,
    head: int,
    span: Span,
    *,
    dice: bool = False,
    rolls: bool = False,
    boards: bool = False,
    since: int = 0,
) -> Iterator[Frame]:
    """Yield the story as it stands at `head`. With `since`, start after that entry."""
    game = campaign.game
    read = moments(campaign, lens, head, span, dice=dice or rolls)
    for frame, moment in framed(game, lens, read, dice=dice, rolls=rolls, since=since):
        yield replace(frame, board=board_of(game, moment.state, lens)) if boards else frame


def latest(campaign: Campaign, lens: Lens, count: int) -> list[Frame]:
    """Return the present scene's last `count` frames, with their rolls but no closing summary.

    Only the final frame can still change. The time taken depends on the scene's length alone.
    """
    head = campaign.head
    span = span_of(campaign.timeline, head, str(campaign.state.scene))
    told = frames(campaign, lens, head, span, rolls=True)
    return list(deque(filter(is_passage, told), count))


def is_passage(frame: Frame) -> bool:
    """Return whether a frame holds more than a scene's closing summary."""
    return bool(frame.rolls) or any(block.kind != "summary" for block in frame.blocks)


def heroes_of(state: AnyStage, lens: Lens) -> dict[str, str]:
    """Return the names of each player's heroes on stage, preferring the living."""
    heroes: dict[str, dict[bool, list[str]]] = {}
    for c in lens.apparent(state).characters.values():
        if c.player and lens.sees(c):
            heroes.setdefault(c.player, {}).setdefault(c.alive, []).append(_called(c, lens))
    return {player: series(own.get(True) or own[False]) for player, own in heroes.items()}


def _called(character: Character, lens: Lens) -> str:
    name, number = lens.name_of(character)
    return f"{name} {number}" if number else name


def _thrown(narrator: Narrator, events: Sequence[Event]) -> Iterator[tuple[Rolled, str, bool]]:
    cast, secret = narrator.cast, False
    for event in events:
        if type(event) is Rolled:
            target = "" if event.target in ("", event.who) else f" on {cast.name(event.target)}"
            yield event, cast.roller(event.who) + target, secret
        elif type(event) is Entered:
            secret = event.secret


def _in_words(roll: Rolled, rollers: str, secret: bool, verdicts: Verdicts) -> str:
    return flagged(f"{rollers}: {roll_text(roll, verdicts)}", secret)


def _any_standing(game: AnyGame, state: AnyStage, lens: Lens, down: Container[str]) -> bool:
    state, sheets = lens.apparent(state), views_of(game).sheets
    return any(
        sheets.look(card_of(sheets, c, state, lens)).weapons
        for c in state.characters.values()
        if c.alive and not c.player and lens.sees(c) and lens.id_of(c) not in down
    )
