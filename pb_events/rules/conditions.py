"""`mark`: a condition of the table's own, which modifies rolls and ends by itself."""

import re
from math import ceil

from pb_events.commands import PutMark, Unmark
from pb_events.errors import Refusal
from pb_events.model import limits
from pb_events.model.durations import read_duration
from pb_events.model.events import Event, Modifier
from pb_events.model.marks import Id
from pb_events.model.names import choose
from pb_events.model.state import AnyStage, Character, Mark, Position
from pb_events.model.veils import seeming
from pb_events.rules.decision import AnyDecision, shared
from pb_events.rules.joining import good_name

_PHASES = r"(?i)\s*([0-9]{1,4})\s*(?:(r)(?:ounds?)?|p(?:hases?)?)\s*"


class MarkPut(Event, frozen=True, tag="mark-put"):
    who: Id
    label: str
    mark: Mark = Mark()

    def apply(self, state: AnyStage) -> None:
        state.characters[self.who].marks[self.label] = self.mark

    def shows(self, state: AnyStage) -> list[tuple[str, str]]:
        return [(self.who, f"marks.{self.label}")]


class MarkEnded(Event, frozen=True, tag="mark-ended"):
    who: Id
    label: str
    seen: bool = True
    """The players knew of it."""

    def apply(self, state: AnyStage) -> None:
        del state.characters[self.who].marks[self.label]


def mark_modifiers(decision: AnyDecision, character: Character) -> tuple[Modifier, ...]:
    """For any roll of theirs. Players are shown only those of the rule "referee"."""
    veiled = decision.state.veils.get(character.id, ())
    return tuple(
        Modifier(label, mark.mod, "secret-mark" if f"marks.{label}" in veiled else "referee")
        for label, mark in character.marks.items()
        if mark.mod
    )


@shared
def mark(decision: AnyDecision, command: PutMark) -> None:
    label = good_name(command.label)
    made = _lasting(decision, command.for_, command.mod) if command.for_ else Mark(command.mod)
    for character in decision.many(command.who):
        same = [old for old in character.marks if old.casefold() == label.casefold()]
        if not same and len(character.marks) >= limits.MARKS:
            raise Refusal(f"{character.name} has {limits.MARKS} marks.", "`unmark` one first.")
        decision.emit(MarkPut(character.id, same[0] if same else label, made))


@shared
def unmark(decision: AnyDecision, command: Unmark) -> None:
    named = decision.many(command.who)
    label = choose(command.label, {label for c in named for label in c.marks}, "mark on them")
    decision.settle(label=label)
    for character in named:
        if label in character.marks:
            _end(decision, character, label)


def end_marks(decision: AnyDecision) -> None:
    """Those whose time has come."""
    stage = decision.state
    for character in [c for c in stage.characters.values() if c.marks]:
        for label, each in list(character.marks.items()):
            late = each.clock is not None and (stage.time or 0) >= each.clock
            over = 0 < each.fight <= stage.round and not stage.fighting
            if late or over or (each.until and stage.position >= each.until):
                _end(decision, character, label)


def _end(decision: AnyDecision, character: Character, label: str) -> None:
    seen = label in seeming(decision.state).characters[character.id].marks
    decision.emit(MarkEnded(character.id, label, seen))


def _lasting(decision: AnyDecision, typed: str, mod: int) -> Mark:
    stage = decision.state
    phases, seconds = max(stage.phases, 1), stage.round_seconds
    counted = re.fullmatch(_PHASES, typed)
    if counted and int(counted[1]):
        length = int(counted[1]) * (phases if counted[2] else 1)
    elif stage.time is not None:
        return Mark(mod, clock=stage.time + read_duration(typed, seconds))
    else:
        length, counted = ceil(read_duration(typed, seconds) / seconds) * phases, None
    # Outside a fight it counts from the start of the next, if that comes at once.
    first = stage.round if stage.fighting else stage.round + 1
    round_, phase = divmod(first * phases + max(stage.phase - 1, 0) + length, phases)
    clock = None if stage.time is None else stage.time + (round_ - first + 1) * seconds
    return Mark(mod, Position(stage.scene, round_, phase + 1), first if counted else 0, clock)
