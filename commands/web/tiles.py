"""Draws the stage on a page, with a tile for each character or mob."""

from collections.abc import Iterator, Sequence

from commands.web.fragments import cached
from commands.web.mobs import grouped, mob_of
from commands.web.rendering import macro
from commands.web.table_seat import TableSeat
from commands.web.table_store import REFEREE, SCREEN
from commands.web.wording import Names
from pb_events.messages import MessageLike
from pb_events.model.names import split_number
from projections.board import Board, Card
from projections.board_text import circumstances, side_words
from projections.game_views import views_of

Group = tuple[str, list[str]]
"""A mob's name and members, or one character's id and a list of only that id."""


def tile(seat: TableSeat, group: Group, board: Board, names: Names) -> str:
    """Draw the tile of one character, or of a mob."""
    (who, members), game, opens = group, seat.game(), seat.name != SCREEN
    sheets = views_of(game).sheets
    if members[1:]:
        mob = mob_of([board["characters"][each] for each in members], sheets)
        summed = who, names.named(who), mob, opens
        return cached("mob", summed, caller=lambda: macro("bits", "mob_tile", *summed))
    given = *tile_values(seat, who, board, names), opens
    return cached("tile", game.name, given, caller=lambda: macro("bits", "tile", *given, sheets))


def stage_of(board: Board, ready: set[str], *, in_turn: bool) -> Iterator[tuple[str, Group, str]]:
    """Yield each tile's part name, characters and turn.

    Heroes come first, then the living with names, then mobs and other numbered foes, then the dead.
    """
    cards, due = board["characters"], board["to_act"]
    turns = dict.fromkeys(due, "due") | dict.fromkeys(due[:1] if in_turn else (), "next")
    turns |= dict.fromkeys(ready.intersection(board["declared"]), "ready")

    def rank(group: Group) -> tuple[bool, bool, bool, bool]:
        first, dead = group[1][0], not any(cards[who]["alive"] for who in group[1])
        return not cards[first]["player"], dead, bool(split_number(first)[1]), not group[1][1:]

    for group in sorted(grouped(cards).items(), key=rank):
        theirs = {turns.get(who) for who in group[1]}
        turn = next((turn for turn in ("next", "due", "ready") if turn in theirs), "")
        # A dead character's tile has a new name, so that the page need move no other tile.
        yield f"{'dead' if rank(group)[1] else 'alive'} {group[0]}", group, turn


def tile_values(
    seat: TableSeat, who: str, board: Board, names: Names
) -> tuple[str, str, Card, Sequence[MessageLike]]:
    """Return the id, name, card and circumstances from which one character's tile is drawn."""
    card = board["characters"][who]
    shown = seat.name == REFEREE and card["alive"]
    figures = views_of(seat.game()).sheets.figures(card, board) if shown else ()
    return who, names[who], card, [*figures, *circumstances_of(card, names)]


def circumstances_of(card: Card, names: Names) -> list[str]:
    """Return a living character's side, place and marks, in words."""
    side = [side_words(card["side"])] if "side" in card else []
    if not (card["alive"] and (side or card["place"] or card["marks"])):
        return []
    place = {k: names[str(v)] if k == "hostage" else v for k, v in card["place"].items()}
    return side + circumstances(card | {"place": place})
