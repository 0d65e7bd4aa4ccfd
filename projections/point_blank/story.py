"""Telling Point Blank: each attack in a sentence, with what it did."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from pb_events.events import Event
from pb_events.point_blank.events.actions import Blocked, Checked, Fired, Struck, Surrendered
from pb_events.point_blank.events.harm import TimePassed
from pb_events.point_blank.events.honour import HonourAwarded, HonourChanged
from pb_events.point_blank.events.sheets import Disarmed, Drew, Dropped, Holstered
from pb_events.point_blank.state import Encounter
from projections.point_blank.exchanges import Exchange, gather
from projections.story.narrator import Block, Narrator
from projections.story.wording import PARTICIPLE, PLURAL, SINGULAR, article
from projections.text import duration, series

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


class Screenwriter(Narrator):
    score = "Honour"
    preludes = (*Narrator.preludes, "got-up", "woke")

    def __init__(self, system: str, state: Encounter) -> None:
        super().__init__(system, state)
        self._state = state
        self._reasons: dict[str, list[str]] = {}

    def sentences(self, events: Sequence[Event]) -> Iterator[str | Block]:
        earlier: list[Exchange] = []
        for fighting, items in groupby(gather(events), lambda item: isinstance(item, Exchange)):
            if not fighting:
                yield from self._between([item for item in items if isinstance(item, Event)])
                continue
            for item in items:
                assert isinstance(item, Exchange)
                yield from self._exchange(item, earlier)

    def key(self, event: Event) -> str:
        if isinstance(event, Checked):
            kind = "opposed" if event.targets else event.skill
            # Against only the hidden, "nothing is settled" would give them away.
            unopposed = event.outcome == "unsettled" and not event.targets
            outcome = "failure" if unopposed else event.outcome
            key = f"checked.{kind}.{outcome}"
            return key if key in self.words else f"checked.other.{outcome}"
        return super().key(event)

    def fields(self, event: Event) -> dict[str, str]:
        fields = super().fields(event)
        if isinstance(event, TimePassed):
            fields["time"] = duration(event.seconds)
        elif isinstance(event, HonourChanged):
            fields["points"] = str(abs(event.points))
        return fields

    def summary(self) -> list[Block]:
        blocks = super().summary()
        for player, reasons in sorted(self._reasons.items()):
            blocks.append(
                Block("note", self.words.say("reasons", player=player, reasons="; ".join(reasons)))
            )
        return blocks

    def _between(self, events: list[Event]) -> Iterator[str | Block]:
        """What is not an attack, less what the next event or the one before already says."""
        told: list[Event] = []
        giving_up = {event.who for event in events if isinstance(event, Surrendered)}
        for event, following in zip(events, [*events[1:], None], strict=True):
            if isinstance(event, HonourAwarded):
                self._award(event)
            elif (
                isinstance(event, Disarmed)
                and told
                and isinstance(told[-1], Disarmed)
                and told[-1].who == event.who
            ):
                yield from super().sentences(told[:-1])
                yield self.words.about("disarmed-twice", [event.who])
                told = []
            elif not (
                (
                    isinstance(event, Holstered)
                    and isinstance(following, Drew)
                    and following.who == event.who
                )
                or (type(event) is Dropped and event.who in giving_up)
            ):
                told.append(event)
        yield from super().sentences(told)

    def _award(self, award: HonourAwarded) -> None:
        self.scores[award.player] = self.scores.get(award.player, 0) + award.points
        late = f"scene {award.scene}" * (award.scene != self._state.scene)
        if reason := ", ".join(filter(None, [late, award.reason and f"“{award.reason}”"])):
            self._reasons.setdefault(award.player, []).append(reason)

    def _exchange(self, exchange: Exchange, earlier: list[Exchange]) -> Iterator[str]:
        words, first, attackers = self.words, exchange.declared[0], exchange.attackers
        if isinstance(first, Blocked):
            blow = series(self._results(exchange, "blow", PARTICIPLE))
            yield words.about(
                "blocked.counter" if blow else "blocked.plain", attackers, results=blow
            )
            return
        form = PLURAL if len(attackers) > 1 else SINGULAR
        lead = self._lead(first, form)
        link, subject = self._link(exchange, first, earlier), words.names(attackers)
        if link and form == SINGULAR and earlier[-1].attackers == attackers:
            subject = words.pronoun(attackers[0]) or subject
        action = f"{link}{subject} {lead}"
        action += self._deed(exchange, first, form)
        earlier.append(exchange)
        means = (
            "blow"
            if isinstance(first, Struck)
            else "blast"
            if _like(first) == "grenade"
            else "shot"
        )
        if not exchange.outcomes and not exchange.specials:
            key = "parried" if exchange.blocked else "missed"
            key = "missed-cover" if isinstance(first, Fired) and first.cover else key
            yield words.say(
                f"sentence.{key}", form, action=action, whom=words.names(exchange.aimed_at())
            )
        elif lead or " and " in action or len(exchange.outcomes) > 1 or words.turn("shape", 2):
            yield f"{action}, {series(self._results(exchange, means, PARTICIPLE))}."
        else:
            yield f"{action} and {series(self._results(exchange, means, form))}."
        if len(exchange.jams) == 1:
            yield words.about("jammed", [exchange.jams[0].who], **self.fields(exchange.jams[0]))
        elif exchange.jams:
            yield words.about("jammed-many", [jam.who for jam in exchange.jams])

    def _link(self, exchange: Exchange, first: Fired | Struck, earlier: list[Exchange]) -> str:
        """How this attack stands in time to the others of its step."""
        step = [e for e in earlier if bool(getattr(e.declared[0], "last", "")) == bool(first.last)]
        if not step or not self._state.fighting:
            return ""
        if step[-1].attackers == exchange.attackers and _other_hand(step[-1].declared[0], first):
            return self.words.say("link.other-hand")
        # Past the second, every other one is enough to keep the instant in mind.
        return self.words.say("link.same-instant") if len(step) % 2 else ""

    def _lead(self, first: Fired | Struck, form: int) -> str:
        key = (
            "last-aim"
            if first.last and first.aim
            else "last"
            if first.last
            else "aim" * bool(first.aim)
        )
        return self.words.say(f"lead.{key}", form) if key else ""

    def _deed(self, exchange: Exchange, first: Fired | Struck, form: int) -> str:
        words, own = self.words, self.words.own(exchange.attackers)
        weapon = self.fields(first)["weapon"]
        if isinstance(first, Struck):
            key = "struck.unarmed" if first.weapon == "unarmed" else "struck.armed"
            return words.say(key, form, weapon=weapon, own=own)
        if form == PLURAL:
            thrown = all(isinstance(d, Fired) and _like(d) == "grenade" for d in exchange.declared)
            key = "fired.grenades" if thrown else "fired.volley"
        elif (shots := exchange.shots.get(first.who, 1)) > 1:
            key = "fired.twice" if shots == 2 else "fired.often"
        else:
            key = next((k for k in [f"fired.{_like(first)}"] if k in words), "fired.once")
        deed = words.say(self._local(key), form, weapon=weapon, a_weapon=article(weapon), own=own)
        return (
            f"{deed} past {words.name(first.hostage)}"
            if first.hostage and first.hostage not in exchange.outcomes
            else deed
        )

    def _results(self, exchange: Exchange, means: str, form: int) -> list[str]:
        words, clauses = self.words, []
        for stray, outcome in product((False, True), _WORST_FIRST):
            results = exchange.outcomes.items()
            if whom := [
                who for who, r in results if (who in exchange.strays, r) == (stray, outcome)
            ]:
                key = (
                    f"{means}.{outcome}"
                    if f"{means}.{outcome}" in words and not stray
                    else f"result.{outcome}"
                )
                clause = words.say(self._local(key), form, whom=words.names(whom))
                clauses.append(words.say("result.stray", result=clause) if stray else clause)
        for who, special in exchange.specials.items():
            if exchange.outcomes.get(who) != "dead":
                clauses.append(words.say(f"special-hit.{special}", form, whom=words.name(who)))
        touched = {*exchange.outcomes, *exchange.specials, *exchange.blocked}
        if missed := [who for who in exchange.aimed_at() if who not in touched]:
            clauses.append(words.say("result.missed", form, whom=words.names(missed)))
        return clauses

    def _local(self, key: str) -> str:
        """The setting's own phrases, where it has any."""
        local = f"{self._state.setting}.{key}"
        return local if local in self.words else key


def _other_hand(one: Event, other: Event) -> bool:
    return isinstance(one, Fired) and isinstance(other, Fired) and one.hand != other.hand


def _like(fired: Fired) -> str:
    return fired.like or fired.weapon


NARRATOR = Screenwriter
