"""What a seat's page shows just now, in parts that are sent again only when they differ."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, cast

import msgspec
from markupsafe import Markup

from commands.language.catalog import verbs_of
from commands.language.requests import read_request
from commands.verbs.players import try_as_player
from commands.web import timeline
from commands.web.actions import accounts_of, actions_of, form_for
from commands.web.asking import question_text
from commands.web.chair import Chair
from commands.web.notebook import REFEREE, SCREEN
from commands.web.rendering import assets, environment, macro
from commands.web.wording import Deed, Names, deed_of, named, names_in, spelt
from pb_events.commands import Accept
from pb_events.errors import PbError
from pb_events.model.command import Request
from pb_events.model.names import as_one_word
from pb_events.rules.deciding import rehearse
from projections.board import Board, board_of
from projections.story.following import Followers
from projections.text.command_text import line_of, options_of, quoted
from projections.text.status import circumstances
from projections.views.declared import as_known
from projections.views.looks import Look
from projections.views.parts import views_of
from projections.views.portraits import sheet_of

Parts = dict[str, str]
_RECENT_ENTRIES = 40
_PASSAGES = 4


class View(NamedTuple):
    seen: str
    parts: Parts
    board: bytes
    """So that it differs whenever `state` does."""
    key: str | None = None


class Tile(NamedTuple):
    who: str
    name: str
    player: str
    look: Look
    turn: str
    """One of "due", "next" (in a game with initiative), "ready" or none."""
    notes: tuple[str, ...]
    hidden: bool
    known_as: str


class Plan(NamedTuple):
    who: str
    deed: Deed
    edit: str
    withdraw: str


class Viewer:
    def __init__(self) -> None:
        self._story = Followers(_PASSAGES)

    def page(self, chair: Chair) -> str:
        style, script = assets()
        name = {REFEREE: "referee", SCREEN: "screen"}.get(chair.seat, "player")
        view, ledger = self.view(chair), verbs_of(chair.game()).ledger
        return (
            environment()
            .get_template(f"{name}.html")
            .render(
                seat=chair.seat,
                seen=view.seen,
                parts=view.parts,
                ledger=ledger and ledger[0],
                style=style.text,
                script=script.text,
            )
        )

    def view(self, chair: Chair) -> View:
        campaign, lens = chair.campaign, chair.lens()
        game, state = campaign.game, campaign.state
        board, names = board_of(game, state, lens), names_in(state, lens)
        tiles = list(_tiles(chair, board, names))
        parts: Parts = {
            "where": macro("bits", "where", board, game.phases, _whose(chair, board, names)),
            "stage": Markup("").join(_tile_html(tile, chair.seat != SCREEN) for tile in tiles),
        }
        if lens.referee:
            parts |= _referees(chair, board, names)
        else:
            frames = self._story.latest(campaign, lens)
            if chair.player:
                parts |= _players(chair, board, names, tiles)
                moments = dict.fromkeys(f.heading for f in reversed(frames) if f.heading)
                parts["hand"] = macro("live", "hand", chair.notes.hands.get(chair.seat), moments)
            parts["feed"] = macro("live", "feed" if chair.player else "reel", frames)
        return View(chair.seen(), parts, msgspec.json.encode(board))


def _whose(chair: Chair, board: Board, names: Names) -> str:
    due = board["to_act"]
    return names[due[0]] if due and not chair.game().simultaneous else ""


def _tiles(chair: Chair, board: Board, names: Names) -> Iterator[Tile]:
    """The heroes, then the living, then the dead."""
    game = chair.game()
    looks, due = views_of(game).sheets, board["to_act"]
    cards = sorted(
        board["characters"].items(), key=lambda p: (not p[1]["player"], not p[1]["alive"])
    )
    for who, card in cards:
        turn = "next" if not game.simultaneous and due[:1] == [who] else "due" if who in due else ""
        place = dict(card["place"])
        if "hostage" in place:
            place["hostage"] = names[str(place["hostage"])]
        yield Tile(
            who=who,
            name=names[who],
            player=card["player"],
            look=looks.look(card),
            turn="ready" if who in board["declared"] else turn,
            notes=tuple(circumstances(card | {"place": place})) if card["alive"] else (),
            hidden=card.get("hidden", False),
            known_as=card.get("known_as", ""),
        )


@lru_cache(2048)
def _tile_html(tile: Tile, opens: bool) -> Markup:
    return macro("bits", "tile", tile, opens)


def _players(chair: Chair, board: Board, names: Names, tiles: list[Tile]) -> Parts:
    game, state, lens, seat = chair.game(), chair.campaign.state, chair.lens(), chair.seat
    own = [tile for tile in tiles if tile.player == seat]
    living = [tile for tile in own if tile.look.alive]
    accounts = cast(
        "Mapping[str, Mapping[str, int]]", board.get(views_of(game).sheets.by_player, {})
    )
    plans: dict[str, list[Deed]] = {tile.who: [] for tile in living}
    for each in sorted(state.declared, key=lambda each: (each.step, each.rank)):
        for actor in (state.characters[who] for who in each.actors):
            if known := as_known(game, state, lens, each, actor):
                plans.setdefault(lens.id_of(actor), []).append(deed_of(known, names))
    question = chair.question if chair.question and chair.question.seat == seat else None
    proposal = None if living else state.proposed.get(seat)
    again = proposal and form_for("hero", line=line_of(game.read_request(proposal.request).command))
    return {
        "call": macro("live", "reprieve", _reprieve(chair, bool(own and not living)))
        + macro("live", "die_pad", question and question_text(chair, question), question, False),
        "me": macro("live", "me", living or own[-1:], accounts.get(seat, {})),
        "actions": Markup("").join(
            macro(
                "live",
                "actions",
                tile,
                plans[tile.who],
                actions_of(chair, tile.who),
                board,
                game.simultaneous,
            )
            for tile in living
        )
        if living
        else macro("live", "newcomer", proposal, again or form_for("hero")),
        "talk": macro("live", "talk", living[:1], accounts_of(chair), seat in chair.notes.throwing),
        "sheet": macro(
            "live", "sheets", [sheet_of(game, board, t.who) for t in living or own[-1:]]
        ),
    }


def _reprieve(chair: Chair, dead: bool) -> str:
    """The line that would buy off their hero's death, if there is one to buy off."""
    game, state = chair.game(), chair.campaign.state
    line = verbs_of(game).reprieve.format(quoted(chair.seat))
    if any(state.characters[who].player == chair.seat for who in game.reprieves(state)):
        return line
    if dead and line:
        with suppress(PbError):
            try_as_player(chair, read_request(chair.verb, [line]))
            return line
    return ""


def _referees(chair: Chair, board: Board, names: Names) -> Parts:
    campaign, notes = chair.campaign, chair.notes
    game, state, question = campaign.game, campaign.state, chair.question
    plans = []
    for each in state.declared:
        request, word = game.read_request(each.request), as_one_word(each.actors)
        line = " ".join(["declare", line_of(request.command), *options_of(request)])
        edit = form_for("", line=line).panel
        plans.append(Plan(named(word, names), deed_of(request, names), edit, quoted(word)))
    busy = {who for each in state.declared if each.is_action for who in each.actors}
    groups: dict[str, list[str]] = {}
    for who in board["to_act"]:
        if who not in busy:
            groups.setdefault(state.characters[who].group or who, []).append(who)
    due = [(word, named(word, names)) for word in map(as_one_word, groups.values())]
    verbs, asking = (
        chair.catalog.of(game),
        bool(notes.players) and notes.throwing >= {*notes.players},
    )
    asked = question and question_text(chair, question)
    return {
        "call": macro("live", "hands", notes.hands)
        + macro("live", "newcomers", list(_newcomers(chair)))
        + macro("live", "reminders", spelt(views_of(game).reporter.reminders(state), state))
        + macro("live", "die_pad", asked, question, True),
        "plans": macro("live", "plans", plans, due, state.fighting),
        "controls": macro("live", "controls", verbs, state.fighting, asking, bool(state.cue)),
        "log": macro(
            "panels",
            "phases",
            timeline.phases(campaign, campaign.head, _RECENT_ENTRIES, passes=False)[0],
            True,
        ),
    }


def _newcomers(chair: Chair) -> Iterator[tuple[str, Deed, tuple[int, ...], str]]:
    """Each one's player and sheet, any dice that they have not used, and any clash."""
    game, state = chair.game(), chair.campaign.state
    for player, proposal in state.proposed.items():
        if proposal.declined is None:
            clash = ""
            try:
                rehearse(game, state, Request(Accept(player)))
            except PbError as error:
                clash = error.message
            deed = deed_of(game.read_request(proposal.request), {})
            details = [each for each in deed.details if each != f"player {player}"]
            yield player, deed._replace(text=proposal.name, details=details), proposal.rolled, clash
