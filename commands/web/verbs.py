"""The verbs that only the live table has. Of these, only `die` makes an entry."""

from typing import Literal

from commands.language.catalog import Catalog
from commands.language.parameters import for_players
from commands.language.parsing import read_faces
from commands.results import AnyResult, told
from commands.rights import Forbidden
from commands.seat import SHARED_VERBS
from commands.verbs import throwing
from commands.web import asking, limits
from commands.web.inbox import mark_read
from commands.web.missed import mark_looked
from commands.web.post_verbs import notify, ready
from commands.web.public_url import checked_url
from commands.web.table_seat import TableSeat
from commands.web.table_store import REFEREE, SCREEN, Hand
from pb_events.errors import BadUsage, Refusal
from pb_events.messages import AtTerminal, Message, Person, UserText
from pb_events.model.command import Name, Ordinal, PlayerName, Request, Text, Who, actor_of
from pb_events.model.names import find_player, slug
from pb_events.rules.engine_dice import ENGINE_ROLLS, engine_rolls
from pb_events.rules.joining import good_name, require_unreserved
from pb_events.rules.throwing import ENGINE, Die, answer
from projections.formatting.lines import Line
from projections.formatting.naming import player_name


@for_players("whose")
def ask(seat: TableSeat, whose: Literal["on", "players", "off"]) -> AnyResult:
    """Choose whose dice the table asks for. A player can choose only for their own seat."""
    data = seat.table.data
    for_a_player = whose == "players" or (whose == "on" and seat.name != REFEREE)
    if for_a_player and engine_rolls(seat.campaign.state):
        raise Refusal(ENGINE_ROLLS, "Only the referee can give a face.")
    if seat.name == REFEREE:
        data.throwing = {"on": {REFEREE, *data.players}, "players": set(data.players)}.get(
            whose, set()
        )
    elif whose == "players":
        raise Forbidden(
            "That is for the referee.", AtTerminal("`ask on` has you asked for your own dice.")
        )
    else:
        data.throwing = data.throwing - {seat.name} | ({seat.name} if whose == "on" else set())
    text = "The engine rolls." if whose == "off" else "The table will ask for the dice."
    return told({"ask": whose}, Line(text))


@for_players("face", "rest")
def die(
    seat: TableSeat,
    face: Name = "",
    *,
    rest: bool = False,
    back: bool = False,
    who: Who = "",
    cancel: bool = False,
) -> AnyResult:
    """Give the face of the die that is being asked for, or with `back` take a face back."""
    if cancel:
        if face or rest or back or who:
            raise BadUsage("--cancel goes alone.", "Try `die --cancel`.")
        return asking.call_off(seat)
    if back or who:
        return _take_back(seat, face, rest=rest, back=back, who=who)
    going, question = seat.table.data.going, seat.question
    if not (going and question):
        raise Refusal(
            "No die is wanted of you just now.",
            AtTerminal("A `go` asks for each in turn.", "You will be asked for each in turn."),
        )
    number, *more = read_faces("The die", face or ENGINE)
    if more:
        raise BadUsage("Give one face at a time.", "The next die may depend on it.")
    thrown = answer(question.wanted, number)
    if thrown.face is not None or not rest:
        seat.campaign.submit(Request(Die.of(thrown), seat=seat.player or ""))
    if rest:
        going.excused |= going.asked if seat.name == REFEREE else {seat.name}
        going.asked = going.asked - going.excused
    given = {"face": thrown.face}
    try:
        result = asking.continue_go(TableSeat(seat.table, REFEREE), going.line)
    except (Refusal, BadUsage) as error:
        what = "roll" if going.called else AtTerminal("`go`", "phase")
        stopped = Message("The die stands, but the ", what, " stops. ")
        result = told(given, Line(Message(stopped, error.problem), "warn"))
    return result if seat.name == REFEREE else told(given)


def _take_back(seat: TableSeat, face: str, *, rest: bool, back: bool, who: str) -> AnyResult:
    """Take a thrown face back, and lower the hand of the player who asked for that."""
    if face or rest or not back:
        raise BadUsage("--back goes alone, or with --who.", "Try `die --back --who joe`.")
    result = throwing.die(seat, back=True, who=who)
    taken, hands = seat.campaign.timeline.head.command, seat.table.data.hands
    roller = seat.campaign.state.characters.get(actor_of(taken))
    if roller and roller.player in hands and hands[roller.player].words == asking.WRONG_FACE:
        del hands[roller.player]
    return result


@for_players("text", "at")
def hand(seat: TableSeat, text: Text, *, at: Name = "") -> AnyResult:
    """Raise a player's hand, to object to something that has happened."""
    if seat.name == REFEREE or not text.strip():
        raise BadUsage(
            "Only a player can raise a hand, and it needs a few words.",
            AtTerminal("Try `hand I was in cover`."),
        )
    seat.table.data.hands[seat.name] = raised = Hand(text.strip(), at, seat.campaign.state.scene)
    return told({"hand": raised}, Line("Your hand is up."))


@for_players()
def lower(seat: TableSeat, player: PlayerName = "") -> AnyResult:
    """Lower a raised hand: a player's own, or for the referee anyone's."""
    hands = seat.table.data.hands
    if not hands or seat.name not in (REFEREE, *hands):
        raise Refusal("There is no hand to lower.", AtTerminal("A player raises one with `hand`."))
    name = seat.player or (find_player(player, hands) if player else next(iter(hands)))
    del hands[name]
    return told({"lowered": name})


@for_players("count", "story")
def seen(seat: TableSeat, count: Ordinal | None = None, *, story: bool = False) -> AnyResult:
    """Mark the seat's private messages as read, or with `story` all that has happened.

    `count` leaves any later messages unread.
    """
    if story:
        mark_looked(seat)
    else:
        mark_read(seat, count)
    return told({})


def invite(seat: TableSeat, player: PlayerName) -> AnyResult:
    """Make a seat and a link for a player who has no character yet."""
    name = slug(good_name(player))
    require_unreserved(name)
    if name in seat.table.data.keys or seat.campaign.state.called_now(name) != name:
        taken = Message("There is a seat called ", Person(name, player_name(name)), " already.")
        raise Refusal(taken, "Choose another name.")
    if len(seat.table.data.players) >= limits.PLAYERS:
        raise Refusal(
            f"A table seats {limits.PLAYERS} players.",
            AtTerminal("Start again with --new-keys.", "Restart the server with new keys."),
        )
    seat.table.data.new_key(name)
    line = Line(Message(Person(name, player_name(name)), " has a seat."), "good")
    return told({"player": name, "link": seat.table.link(name)}, line)


def rekey(seat: TableSeat, player: PlayerName = "", *, screen: bool = False) -> AnyResult:
    """Replace a seat's link, so that the old one stops working."""
    if bool(player) == screen:
        raise BadUsage("`rekey` takes a player, or --screen.", "`serve --new-keys` replaces all.")
    name = SCREEN if screen else find_player(player, seat.table.data.players)
    seat.table.data.new_key(name)
    return told({"link": seat.table.link(name)}, Line("The old link no longer works.", "good"))


def address(seat: TableSeat, url: Text = "", *, off: bool = False) -> AnyResult:
    """Set the address at which others reach the table, or with `off` stop using one."""
    if bool(url) == off:
        raise BadUsage(
            AtTerminal("`address` takes an address, or --off.", "The address is missing."),
            "Give one such as https://table.example.com.",
        )
    data, url = seat.table.data, url and checked_url(url)
    seat.table.network.on_new_url(url)
    data.url = data.usual_url = url
    begin = Message("Links now begin with ", UserText(seat.table.addresses()[0]), ".")
    return told({"url": url or None}, Line(begin, "good"))


OWN = (ask, die, hand, lower, seen, invite, rekey, address, ready, notify)
CATALOG = Catalog(*SHARED_VERBS, *OWN)
