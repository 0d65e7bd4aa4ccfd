"""Gathering each attack with its rolls, and with what it turned out to do when the step closed."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from pb_events.model.events import Died, Event, Rolled
from pb_events.point_blank.events.actions import Blocked, Checked, Fired, Struck
from pb_events.point_blank.events.harm import (
    Dazed,
    Floored,
    Hit,
    KnockedOut,
    Marked,
    SpecialHit,
    Stunned,
    TimerRolled,
    Wounded,
)
from pb_events.point_blank.events.honour import DishonourUsed
from pb_events.point_blank.events.sheets import Disarmed, Expended, Jammed

Declaration = Fired | Struck | Blocked
_BOOKKEEPING = TimerRolled | Expended | DishonourUsed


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
    aftermath: list[Event] = field(default_factory=list)
    among_many: bool = False
    """A parry of one blow in a mob's attack."""

    @property
    def attackers(self) -> list[str]:
        return [declaration.who for declaration in self.declared]

    def aimed_at(self) -> list[str]:
        """Those whom a roll was really made against."""
        targets: list[str] = []
        for each in self.declared:
            if isinstance(each, Fired):
                per_shot = len(each.targets) // each.shots
                targets += each.targets[: per_shot * self.shots.get(each.who, 0)]
            elif isinstance(each, Struck):
                targets += each.targets[:1]
        return list(dict.fromkeys(targets))


def gather(events: Sequence[Event]) -> list[Exchange | Event]:
    """The same events, with all that belongs to an attack folded into an `Exchange`."""
    items: list[Exchange | Event] = []
    exchanges: list[Exchange] = []
    current: dict[str, Exchange] = {}
    volley: Exchange | None = None
    succeeded: dict[str, bool] = {}
    for event in events:
        own = current.get(getattr(event, "who", ""))
        if isinstance(event, Declaration):
            if volley and _joins(volley, event):
                own = volley
            else:
                own = Exchange([])
                exchanges.append(own)
                items.append(own)
            own.declared.append(event)
            current[event.who] = own
            if not isinstance(event, Blocked):
                volley = own if event.volley else None
            elif attack := current.get(event.target):
                attack.blocked.add(event.who)
                own.among_many = attack is volley
        elif isinstance(event, Rolled):
            succeeded[event.who] = bool(event.success)
            if own:
                own.shots.setdefault(event.who, 0)
                if event.purpose == "attack":
                    own.shots[event.who] += 1
        elif own and isinstance(event, Hit):
            own.outcomes.setdefault(event.target, "hit")
            own.harms.setdefault(event.target, set()).add(event.harm)
            if event.stray:
                own.strays.add(event.target)
        elif own and isinstance(event, Marked):
            own.outcomes.setdefault(event.target, "marked")
        elif own and isinstance(event, SpecialHit):
            own.specials[event.target] = event.special
        elif own and isinstance(event, Jammed):
            own.jams.append(event)
        elif isinstance(event, Checked) and not event.targets and event.who in succeeded:
            # It may have been opposed by the hidden, whom any other outcome would give away.
            items.append(replace(event, outcome="success" if succeeded[event.who] else "failure"))
        elif not isinstance(event, _BOOKKEEPING) and not _claim(exchanges, event):
            items.append(event)
            volley = None
    return items


def _joins(volley: Exchange, event: Declaration) -> bool:
    first = volley.declared[0]
    if isinstance(event, Blocked) or isinstance(first, Blocked) or type(event) is not type(first):
        return False
    return event.volley and bool(first.last) == bool(event.last) and event.who not in volley.shots


def _claim(exchanges: list[Exchange], landing: Event) -> bool:
    """Give a wound, stun or death to the latest attack that was seen to deal it.

    One that nobody was seen to deal stands alone, so a secret attacker stays secret.
    """
    if isinstance(landing, Disarmed | KnockedOut):
        return _claim_aftermath(exchanges, landing)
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


def _claim_aftermath(exchanges: list[Exchange], landing: Disarmed | KnockedOut) -> bool:
    """A fall or a dropped gun goes with its cause, unless the victim is told acting after that."""
    for exchange in reversed(exchanges):
        if isinstance(landing, Disarmed) and exchange.specials.get(landing.who) == "disarm":
            exchange.specials[landing.who] = "disarmed"
            return True
        if exchange.outcomes.get(landing.who) in ("serious", "critical", "mortal"):
            exchange.aftermath.append(landing)
            return True
        if landing.who in exchange.attackers:
            break
    return False
