"""The table as plain data: what `status --json` prints, and what every other view of it reads."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from msgspec import Struct

from pb_events.games import part_of
from pb_events.model.game import Game
from pb_events.model.names import in_order
from pb_events.model.state import Character, Stage
from projections.secrets import Lens
from projections.text.lines import Line

Card = dict[str, Any]
Board = dict[str, Any]


class Sheets(Struct, frozen=True):
    """How a game shows its characters. A card may lack any field that players cannot see."""

    card: Callable[[Any, Any], Card]
    """The game's own fields for a character, given it and the state."""
    row: Callable[[Card], tuple[str, ...]]
    """The columns of `status`, after the name."""
    headings: tuple[str, ...]
    table: Callable[[Any], dict[str, Any]] = lambda state: {}
    """The game's own fields for the whole table."""
    notes: Callable[[Board], Iterable[Line]] = lambda board: ()
    """Lines for the foot of `status`."""
    change: Callable[[str, Any, Any], str | None] = lambda field, old, new: None
    """A field's change in the referee's words: None for the plain form, "" for silence."""
    quiet: tuple[str, ...] = ()
    """Fields whose changes follow from others, and go without saying."""
    unlisted: tuple[str, ...] = ()
    """Fields that exist for the players' view alone."""


def sheets_of(game: Game[Any]) -> Sheets:
    sheets: Sheets = part_of(game.name, "projections", "sheets").SHEETS
    return sheets


def card_of(sheets: Sheets, character: Character, state: Stage[Any], lens: Lens) -> Card:
    known_as = f"{character.billing}{character.billing_number or ''}"
    card = {
        "name": character.name,
        "alive": character.alive,
        **sheets.card(character, state),
        "player": character.player,
        "hidden": character.hidden,
        "alias": character.alias,
        "known_as": "" if character.hidden or known_as == character.name else known_as,
        "pronouns": character.pronouns,
        "tags": list(character.tags),
        "note": character.note,
    }
    shown = lens.card(character, card)
    for field in sheets.unlisted:
        shown.pop(field, None)
    return shown


def board_of(game: Game[Any], state: Stage[Any], lens: Lens) -> Board:
    sheets, state = sheets_of(game), lens.seeming(state)
    if lens.referee:
        phase, waiting = state.phase, game.to_act(state)
    else:
        phase, waiting = public_turn(game, state, lens)
    return {
        "scene": state.scene,
        "title": state.title,
        "round": state.round if state.fighting else None,
        "phase": phase or None,
        "to_act": waiting,
        **lens.table(sheets.table(state)),
        "characters": {
            lens.id_of(character): card_of(sheets, character, state, lens)
            for character in state.characters.values()
            if lens.sees(character)
        },
    }


def public_turn(game: Game[Any], state: Stage[Any], lens: Lens) -> tuple[int, list[str]]:
    """The phase and who is to act, as they would be if there were no secrets."""
    stage = copy(state)
    stage.characters = {who: c for who, c in state.characters.items() if lens.sees(c)}
    waiting = game.to_act(stage)
    if stage.fighting and (not waiting or state.unseen):
        stage.on_phase()
        everyone = game.to_act(stage)
        waiting = [who for who in everyone if who in waiting or who in state.unseen]
        # A phase that only the hidden could act in must not show.
        while not everyone and stage.phase < game.phases:
            stage.phase += 1
            waiting = everyone = game.to_act(stage)
    public = [lens.id_of(stage.characters[who]) for who in waiting]
    # An order that follows the true ids would hint at them.
    return stage.phase, in_order(public) if game.simultaneous else public
