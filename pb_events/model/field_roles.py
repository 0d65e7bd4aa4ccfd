"""The roles that a field can declare in its type, so that shared code need not know its name."""

from collections.abc import Callable, Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields, replace

T = TypeVar("T")

CHARACTER = "names a character"
ACTOR = "names the character whom a command is by, or about"
PLAYER = "names a player, or their hero"
READERS = "names the readers of a private message"
SCENE = "is a scene's number"
TERM = "is an id from the game's tables, or KEY=VALUE made of such ids"
NAME_OR_ID = "is the name of a new thing, or the id of one that exists"
INTERNAL = "is the rules' own record, which no sheet shows and the referee cannot set"
MODIFIERS = "holds the referee's modifiers to a roll"
REASON = "is a reason, which cannot be blank if it is given"
WORDS = "is text that no rule reads"

Id = Annotated[str, CHARACTER]
Ids = tuple[Id, ...]
Words = Annotated[str, WORDS]


@cache
def types_of(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in fields(kind)}


@cache
def has_role(kind: object, role: str) -> bool:
    return kind is role or any(has_role(part, role) for part in get_args(kind))


@cache
def fields_with_role(kind: type[Struct], role: str = CHARACTER) -> tuple[str, ...]:
    return tuple(name for name, hint in types_of(kind).items() if has_role(hint, role))


def named_in(value: Struct) -> Iterator[str]:
    """Yield the id of every character that a command or an event names."""
    named: list[str] = []
    for name in fields_with_role(type(value)):
        each = getattr(value, name)
        named += (each,) if isinstance(each, str) else each
    return filter(None, named)


@cache
def _fields_to_search(kind: type[Struct]) -> dict[str, Any]:
    """Return the type of each field that could hold a character's id, at any depth."""
    hints = types_of(kind).items()
    return {name: hint for name, hint in hints if has_role(hint, CHARACTER) or not _is_plain(hint)}


def _is_plain(kind: object) -> bool:
    """Return whether a type is made only of text, numbers and collections of them."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Annotated, Union, UnionType, tuple, list, dict):
        return all(map(_is_plain, inner[:1] if origin is Annotated else inner))
    return origin is Literal or kind in (str, int, bool, NoneType, ...)


def renamed(value: T, rename: Callable[[str], str]) -> T:
    """Return a copy with every character's id passed through `rename`, at any depth.

    The copy shares any field that cannot hold an id.
    """

    def walk(part: Any, kind: Any) -> Any:
        if not part:
            return part
        if isinstance(part, Struct):
            hints = _fields_to_search(type(part))
            return replace(part, **{n: walk(getattr(part, n), hints[n]) for n in hints})
        if isinstance(part, str):
            return rename(part) if has_role(kind, CHARACTER) else part
        while get_origin(kind) in (Annotated, Union, UnionType):
            kind = get_args(kind)[0]
        inner = get_args(kind)
        if isinstance(part, dict):
            return {walk(key, inner[0]): walk(each, inner[1]) for key, each in part.items()}
        if isinstance(part, tuple) and get_origin(kind) is tuple and ... not in inner:
            return tuple(map(walk, part, inner))
        if isinstance(part, tuple | list | set):
            return type(part)(walk(each, inner[0] if inner else None) for each in part)
        return part

    result: T = walk(value, None)
    return result
