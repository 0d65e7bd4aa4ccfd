"""The one Jinja environment, for every page. Its macros are in parts.html."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from projections.text.lines import printable, scene_heading
from projections.views.looks import WORST

FOLDER = Path(__file__).parent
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
    made.filters["prose"] = prose
    made.globals |= {"scene_heading": scene_heading, "WORST": WORST}
    return made


def prose(text: str) -> Markup:
    """English with users' words in it. Each that runs right to left keeps its place."""
    escaped = escape(printable(text))
    return escaped if text.isascii() else Markup(_RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", escaped))


class Inline(NamedTuple):
    """A style or script to go inside a page, and its source for a content security policy."""

    text: Markup
    source: Markup


def inline(*names: str) -> Inline:
    text = "".join((FOLDER / name).read_text("utf-8") for name in names)
    digest = b64encode(sha256(text.encode()).digest()).decode()
    return Inline(Markup(text), Markup(f"'sha256-{digest}'"))
