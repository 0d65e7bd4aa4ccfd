"""The `set` verb, which changes any field of a sheet and checks the value against its type.

A field's type may be annotated with a `range` of numbers, a tuple of words, or a function that
reads the typed text. Only `set` enforces these, so a stored sheet that is outside them still
opens.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import msgspec

from pb_events.commands import Set
from pb_events.errors import BadUsage, Refusal
from pb_events.messages import AtTerminal, Message, MessageLike, Option, Term, UserText
from pb_events.model import limits
from pb_events.model.events import Died, FieldSet, Rebilled, Revived, Value
from pb_events.model.field_roles import INTERNAL, has_role
from pb_events.model.names import HEROES, choose, slug
from pb_events.model.notation import plain_dashes
from pb_events.model.state import C, Character, Stage
from pb_events.rules.decision import AnyDecision, Decision, shared
from pb_events.rules.hints import WITHOUT_SECRET
from pb_events.rules.joining import good_name, read_tags, require_distinct
from pb_events.rules.public_names import bill

_FIXED = {"id", "group", "number", "central", "player", "billing", "billing_number", "allegiance"}
_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_LARGEST = limits.NUMBER**3


@cache
def settable(kind: type[Character]) -> dict[str, Any]:
    """Return the type of each field that `set` may change, by the field's name."""
    return {
        field.name: field.type
        for field in msgspec.structs.fields(kind)
        if field.name not in _FIXED
        and not has_role(field.type, INTERNAL)
        and not any(
            isinstance(part, type) and issubclass(part, msgspec.Struct)
            for part in (field.type, *get_args(field.type))
        )
    }


def read_value(field: str, kind: Any, typed: str) -> Any:
    """Convert typed text to the type `kind`, or refuse it as a value for `field`."""
    if kind is str:
        return typed
    word = typed.strip().lower()
    raw: Any = _WORDS.get(word, word) if kind is bool else plain_dashes(word).removeprefix("+")
    if get_origin(kind) is tuple:
        raw = [slug(part) for part in word.split(",") if part.strip() and word != "none"]
    elif word == "none" and type(None) in get_args(kind):
        raw = None
    try:
        value = msgspec.convert(raw, kind, strict=False)
    except msgspec.ValidationError:
        raise Refusal(
            Message(Term(field), " cannot be ", UserText(repr(typed)), "."),
            Message("It takes ", _wanted(kind), "."),
        ) from None
    if isinstance(value, int) and abs(value) > _LARGEST:
        raise Refusal(
            Message(UserText(typed), " is too large for ", Term(field), "."),
            f"Stay within {_LARGEST:,}.",
        )
    return value


def _wanted(kind: Any) -> MessageLike:
    if kind is bool:
        return "true or false"
    choices = [choice for choice in get_args(kind) if isinstance(choice, str)]
    return Message.join(", ", map(Term, choices)) or "a whole number within reason"


def value_for(decision: AnyDecision, command: Set, now: object) -> str:
    """Return the text of the value that `set` gives a field, applying any --add to `now`."""
    if command.value is None and command.add is not None:
        if type(now) is not int:
            raise Refusal(
                Message(Term(command.field), " holds no number to add to."),
                Message("Give a value in place of ", Option("add"), "."),
            )
        return str(now + command.add)
    if command.value is None or command.add is not None:
        raise BadUsage(
            AtTerminal(
                "`set` needs a VALUE or --add N, and not both.",
                Message("Give either a value or ", Option("add"), ", and not both."),
            ),
            AtTerminal("`pb set --help` has an example."),
        )
    signed = re.fullmatch(r"\+\s*([0-9]+)", command.value.strip())
    # In a stored entry, +3 has always meant 3.
    if signed and not decision.exact and not isinstance(now, str | tuple):
        raise Refusal(
            f"+{signed[1]} could mean {signed[1]} more, or just {signed[1]}.",
            Message(
                "Use ",
                Option("add"),
                f" {signed[1]} to add it, or leave out the + to make it {signed[1]}.",
            ),
        )
    return command.value


def full_path(character: Character, path: str) -> str:
    """Return a typed field path in full."""
    return _field(character, path)[0]


def held(character: Character, path: str) -> object:
    """Return the value of the field that a typed path means."""
    return held_at(character, full_path(character, path))


def held_at(character: Character, path: str) -> Any:
    """Return the value at a full path, or None for a missing key such as a skill."""
    name, _, key = path.partition(".")
    return getattr(character, name).get(key) if key else getattr(character, name)


def _field(character: Character, path: str) -> tuple[str, Any]:
    """Resolve a typed field path. Return the path in full, and the field's type."""
    fields = settable(type(character))
    name, _, key = path.lower().partition(".")
    # A key of the sheet's first dict field may be named alone: NAME for stats.NAME.
    scores = next((field for field, kind in fields.items() if get_origin(kind) is dict), "")
    if not key and name not in fields and name in getattr(character, scores, ()):
        name, key = scores, name
    name = choose(name.replace("-", "_"), fields, "field")
    kind = fields[name]
    if get_origin(kind) is dict:
        if name not in character.open_fields or not key:
            key = choose(key, getattr(character, name), Message("entry in ", Term(name)))
        name, kind = f"{name}.{key}", get_args(kind)[1]
    elif key:
        raise Refusal(
            Message(Term(name), " has no parts."),
            AtTerminal(f"Try `set {character.id} {name} VALUE`."),
        )
    return name, kind


def _within(decision: AnyDecision, name: str, kind: Any, typed: str) -> Value:
    kind, allowed = get_args(kind)[:2] if get_origin(kind) is Annotated else (kind, None)
    if isinstance(allowed, tuple):
        return choose(typed, allowed, Term(name))
    value: Value = allowed(typed) if callable(allowed) else read_value(name, kind, typed)
    if isinstance(allowed, range) and isinstance(value, int):
        require_range(decision, name, value, allowed)
    return value


def require_range(decision: AnyDecision, name: str, value: int, allowed: range) -> None:
    if value not in allowed:
        message = Message(
            Term(name), f" runs from {allowed[0]:,} to {allowed[-1]:,}, not {value:,}."
        )
        decision.refuse("ranges", message, "Give a number in that range.", name)


def set_field(decision: AnyDecision, character: Character, path: str, typed: str) -> None:
    name, kind = _field(character, path)
    value = _within(decision, name, kind, typed)
    if name == "alias" and not typed and decision.secret and not character.hidden:
        raise Refusal("Dropping an alias shows the players the true name.", WITHOUT_SECRET)
    if name == "name" or (name == "alias" and typed):
        value = good_name(typed)
    if name == "name":
        if not decision.exact and slug(typed) in (HEROES, *decision.state.numbers):
            raise Refusal(
                Message(UserText(repr(typed)), " already means a whole group."),
                "Choose another name.",
            )
        require_distinct(decision, good_name(typed), but=character.id)
    if name == "tags":
        assert isinstance(value, tuple)
        value = read_tags(value)
    if name == "alive" and value != character.alive:
        decision.emit(Revived(character.id) if value else Died(character.id))
    elif name == "hidden" and not value:
        decision.involve(character)
    else:
        decision.emit(FieldSet(character.id, name, value))
    if name in ("name", "alias") and not character.hidden and not decision.secret:
        decision.emit(
            Rebilled(character.id, *bill(decision.state, character, exact=decision.exact))
        )


def set_each(decision: Decision[Stage[C], C], command: Set) -> Iterator[tuple[C, str, Any]]:
    """Set the field on each character named, and yield (character, path, old value)."""
    paths = set()
    for character in decision.many(command.who):
        path, was = full_path(character, command.field), held(character, command.field)
        paths.add(path)
        set_field(decision, character, path, value_for(decision, command, was))
        yield character, path, was
    settle_field(decision, command, paths)


def settle_field(decision: AnyDecision, command: Set, paths: set[str]) -> None:
    """Store an abbreviated field in full, if it meant the same path on every sheet."""
    path, *others = paths
    # A key that is named alone, or a name with hyphens, is in full already.
    if not others and command.field.replace("-", "_") not in (path, path.partition(".")[2]):
        decision.settle(field=path)


@shared
def set_(decision: AnyDecision, command: Set) -> None:
    list(set_each(decision, command))
