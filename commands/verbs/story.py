"""The verbs that narrate the campaign: `story`, `replay` and `recap`."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from commands.context import Context
from commands.language.parameters import Evening, Scenes, for_players
from commands.results import Fields, Playback, Result
from pb_events.errors import BadUsage, Refusal
from pb_events.model.command import Name, PlayerName, Text
from projections.formatting.lines import WIDTH
from projections.secrets import Lens
from projections.story.formats import as_fountain, as_markdown, as_text
from projections.story.frames import frames
from projections.story.recap import Recap, latest_recap, recap_of
from projections.story.recap_formats import laid_out, recap_lines, recap_markdown
from projections.views.spans import Span, span_of

_SUFFIXES = {".md": "md", ".fountain": "fountain", ".html": "html", ".htm": "html"}


@for_players("scene", "evening", "dice", "format")
def story(
    context: Context,
    *,
    format: Literal["text", "md", "fountain", "html"] | None = None,
    scene: Scenes | None = None,
    evening: Evening | None = None,
    title: Name = "",
    dice: bool = False,
    referee: bool = False,
    player: PlayerName = "",
    output: Text = "",
    at: Name | None = None,
) -> Fields:
    campaign, lens = context.campaign, _shared_lens(context, referee, player)
    kind = format or _SUFFIXES.get(Path(output).suffix.lower(), "text")
    head = campaign.resolve(at)
    span = span_of(campaign.timeline, head, scene, evening)
    tell = partial(frames, campaign, lens, head, span, dice=dice)

    def document() -> Iterable[str]:
        if kind != "html":
            return as_markdown(tell()) if kind == "md" else as_fountain(tell())
        from projections.html.page import as_page

        return as_page(campaign, lens, head, span, title, dice)

    return Result(
        {"frames": tell(rolls=dice)},
        lambda width: as_text(tell(), min(width, WIDTH)),
        document=None if kind == "text" else document,
        output=output,
        saved=_in_view_of(lens),
    )


def replay(
    context: Context,
    *,
    from_: Name | None = None,
    to: Name | None = None,
    scene: Scenes | None = None,
    evening: Evening | None = None,
    speed: Annotated[float, Meta(ge=0.1, le=100_000)] = 1,
    step: bool = False,
    dice: bool = False,
    referee: bool = False,
    player: PlayerName = "",
    at: Name | None = None,
) -> Playback:
    if step:
        context.require_local("--step")
    campaign = context.campaign
    last, since = campaign.resolve(to or at), campaign.resolve(from_) if from_ else 0
    if since and not campaign.journal.in_force(since, last):
        raise Refusal(f"{from_} does not lead to {to or at or 'the present'}.", "See `history`.")
    lens = _shared_lens(context, referee, player)
    span = span_of(campaign.timeline, last, scene, evening)
    if since:
        start = campaign.journal.links(min(since, span.last))
        scenes = range(max(span.scenes.start, start.at.scene), span.scenes.stop)
        span = Span(max(span.first, start.opened), span.last, scenes or span.scenes[-1:])
    tell = partial(frames, campaign, lens, last, span, dice=dice, since=since)
    shown = tell(boards=step)
    return Playback(
        {"frames": tell(boards=True, rolls=dice)},
        lambda width: as_text(shown, min(width, WIDTH)),
        frames=shown,
        speed=speed,
        step=step,
    )


@for_players("scene", "evening", "figures")
def recap(
    context: Context,
    *,
    evening: Evening | None = None,
    scene: Scenes | None = None,
    figures: bool = False,
    referee: bool = False,
    player: PlayerName = "",
    output: Text = "",
    at: Name | None = None,
) -> Result[Recap]:
    campaign, lens = context.campaign, _shared_lens(context, referee, player)
    head = campaign.resolve(at)
    if scene or evening:
        made = recap_of(campaign, lens, head, span_of(campaign.timeline, head, scene, evening))
    else:
        made = latest_recap(campaign, lens, head)
    layout, kind = laid_out(made, figures), _SUFFIXES.get(Path(output).suffix.lower())

    def document() -> Iterable[str]:
        if kind == "md":
            return recap_markdown(layout)
        from projections.html.page import recap_page

        return recap_page(layout, lens)

    return Result(
        made,
        lambda width: recap_lines(layout, min(width, WIDTH)),
        document=document if kind in ("md", "html") else None,
        output=output,
        saved=_in_view_of(lens),
    )


def _in_view_of(lens: Lens) -> str:
    whose = (
        f"{lens.player}'s" if lens.player else "the referee's" if lens.referee else "the players'"
    )
    return f", in {whose} view"


def _shared_lens(context: Context, referee: bool, player: str) -> Lens:
    """Return the players' lens unless the referee's is asked for, since stories get shared."""
    if referee and player:
        raise BadUsage("--referee already shows what is every player's own.", "Leave out --player.")
    return context.lens(not referee, player)
