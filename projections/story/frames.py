"""The story as data: a frame for each phase, or stretch between fights, with any news."""

from collections.abc import Iterator

from msgspec import Struct

from pb_events import Campaign
from pb_events.journal import points
from pb_events.model.command import tag_of
from pb_events.model.events import Event
from pb_events.model.state import AnyStage
from projections.board import Board, board_of
from projections.secrets import Lens
from projections.story.dice import Roll
from projections.story.narrator import Block, Narrator
from projections.story.passages import passages
from projections.text.lines import capital, place
from projections.views.parts import views_of


class Frame(Struct, frozen=True, omit_defaults=True):
    scene: int
    title: str
    """Of the scene."""
    heading: str
    """The round and phase, or "" outside a fight."""
    blocks: list[Block]
    dice: list[str]
    score: str
    scores: dict[str, int]
    """What has been awarded in this scene so far."""
    rolls: tuple[Roll, ...] = ()
    """The same dice, as data."""
    board: Board | None = None
    """The table as the frame ends."""


def frames(
    campaign: Campaign,
    lens: Lens,
    head: int,
    scene: int | None = None,
    *,
    dice: bool,
    boards: bool = False,
    since: int = 0,
) -> Iterator[Frame]:
    """The story as it stands at `head`: all of it, one scene, or what came after entry `since`."""
    game, journal = campaign.game, campaign.journal
    first = journal.links(since).opened if since else 1
    last = head
    if scene:
        first, last = points.scene_span(journal, head, scene)
    closing = journal.links(last).at.scene > (scene or journal.links(head).at.scene)
    views = views_of(game)
    make_narrator = views.narrator() if views.narrator else Narrator

    def frame(
        narrator: Narrator, state: AnyStage, heading: str, blocks: list[Block], rolls: list[str]
    ) -> Frame:
        board = board_of(game, state, lens) if boards else None
        scores = dict(narrator.scores)
        return Frame(
            state.scene, state.title, heading, blocks, rolls, narrator.score, scores, board=board
        )

    # The points are checked now, and the telling waits until it is read.
    def told() -> Iterator[Frame]:
        narrator: Narrator | None = None
        waiting: list[Event] = []
        for passage, state in passages(campaign, lens, head, first, last, closing):
            narrator = narrator or make_narrator(views.folder, state)
            narrator.words.cast |= passage.cast
            events = waiting + passage.events
            news = [n for n, event in enumerate(events) if _is_news(narrator, event)]
            # Told at once, a prelude could show up a phase in which only the hidden could act.
            cut = len(events) if passage.ends_scene else max(news, default=-1) + 1
            waiting = [e for e in events[cut:] if tag_of(e) in narrator.preludes]
            events = events[:cut] + [e for e in events[cut:] if tag_of(e) not in narrator.preludes]
            # What came before `since` is told too, unseen, so the words after it stay the same.
            blocks = narrator.tell(events)
            rolls = narrator.dice(events) if dice else []
            if (blocks or rolls) and passage.last > since:
                heading = (
                    capital(place(passage.at, game.phases)) if news and passage.at.phase else ""
                )
                yield frame(narrator, state, heading, blocks, rolls)
            if passage.ends_scene:
                if summary := narrator.summary():
                    yield frame(narrator, state, "", summary, [])
                narrator = None

    return told()


def _is_news(narrator: Narrator, event: Event) -> bool:
    tag = tag_of(event)
    return tag not in narrator.preludes and tag not in narrator.words.silent
