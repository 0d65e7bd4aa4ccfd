"""The one Jinja environment, for every page. Its macros are in parts.html."""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache, lru_cache
from hashlib import sha256
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from projections.story.dice import Roll
from projections.text.lines import printable, scene_heading
from projections.views.looks import WORST

FOLDER = Path(__file__).parent
_VERDICTS = {True: "hit", False: "miss", None: ""}
_HARMLESS = re.compile(r"[A-Za-z0-9 :,()+-]*")
_RTL = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT = re.compile(f"(?<=“)(?=[^“”]*{_RTL})[^“”]+(?=”)|{_RTL}+(?:[ .\u200c-]+{_RTL}+)*")


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    made.filters |= {"prose": prose, "thrown": thrown}
    made.globals |= {"scene_heading": scene_heading, "WORST": WORST}
    return made


def prose(text: str) -> Markup:
    """English with users' words in it. Each that runs right to left keeps its place."""
    escaped = escape(printable(text))
    if text.isascii():
        return escaped
    return Markup(_RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(escaped)))


def thrown(rolls: Iterable[Roll]) -> Markup:
    """A list item for each. Most of a long page is these, and a template is too slow for them."""
    items = [
        _faces(roll.faces, roll.kinds or roll.sides, roll.success, roll.secret)
        + (roll.caption if _HARMLESS.fullmatch(roll.caption) else str(prose(roll.caption)))
        for roll in rolls
    ]
    return Markup("".join(items))


@lru_cache(1024)
def _faces(
    faces: tuple[int, ...], sides: int | tuple[int, ...], success: bool | None, secret: bool
) -> str:
    classes = f"{_VERDICTS[success]} {'secret' * secret}".strip()
    kinds = sides if isinstance(sides, tuple) else repeat(sides)
    dice = (
        f"<b>{face}</b>" if kind == 20 else f'<b class="d{kind}">{face}</b>'
        for face, kind in zip(faces, kinds, strict=False)
    )
    return (f'<li class="{classes}">' if classes else "<li>") + "".join(dice) + " "


class Inline(NamedTuple):
    """A style or script to go inside a page, and its source for a content security policy."""

    text: Markup
    source: Markup


def inline(*names: str) -> Inline:
    text = "".join((FOLDER / name).read_text("utf-8") for name in names)
    digest = b64encode(sha256(text.encode()).digest()).decode()
    return Inline(Markup(text), Markup(f"'sha256-{digest}'"))
