"""The `status` and `sheet` verbs, which show the stage and single characters."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated

from commands.context import Context
from commands.language.parameters import for_players
from commands.results import Fields, Result, Watching
from pb_events.errors import BadUsage, Refusal
from pb_events.model.asking import Ask
from pb_events.model.command import Name, PlayerName, Targets, Text
from pb_events.model.names import Known, Tie, called, find_one, just_one, look_up, slug
from pb_events.model.state import AnyStage
from projections.board import Board, board_of
from projections.formatting.lines import Line
from projections.secrets import Lens
from projections.text.status import sheet_lines, status_lines
from projections.views.cast import last_seen, own_off_stage
from projections.views.sheets import sheet_to_send


@for_players()
def status(
    context: Context,
    *,
    players: bool = False,
    player: PlayerName = "",
    watch: bool = False,
    no_cache: bool = False,
    at: Name | None = None,
) -> Result[Board]:
    def look() -> Result[Board]:
        state, game = _state(context, at, no_cache), context.campaign.game
        board = board_of(game, state, context.lens(players, player))
        return Result(board, partial(status_lines, game, board))

    if not watch:
        return look()
    context.require_local("--watch")
    if at:
        raise BadUsage("--watch follows the present.", "Leave out --at.")
    return Watching(look().data, look=look)


@for_players("who")
def sheet(
    context: Context,
    who: Annotated[Targets, Ask(dead=True)],
    *,
    players: bool = False,
    player: PlayerName = "",
    output: Text = "",
    at: Name | None = None,
) -> Fields:
    game, lens = context.campaign.game, context.lens(players, player)
    found = dict(_sheets_meant(context, _state(context, at), lens, who, at))
    cards = {key: board_of(game, state, lens)["characters"][key] for key, state in found.items()}
    data: list[dict[str, object]] = [{"id": key, **card} for key, card in cards.items()]

    def lines(width: int) -> Iterator[Line]:
        for place, (key, card) in enumerate(cards.items()):
            yield from [Line("")] if place else []
            yield from sheet_lines(game, key, card, width)

    def page() -> Iterator[str]:
        from projections.html.page import sheets_page

        return sheets_page([sheet_to_send(game, state, lens, key) for key, state in found.items()])

    one = len(who) == 1 and who[0].lower() != "heroes"
    return Result(
        data[0] if one else {"sheets": data}, lines, page if output else None, output=output
    )


def _sheets_meant(
    context: Context, state: AnyStage, lens: Lens, names: Sequence[str], at: str | None
) -> Iterator[tuple[str, AnyStage]]:
    for who in names:
        heroes = [c for c in lens.apparent(state).characters.values() if c.player and lens.sees(c)]
        if who.lower() == "heroes" and heroes:
            yield from ((lens.id_of(hero), state) for hero in heroes)
        elif lens.referee:
            yield _on_stage_or_off(context, state, who, at)
        else:
            yield _in_view_or_own(context, state, lens, who, at)


def _on_stage_or_off(
    context: Context, state: AnyStage, who: str, at: str | None
) -> tuple[str, AnyStage]:
    """Find a character for the referee. One who is off stage comes with the state they left."""
    try:
        return find_one(state, who).id, state
    except Tie:
        raise
    except Refusal:
        with suppress(Refusal):
            if at is None:
                return last_seen(context.campaign, who)
        raise


def _in_view_or_own(
    context: Context, state: AnyStage, lens: Lens, who: str, at: str | None
) -> tuple[str, AnyStage]:
    """Find a character for a player: one in view, or their own hero who is off stage."""
    true_names = context.player is None
    try:
        return _in_view(state, lens, who, true_names), state
    except Tie:
        raise
    except Refusal:
        with suppress(Refusal):
            if at is None and (away := own_off_stage(context.campaign, lens)):
                return _in_view(away, lens, who, true_names), away
        raise


def _in_view(state: AnyStage, lens: Lens, typed: str, true_names: bool) -> str:
    """Return the public id of a visible character. With `true_names`, a real name finds it too."""
    known = []
    for character in filter(lens.sees, state.characters.values()):
        name, number = lens.name_of(character)
        label, group = f"{name}{number or ''}", slug(name) if number else ""
        names = (label, character.name) if character.player == lens.player != "" else (label,)
        known.append(Known(lens.id_of(character), names, group, number))
    if true_names and not called(typed, known):
        with suppress(Refusal):
            if lens.sees(found := find_one(state, typed)):
                return lens.id_of(found)
    return just_one(typed, look_up(typed, known, what="character in view")[1])


def _state(context: Context, at: str | None, no_cache: bool = False) -> AnyStage:
    campaign = context.campaign
    return campaign.at(at, cached=not no_cache) if at is not None or no_cache else campaign.state
