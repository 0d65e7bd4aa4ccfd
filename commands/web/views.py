"""Draws a seat's page, in named parts that are sent again only when they change."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from commands.language.catalog import verbs_of
from commands.language.requests import read_request
from commands.verbs.players import try_as_player
from commands.web import timeline
from commands.web.asking import WRONG_FACE, latest_faces
from commands.web.forms import verbs_for
from commands.web.inbox import inbox
from commands.web.lapses import Lapses, lapse_text
from commands.web.last_faces import LastFaces
from commands.web.last_moves import LastMoves
from commands.web.missed import missed
from commands.web.player_forms import PlayerForms, declaring_line
from commands.web.readiness import due_players, still_wanted
from commands.web.rendering import PAGES
from commands.web.table_seat import TableSeat
from commands.web.table_store import REFEREE, SCREEN
from commands.web.tiles import circumstances_of, stage_of, tile
from commands.web.turns import decided, turns_of, waiting_for
from commands.web.wording import Names
from pb_events import Campaign
from pb_events.commands import Accept
from pb_events.errors import PbError
from pb_events.messages import Message
from pb_events.model.command import Request
from pb_events.model.names import as_one_word, members_of
from pb_events.rules.deciding import rehearse
from projections.board import Board, board_of
from projections.formatting.command_summary import CommandSummary
from projections.formatting.command_text import line_of, quoted
from projections.game_views import views_of
from projections.story.following import Followers
from projections.views.cast import own_off_stage
from projections.views.sheets import Sheet, sheet_of

TemplateValues = dict[str, object]
_STORY_FRAMES = 4


class View(NamedTuple):
    """One drawing of a seat's page. `parts` maps each part's name to its HTML."""

    seen: str
    parts: dict[str, str]
    stage: list[tuple[str, str]]
    """The name of each character's part, in order, with its turn: "due", "next", "ready" or ""."""
    page: str
    undrawn: bytes
    """What is in no part but still changes the view: the board, and the referee's list of seats."""


class PageRenderer:
    """Draws pages, and keeps what is reused between drawings: the story, notices and moves."""

    def __init__(self) -> None:
        self._story = Followers(_STORY_FRAMES)
        self._lapses = Lapses()
        self._last_faces = LastFaces()
        self._last_moves = LastMoves()

    def view(self, seat: TableSeat, *, page: bool = False) -> View:
        """Draw the parts of a seat's page, and with `page` the whole document too."""
        campaign, lens, name = seat.campaign, seat.lens(), seat.name
        board, names = board_of(campaign.game, campaign.state, lens), seat.names()
        stage = list(stage_of(board, decided(seat), in_turn=not campaign.game.simultaneous))
        parts = {key: tile(seat, group, board, names) for key, group, _ in stage}
        context: TemplateValues = {
            "seat": seat,
            "board": board,
            "names": names,
            "inbox": inbox(seat),
            "players": sorted({card["player"] for card in board["characters"].values()} - {""}),
        }
        if name == REFEREE:
            context |= _referee_values(seat, board, names)
        else:
            frames = self._story.latest(campaign, lens)
            # Only the latest frame is shown with its dice.
            context["rolls"] = frames[-1].rolls if frames else ()
            context["frames"] = [replace(frame, rolls=()) for frame in frames]
            context |= _player_values(seat, board, names) if seat.player else {}
            context["moves"] = self._last_moves.of(seat) if seat.player else {}
            context["lapsed"] = list(map(lapse_text, self._lapses.of(campaign, name)))

        def part(name: str, caller: Callable[[], str]) -> str:
            """Record the HTML inside a template's `{% call part(name) %}` block."""
            return parts.setdefault(name, caller())

        kind = {REFEREE: "referee", SCREEN: "screen"}.get(name, "player")
        context["missed"] = missed(seat) if page else ""
        context["tiles"] = [(key, turn, parts[key]) for key, _, turn in stage if page]
        faces = latest_faces(seat) or (self._last_faces.of(campaign, name) if seat.player else [])
        context |= {"faces": faces, "wrong_face": WRONG_FACE}
        seen, template = seat.seen(), PAGES.get_template(f"{kind}.html")
        html = template.render(context, part=part, seen=seen, asked=seat.question_purpose())
        turns = [(key, turn) for key, _, turn in stage]
        data = seat.table.data
        seats = name == REFEREE and (
            data.keys,
            sorted(data.opened),
            sorted(data.channels),
            data.url,
        )
        return View(seen, parts, turns, html if page else "", msgspec.json.encode((board, seats)))


def _player_values(seat: TableSeat, board: Board, names: Names) -> TemplateValues:
    """Return the values that only a player's template needs."""
    game, state, name = seat.game(), seat.campaign.state, seat.name
    cards = board["characters"]
    own = [who for who, card in cards.items() if card["player"] == name]
    living = [who for who in own if cards[who]["alive"]]
    proposal = state.proposed.get(name)
    away = [] if living else _off_stage(seat)
    shown = living or ([] if away else own[-1:])
    return {
        "heroes": [
            (who, sheet_of(game, board, who), circumstances_of(cards[who], names)) for who in shown
        ],
        "sheets": views_of(game).sheets,
        "living": living,
        "due_players": (due_players(board), due_players(board, in_turn=not game.simultaneous)),
        "away": away,
        "turns": turns_of(seat, names),
        "waiting": waiting_for(seat),
        "forms": PlayerForms(seat, board),
        "verbs": verbs_for(seat),
        "purses": board.get(views_of(game).sheets.by_player, {}),
        "reprieve": _reprieve(seat, bool(own and not living)),
        "proposed": proposal and line_of(game.read_request(proposal.request).command),
    }


def _off_stage(seat: TableSeat) -> list[Sheet]:
    """Return the sheets of the player's own characters who are off stage."""
    game, lens = seat.game(), seat.lens()
    if not (state := own_off_stage(seat.campaign, lens)):
        return []
    board = board_of(game, state, lens)
    return [sheet_of(game, board, who) for who in board["characters"]]


def _reprieve(seat: TableSeat, dead: bool) -> str:
    """Return the line that would cancel the death of the player's hero, or an empty string."""
    game, state = seat.game(), seat.campaign.state
    line = verbs_of(game).reprieve.format(quoted(seat.name))
    if any(state.characters[who].player == seat.name for who in game.reprieves(state)):
        return line
    if dead and line:
        with suppress(PbError):
            try_as_player(seat, read_request(seat.verb, [line]))
            return line
    return ""


def _referee_values(seat: TableSeat, board: Board, names: Names) -> TemplateValues:
    """Return the values that only the referee's template needs."""
    campaign = seat.campaign
    game, state, plans = campaign.game, campaign.state, []
    for each in state.declared:
        request = game.read_request(each.request)
        plans.append((as_one_word(each.actors), names.summary(request), declaring_line(request)))
    busy = {who for each in state.declared if each.is_action for who in each.actors}
    due: dict[str, list[str]] = {}
    # Those in view come first, because hidden reinforcements seldom act.
    hidden_last = sorted(board["to_act"], key=lambda who: state.characters[who].hidden)
    for who in hidden_last if game.simultaneous else board["to_act"]:
        if who not in busy:
            due.setdefault(state.characters[who].group or who, []).append(who)
    return {
        "ledger": verbs_of(game).ledger,
        "still_wanted": still_wanted(campaign, seat.table.data),
        "plans": plans,
        "is_hidden": lambda word: any(
            state.characters[who].hidden for who in members_of(word) if who in state.characters
        ),
        "just_opened": _just_opened(campaign),
        "due": list(map(as_one_word, due.values())),
        "newcomers": list(_newcomers(seat, names)),
        "reminders": views_of(game).reporter.reminders(state),
        "log": timeline.phases(campaign, campaign.head, brief=True)[0],
    }


def _just_opened(campaign: Campaign) -> bool:
    """Return whether the referee's latest command opened this scene of an adventure."""
    head = campaign.timeline.head
    return bool(head.back and head.back < head.opened and head.at.scene > 1)


def _newcomers(
    seat: TableSeat, names: Names
) -> Iterator[tuple[str, CommandSummary, tuple[int, ...], Message]]:
    """Yield each proposed hero's player, summary, unused engine dice, and any reason to refuse."""
    game, state = seat.game(), seat.campaign.state
    for player, proposal in state.proposed.items():
        if proposal.declined is None:
            clash = Message()
            try:
                rehearse(game, state, Request(Accept(player)))
            except PbError as error:
                clash = error.problem
            summary = names.summary(game.read_request(proposal.request))
            yield (
                player,
                summary._replace(text=proposal.name),
                proposal.rolled,
                clash,
            )
