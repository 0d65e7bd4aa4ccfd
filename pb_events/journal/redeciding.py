"""Deciding past entries again after an amendment, with the same dice and the same characters."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from pb_events.commands import Join, Withdraw
from pb_events.errors import BadUsage, Refusal
from pb_events.journal.entry import Entry
from pb_events.journal.id_remapping import IdMap, joiners
from pb_events.journal.outcomes import same_outcome
from pb_events.journal.past import JournalPast
from pb_events.journal.playing import lapse
from pb_events.journal.timeline import Timeline
from pb_events.messages import Message, UserText
from pb_events.model.command import Command, Request
from pb_events.model.dice import Dice, EntryDice, Kept, Unrolled, kept_of
from pb_events.model.events import TABLE, EntryDropped, Event, Overruled, Rolled
from pb_events.model.field_roles import renamed
from pb_events.model.names import as_one_word
from pb_events.model.state import AnyStage, Declaration
from pb_events.rules.deciding import REROLL_STRIDE, decide
from pb_events.rules.decision import AnyDecision, Decision
from pb_events.rules.declaring import (
    Declared,
    Lapsed,
    Resolved,
    by_its_actors,
    in_turn,
    next_to_resolve,
    request_for,
    waiting,
)
from pb_events.rules.joining import identities
from pb_events.rules.public_names import alike
from pb_events.rules.throwing import DieUsed


class Redecider:
    """Decides old entries again on a new branch, and records what becomes of each.

    With `blind`, it raises `Unrolled` rather than roll a new die, so that a dry run reveals none.
    """

    def __init__(self, timeline: Timeline, old: list[Entry], *, blind: bool) -> None:
        self._timeline, self._blind = timeline, blind
        start = timeline.state_at(old[0].parent)
        self._used = _indexes_used(start.scene, old)
        self._id_map = IdMap(start.scene, start.renames)
        self._old = old
        self._done: set[int] = set()
        self._typed: set[str] = set()
        """The declarations that the amendment itself has made."""
        self._same_words = False
        """True if the amendment has left the `--how` text of those declarations unchanged."""
        self.steps: list[tuple[Entry | None, Entry | None]] = []
        self.dropped: list[EntryDropped] = []
        self.rolled: list[tuple[int, Rolled]] = []

    def trial(self, request: Request[Command], old: Entry) -> Entry | None:
        """Return the entry that `request` would make in place of `old`, without staging it.

        Return None if the request is refused, or needs a new die.
        """
        try:
            state = self._timeline.state_at(old.parent)
            decision, _ = self._decision(state, request, old, typed=True)
            command = decide(self._timeline.journal.game, decision, request)
        except (Refusal, BadUsage, Unrolled):
            return None
        return replace(old, command=command, events=tuple(decision.events))

    def first(
        self, new: Request[Command] | None, target: Entry, *, insert: bool, forced: bool
    ) -> None:
        """Stage the referee's own change: insert `new` before `target`, replace it, or drop it."""
        old = None if insert else target
        declared = self._declaration_of(old) if old else None
        if new:
            made = self._write(new, old, target.time, typed=True, forced=forced, declared=declared)
            self._typed = {e.declaration.request for e in made.events if isinstance(e, Declared)}
            self._same_words = not insert and new.how == target.how
            return
        self.drop(target, "")
        if declared:
            # Withdraw the declaration too, or the remainder of its `go` would still resolve it.
            gone = Request(Withdraw(as_one_word(declared.actors), declared.slots))
            self._write(gone, None, target.time, typed=False)

    def carry(self, old: Entry) -> None:
        """Decide a later entry again, and drop it if it is now refused."""
        if old.mode in ("resolve", "go"):
            self._resolve_up_to(old)
        if old.number in self._done:
            return
        if old.mode == "resolve":
            self.drop(old, "It is no longer declared.")
        elif why := self._timeline.refusal_of(partial(self._again, old)):
            self.drop(old, why)

    def request_of(self, old: Entry) -> Request[Command]:
        """Return an old entry's request, with its ids translated for the new branch."""
        id_map, state = self._id_map, self._timeline.state
        request = old.request(id_map.translate(old.command, state))
        return replace(request, seat=id_map.player(old.seat, state))

    def _again(self, old: Entry) -> None:
        request = self.request_of(old)
        if old.mode == "skip":
            links = self._links(old, old.events, typed=False)
            self._step(old, self._timeline.write(request, old.command, old.events, **links))
        else:
            self._write(request, old, old.time, typed=False)

    def _resolve_up_to(self, old: Entry) -> None:
        """Resolve the waiting declarations in their new order, up to the one in `old`."""
        timeline, game = self._timeline, self._timeline.journal.game
        while old.mode == "go" or (old.number not in self._done and self._declaration_of(old)):
            declared = next_to_resolve(game, timeline.state, all_=True)
            if declared is None:
                return
            was = self._resolution_of(declared, old)
            request = request_for(game, timeline.state, declared)
            # Prefer the old entry's command to the declaration's, since it may have been amended.
            if was and declared.request not in self._typed:
                with suppress(Refusal):
                    same = was.request(self._id_map.translate(was.command, timeline.state))
                    request = by_its_actors(game, timeline.state, declared, same)
            elif was and self._same_words:
                request = replace(request, how=was.how)
            request = replace(request, mode="resolve")
            resolve = partial(self._write, request, was, old.time, typed=False, declared=declared)
            if why := timeline.refusal_of(resolve):
                links = self._links(was, (), typed=False) | {"played": old.time}
                links["spare"] = tuple(was.dice) if was else ()
                links["unchanged"] = bool(was and was.as_played and not was.dice)
                self._step(was, lapse(timeline, request, declared, why, **links))

    def _answers(self, old: Entry, declared: Declaration) -> bool:
        ends = (event for event in old.events if isinstance(event, Resolved | Lapsed))
        meant = self._id_map.id_of
        return any(declared.meets(map(meant, end.actors), end.slots) for end in ends)

    def _declaration_of(self, old: Entry) -> Declaration | None:
        game, state = self._timeline.journal.game, self._timeline.state
        standing = waiting(state) if old.mode == "resolve" else ()
        answered = (each for each in standing if self._answers(old, each))
        return next((in_turn(game, state, each) for each in answered), None)

    def _resolution_of(self, declared: Declaration, since: Entry) -> Entry | None:
        """Return the old entry, from `since` on in this phase, that resolved a declaration."""
        start = bisect_left(self._old, since.number, key=lambda entry: entry.number)
        for old in (self._old[place] for place in range(start, len(self._old))):
            if old.at != since.at or old.mode == "go":
                break
            if (
                old.mode == "resolve"
                and old.number not in self._done
                and self._answers(old, declared)
            ):
                return old
        return None

    def drop(self, old: Entry, refusal: str) -> None:
        self.dropped.append(EntryDropped(old.number, refusal))
        self._step(old, None)

    def _step(self, old: Entry | None, new: Entry | None) -> None:
        self.steps.append((old, new))
        self._id_map.learn(old, new)
        if old:
            self._done.add(old.number)

    def _write(
        self,
        request: Request[Command],
        old: Entry | None,
        time: int,
        *,
        typed: bool,
        forced: bool = False,
        declared: Declaration | None = None,
    ) -> Entry:
        timeline = self._timeline
        decision, dice = self._decision(timeline.state, request, old, typed, forced, declared)
        try:
            command = decide(timeline.journal.game, decision, request, declared)
        except Unrolled:
            unfinished = timeline.write(
                request, decision.resolved(request.command), decision.events
            )
            self._step(old, unfinished)
            raise
        if not typed:
            self._require_distinct(decision)
        elif not forced and not any(isinstance(e, Overruled) for e in decision.events):
            request = replace(request, force="")
        links = self._links(old, decision.events, typed)
        links |= {"played": time, "spare": dice.spare()}
        new = timeline.write(request, command, decision.events, **links)
        self.rolled += [(new.number, roll) for roll in new.rolls if dice.drew(roll)]
        self._step(old, new)
        return new

    @staticmethod
    def _links(old: Entry | None, events: Sequence[Event], typed: bool) -> dict[str, Any]:
        if old is None:
            return {"amending": True}
        return {
            "amending": True,
            "played": old.time,
            "asked": old.asked,
            "replaces": old.number,
            "origin": old.first_number,
            "unchanged": old.as_played and not typed and same_outcome(events, old.events),
        }

    def _require_distinct(self, decision: AnyDecision) -> None:
        """Refuse a later entry that adds a name which looks like one that the amendment added."""
        amended = self.steps[0][1] if self.steps else None
        newcomers = joiners(amended.events) if amended else []
        for newcomer in (each for each in newcomers if each.id in decision.state.characters):
            for other in joiners(decision.events):
                if other.id != newcomer.id and alike(other.name, newcomer.name):
                    later, earlier = UserText(other.name), UserText(newcomer.name)
                    raise Refusal(Message(later, " could not be told from ", earlier, "."))

    def _decision(
        self,
        state: AnyStage,
        request: Request[Command],
        old: Entry | None,
        typed: bool,
        forced: bool = False,
        declared: Declaration | None = None,
    ) -> tuple[AnyDecision, EntryDice]:
        """Build the `Decision` and dice for deciding a request again.

        `typed` is True for the referee's new request, and False for an old entry's, whose names are
        already ids.
        """
        anew = typed and request.reroll not in ("", old and old.reroll)
        as_declared = declared and declared.request in self._typed
        dice = EntryDice(
            self._timeline.seed,
            state,
            request.faces,
            kept=self._kept(old, request.command, state) if old and not anew else None,
            past=self._used,
            floor=(len(self._timeline.journal) + 1) * REROLL_STRIDE if anew else 0,
            blind=self._blind,
            ahead="" if typed or not declared else "new" if as_declared else "used",
        )
        passed = (event for event in (old.events if old else ()) if isinstance(event, Overruled))
        decision: AnyDecision = Decision(
            state,
            dice,
            secret=request.secret,
            why=request.why,
            seat=request.seat,
            forced=forced,
            excused={(event.rule, self._id_map.id_of(event.about)) for event in passed}.union(
                declared.excused if declared else ()
            ),
            past=JournalPast(self._timeline),
            exact=not typed,
        )
        return decision, dice

    def _kept(self, old: Entry, command: Command, state: AnyStage) -> Kept:
        """Return an old entry's dice for reuse, except faces whose `die` entry is dropped."""
        kept = kept_of(self._dice_of(old, command, state))
        unmatched = {key: list(faces) for key, faces in kept.items()}
        standing = [die for die in state.thrown if die.face]
        used = (renamed(e.die, self._id_map.id_of) for e in old.events if type(e) is DieUsed)
        for die in used:
            if die.face is None:
                continue
            key = die.who, die.purpose, die.sides
            place = unmatched[key].index((die.face, TABLE))
            unmatched[key][place] = None
            same = (each for each in standing if (each.action, each.roll) == (die.action, die.roll))
            if next(same, None) == die:
                standing.remove(die)
            else:
                kept[key][place] = None
        return kept

    def _dice_of(self, old: Entry, command: Command, state: AnyStage) -> list[Rolled]:
        """Return an old entry's rolls, under the new ids of the characters who rolled."""
        new_ids: dict[str, str] = {}
        if isinstance(command, Join) and old.dice:
            coming = identities(Decision(state, Dice()), command)
            new_ids = {
                was.id: now.id for was, now in zip(joiners(old.events), coming, strict=False)
            }
        return [replace(r, who=new_ids.get(r.who) or self._id_map.id_of(r.who)) for r in old.dice]


def _indexes_used(scene: int, entries: list[Entry]) -> dict[tuple[int, str, str], int]:
    """Return each roller's next unused draw index, so that an amendment never reuses a die."""
    used: dict[tuple[int, str, str], int] = {}
    for entry in entries:
        for roll in entry.dice:
            key = (scene, roll.who, roll.series)
            used[key] = max(used.get(key, 0), max(roll.draws, default=-1) + 1)
        scene = entry.at.scene
    return used
