"""Telling Point Blank: its exchanges, what happens between them, and the Honour awarded."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from pb_events.model.events import Appeared, Event
from pb_events.model.state import AnyStage
from pb_events.point_blank.events.actions import Checked, Surrendered
from pb_events.point_blank.events.harm import TimePassed, Treated, WoundEased
from pb_events.point_blank.events.honour import HonourAwarded, HonourChanged
from pb_events.point_blank.events.sheets import Disarmed, Drew, Dropped, Holstered
from pb_events.point_blank.state import Encounter
from projections.point_blank.exchanges import Exchange, gather
from projections.point_blank.gunfight import Gunfight
from projections.story.narrator import Block, Narrator
from projections.text.lines import duration


class DisarmedTwice(Event, frozen=True, tag="disarmed-twice"):
    who: str


class Screenwriter(Narrator):
    score = "Honour"
    preludes = (*Narrator.preludes, "got-up", "woke")

    def __init__(self, folder: Path | None, state: AnyStage) -> None:
        super().__init__(folder, state)
        self._state = state.of(Encounter)
        self._reasons: dict[str, list[str]] = {}

    def sentences(self, events: Sequence[Event]) -> Iterator[str | Block]:
        gunfight = Gunfight(self.words, self._state)
        for fighting, group in groupby(gather(events), lambda item: isinstance(item, Exchange)):
            items = list(group)
            if not fighting:
                yield from self._between([item for item in items if isinstance(item, Event)])
                continue
            for exchange in items:
                assert isinstance(exchange, Exchange)
                yield from gunfight.sentences(exchange)
                yield from self._between(exchange.aftermath)

    def key(self, event: Event) -> str:
        if isinstance(event, Checked):
            key = f"checked.{'opposed' if event.targets else event.skill}.{event.outcome}"
            return key if key in self.words else f"checked.other.{event.outcome}"
        if isinstance(event, Treated) and event.patient == event.who:
            return f"treated.own.{str(event.success).lower()}"
        return super().key(event)

    def fields(self, event: Event) -> dict[str, str]:
        fields = super().fields(event)
        if isinstance(event, TimePassed):
            fields["time"] = duration(event.seconds)
        elif isinstance(event, HonourChanged):
            fields["points"] = str(abs(event.points))
        return fields

    def summary(self) -> list[Block]:
        return super().summary() + [
            Block("note", self.words.say("reasons", player=player, reasons="; ".join(reasons)))
            for player, reasons in sorted(self._reasons.items())
        ]

    def _between(self, events: list[Event]) -> Iterator[str | Block]:
        """What is not an attack, without saying anything twice."""
        told: list[Event] = []
        giving_up = {event.who for event in events if isinstance(event, Surrendered)}
        for event in events:
            if isinstance(event, HonourAwarded):
                self._award(event)
            elif told and (both := _as_one(told[-1], event)):
                told[-1] = both
            elif self.key(event) and not (type(event) is Dropped and event.who in giving_up):
                told.append(event)
        return super().sentences(told)

    def _award(self, award: HonourAwarded) -> None:
        self.scores[award.player] = self.scores.get(award.player, 0) + award.points
        parts = []
        if award.scene != self._state.scene:
            parts.append(self.words.say("late", points=award.points, scene=award.scene))
        if award.reason:
            parts.append(f"“{award.reason}”")
        if parts:
            self._reasons.setdefault(award.player, []).append(", ".join(parts))


def _as_one(first: Event, second: Event) -> Event | None:
    """The event that says all that these two do, if there is one."""
    if type(first) is TimePassed and type(second) is TimePassed:
        # Two waits may be one that a hidden character's crisis broke.
        return TimePassed(first.seconds + second.seconds)
    if getattr(first, "who", None) != getattr(second, "who", None):
        return None
    if isinstance(first, Disarmed) and isinstance(second, Disarmed):
        return DisarmedTwice(first.who)
    return second if (type(first), type(second)) in _SAID_BY_THE_SECOND else None


_SAID_BY_THE_SECOND = {(Holstered, Drew), (WoundEased, WoundEased), (Appeared, Surrendered)}
