"""Whoever is outside a secret's audience goes on seeing the old value of a field that it changed.

A veil maps paths to the values that are seen there, as JSON. A path is a field, or one key or index
in it: `alias`, `place.cover`, `tags.1`. At a key or an index, null means that nothing is seen.
Only the first dot divides a path, since a key such as a mark's label may have dots of its own.
"""

from collections.abc import Iterator
from copy import copy
from itertools import zip_longest
from typing import Any, TypeVar

import msgspec

from pb_events.model.field_roles import types_of
from pb_events.model.state import AnyStage, Character, S

T = TypeVar("T", bound=Character | AnyStage)
Values = dict[str, Any]
Veil = dict[str, str]

_NEVER_VEILED = ("hidden", "billing", "billing_number")


def values_of(state: AnyStage, who: str) -> Values:
    """Return a copy of the fields that a veil can cover, of a character or with "" the stage."""
    return values_in(state.characters[who] if who else state)


def values_in(subject: Character | AnyStage) -> Values:
    if isinstance(subject, Character):
        names = subject.__struct_fields__
    else:
        names = ("items", "tracks", *subject.on_show)
    fields = {name: getattr(subject, name) for name in names if name not in _NEVER_VEILED}
    values: Values = msgspec.json.decode(msgspec.json.encode(fields))
    return values


def differences(old: Values, new: Values) -> Iterator[str]:
    for name, was in old.items():
        now = new[name]
        if was == now:
            continue
        if isinstance(was, dict) and isinstance(now, dict) and name != "place":
            yield from (f"{name}.{key}" for key in was | now if was.get(key) != now.get(key))
        elif isinstance(was, list) and isinstance(now, list) and len(was) <= len(now):
            yield from (f"{name}.{n}" for n, (a, b) in enumerate(zip_longest(was, now)) if a != b)
        else:
            yield name


def field_of(path: str) -> str:
    return path.partition(".")[0]


def overlap(one: str, other: str) -> bool:
    """Return whether two paths are the same, or one is the field that holds the other."""
    return one in (other, field_of(other)) or other == field_of(one)


def value_at(values: Values, path: str) -> str:
    name, _, key = path.partition(".")
    value = values[name]
    if key and isinstance(value, list):
        value = value[int(key)] if int(key) < len(value) else None
    elif key:
        value = value.get(key)
    return msgspec.json.encode(value).decode()


def unseen_items(veil: Veil, values: Values) -> Veil:
    """Return the part of a veil that hides whole list items, such as a weapon given in secret."""
    return {
        path: text
        for path, text in veil.items()
        if text == "null" and "." in path and isinstance(values[field_of(path)], list)
    }


def draw_veil(state: AnyStage, who: str, paths: tuple[str, ...], values: Values) -> None:
    """Veil these paths, so that players keep seeing the values that they have in `values`."""
    veil = state.veils.setdefault(who, {})
    for path in paths:
        if path in veil or field_of(path) in veil:
            continue
        seen = value_at(values if "." in path else _overlaid(values, veil), path)
        put(veil, path, seen)


def put(veil: Veil, path: str, text: str) -> None:
    """Set a path's value in a veil, replacing any values held for parts of that path."""
    for part in [part for part in veil if part != path and field_of(part) == path]:
        del veil[part]
    veil[path] = text


def apparent(state: S, player: str = "") -> S:
    """Return the state as one player sees it, or as everyone does. It shares parts with `state`."""
    if not state.veils:
        return state
    seen = _as_seen(state, state, "", player)
    seen.characters = {who: apparent_character(state, who, player) for who in state.characters}
    return seen


def apparent_character(state: AnyStage, who: str, player: str = "") -> Character:
    character = state.characters[who]
    if who not in state.veils:
        return character
    if not player or character.player != player:
        return _as_seen(character, state, who, player)
    # A player sees their own hero's true sheet, except for secret marks.
    marks = {path: text for path, text in state.veils[who].items() if overlap(path, "marks")}
    return veiled(character, marks)


def _as_seen(subject: T, state: AnyStage, who: str, player: str) -> T:
    veil = dict(state.veils.get(who, {}))
    for path, text in state.confided.get(who, {}).get(player, {}).items():
        put(veil, path, text)
    return veiled(subject, veil)


def veiled(subject: T, veil: Veil) -> T:
    """Return a shallow copy of a character or a stage, with the veil's values in place."""
    seen, values = copy(subject), _overlaid(values_in(subject), veil)
    kind: type[msgspec.Struct] = type(subject)
    for name in {field_of(path) for path in veil}:
        setattr(seen, name, msgspec.convert(values[name], types_of(kind)[name]))
    return seen


def _overlaid(values: Values, veil: Veil) -> Values:
    values = {name: copy(value) for name, value in values.items()}
    for path, text in veil.items():
        (name, _, key), old = path.partition("."), msgspec.json.decode(text)
        if not key:
            values[name] = old
        elif name in veil and isinstance(values[name], list):
            # This index refers to the true list, so it applies only once the whole list is
            # unveiled.
            continue
        elif isinstance(values[name], list):
            values[name][int(key) : int(key) + 1] = [old]
        elif old is None:
            values[name].pop(key, None)
        else:
            values[name][key] = old
    # Hidden items are removed last, since removing one shifts the indexes after it.
    for name in {field_of(path) for path in unseen_items(veil, values)}:
        values[name] = [item for item in values[name] if item is not None]
    return values
