"""Marks: conditions that the referee puts on a character, which modify rolls and can expire."""

import re
from math import ceil

import msgspec
from msgspec.structs import replace

from pb_events.commands import PutMark, Unmark
from pb_events.errors import Refusal
from pb_events.messages import Message, Suggestion, UserText
from pb_events.model import limits
from pb_events.model.durations import read_duration
from pb_events.model.events import Event, Modifier, Seemed
from pb_events.model.field_roles import Id
from pb_events.model.names import choose
from pb_events.model.state import AnyStage, Character, Mark, Position
from pb_events.model.veils import apparent_character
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
    """Whether the players knew of the mark."""
    real: bool = True
    """False if the mark was already changed or removed in secret, and only seems to end now."""

    def apply(self, state: AnyStage) -> None:
        if self.real:
            del state.characters[self.who].marks[self.label]

    def shows(self, state: AnyStage) -> list[tuple[str, str]]:
        return [(self.who, f"marks.{self.label}")]


class PassedUnseen(Event, frozen=True, tag="passed-unseen"):
    """The time that this entry took is a secret."""

    seconds: int = 0
    rounds: int = 0

    def apply(self, state: AnyStage) -> None:
        state.unseen_seconds += self.seconds
        state.unseen_rounds += self.rounds


def mark_modifiers(decision: AnyDecision, character: Character) -> tuple[Modifier, ...]:
    """Return the modifiers that a character's marks add to any roll.

    First come the marks as the players know them, under the rule "referee". Corrections for secret
    marks follow under "secret-mark", which players are not shown.
    """
    if not (character.marks or character.id in decision.state.veils):
        return ()
    seen = {label: mark.mod for label, mark in _seen(decision, character).items()}
    true = {label: mark.mod for label, mark in character.marks.items()}
    modifiers = [Modifier(label, seen[label], "referee") for label in sorted(seen)]
    for label in true | seen:
        modifiers.append(Modifier(label, true.get(label, 0) - seen.get(label, 0), "secret-mark"))
    return tuple(modifier for modifier in modifiers if modifier.value)


def _seen(decision: AnyDecision, character: Character) -> dict[str, Mark]:
    if character.id not in decision.state.veils:
        return character.marks
    return apparent_character(decision.state, character.id).marks


@shared
def mark(decision: AnyDecision, command: PutMark) -> None:
    label = good_name(command.label)
    for character in decision.many(command.who):
        same = [old for old in character.marks if old.casefold() == label.casefold()]
        if not same and len(character.marks) >= limits.MARKS:
            raise Refusal(
                Message(character.person, f" has {limits.MARKS} marks."),
                Message(Suggestion("unmark", "Unmark"), " one first."),
            )
        made = _timed_mark(decision, character, command) if command.for_ else Mark(command.mod)
        decision.emit(MarkPut(character.id, same[0] if same else label, made))


@shared
def unmark(decision: AnyDecision, command: Unmark) -> None:
    named = decision.many(command.who)
    marks = {c.id: c.marks if decision.secret else c.marks | _seen(decision, c) for c in named}
    label = choose(command.label, set().union(*marks.values()), "mark on them", UserText)
    decision.settle(label=label)
    for c in named:
        if label in marks[c.id]:
            decision.emit(MarkEnded(c.id, label, label in _seen(decision, c), label in c.marks))


def end_marks(decision: AnyDecision) -> None:
    """End every mark that has expired.

    To the players, a mark that was changed in secret seems to last as long as it first would have.
    """
    stage = decision.state
    for c in [c for c in stage.characters.values() if c.marks or c.id in stage.veils]:
        true, seen = dict(c.marks), dict(_seen(decision, c))
        for label in sorted(true | seen):
            ends = _is_due(stage, true.get(label))
            seems_to = _is_due(stage, seen.get(label)) and not decision.secret
            if not (ends or seems_to):
                continue
            decision.emit(MarkEnded(c.id, label, seems_to, ends))
            still_seen = None if seems_to else seen.get(label)
            if still_seen != _seen(decision, c).get(label):
                _seem(decision, c, label, still_seen)


def hide_time(decision: AnyDecision, seconds: int, rounds: int) -> None:
    """Record any time that has passed in secret, and keep it from showing on anyone's marks."""
    if seconds or rounds:
        decision.emit(PassedUnseen(seconds, rounds))
        for character in decision.state.characters.values():
            prolong_seen_marks(decision, character, seconds, rounds)


def prolong_seen_marks(decision: AnyDecision, bearer: Character, seconds: int, rounds: int) -> None:
    """Make a character's marks seem to the players to last longer, by time that they never saw."""
    for label, mark in dict(_seen(decision, bearer)).items():
        clock = None if mark.clock is None else mark.clock + seconds
        waited = None if mark.waited is None else mark.waited + rounds
        if (longer := replace(mark, clock=clock, waited=waited)) != mark:
            _seem(decision, bearer, label, longer)


def _seem(decision: AnyDecision, bearer: Character, label: str, mark: Mark | None) -> None:
    decision.emit(Seemed(bearer.id, ((f"marks.{label}", msgspec.json.encode(mark).decode()),)))


def phases_left(stage: AnyStage, mark: Mark) -> int | None:
    """Return how many phases a mark has left, counting this one, or None if not timed in phases."""
    if not mark.until:
        return None
    if mark.until.scene != stage.scene:
        return 0
    round_, phase = (stage.round, stage.phase) if stage.fighting else (stage.round + 1, 1)
    rounds = mark.until.round - round_
    if mark.waited is not None:
        rounds -= stage.rounds_waited - mark.waited
    left = rounds * stage.phases + mark.until.phase - phase
    if mark.clock is None:
        return left
    rounds = ceil((mark.clock - (stage.time or 0)) / stage.round_seconds)
    return min(left, rounds * stage.phases + 1 - phase)


def _is_due(stage: AnyStage, mark: Mark | None) -> bool:
    if mark is None:
        return False
    late = mark.clock is not None and (stage.time or 0) >= mark.clock
    over = 0 < mark.fight <= stage.round and not stage.fighting
    left = phases_left(stage, mark)
    return late or over or (left is not None and left <= 0)


def _timed_mark(decision: AnyDecision, bearer: Character, command: PutMark) -> Mark:
    stage, typed, mod = decision.state, command.for_, command.mod
    phases, seconds = max(stage.phases, 1), stage.round_seconds
    counted = re.fullmatch(_PHASES, typed)
    if counted and int(counted[1]):
        length = int(counted[1]) * (phases if counted[2] else 1)
    elif stage.time is not None:
        return Mark(mod, clock=stage.time + read_duration(typed, seconds))
    else:
        length, counted = ceil(read_duration(typed, seconds) / seconds) * phases, None
    # A mark's length counts only turns still to come. But if the bearer acted in secret, extending
    # a public mark would reveal that.
    betrays = bearer.id in stage.unseen and not (decision.secret or bearer.hidden)
    length += stage.fighting and stage.has_acted(bearer.id) and not betrays
    # Outside a fight, the length is counted as if the next fight began now.
    first = stage.round if stage.fighting else stage.round + 1
    rounds, phase = divmod(max(stage.phase - 1, 0) + length, phases)
    clock = None if stage.time is None else stage.time + (rounds + bool(phase)) * seconds
    until = Position(stage.scene, first + rounds, phase + 1)
    return Mark(mod, until, first if counted else 0, clock, stage.rounds_waited)
