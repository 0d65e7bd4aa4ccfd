"""Stream the story as one self-contained web page, and the recap and the sheets as others."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pb_events import Campaign
from projections.board import board_of
from projections.formatting.lines import printable, series
from projections.html.stage_changes import StageChanges
from projections.html.templates import environment, inline
from projections.secrets import Lens
from projections.story.frames import Frame, framed, heroes_of, moments
from projections.story.recap_formats import RecapLayout
from projections.views.sheets import Sheet, sheet_of
from projections.views.spans import Span, span_of


class Section(NamedTuple):
    frame: Frame
    place: int
    """The section's number within its scene, from 1."""
    cast: str
    scores: str
    """Each player's total points, in the order of the page's `players`, or "" if unchanged."""


def as_page(
    campaign: Campaign, lens: Lens, head: int, span: Span, title: str, dice: bool
) -> Iterator[str]:
    """Stream the story as a page. With `dice`, each passage's rolls start unfolded."""
    game, stage = campaign.game, StageChanges(campaign.game, lens)
    scenes: dict[int, str] = {}
    heroes: dict[str, str] = {}
    data: dict[str, object] = {}

    def sections() -> Iterator[Section]:
        read = stage.follow(moments(campaign, lens, head, span, dice=True, touches=True))
        earlier: dict[str, int] = {}
        totals: dict[str, int] = {}
        place = 0
        for frame, moment in framed(game, lens, read, dice=False, rolls=True):
            if frame.scene not in scenes:
                scenes[frame.scene], earlier, place = frame.title, totals, 0
            place, before = place + 1, totals
            totals = earlier | {p: earlier.get(p, 0) + n for p, n in frame.scores.items()}
            if totals != before:
                heroes.update(moment.narrator.cast.heroes(heroes_of(moment.state, lens)))
            scores = " ".join(map(str, totals.values())) if totals != before else ""
            data["score"] = frame.score
            if moment.narrator.awards.any_secret:
                data["secret_scores"] = True
            yield Section(frame, place, stage.changes(moment.state), scores)
        data["people"] = [
            (
                printable(name),
                number,
                printable(campaign.state.called_now(player)),
                printable(secret),
            )
            for name, number, player, secret in stage.people
        ]
        data["players"] = [(printable(p), printable(heroes.get(p, p))) for p in totals]

    page = environment().get_template("page.html")
    stream = page.stream(
        title=title or _title(campaign, span),
        game=game.name.replace("-", " ").title(),
        lens=lens,
        dice=dice,
        sheets=_own_sheets(campaign, lens, span.last),
        series=series,
        sections=sections(),
        scenes=scenes,
        looks=stage.looks,
        data=data,
        style=inline("base.css", "page.css"),
        script=inline("page.js"),
    )
    stream.enable_buffering(64)
    return stream


def recap_page(recap: RecapLayout, lens: Lens) -> Iterator[str]:
    page = environment().get_template("recap.html")
    return page.generate(recap=recap, lens=lens, style=inline("base.css", "recap.css"))


def sheets_page(sheets: Sequence[Sheet]) -> Iterator[str]:
    page = environment().get_template("sheets.html")
    # A browser prints the title on every sheet, and each sheet may go to a different player.
    title = sheets[0].name if len(sheets) == 1 else "Character sheets"
    return page.generate(sheets=sheets, title=title, style=inline("base.css", "sheets.css"))


def _title(campaign: Campaign, span: Span) -> str:
    """Return a page title made of the titles of the span's first and last scenes."""
    journal, state_at = campaign.journal, campaign.timeline.state_at
    first = span_of(campaign.timeline, span.last, str(journal.links(span.first).at.scene))
    ends = (min(first.last, span.last), span.last)
    titles = []
    for end, scene in zip(ends, (first.scenes[0], span.scenes[-1]), strict=True):
        links = journal.links(end)
        titles.append(state_at(end if links.at.scene == scene else links.parent).title)
    return " – ".join(dict.fromkeys(filter(None, titles))) or "The story so far"


def _own_sheets(campaign: Campaign, lens: Lens, last: int) -> list[Sheet]:
    if not lens.player:
        return []
    board = board_of(campaign.game, campaign.timeline.state_at(last), lens)
    own = (who for who, card in board["characters"].items() if card["player"] == lens.player)
    return [sheet_of(campaign.game, board, who) for who in own]
