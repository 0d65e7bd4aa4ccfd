"""Deciding entries anew on an amended line, each with the dice and the meaning that it had."""

from typing import Any

from msgspec.structs import replace

from pb_events.commands import Join
from pb_events.errors import BadUsage, Refusal, TooMuch
from pb_events.journal.entry import Entry
from pb_events.journal.meaning import Meanings, joiners
from pb_events.journal.timeline import Timeline
from pb_events.model.command import Command, Request
from pb_events.model.dice import Cup, Dice, Unrolled
from pb_events.model.events import EntryDropped, Overruled, Rolled
from pb_events.model.state import AnyStage
from pb_events.rules.deciding import REROLL_STRIDE, decide
from pb_events.rules.decision import AnyDecision, Decision
from pb_events.rules.joining import identities
from pb_events.rules.public_names import alike


class NewLine:
    """What becomes of some entries. A `blind` one raises `Unrolled` in place of a new die."""

    def __init__(self, timeline: Timeline, old: list[Entry], *, blind: bool) -> None:
        self._timeline, self._blind = timeline, blind
        scene = timeline.journal.links(old[0].parent).at.scene
        self._used = _indexes_used(scene, old)
        self._meanings = Meanings(scene)
        self.steps: list[tuple[Entry | None, Entry | None]] = []
        self.dropped: list[EntryDropped] = []
        self.rolled: list[tuple[int, Rolled]] = []

    def trial(self, request: Request[Command], old: Entry) -> Entry | None:
        """What the order would be in the old entry's place, if it needs no new die. Not staged."""
        try:
            decision, _ = self._decision(
                self._timeline.state_at(old.parent), request, old, typed=True
            )
            command = decide(self._timeline.journal.game, decision, request)
        except (Refusal, BadUsage, Unrolled):
            return None
        return replace(old, command=command, events=tuple(decision.events))

    def first(
        self, new: Request[Command] | None, old: Entry | None, time: int, forced: bool
    ) -> None:
        """The entry that the referee has put in, changed or taken out."""
        if new:
            self._write(new, old, time, typed=True, forced=forced)
        elif old:
            self._drop(old, "")

    def carry(self, old: Entry) -> None:
        """A later entry, which is dropped if it is now refused."""
        timeline = self._timeline
        try:
            command = self._meanings.translate(old.command, timeline.state)
            self._write(old.request(command), old, old.time, typed=False)
        except TooMuch:
            raise
        except (Refusal, BadUsage) as refusal:
            timeline.branch(timeline.head.number)
            self._drop(old, refusal.message)

    def _drop(self, old: Entry, refusal: str) -> None:
        self.dropped.append(EntryDropped(old.number, refusal))
        self._step(old, None)

    def _step(self, old: Entry | None, new: Entry | None) -> None:
        self.steps.append((old, new))
        self._meanings.learn(old, new)

    def _write(
        self,
        request: Request[Command],
        old: Entry | None,
        time: int,
        typed: bool,
        forced: bool = False,
    ) -> None:
        timeline = self._timeline
        decision, cup = self._decision(timeline.state, request, old, typed, forced)
        try:
            command = decide(timeline.journal.game, decision, request)
        except Unrolled:
            unfinished = timeline.write(
                request, decision.resolved(request.command), decision.events
            )
            self._step(old, unfinished)
            raise
        if not typed:
            self._require_distinct(decision)
        if typed and not forced and not any(isinstance(e, Overruled) for e in decision.events):
            request = replace(request, force="")
        links: dict[str, Any] = {"amending": True, "spare": cup.spare()}
        if old:
            as_played = (old.unchanged or not old.replaces) and not typed
            links["unchanged"] = as_played and tuple(decision.events) == old.events
            links |= {"replaces": old.number, "origin": old.origin or old.number}
        new = timeline.write(request, command, decision.events, played=time, **links)
        self.rolled += [(new.number, roll) for roll in new.rolls if cup.drew(roll)]
        self._step(old, new)

    def _require_distinct(self, decision: AnyDecision) -> None:
        """A stored entry may bring on names that print alike, but not like the amended one's."""
        _, amended = self.steps[0]
        for newcomer in joiners(amended.events) if amended else ():
            for other in (
                joiners(decision.events) if newcomer.id in decision.state.characters else ()
            ):
                if other.id != newcomer.id and alike(other.name, newcomer.name):
                    raise Refusal(f"{other.name} could not be told from {newcomer.name}.")

    def _decision(
        self,
        state: AnyStage,
        request: Request[Command],
        old: Entry | None,
        typed: bool,
        forced: bool = False,
    ) -> tuple[AnyDecision, Cup]:
        """A `typed` order is the referee's. Any other is an old entry's, with its names in full."""
        anew = typed and request.reroll not in ("", old and old.reroll)
        cup = Cup(
            self._timeline.seed,
            state,
            request.faces,
            kept=self._dice_of(old, request.command, state) if old and not anew else (),
            past=self._used,
            floor=(len(self._timeline.journal) + 1) * REROLL_STRIDE if anew else 0,
            blind=self._blind,
        )
        passed = (event for event in (old.events if old else ()) if isinstance(event, Overruled))
        decision: AnyDecision = Decision(
            state,
            cup,
            secret=request.secret,
            why=request.why,
            seat=request.seat,
            forced=forced,
            excused={(event.rule, self._meanings.id_of(event.about)) for event in passed},
            exact=not typed,
        )
        return decision, cup

    def _dice_of(self, old: Entry, command: Command, state: AnyStage) -> list[Rolled]:
        """Under their rollers' new ids. Someone who is only now joining rolls before having one."""
        heirs: dict[str, str] = {}
        if isinstance(command, Join) and old.dice:
            coming = identities(Decision(state, Dice()), command)
            heirs = {was.id: now.id for was, now in zip(joiners(old.events), coming, strict=False)}
        return [replace(r, who=heirs.get(r.who) or self._meanings.id_of(r.who)) for r in old.dice]


def _indexes_used(scene: int, entries: list[Entry]) -> dict[tuple[int, str, str], int]:
    """How far each roller had drawn. New dice come from beyond, so none is used twice."""
    used: dict[tuple[int, str, str], int] = {}
    for entry in entries:
        for roll in entry.dice:
            key = (scene, roll.who, roll.series)
            used[key] = max(used.get(key, 0), max(roll.draws, default=-1) + 1)
        scene = entry.at.scene
    return used
