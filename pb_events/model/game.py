"""The value that a game hands to the engine."""

from collections.abc import Callable, Mapping
from functools import cached_property
from types import ModuleType
from typing import Any, Generic, TypeVar, get_args

from msgspec import Struct

from pb_events.model import events
from pb_events.model.command import Command
from pb_events.model.events import Event
from pb_events.model.state import S

D = TypeVar("D")
K = TypeVar("K", bound=Command)
T = TypeVar("T", bound=Struct)

Decider = Callable[[Any, Any], None]


class Deciders(dict[type[Command], Decider], Generic[D]):
    """A decorator for the rules that decide commands. Each one's signature says which."""

    def __call__(self, rule: Callable[[D, K], None]) -> Callable[[D, K], None]:
        kind = rule.__annotations__["command"]
        self.update(dict.fromkeys(get_args(kind) or (kind,), rule))
        return rule


class Game(Struct, Generic[S], frozen=True, kw_only=True, eq=False, dict=True):
    name: str
    state: type[S]
    modules: tuple[ModuleType, ...]
    """Those that define its events and its rules."""
    deciders: Mapping[type[Command], Decider]
    to_act: Callable[[S], list[str]] = lambda state: []
    """The ids of those who may still act in this phase."""
    phases: int = 0
    """Phases in a round, or 0 for a game without fights."""
    simultaneous: bool = True
    """Everyone in `to_act` acts at once, so its order means nothing."""
    counted_dice: tuple[str, ...] = ()
    """The table's lists in which a spare face means that it and the engine disagree."""

    @cached_property
    def events(self) -> tuple[type[Event], ...]:
        return tagged(Event, events, *self.modules)


AnyGame = Game[Any]


def tagged(base: type[T], *modules: ModuleType) -> tuple[type[T], ...]:
    """Every subclass of `base` that these modules define with a wire tag."""
    return tuple(
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, base)
        if kind.__module__ == module.__name__ and tag_of(kind) != kind.__name__
    )


def tag_of(kind: Struct | type[Struct]) -> str:
    """The wire tag of an event or command, or of its class."""
    return str(kind.__struct_config__.tag)
