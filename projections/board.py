"""The table as plain data: what `status --json` prints, and what every other view of it reads."""

from copy import copy
from typing import NotRequired, TypedDict, cast

from pb_events.model.game import AnyGame
from pb_events.model.names import in_order
from pb_events.model.state import AnyStage, Character
from projections.secrets import Lens
from projections.views.parts import AnySheets, views_of


class Card(TypedDict):
    """What every game's card has, beside its own fields."""

    name: str
    alive: bool
    player: str
    pronouns: str
    hidden: NotRequired[bool]
    alias: NotRequired[str]
    known_as: NotRequired[str]
    tags: NotRequired[list[str]]
    note: NotRequired[str]


class Board(TypedDict):
    """What every game's board has, beside its own fields."""

    scene: int
    title: str
    round: int | None
    phase: int | None
    to_act: list[str]
    characters: dict[str, Card]


def card_of(sheets: AnySheets, character: Character, state: AnyStage, lens: Lens) -> Card:
    known_as = f"{character.billing}{character.billing_number or ''}"
    card = {
        "name": character.name,
        "alive": character.alive,
        **(sheets.card(character, state) if sheets.card else {}),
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
    return cast(Card, shown)


def board_of(game: AnyGame, state: AnyStage, lens: Lens) -> Board:
    sheets, state = views_of(game).sheets, lens.seeming(state)
    if lens.referee:
        phase, waiting = state.phase, game.to_act(state)
    else:
        phase, waiting = public_turn(game, state, lens)
    board = {
        "scene": state.scene,
        "title": state.title,
        "round": state.round if state.fighting else None,
        "phase": phase or None,
        "to_act": waiting,
        **(lens.table(sheets.table(state), sheets.by_player) if sheets.table else {}),
        "characters": {
            lens.id_of(character): card_of(sheets, character, state, lens)
            for character in state.characters.values()
            if lens.sees(character)
        },
    }
    return cast(Board, board)


def public_turn(game: AnyGame, state: AnyStage, lens: Lens) -> tuple[int, list[str]]:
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
