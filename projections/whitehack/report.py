"""A firefight's events, as the referee needs them at the table."""

from pb_events.model.events import Event
from pb_events.model.names import short_list
from pb_events.whitehack import events
from projections.text.lines import Line, counted
from projections.text.rolls import Namer

_MOVES = {
    "close": "a step or two",
    "short": "a short distance",
    "medium": "a medium distance",
    "long": "a long distance",
    "distant": "a great distance",
}


def describe(e: Event, name: Namer) -> Line | None:
    match e:
        case events.CharacterMade():
            numbers = f"HP {e.hp}, AV {e.av}, AC {e.ac}, ST {e.st}"
            return Line(f"{', '.join([numbers, *e.weapons])}.", about=e.identity.name)
        case events.Given():
            return Line(f"given the {e.weapon}.", about=name(e.who))
        case events.WeaponDefined():
            return Line(f"{e.weapon}: {e.arms.size}, {e.arms.damage}, {e.arms.reach or 'melee'}.")
        case events.Moved():
            return Line(f"moves {_MOVES[e.distance]}.", about=name(e.who))
        case events.Concealed():
            return Line(f"{e.weapon} hidden.", about=name(e.who))
        case events.Emptied():
            return Line(f"{e.weapon} empty.", "warn", name(e.who))
        case events.Swept():
            source = f" from {name(e.who)}" if e.who else ""
            return Line(f"{e.means.capitalize()}{source} on {short_list(map(name, e.targets))}.")
        case events.Hurt():
            return Line(f"loses {e.damage} HP.", "bad", name(e.who))
        case events.Healed():
            return Line(f"regains {e.points} HP.", "good", name(e.who))
        case events.FoeDropped():
            return Line(f"{name(e.who)} may --cleave into the next foe.", "good")
        case events.Dying():
            text = f"dies in {counted(e.rounds, 'round')}." if e.rounds else "no longer dying."
            return Line(text, "warn", name(e.who))
        case events.Afflicted():
            return Line(f"{e.condition}.", "warn", name(e.who))
        case events.Relieved():
            return Line(f"no longer {e.condition}.", about=name(e.who))
        case events.Waited():
            return Line("A time unit passes.")
    return None
