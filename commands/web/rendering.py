"""The table's templates, over the shared ones, with its one style and one script."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader
from markupsafe import Markup

from commands.results import AnyResult
from projections.html import templates
from projections.html.templates import Inline, inline, prose
from projections.text.command_text import quoted
from projections.text.lines import Line, capital, counted

_HERE = Path(__file__).parent
_WIDTH = 100
_MOST_LINES = 2_000


@cache
def environment() -> Environment:
    shared = templates.environment()
    assert shared.loader
    made = shared.overlay(loader=ChoiceLoader([FileSystemLoader(_HERE / "pages"), shared.loader]))
    made.filters = made.filters | {"ticks": ticks, "quoted": quoted, "capital": capital}
    made.globals = {**made.globals, "counted": counted}
    return made


def macro(template: str, name: str, /, *arguments: object, **named: object) -> Markup:
    module = environment().get_template(f"{template}.html").module
    return Markup(getattr(module, name)(*arguments, **named))


@cache
def assets() -> tuple[Inline, Inline]:
    """Inside the page, so that its first response is all of it."""
    scripts = (str(_HERE / "pages" / name) for name in ("link.js", "page.js"))
    return inline("base.css", str(_HERE / "pages/table.css")), inline(*scripts)


def policy() -> str:
    style, script = assets()
    return (
        f"default-src 'none'; style-src {style.source}; script-src {script.source};"
        " connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    )


def ticks(text: str) -> Markup:
    """With `a command` set as code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(prose(text))))


def lines_html(result: AnyResult) -> Iterator[str]:
    """What a terminal would print, up to as much as a page can hold."""
    if error := result.error:
        yield macro("bits", "refusal", error.message, error.hint)
        return
    lines = iter(result.lines(_WIDTH))
    if result.document:
        lines = (Line(line) for chunk in result.document() for line in chunk.splitlines())
    for line in islice(lines, _MOST_LINES):
        yield macro("bits", "line", line)
    if next(lines, None):
        yield macro("bits", "line", Line("There is more: see it in a terminal.", "dim"))
