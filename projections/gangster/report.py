"""A gunfight's events, as the referee needs them at the table."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pb_events.gangster import events
from pb_events.gangster.state import Character, Gunfight
from pb_events.gangster.tables import arsenal
from pb_events.messages import Message, Suggestion, Term
from pb_events.model.events import Event
from pb_events.model.names import as_one_word, people
from projections.formatting.lines import Line, counted
from projections.formatting.naming import Namer, newcomer
from projections.game_views import WHO, Lines

LINES: Lines = {
    events.Ambushed: Line("ambushed, and loses this round.", "warn", WHO),
    events.Snapped: Line("a snap action.", about=WHO),
    events.RoundsFired: Line("{left} left in the {weapon:term}", "dim", indent=2),
    events.Shocked: Line("in shock, and loses the next round.", "warn", WHO),
    events.Recovered: Line("out of shock.", "good", WHO),
}


def describe(e: Event, name: Namer) -> Line | None:
    match e:
        case events.CharacterMade():
            scores = [Message(Term(what), f" {score}") for what, score in (*e.stats, *e.skills)]
            sheet = Message.join(", ", [*scores, *map(Term, e.weapons)])
            return Line(Message(sheet, "."), about=newcomer(e.identity))
        case events.WeaponDefined():
            arms, damage = e.arms, "/".join(dict.fromkeys(e.arms.damage))
            gun = f" to {arms.range} yards; holds {arms.holds}, fires {arms.shots} a round"
            numbers = f"): {damage}{gun if arms.holds else ''}."
            return Line(Message(Term(e.weapon), " (", Term(arms.skill), numbers))
        case events.Healed():
            left = ", ".join(f"{_place(location)} {wounds}" for location, wounds in e.wounds)
            return Line(f"healed, leaving {left}." if left else "no better.", "good", name(e.who))
        case events.Absorbed():
            return Line(
                Message(name(e.who), f": nothing gets through to the {_place(e.location)}.")
            )
        case events.Wounded():
            # A player's copy of the event has none of its numbers.
            wounds = counted(e.wounds, "wound") if e.wounds else "a wound"
            text = f"{wounds} to the {_place(e.location)}"
            if e.destroyed:
                text += ", which is destroyed"
            text += f" ({e.damage} damage, {e.absorbed} absorbed)." if e.wounds else "."
            return Line(Message(name(e.who), ": ", text), "bad")
    return None


def summary(happened: Sequence[Event], name: Namer) -> Iterator[Event]:
    """Replace a long burst's many wounds with one total for each target and hit location."""
    sums: dict[tuple[str, str], events.Wounded] = {}
    for e in happened:
        if isinstance(e, events.Wounded):
            before = sums.get((e.who, e.location), events.Wounded(e.who, e.location))
            sums[e.who, e.location] = replace(
                e,
                destroyed=before.destroyed or e.destroyed,
                wounds=before.wounds + e.wounds,
                damage=before.damage + e.damage,
                absorbed=before.absorbed + e.absorbed,
            )
    for e in happened:
        if not isinstance(e, events.Wounded):
            yield e
        elif (e.who, e.location) in sums:
            yield sums.pop((e.who, e.location))


def reminders(state: Gunfight) -> Iterator[Line]:
    """Ask for the range to any foe at whom a player could not yet declare a shot."""
    if not state.fighting:
        return
    guns = {kind for kind, arms in arsenal(state).items() if arms.holds}
    unplaced = [c for c in state.characters.values() if c.alive and not _has_range(c)]
    foes = [c for c in unplaced if c.side == "foes" and not c.hidden]
    due = (c for c in unplaced if c.player and not state.has_acted(c.id))
    if foes and any(guns.intersection(hero.weapons) for hero in due):
        place = Suggestion(f"place {as_one_word(c.id for c in foes)} --range 10", "Give the range")
        names = people(c.person for c in foes)
        yield Line(Message("Players cannot shoot at ", names, " without a range: ", place, "."))


def _has_range(character: Character) -> bool:
    return character.place is not None and character.place.range is not None


def _place(location: str) -> str:
    return Term(location).in_words()
