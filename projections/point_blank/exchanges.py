"""Gathering each attack with its rolls, and with what it turned out to do when the step closed."""

from collections.abc import Sequence

from msgspec import Struct, field

from pb_events.events import Died, Event, Rolled
from pb_events.point_blank.events.actions import Blocked, Fired, Struck
from pb_events.point_blank.events.harm import (
    Dazed,
    Floored,
    Hit,
    Marked,
    SpecialHit,
    Stunned,
    TimerRolled,
    Wounded,
)
from pb_events.point_blank.events.honour import DishonourUsed
from pb_events.point_blank.events.sheets import Disarmed, Expended, Jammed

Declaration = Fired | Struck | Blocked
_BOOKKEEPING = Rolled | TimerRolled | Expended | DishonourUsed


class Exchange(Struct):
    """One attack, a whole volley, or a parry with any counterblow."""

    declared: list[Declaration]
    shots: dict[str, int] = field(default_factory=dict)
    """How many rolls to hit each attacker made. A jam can make it fewer than declared."""
    harms: dict[str, set[str]] = field(default_factory=dict)
    outcomes: dict[str, str] = field(default_factory=dict)
    """For each target: "hit" until something is seen to land."""
    specials: dict[str, str] = field(default_factory=dict)
    strays: set[str] = field(default_factory=set)
    blocked: set[str] = field(default_factory=set)
    jams: list[Jammed] = field(default_factory=list)

    @property
    def attackers(self) -> list[str]:
        return [declaration.who for declaration in self.declared]

    def aimed_at(self) -> list[str]:
        """Those whom a roll was really made against."""
        targets: list[str] = []
        for each in self.declared:
            if isinstance(each, Fired):
                targets += each.targets[
                    : len(each.targets) // each.shots * self.shots.get(each.who, 0)
                ]
            elif isinstance(each, Struck):
                targets += each.targets[:1]
        return list(dict.fromkeys(targets))


def gather(events: Sequence[Event]) -> list[Exchange | Event]:
    """The same events, with all that belongs to an attack folded into an `Exchange`."""
    items: list[Exchange | Event] = []
    exchanges: list[Exchange] = []
    current: dict[str, Exchange] = {}
    for event in events:
        own = current.get(getattr(event, "who", ""))
        if isinstance(event, Declaration):
            if isinstance(event, Blocked) and event.target in current:
                current[event.target].blocked.add(event.who)
            if not (
                exchanges and items[-1] is exchanges[-1] and _same_volley(exchanges[-1], event)
            ):
                exchanges.append(Exchange([]))
                items.append(exchanges[-1])
            exchanges[-1].declared.append(event)
            current[event.who] = exchanges[-1]
        elif own and isinstance(event, Rolled):
            own.shots[event.who] = own.shots.get(event.who, 0) + (event.purpose == "attack")
        elif own and isinstance(event, Hit | Marked):
            own.outcomes.setdefault(event.target, "hit" if isinstance(event, Hit) else "marked")
            own.harms.setdefault(event.target, set()).add(getattr(event, "harm", ""))
            own.strays.update([event.target] * getattr(event, "stray", False))
        elif own and isinstance(event, SpecialHit):
            own.specials[event.target] = event.special
        elif own and isinstance(event, Jammed):
            own.jams.append(event)
        elif not isinstance(event, _BOOKKEEPING) and not _claim(exchanges, event):
            items.append(event)
    return items


def _same_volley(exchange: Exchange, event: Declaration) -> bool:
    first = exchange.declared[0]
    if not (
        isinstance(first, Fired) and isinstance(event, Fired) and first.volley and event.volley
    ):
        return False
    return bool(first.last) == bool(event.last) and event.who not in exchange.shots


def _claim(exchanges: list[Exchange], landing: Event) -> bool:
    """Give a wound, stun or death to the latest attack that was seen to deal it.

    One that nobody was seen to deal stands alone, so a secret attacker stays secret.
    """
    if isinstance(landing, Disarmed):
        for exchange in exchanges:
            if exchange.specials.get(landing.who) == "disarm":
                exchange.specials[landing.who] = "disarmed"
                return True
    if isinstance(landing, Dazed | Floored):
        return any(landing.who in exchange.specials for exchange in exchanges)
    if isinstance(landing, Died) and not landing.cause:
        outcome, harms = "dead", {"dead", "fatal"}
    elif isinstance(landing, Stunned):
        outcome, harms = "stunned", {"stunned"}
    elif isinstance(landing, Wounded) and landing.wound != "fatal":
        outcome, harms = landing.wound, {landing.wound}
    else:
        return False
    for exchange in reversed(exchanges):
        if exchange.outcomes.get(landing.who) == "hit" and harms & exchange.harms[landing.who]:
            exchange.outcomes[landing.who] = outcome
            return True
    return False
