"""Draws a player's forms: the game's own where it has designed one, and else a generated one."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

import msgspec
from jinja2.environment import TemplateModule
from markupsafe import Markup

from commands.language.catalog import Verb, verbs_of
from commands.language.words import split
from commands.web.forms import Forms
from commands.web.rendering import PAGES, macro
from commands.web.table_seat import TableSeat
from pb_events.model.command import Command, Request
from projections.board import Board
from projections.formatting.command_text import line_of, options_of


class PlayerForms:
    """Draws one player's forms, from the state as that player knows it."""

    def __init__(self, seat: TableSeat, board: Board | None = None) -> None:
        self._seat, self._board = seat, board

    @cached_property
    def _forms(self) -> Forms:
        return Forms(self._seat, board=self._board)

    def basis(self) -> object:
        """Return all that the form of an attack is drawn from, as a key under which to cache it."""
        seat, cards = self._seat, self._board and self._board["characters"]
        # A key must encode as JSON, which a game's state need not: its dicts may have any keys.
        state = msgspec.msgpack.encode(self._forms.state)
        return seat.name, seat.seen(), seat.names(), cards, state

    def draw(
        self, verb: Verb, given: Mapping[str, object], who: str = "", line: str = ""
    ) -> Markup:
        """Draw a verb's form. With nothing `given`, it shows what `who` has already declared."""
        seat, state = self._seat, self._forms.state
        own, body = verbs_of(seat.game()), Markup()
        if not given and (line := self._declared(verb, who)):
            given = seat.read(split(line)).values or {}
        form = self._forms.form(verb, given, who)
        # A designed form reads its actor's whole sheet, so the actor must be the player's own.
        subject = state.characters.get(form.subject)
        is_ours = subject.player == seat.name if subject else not form.declares
        if is_ours and (facts := own.forms.get(verb.action)):
            design = getattr(_designs(Path(own.folder or "")), verb.action.replace(" ", "_"))
            body = Markup(design(form, facts(state, seat.name, form.subject)))
        return macro("forms", "sheet_of", seat, form, line, body)

    def _declared(self, verb: Verb, who: str) -> str:
        """Return the line of the hero's standing declaration of this verb, or an empty string."""
        for each in self._forms.state.declared if verb.mode == "declare" else ():
            if each.verb == verb.action and who in each.actors:
                return declaring_line(self._seat.game().read_request(each.request))
        return ""


def declaring_line(request: Request[Command]) -> str:
    return " ".join(["declare", line_of(request.command), *options_of(request)])


@cache
def _designs(folder: Path) -> TemplateModule:
    return PAGES.from_string((folder / "forms.html").read_text("utf-8")).module
