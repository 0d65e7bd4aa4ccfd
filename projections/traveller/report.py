"""A standoff's events, as the referee needs them at the table."""

from pb_events.model.events import Event, Scores
from pb_events.model.names import short_list
from pb_events.traveller import events
from projections.text.lines import Line
from projections.text.rolls import Namer


def describe(e: Event, name: Namer) -> Line | None:
    match e:
        case events.CharacterMade():
            scores = _scores(e.stats + e.skills)
            return Line(f"{', '.join([scores, *e.weapons])}.", about=e.identity.name)
        case events.Given():
            return Line(f"given the {e.weapon}.", about=name(e.who))
        case events.WeaponDefined():
            return Line(f"{e.weapon}: {e.arms.kind}, {e.arms.damage}.")
        case events.SurpriseRolled():
            return Line(f"The {e.side} have surprise." if e.side else "Neither side has surprise.")
        case events.Hit():
            return Line(f"takes {e.damage} when the round ends.", about=name(e.target))
        case events.Alerted():
            return Line("surprised no longer.", about=name(e.who))
        case events.Healed():
            return Line(f"healed, to {_scores(e.stats)}.", "good", name(e.who))
        case events.Wounded():
            return Line(f"{name(e.who)}: takes {e.damage}, leaving {_scores(e.stats)}.", "bad")
        case events.Covered():
            prisoners = short_list(map(name, e.targets))
            capacity = f"The {e.weapon} covers {e.capacity} without penalty."
            return Line(f"{name(e.who)} covers {prisoners}. {capacity}")
        case events.Uncovered():
            return Line("no longer covered.", about=name(e.who))
        case events.Cowed():
            return Line("can only obey.", "warn", name(e.who))
        case events.Defied():
            return Line(f"{name(e.who)} {_DEFIANCE[e.how]} {name(e.target)}.")
        case events.Bound():
            return Line("bound.", about=name(e.who))
        case events.Finished():
            return Line(f"{name(e.who)} finishes {name(e.target)}.")
    return None


_DEFIANCE = {"rush": "rushes", "provoke": "provokes"}


def _scores(scores: Scores) -> str:
    return ", ".join(f"{name} {score}" for name, score in scores)
