"""What a page fetches when it is wanted: a form, a sheet, the timeline, an entry, the seats."""

from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import msgspec
from jinja2 import Template
from markupsafe import Markup

from commands.language.catalog import verbs_of
from commands.language.help import about
from commands.language.words import split
from commands.rights import Forbidden
from commands.web import timeline
from commands.web.actions import actions_of, form_for
from commands.web.chair import Chair
from commands.web.forms import Form, Forms
from commands.web.notebook import REFEREE, SCREEN
from commands.web.rendering import environment, macro
from commands.web.table import Errand
from commands.web.wording import deed_of, named, names_in, spelt
from pb_events.commands import Act, HeadMove, New
from pb_events.errors import BadUsage, PbError, Refusal
from pb_events.model.command import Ordinal
from projections.board import board_of
from projections.story.frames import latest
from projections.text.command_text import entered
from projections.text.explain import Explanation
from projections.views.portraits import sheet_of

_ENTRIES = 150
_PASSAGES = 200
_SCENES = 3


class Query(msgspec.Struct):
    verb: str = ""
    line: str = ""
    who: str = ""
    number: Ordinal | None = None


class Place(NamedTuple):
    seat: str
    link: str
    code: Markup
    present: bool


def form(chair: Chair, query: Query) -> str:
    """For a verb, or to edit a line."""
    made = _form(chair, query.line) if query.line else _blank(chair, query)
    return macro("forms", "sheet_of", made, chair.seen(), _hands(chair), kept=not query.line)


def character(chair: Chair, query: Query) -> str:
    game, state, lens = chair.game(), chair.campaign.state, chair.lens()
    board, who = board_of(game, state, lens), query.who
    actions = actions_of(chair, who) if lens.referee else None
    if who not in board["characters"]:
        if not lens.referee:
            raise Refusal("They are no longer on stage.")
        return macro("panels", "character", named(who, names_in(state, lens)), None, actions)
    name = names_in(state, lens)[who]
    return macro("panels", "character", name, sheet_of(game, board, who), actions)


def story(chair: Chair, query: Query) -> str:
    frames = latest(chair.campaign, chair.lens(), _PASSAGES)
    return macro("panels", "story", frames, chair.seat == REFEREE)


def history(chair: Chair, query: Query) -> str:
    campaign = chair.campaign
    last = query.number or campaign.head
    if not campaign.journal.in_force(last, campaign.head):
        last = campaign.head
    found, before = timeline.phases(campaign, last, _ENTRIES)
    return macro("panels", "timeline", found, before, last != campaign.head)


def entry(chair: Chair, query: Query) -> str:
    campaign = chair.campaign
    explained = Explanation(campaign, campaign.head, query.number or campaign.head)
    found, made = explained.entry, None
    deed = deed_of(found.request(found.command), names_in(campaign.state, chair.lens()), actor=True)
    with suppress(PbError):
        made = _form(chair, entered(found))
    amendable = explained.in_force and found.number > 1
    lines = spelt(explained.lines[1:], campaign.timeline.state_at(found.number))
    return macro("panels", "entry", found.number, deed, lines, amendable, made, _hands(chair))


def undo(chair: Chair, query: Query) -> str:
    return macro("panels", "undo", chair.campaign.state.fighting, _hands(chair))


def verbs(chair: Chair, query: Query) -> str:
    game = chair.game()
    writing = [
        (about(game, verb.name).get("job", "More"), form_for(verb.name))
        for verb in chair.catalog.of(game).values()
        if verb.command and not issubclass(verb.command, New | HeadMove | Act)
    ]
    by_job = groupby(sorted(writing), lambda pair: pair[0])
    return macro("panels", "verbs", [(job, [b for _, b in pairs]) for job, pairs in by_job])


def seats(chair: Chair, present: Container[str]) -> str:
    import segno

    def place(seat: str) -> Place:
        link = chair.link(seat)
        code = segno.make(link, micro=False).svg_inline(omitsize=True, border=3, light="#fff")
        return Place(seat, link, Markup(code), seat in present)

    players = [place(seat) for seat in chair.notes.players]
    near = chair.address.startswith("http://127.")
    return macro("panels", "seats", players, place(SCREEN), place(REFEREE), near)


_ANYONES: dict[str, Callable[[Chair, Query], str]] = {
    each.__name__: each for each in (form, character, story)
}
_REFEREES = _ANYONES | {each.__name__: each for each in (history, entry, undo, verbs)}


def panel(chair: Chair, name: str, query: Mapping[str, str], present: Container[str]) -> str:
    if name == "seats" and chair.seat == REFEREE:
        return seats(chair, present)
    if make := (_REFEREES if chair.seat == REFEREE else _ANYONES).get(name):
        return make(chair, _read(query))
    raise Forbidden("This seat has no such page.", "Ask the referee.")


def ledger_errand(chair: Chair, path: str, query: Mapping[str, str]) -> Errand:
    page, now = verbs_of(chair.game()).ledger, chair.campaign.state.scene
    if page is None or chair.seat != REFEREE:
        raise Forbidden("This seat has no such page.", "Ask the referee.")
    last = min(_read(query).number or now, now)
    return Errand(path, None, f"{page[1]} --scene {max(last - _SCENES + 1, 1)}-{last}")


def ledger(chair: Chair, found: object) -> str:
    folder, state = verbs_of(chair.game()).folder, chair.campaign.state
    assert folder
    template = _template(folder / "ledger.html")
    return template.render(found=found, scene=state.scene, names=names_in(state, chair.lens()))


@cache
def _template(path: Path) -> Template:
    return environment().from_string(path.read_text("utf-8"))


def _read(query: Mapping[str, str]) -> Query:
    try:
        return msgspec.convert(query, Query, strict=False)
    except msgspec.ValidationError as error:
        raise BadUsage(f"That address is wrong: {error}.", "Use the page's own buttons.") from None


def _blank(chair: Chair, query: Query) -> Form:
    verb, _ = chair.verb(split(query.verb) or ["help"])
    if not (verb.command):
        raise BadUsage(f"`{verb.name}` has no form.", "Type it on the command line.")
    return Forms(chair).form(verb, {}, query.who)


def _form(chair: Chair, line: str) -> Form:
    verb, values, _ = chair.read(split(line))
    if not verb.command:
        raise BadUsage(f"`{verb.name}` has no form.", "Type it on the command line.")
    return Forms(chair).form(verb, values or {})


def _hands(chair: Chair) -> object:
    return chair.notes.hands if chair.seat == REFEREE else {}
