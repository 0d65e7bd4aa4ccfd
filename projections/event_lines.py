"""One event as a line of a report: the shared events here, and a game's through its reporter."""

from collections.abc import Iterator
from string import Formatter

import msgspec

from pb_events.messages import (
    AtTerminal,
    EntryNumber,
    Message,
    MessageLike,
    Person,
    Suggestion,
    Term,
    UserText,
)
from pb_events.model import events
from pb_events.model.command import tag_of
from pb_events.model.events import Event
from pb_events.model.field_roles import fields_with_role
from pb_events.model.names import people, player_from_id
from pb_events.model.state import AnyStage
from pb_events.rules import (
    declaring,
    items,
    marks,
    places,
    proposing,
    renaming,
    returning,
    scenes,
    sides,
    throwing,
    tracks,
)
from pb_events.rules.parts import hit_points
from pb_events.rules.parts.joining import SheetMade
from pb_events.rules.parts.rolling import Attempted
from pb_events.rules.rounds import events as rounds
from pb_events.rules.rounds.initiative import InitiativeRolled
from projections.board_text import field_words, place_words, side_words, value_words
from projections.formatting.lines import Line, Tone, counted, series
from projections.formatting.naming import Namer, by_id, newcomer
from projections.formatting.parts import RoundAndPhase
from projections.game_views import LEADS_TO, WHO, Lines, Reporter

_PAUSED = Message(
    "It stops here, before anything lands. Another ", Suggestion("go", "Go"), " goes on."
)
SHARED_LINES: Lines = {
    events.Started: Line("A new {system:term} campaign."),
    events.SceneOpened: Line("Scene {scene}: {title}", "head"),
    events.FightBegan: Line("The fight begins."),
    events.FightEnded: Line("The fight is over."),
    events.Died: Line("dead.", "bad", WHO),
    events.Revived: Line("alive again.", "good", WHO),
    events.Disclosed: Line("Everyone is told of {entry:entry}, as a flashback."),
    events.Highlighted: Line("The recap will keep {entry:entry}."),
    events.Overruled: Line("Overruled: {refusal}", "warn"),
    proposing.Proposed: Line("{proposal.name}, {player:player}'s new hero, waits for the referee."),
    renaming.PlayerRenamed: Line("The player {old:player} is now called {new:player}."),
    proposing.Declined: Line("{player:player}'s new hero is sent back."),
    declaring.Lapsed: Line("{actors} cannot {verb} as declared: {refusal}", "warn"),
    declaring.Withdrawn: Line("nothing declared now.", about="{actors}"),
    declaring.Paused: Line(_PAUSED, "warn"),
    items.ItemWritten: Line("{label} now reads: “{text}”"),
    items.ItemEnded: Line("{label} is gone."),
    items.ItemsLeft: None,
    items.ItemsReturned: None,
    tracks.TrackEnded: Line("{label} ends at {value} of {of}."),
    throwing.DieUsed: None,
    rounds.OrderSet: Line("Order: {order}."),
    rounds.Passed: Line("passes.", about=WHO),
    rounds.Fell: Line("unconscious.", "bad", WHO),
    InitiativeRolled: None,
    **dict.fromkeys((events.Begun, events.PhaseBegan, events.Rebilled, events.ActedUnseen)),
    **dict.fromkeys((events.EntryDropped, events.Reworded, events.Retitled, rounds.TurnTaken)),
    **dict.fromkeys((events.Veiled, events.Unveiled, events.Seemed, marks.PassedUnseen)),
    **dict.fromkeys((declaring.Resolved, proposing.Accepted)),
}


def describe(reporter: Reporter[AnyStage], event: Event, name: Namer) -> Line | None:
    """Return the referee's line for an event, or None if the event needs none."""
    for lines in (reporter.lines, SHARED_LINES):
        if type(event) in lines:
            return (line := lines[type(event)]) and _filled(line, event, name)
    if reporter.describe:
        return reporter.describe(event, name) or _shared_line(event, name)
    is_own = not type(event).__module__.startswith("pb_events.")
    return _shared_line(event, name) or (_listing(event, name) if is_own else None)


def _listing(event: Event, name: Namer) -> Line:
    """Return the default line for a game's event: its tag and fields, as in "won (rival Kane)"."""
    fields, ids = msgspec.to_builtins(event), fields_with_role(type(event))
    del fields["type"]
    who = fields.pop("who") if "who" in ids and isinstance(fields.get("who"), str) else ""
    details = Message.join(
        ", ",
        (
            Message(Term(field), " ", value_words(value, name if field in ids else UserText))
            for field, value in fields.items()
        ),
    )
    text = Message(Term(tag_of(event)).in_words(), Message(" (", details, ")") if details else "")
    return Line(Message(text, "."), about=name(who) if who else "")


def has_other_public_name(event: events.Appeared, name: Namer) -> bool:
    """Return whether the players know a group's member by another name or number."""
    return bool(event.number) and f"{event.billing}{event.number}" != name(event.who).typed


def needing(declared: declaring.Declared) -> str:
    """Word the numbers that a declaration's rolls will need, as in ", needing 13 and 9"."""
    return f", needing {' and '.join(map(str, declared.needs))}" if declared.needs else ""


def _shared_line(event: Event, name: Namer) -> Line | None:
    match event:
        case events.Said():
            words = Message(name(event.who), ": “", UserText(event.text), "”")
            return Line(Message(_only_to(event.to), words))
        case events.Noted():
            return Line(Message(_only_to(event.to), UserText(event.text)))
        case events.EveningBegan():
            title = Message(": ", UserText(event.title)) if event.title else "."
            return Line(Message("A new evening", title), "head")
        case events.PhaseSkipped():
            at, idle = RoundAndPhase(event.round, event.phase), people(map(by_id(name), event.idle))
            return Line(Message("In ", at, ", ", idle, " could now have acted."), "warn")
        case events.Appeared() if has_other_public_name(event, name):
            public = UserText(f"{event.billing} {event.number}")
            return Line(Message("known to the players as ", public, "."), about=name(event.who))
        case events.Appeared():
            return Line("in view.", "dim", name(event.who))
        case SheetMade():
            listed = ((path.split(".", 1)[-1], value) for path, value in event.values)
            values = (
                Message(Term(field), " ", field_words(field, value))
                for field, value in listed
                if field != "max_hp"
            )
            sheet = Message.join(", ", values) or "on stage"
            return Line(Message(sheet, "."), about=newcomer(event.identity))
        # A player's copy of these two has no number.
        case hit_points.Damaged(who, damage):
            return Line(f"loses {damage} HP." if damage else "hurt.", "bad", name(who))
        case hit_points.Healed(who, points):
            return Line(f"regains {points} HP." if points else "healed.", "good", name(who))
        case Attempted():
            on = Message(" on ", people(map(name, event.targets))) if event.targets else ""
            return Line(Message(Term(event.verb), on, "."), about=name(event.who))
        case returning.CameOn():
            return Line("on stage.", about=newcomer(event.identity))
        case events.Removed():
            return Line("off the stage.", about=by_id(name)(event.who))
        case events.StageCleared():
            leaving = people(map(by_id(name), event.leaving))
            return Line(Message("Leaving with the scene: ", leaving, "."), "dim")
        case scenes.AdventureLoaded():
            length = f", in {counted(event.scenes, 'scene')}."
            return Line(Message("The adventure ", Term(event.scenario), length))
        case places.Placed():
            words = Message.join(", ", place_words(msgspec.to_builtins(event.spot or {}), name))
            return Line(Message(words or "in the open", "."), about=name(event.who))
        case marks.MarkEnded():
            end = "." if event.real else ", as far as the players know."
            return Line(Message("no longer ", UserText(event.label), end), about=name(event.who))
        case marks.MarkPut():
            mod = f" ({event.mark.mod:+} on their rolls)" if event.mark.mod else ""
            return Line(Message(UserText(event.label), f"{mod}."), "warn", name(event.who))
        case items.ItemMade() | items.ItemMoved():
            holder = name(event.who) if event.who else "nobody"
            now = " is with " if isinstance(event, items.ItemMade) else " is now with "
            return Line(Message(UserText(event.label), now, holder, "."))
        case tracks.TrackSet():
            count = f": {event.value} of {event.of}{'' if event.seen else ', still secret'}."
            text = Message(UserText(event.label), count, " It is full." * event.full)
            return Line(text, "warn" if event.full else "")
        case sides.SideTaken():
            return Line(f"{side_words(event.side)}.", about=name(event.who))
        case events.FieldSet():
            value = field_words(event.field, event.value)
            return Line(Message(Term(event.field), " set to ", value, "."), about=name(event.who))
        case events.RuleSwitched():
            switched = f" is {'on' if event.on else 'off'} from here."
            return Line(Message("House rule ", Term(event.rule), switched))
        case rounds.Attacked():
            tone: Tone = "bad" if event.result in ("hit", "critical") else ""
            told_by_the_roll = event.result in ("hit", "miss") and not event.melee
            result = "" if told_by_the_roll else f": {event.result}"
            return Line(Message(name(event.target), result), tone, joins=LEADS_TO)
        case rounds.Tested():
            verdict = " succeeds." if event.success else " fails."
            return Line(Message(Term(event.skill), verdict), about=name(event.who))
        case rounds.Armed():
            return Line(Message("given the ", Term(event.weapon), "."), about=name(event.who))
        case rounds.Loaded():
            return Line(Message(Term(event.weapon), " reloaded."), about=name(event.who))
        case events.Idled():
            left = f" did not use the {event.left}." if event.left else " took no action."
            return Line(Message(people(map(name, event.actors)), left), "dim")
        case throwing.FacesDropped(actors):
            whose = people(map(name, actors))
            return Line(Message("The engine will roll for ", whose, " after all."), "warn")
        case throwing.DieThrown(die):
            face = f"thrown as {die.face}" if die.face else "left to the engine"
            return Line(Message(Term(die.purpose), f" d{die.sides} {face}."), about=name(die.who))
        case throwing.DieDiscarded(die):
            face = f"the {die.face} thrown" if die.face else "the engine's die"
            text = Message(f"{face} for ", Term(die.purpose), " is taken back.")
            return Line(text, "warn", name(die.who))
        case events.PassedOver():
            label = AtTerminal(event.what, UserText(event.label or event.what))
            what = Message(" (", label, ")") if event.what else ""
            return Line(Message("Passed over", what, ": ", UserText(event.refusal)), "warn")
        case declaring.Declared():
            will = f"will {event.declaration.verb}{needing(event)}."
            if old := list(dict.fromkeys(each.verb for each in event.replaces)):
                will += f" It replaces the declared {series(old)}."
            text = Message.join(" ", (will, *map(UserText, event.cautions)))
            return Line(text, about=people(map(name, event.declaration.actors)))
    return None


def _only_to(readers: tuple[str, ...]) -> MessageLike:
    return Message("To ", people(map(player_from_id, readers)), " only. ") if readers else ""


def _filled(template: Line, event: Event, name: Namer) -> Line:
    """Fill a line's placeholders from the event's fields. `Lines` describes their forms."""
    formatter, fields = Formatter(), msgspec.structs.asdict(event)

    def part(field: str, form: str) -> MessageLike:
        value, _ = formatter.get_field(field, (), fields)
        if field in fields_with_role(type(event)):
            return name(value) if isinstance(value, str) else people(map(name, value))
        match form:
            case "term":
                return Term(value)
            case "player":
                return player_from_id(value)
            case "entry":
                return EntryNumber(value)
        return UserText(value) if isinstance(value, str) else format(value, form)

    def fill(text: MessageLike) -> Iterator[MessageLike]:
        for each in Message(text).parts:
            if not isinstance(each, str):
                yield each
                continue
            for words, field, form, _ in formatter.parse(each):
                yield words
                if field:
                    yield part(field, form or "")

    about = Message(*fill(template.about))
    subject = Person(str(about), about.in_words()) if about else ""
    return template._replace(message=Message(*fill(template.message)), about=subject)
