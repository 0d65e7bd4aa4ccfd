"""The value that a game hands to the engine."""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any, Generic, TypeVar

from msgspec import Struct

from pb_events.commands import Command
from pb_events.model.events import Event
from pb_events.model.state import Stage

S = TypeVar("S", bound=Stage[Any])
T = TypeVar("T")

Decider = Callable[[Any, Any], None]


class Game(Struct, Generic[S], frozen=True, kw_only=True, eq=False):
    name: str
    state: type[S]
    events: tuple[type[Event], ...]
    deciders: Mapping[type[Command], Decider]
    """For each command, a function of a `Turn` and that command."""
    to_act: Callable[[S], list[str]]
    """The ids of those who may still act in this phase."""
    phases: int = 1
    """Phases in a round, or 0 for a game without fights."""
    simultaneous: bool = True
    """Everyone in `to_act` acts at once, so its order means nothing."""


def tagged(base: type[T], *modules: ModuleType) -> tuple[type[T], ...]:
    """Every subclass of `base` that these modules define with a wire tag."""
    return tuple(
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, base)
        if kind.__module__ == module.__name__ and tag_of(kind) != kind.__name__
    )


def tag_of(kind: Any) -> str:
    """The wire tag of an event or command, or of its class."""
    return str(kind.__struct_config__.tag)
