"""The pieces of HTML that a page fetches on demand. Each function is served under its name."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from inspect import signature
from itertools import islice
from typing import TypedDict

import msgspec
import segno

from commands.language.catalog import Verb, verbs_of
from commands.language.completion import next_words
from commands.language.help import about
from commands.language.words import split
from commands.rights import Forbidden
from commands.verbs.preparing import Place
from commands.web import preparing, timeline
from commands.web.forms import Form, Forms, verbs_for
from commands.web.missed import missed
from commands.web.mobs import grouped
from commands.web.player_forms import PlayerForms
from commands.web.previews import preview
from commands.web.read_workers import LongRead
from commands.web.rendering import macro
from commands.web.table_seat import TableSeat
from commands.web.table_store import REFEREE
from commands.web.tiles import tile_values
from pb_events.commands import Act, Enter, HeadMove, New, Reveal, Test, Unmark
from pb_events.errors import BadUsage, PbError, Refusal
from pb_events.model.command import Ordinal
from pb_events.model.field_roles import ACTOR, CHARACTER, SCENE, has_role
from pb_events.model.names import as_one_word, members_of
from projections.board import Card, board_of
from projections.formatting.command_text import entered, option_of
from projections.game_views import views_of
from projections.story.frames import latest
from projections.text.explain import Explanation
from projections.views.sheets import sheet_of

_STORY_FRAMES = 200
_OFFERS = 60
_SCENES = 40
"""How many scenes are audited. The page shows the last few, and counts older findings."""
_READS = ("recap",)
_NO_SUCH_PAGE = "This seat has no such page.", "Ask the referee."


def form(
    seat: TableSeat,
    verb: str = "",
    who: str = "",
    line: str = "",
    scene: int | None = None,
    before: int | None = None,
    hand: str = "",
) -> str:
    """Draw an empty form for `verb`, or a form filled in from a command `line`.

    `scene` is the scene that the command is for. With `before`, the referee's form inserts the
    command before that entry, which may settle the raised `hand` of the player so named.
    """
    words = split(line or verb) or ["help"]
    found, values = seat.verb(words)[0], (line and seat.read(words).values) or {}
    values |= {p.name: scene for p in found.parameters if scene and has_role(p.type, SCENE)}
    if before and seat.name == REFEREE:
        parent = Explanation(seat.campaign, seat.campaign.head, before).entry.parent
        made = Forms(seat, seat.campaign.timeline.state_at(parent or 1)).form(found, values, who)
        return macro("panels", "insertion", seat, _without_why(made), before, hand)
    if seat.player:
        return PlayerForms(seat).draw(found, values or {}, who, line)
    return macro("forms", "sheet_of", seat, Forms(seat).form(found, values, who), line)


def _without_why(made: Form) -> Form:
    """Leave an amendment's own Why as the only one, unless the entry has a reason to change."""
    for field in (field for field in made.more if field.flag == option_of("why")):
        field.label, field.help = "The reason given at the time", ""
        field.kind, field.values = ("text", field.values) if field.values else ("hidden", [""])
    return made


def character(seat: TableSeat, who: str = "") -> str:
    """Draw a character's sheet, or a mob's members. The referee may also give a list of ids."""
    game, names, referee = seat.game(), seat.names(), seat.name == REFEREE
    board = board_of(game, seat.campaign.state, seat.lens())
    cards, sheets = board["characters"], views_of(game).sheets
    meant = [who] if who in cards else grouped(cards).get(who) or members_of(who * referee)
    if not (members := [each for each in meant if each in cards]):
        raise Refusal("They are no longer on stage.")
    sheet, tiles = None, []
    if members[1:]:
        values = (tile_values(seat, each, board, names) for each in members)
        tiles = [macro("bits", "tile", *each, True, sheets) for each in values]
    else:
        sheet = sheet_of(game, board, members[0])
    acting = [each for each in members if cards[each]["alive"]] or members
    verbs = referee and verbs_for(seat) | {"about": _verbs_about(seat, [cards[w] for w in acting])}
    hidden = all(cards[each].get("hidden") for each in members)
    word = as_one_word(acting) if acting[1:] else acting[0]
    return macro("panels", "character", seat, names.named(who), word, sheet, tiles, verbs, hidden)


def _verbs_about(seat: TableSeat, cards: list[Card]) -> list[str]:
    """Return the verbs that are no actions and begin with a character, if they apply to these."""
    idle = {
        Enter: True,
        Reveal: not any(card.get("hidden") for card in cards),
        Unmark: not any(card["marks"] for card in cards),
    }
    return [
        name
        for name, verb in sorted(seat.catalog.of(seat.game()).items())
        if (kind := verb.command)
        and not (issubclass(kind, Act) or kind.declares or idle.get(kind))
        and verb.parameters[0].positional
        and has_role(verb.parameters[0].type, CHARACTER)
    ]


def story(seat: TableSeat) -> str:
    """Draw the end of the current scene's story."""
    frames = latest(seat.campaign, seat.lens(), _STORY_FRAMES)
    return macro("panels", "story", frames, seat.name == REFEREE)


def history(seat: TableSeat, number: int | None = None) -> str:
    """Draw a page of the timeline, ending at entry `number` or at the head."""
    campaign = seat.campaign
    last = number if number and campaign.journal.in_force(number, campaign.head) else campaign.head
    return macro(
        "panels", "timeline", seat, *timeline.phases(campaign, last), last != campaign.head
    )


def moment(seat: TableSeat, who: str = "") -> str:
    """Draw the phase that the raised hand of the player `who` is about."""
    if not (hand := seat.table.data.hands.get(who)):
        raise Refusal("That hand is no longer up.")
    found, _ = timeline.phases(seat.campaign, timeline.last_of(seat.campaign, hand))
    return macro("panels", "moment", seat, who, hand, found[: 1 if hand.moment else 3])


def entry(seat: TableSeat, number: int | None = None, who: str = "") -> str:
    """Draw an entry's explanation, with forms that amend it and settle the hand of player `who`."""
    campaign, made = seat.campaign, None
    explained = Explanation(campaign, campaign.head, number or campaign.head)
    found = explained.entry
    before, after = map(campaign.timeline.state_at, (found.parent, found.number))
    with suppress(PbError):
        verb, values, _ = seat.read(split(entered(found)))
        made = _without_why(Forms(seat, before).form(verb, values or {}))
    names = timeline.names_of(before, after)
    summary = names.summary(found.request(found.command), actor=True)
    return macro("panels", "entry", seat, explained, summary, explained.lines[1:], made, who)


def undo(seat: TableSeat) -> str:
    return macro("panels", "undo", seat)


def verbs(seat: TableSeat, before: int | None = None, hand: str = "") -> str:
    """Draw a button for each verb that has none elsewhere, or that can go `before` an entry."""
    game, own = seat.game(), verbs_of(seat.game())
    catalog = sorted(seat.catalog.of(game).items())
    writing = [
        (about(game, name).get("job", "More"), name)
        for name, verb in catalog
        if _is_listed(verb, every_action=bool(before))
    ]
    reading = [
        name
        for name, verb in catalog
        if (verb.target in own.functions or name in _READS)
        and not (before or name in (own.ledger or ()))
        and all(p.default is not msgspec.NODEFAULT for p in verb.parameters)
    ]
    query = {"before": before, "hand": hand} if before else {}
    return macro("panels", "verbs", seat, writing, reading, query)


def _is_listed(verb: Verb, *, every_action: bool) -> bool:
    """Return whether a verb belongs in the referee's menu of everything else."""
    kind, first = verb.command, verb.parameters[0]
    if not kind or issubclass(kind, New | HeadMove) or verb.mode == "go":
        return False
    if issubclass(kind, Act) and has_role(first.type, ACTOR):
        # Actions are on the actor's card. A roll is here too, to call for it from a whole group.
        return every_action or (issubclass(kind, Test) and not kind.attack)
    # A verb that takes an entry's number is a button beside that entry.
    return not (first.positional and first.bare is int)


def offers(seat: TableSeat, line: str = "") -> str:
    """Draw the completions of a partly typed line, for the referee's command line."""
    found = next_words(line, list(seat.catalog.of(seat.game())), seat.verb, seat.campaign)
    return macro("panels", "offers", line, islice(found, _OFFERS))


def seats(seat: TableSeat, number: int = 1) -> str:
    """Draw each seat's link and QR code, at this computer's address of that `number`."""
    addresses = seat.table.addresses()
    chosen = addresses[min(number, len(addresses)) - 1]
    return macro("panels", "seats", seat, segno.make_qr, addresses, chosen)


def ledger(seat: TableSeat, number: int | None = None) -> LongRead:
    """Return the read that draws the game's ledger, ending at scene `number`."""
    page, now = verbs_of(seat.game()).ledger, seat.campaign.state.scene
    if page is None:
        raise Forbidden(*_NO_SUCH_PAGE)
    last = min(number or now, now)
    return LongRead(None, f"{page[1]} --scene {max(last - _SCENES + 1, 1)}-{last}", "ledger")


class _Query(TypedDict, total=False):
    verb: str
    who: str
    line: str
    hand: str
    number: Ordinal
    scene: Ordinal
    before: Ordinal
    part: Place
    at: Place
    runs: Ordinal


_Panel = Callable[..., str | LongRead]
_FOR_EVERYONE: tuple[_Panel, ...] = (form, preview, character, story, missed)
_FOR_THE_REFEREE: tuple[_Panel, ...] = (
    *_FOR_EVERYONE,
    history,
    moment,
    entry,
    undo,
    verbs,
    offers,
    seats,
    ledger,
)
_FOR_THE_REFEREE += preparing.PANELS


def panel(seat: TableSeat, name: str, query: Mapping[str, str]) -> str | LongRead:
    """Call the named panel's function with a URL's query, if the seat may see that panel."""
    allowed = {
        make.__name__: make
        for make in (_FOR_THE_REFEREE if seat.name == REFEREE else _FOR_EVERYONE)
    }
    if name not in allowed:
        raise Forbidden(*_NO_SUCH_PAGE)
    try:
        given = signature(allowed[name]).bind(seat, **msgspec.convert(query, _Query, strict=False))
    except (msgspec.ValidationError, TypeError) as error:
        raise BadUsage(
            f"The address is not valid: {error}.", "Use the page's own buttons."
        ) from None
    return allowed[name](*given.args, **given.kwargs)
