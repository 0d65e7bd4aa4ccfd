"""The live table's Jinja environment, with its style, script and content security policy."""

from pathlib import Path

from jinja2 import FileSystemLoader
from markupsafe import Markup

from commands.language.catalog import verbs_of
from commands.language.help import about
from commands.web.fragments import cached
from commands.web.markup import as_typed, worded
from commands.web.wording import label, title_of
from pb_events.model.names import fold
from projections.formatting.command_text import quoted
from projections.formatting.lines import capital, counted
from projections.formatting.naming import player_name
from projections.html import templates
from projections.html.templates import Inline, inline
from projections.views.sheets import known_as

_FOLDER = Path(__file__).parent / "pages"
# The style and script are inlined, so that a page loads in one request.
_STYLES = "table connection outdated forms referee messages plot prepare player"
_SCRIPTS = (
    "dom connection outbox drafts drawing tabs dialogs forms console prepare missed player start"
)
# The screen has its own, because a television's browser is older than a phone's.
_SCREEN_STYLES, _SCREEN_SCRIPTS = "screen outdated plot", "dom connection drawing screen"


def _styles(names: str, *shared: str) -> Inline:
    return inline(*shared, *(str(_FOLDER / f"{name}.css") for name in names.split()))


def _scripts(names: str) -> Inline:
    return inline(*(str(_FOLDER / "scripts" / f"{name}.js") for name in names.split()))


INLINED = {
    "style": _styles(_STYLES, "base.css"),
    "script": _scripts(_SCRIPTS),
    "screen_style": _styles(_SCREEN_STYLES),
    "screen_script": _scripts(_SCREEN_SCRIPTS),
}
POLICY = (
    f"default-src 'none'; style-src {INLINED['style'].source} {INLINED['screen_style'].source};"
    f" script-src {INLINED['script'].source} {INLINED['screen_script'].source};"
    " connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'"
)

_shared = templates.environment()
PAGES = _shared.overlay(loader=FileSystemLoader([_FOLDER, templates.FOLDER]))
PAGES.filters = _shared.filters | {
    f.__name__: f for f in (quoted, capital, fold, player_name, label, title_of)
}
PAGES.filters |= {"worded": worded, "as_typed": as_typed, "known_as": known_as}
PAGES.globals = {**_shared.globals, "counted": counted, **INLINED}
PAGES.globals |= {"verbs_of": verbs_of, "about": about, "cached": cached}


def macro(template: str, name: str, /, *arguments: object) -> Markup:
    """Call the macro `name` in one of the page templates."""
    return Markup(getattr(PAGES.get_template(f"{template}.html").module, name)(*arguments))
