"""`status` and `sheet`."""

import time
from contextlib import suppress
from typing import Any

from commands.terminal.session import Session
from pb_events import BadUsage, Refusal
from pb_events.commands import Name
from pb_events.model.names import Known, called, find_one, just_one, look_up, slug
from projections.board import Board, board_of
from projections.secrets import Lens, lens_for
from projections.text.status import sheet_lines, status_lines

_POLL_SECONDS = 0.2


def status(
    session: Session,
    *,
    players: bool = False,
    player: Name = "",
    watch: bool = False,
    no_cache: bool = False,
    at: Name | None = None,
    json: bool = False,
) -> None:
    def look() -> Board:
        state, game = _state(session, at, no_cache), session.campaign.game
        return board_of(game, state, lens_for(game, state, players, player))

    def show(board: Board) -> None:
        if json:
            session.screen.json(board)
        else:
            session.screen.show(status_lines(session.campaign.game, board, session.screen.width))

    if not watch:
        show(look())
        return
    session.forbid_in_script("--watch")
    if at:
        raise BadUsage("--watch follows the present.", "Leave out --at.")
    shown = None
    while True:
        session.refresh()
        # Drawn only when it differs, so a secret entry does not even make the screen blink.
        if (board := look()) != shown:
            if not json:
                session.screen.clear()
            show(board)
            session.screen.flush()
            shown = board
        time.sleep(_POLL_SECONDS)


def sheet(
    session: Session,
    who: Name,
    *,
    players: bool = False,
    player: Name = "",
    at: Name | None = None,
    json: bool = False,
) -> None:
    state, game = _state(session, at, False), session.campaign.game
    lens = lens_for(game, state, players, player)
    sheets = board_of(game, state, lens)["characters"]
    key = find_one(state, who).id if lens.referee else _in_view(state, lens, who)
    if json:
        session.screen.json({"id": key, **sheets[key]})
    else:
        session.screen.show(sheet_lines(key, sheets[key], session.screen.width))


def _in_view(state: Any, lens: Lens, typed: str) -> str:
    """The referee may ask by a true name. A refusal lists only those that players know."""
    known = []
    for character in filter(lens.sees, state.characters.values()):
        name, number = lens.name_of(character)
        label, group = f"{name}{number or ''}", slug(name) if number else ""
        known.append(Known(lens.id_of(character), (label,), group, number))
    if not called(typed, known):
        with suppress(Refusal):
            if lens.sees(found := find_one(state, typed)):
                return lens.id_of(found)
    return just_one(typed, look_up(typed, known, what="character in view")[1])


def _state(session: Session, at: str | None, no_cache: bool) -> Any:
    campaign = session.campaign
    return campaign.at(at, cached=not no_cache) if at is not None or no_cache else campaign.state
