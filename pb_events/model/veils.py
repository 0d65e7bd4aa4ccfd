"""Players go on seeing a field's old value after a secret entry has changed it.

A path is a field, or one key or place in it: `dodge`, `stats.spd`, `weapons.1`.
"""

from collections.abc import Container, Iterator
from copy import copy
from typing import Any, TypeVar

import msgspec

from pb_events.model.marks import types_of
from pb_events.model.state import AnyStage, Character, S

T = TypeVar("T", bound=msgspec.Struct)
Values = dict[str, Any]

_NEVER_VEILED = ("hidden", "billing", "billing_number")


def values_of(state: AnyStage, who: str) -> Values:
    """A copy of all that could be veiled, of a character or with "" of the stage."""
    subject: Character | AnyStage = state.characters[who] if who else state
    names = subject.__struct_fields__ if who else state.on_show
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
        elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
            yield from (f"{name}.{n}" for n, each in enumerate(was) if each != now[n])
        else:
            yield name


def overlap(one: str, other: str) -> bool:
    return one == other or one.startswith(f"{other}.") or other.startswith(f"{one}.")


def draw_veil(state: AnyStage, who: str, paths: tuple[str, ...], values: Values) -> None:
    """Have the players go on seeing these paths as they are in `values`."""
    veil = state.veils.setdefault(who, {})
    seen = _overlaid(values, veil)
    for path in paths:
        name, _, key = path.partition(".")
        if name in veil:
            continue
        value = seen[name]
        if key:
            value = value[int(key)] if isinstance(value, list) else value.get(key)
        else:
            for part in [part for part in veil if overlap(part, name)]:
                del veil[part]
        veil[path] = msgspec.json.encode(value).decode()


def seeming(state: S, but: Container[str] = ()) -> S:
    """The state as the players see it, `but` for some characters. It shares parts with `state`."""
    if not state.veils:
        return state
    seen = _veiled(state, state, "")
    seen.characters = {
        who: c if who in but or who not in state.veils else _veiled(c, state, who)
        for who, c in state.characters.items()
    }
    return seen


def _veiled(subject: T, state: AnyStage, who: str) -> T:
    veil, seen = state.veils.get(who, {}), copy(subject)
    values = _overlaid(values_of(state, who), veil)
    for name in {path.partition(".")[0] for path in veil}:
        setattr(seen, name, msgspec.convert(values[name], types_of(type(subject))[name]))
    return seen


def _overlaid(values: Values, veil: dict[str, str]) -> Values:
    values = {name: copy(value) for name, value in values.items()}
    for path, text in veil.items():
        (name, _, key), old = path.partition("."), msgspec.json.decode(text)
        if not key:
            values[name] = old
        elif isinstance(values[name], list):
            values[name][int(key) : int(key) + 1] = [old]
        elif old is None:
            values[name].pop(key, None)
        else:
            values[name][key] = old
    return values
