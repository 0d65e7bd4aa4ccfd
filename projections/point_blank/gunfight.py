"""An exchange in a sentence: when, who, how, and what it did."""

from collections.abc import Iterator
from itertools import product

from pb_events.model.events import Event
from pb_events.point_blank.events.actions import Blocked, Fired, Struck
from pb_events.point_blank.state import Encounter
from projections.point_blank.exchanges import Exchange
from projections.story.wording import PARTICIPLE, PLURAL, SINGULAR, Wording, article
from projections.text.lines import series

_WORST_FIRST = (
    "dead",
    "mortal",
    "critical",
    "serious",
    "stunned",
    "minor",
    "flesh",
    "hit",
    "marked",
)


class Gunfight:
    """Tells the exchanges of one phase, in order."""

    def __init__(self, words: Wording, state: Encounter) -> None:
        self._words, self._state = words, state
        self._earlier: list[Exchange] = []

    def sentences(self, exchange: Exchange) -> Iterator[str]:
        words, first, attackers = self._words, exchange.declared[0], exchange.attackers
        if not isinstance(first, Blocked):
            yield self._attack(exchange, first)
            self._earlier.append(exchange)
        elif blow := series(self._results(exchange, "blow", PARTICIPLE)):
            yield words.about("blocked.counter", attackers, results=blow)
        elif not exchange.among_many:
            yield words.about("blocked.plain", attackers)
        if exchange.blocked and len(attackers) > 1:
            yield words.about("blocked.many", sorted(exchange.blocked))
        if len(exchange.jams) == 1:
            (jam,) = exchange.jams
            yield words.about("jammed", [jam.who], weapon=words.weapon(jam.weapon))
        elif exchange.jams:
            yield words.about("jammed-many", [jam.who for jam in exchange.jams])

    def _attack(self, exchange: Exchange, first: Fired | Struck) -> str:
        words, attackers = self._words, exchange.attackers
        form = PLURAL if len(attackers) > 1 else SINGULAR
        manner = "-".join(option for option in ("last", "aim") if getattr(first, option))
        lead = words.say(f"lead.{manner}", form) if manner else ""
        link, subject = self._link(exchange, first), words.names(attackers)
        if link and form == SINGULAR and self._earlier[-1].attackers == attackers:
            subject = words.pronoun(attackers[0]) or subject
        action = f"{link}{subject} {lead}{self._deed(exchange, first, form)}"
        if not (exchange.outcomes or exchange.specials):
            whom = words.names(exchange.aimed_at())
            return words.say(_miss_key(exchange, first), form, action=action, whom=whom)
        means = _means(first)
        if lead or " and " in action or len(exchange.outcomes) > 1 or words.turn("shape", 2):
            return f"{action}, {series(self._results(exchange, means, PARTICIPLE))}."
        return f"{action} and {series(self._results(exchange, means, form))}."

    def _link(self, exchange: Exchange, first: Fired | Struck) -> str:
        """How this attack stands in time to the others of its step."""
        step = [e for e in self._earlier if _goes_last(e.declared[0]) == _goes_last(first)]
        if not step or not self._state.fighting:
            return ""
        if step[-1].attackers == exchange.attackers and _other_hand(step[-1].declared[0], first):
            return self._words.say("link.other-hand")
        # Every other one is enough to keep the instant in mind, but the fallen always need it.
        struck = any(who in earlier.outcomes for earlier in step for who in exchange.attackers)
        return self._words.say("link.same-instant") if struck or len(step) % 2 else ""

    def _deed(self, exchange: Exchange, first: Fired | Struck, form: int) -> str:
        words, key = self._words, self._local(self._deed_key(exchange, first, form))
        weapon, own = words.weapon(first.weapon), words.own(exchange.attackers)
        deed = words.say(key, form, weapon=weapon, a_weapon=article(weapon), own=own)
        hostage = getattr(first, "hostage", "")
        if hostage and hostage not in exchange.outcomes:
            return f"{deed} past {words.name(hostage)}"
        return deed

    def _deed_key(self, exchange: Exchange, first: Fired | Struck, form: int) -> str:
        if isinstance(first, Struck):
            if form == PLURAL:
                return "struck.mob"
            return "struck.unarmed" if first.weapon == "unarmed" else "struck.armed"
        if form == PLURAL:
            grenades = all(_like(declared) == "grenade" for declared in exchange.declared)
            return "fired.grenades" if grenades else "fired.volley"
        shots = exchange.shots.get(first.who, 1)
        if shots > 1:
            return "fired.twice" if shots == 2 else "fired.often"
        key = f"fired.{_like(first)}"
        return key if key in self._words else "fired.once"

    def _results(self, exchange: Exchange, means: str, form: int) -> list[str]:
        words, clauses = self._words, []
        results = {who: (who in exchange.strays, r) for who, r in exchange.outcomes.items()}
        for stray, outcome in product((False, True), _WORST_FIRST):
            if whom := [who for who, result in results.items() if result == (stray, outcome)]:
                own_words = f"{means}.{outcome}" in words and not stray
                key = self._local(f"{means if own_words else 'result'}.{outcome}")
                clause = words.say(key, form, whom=words.names(whom))
                clauses.append(words.say("result.stray", result=clause) if stray else clause)
        for who, special in exchange.specials.items():
            if exchange.outcomes.get(who) != "dead":
                named = (list(results) == [who] and words.pronoun(who, "object")) or words.name(who)
                clauses.append(words.say(f"special-hit.{special}", form, whom=named))
        touched = {*exchange.outcomes, *exchange.specials, *exchange.blocked}
        if missed := [who for who in exchange.aimed_at() if who not in touched]:
            clauses.append(words.say("result.missed", form, whom=words.names(missed)))
        return clauses

    def _local(self, key: str) -> str:
        """The setting's own phrases, where it has any."""
        local = f"{self._state.setting}.{key}"
        return local if local in self._words else key


def _miss_key(exchange: Exchange, first: Fired | Struck) -> str:
    if exchange.blocked:
        return "sentence.parried"
    if isinstance(first, Fired) and first.cover:
        return "sentence.missed-cover"
    return "sentence.missed"


def _means(declared: Fired | Struck) -> str:
    if isinstance(declared, Struck):
        return "blow"
    return "blast" if _like(declared) == "grenade" else "shot"


def _goes_last(declared: Event) -> bool:
    return isinstance(declared, Fired | Struck) and bool(declared.last)


def _other_hand(one: Event, other: Event) -> bool:
    return isinstance(one, Fired) and isinstance(other, Fired) and one.hand != other.hand


def _like(declared: Event) -> str:
    return (declared.like or declared.weapon) if isinstance(declared, Fired) else ""
