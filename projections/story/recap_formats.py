"""Lay a recap out to be read aloud, as text or Markdown."""

from collections.abc import Iterator
from typing import NamedTuple

from projections.formatting.lines import (
    Line,
    markdown,
    markdown_table,
    printable,
    scene_heading,
    table,
    wrap,
)
from projections.story.recap import HeroFigures, Recap

_COLUMNS = "hero", "rolls", "hits", "luck", "best hit"


class RecapLayout(NamedTuple):
    title: str
    sections: list[tuple[str, list[str]]]
    """Each heading, with its paragraphs."""
    rows: list[tuple[str, ...]]
    """The table of the heroes' figures, with its headings first. It is empty if it is not shown."""


def laid_out(recap: Recap, figures: bool) -> RecapLayout:
    """Arrange a recap. `figures` adds the body counts, the awards, and the hits and luck."""
    parts = [(scene_heading(s.scene, s.title), s.told if figures else s.plot) for s in recap.scenes]
    sections = [part for part in (*parts, ("Hurt", recap.hurt), ("Owed", recap.owed)) if part[1]]
    rows = [_COLUMNS, *map(_row, recap.heroes)] if figures and recap.heroes else []
    title = f"Previously: {recap.title}" if recap.title else "Previously…"
    return RecapLayout(title if sections or rows else "There is nothing to recap.", sections, rows)


def recap_lines(layout: RecapLayout, width: int) -> Iterator[Line]:
    yield Line(printable(layout.title), "head")
    for heading, paragraphs in layout.sections:
        yield from (Line(""), Line(heading, "head"))
        for paragraph in paragraphs:
            yield from map(Line, wrap(printable(paragraph), width, 0))
    if layout.rows:
        yield Line("")
        yield from table(layout.rows, width)


def recap_markdown(layout: RecapLayout) -> Iterator[str]:
    yield f"# {markdown(layout.title)}\n\n"
    for heading, paragraphs in layout.sections:
        yield f"## {markdown(heading)}\n\n"
        yield from (f"{markdown(paragraph)}\n\n" for paragraph in paragraphs)
    if layout.rows:
        yield markdown_table(layout.rows)


def _row(hero: HeroFigures) -> tuple[str, ...]:
    hits = f"{hero.hits} of {hero.attacks} ({hero.hit_rate:.0%})" if hero.attacks else "-"
    luck = "-" if hero.luck is None else f"{hero.luck:+.0%}"
    return hero.name, str(hero.rolls), hits, luck, hero.best_hit or "-"
