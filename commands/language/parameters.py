"""A verb's arguments and options, derived from its command Struct or its function."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import NODEFAULT, Meta, Struct

from pb_events.commands import AddLike, HeadMove
from pb_events.model.asking import Ask, Source, ask_of
from pb_events.model.command import Command, Folded, Text, Who, tag_of
from pb_events.model.field_roles import (
    CHARACTER,
    MODIFIERS,
    PLAYER,
    REASON,
    fields_with_role,
    has_role,
)
from projections.formatting.command_text import option_of

Words = Annotated[tuple[str, ...], "raw"]
"""The rest of the line unparsed, for a verb that takes another command."""
Dice = Annotated[tuple[str, ...], "dice"]
Scenes = Annotated[str, Meta(min_length=1, max_length=40)]
Evening = Annotated[str, Meta(min_length=1, max_length=20)]
_SHORT = {"roll": "-r", "damage": "-d", "output": "-o"}
_STANDARD_DICE = {"roll": Ask("Dice already thrown", order=9), "vs-roll": Ask("Opponents' dice")}
_How = Annotated[Text, Ask("Describe it", folded=True, order=1)]
_Force = Annotated[Text, REASON, Ask("Overrule the rules, because")]
_Reroll = Annotated[Text, REASON, Ask("Roll new dice, because")]
_OutputSwitch = Annotated[bool, Ask(widget="none")]

F = TypeVar("F", bound=Callable[..., object])


class Parameter(Struct, frozen=True, dict=True):
    name: str
    type: Any
    default: object
    """The default value, or NODEFAULT if the parameter is required."""
    positional: bool = False
    shared: bool = False
    """Every verb that writes an entry has this option."""
    for_anyone: bool = False
    """Whoever may use the verb may give this option."""
    dice: str = ""
    """For a list of table dice, the list's name."""
    dice_label: str = ""

    @cached_property
    def ask(self) -> Ask:
        """How forms and completion ask for the parameter."""
        if self.dice:
            standard = _STANDARD_DICE.get(self.dice, Ask(f"{self.dice.capitalize()} dice"))
            return Ask(self.dice_label or standard.label, order=standard.order, folded=True)
        return ask_of(self.type)

    @property
    def names_player(self) -> bool:
        return has_role(self.type, PLAYER) or self.ask.choices is Source.PLAYERS

    @property
    def flags(self) -> list[str]:
        return [option_of(self.name), *filter(None, [_SHORT.get(self.name)])]

    @property
    def label(self) -> str:
        return self.name.rstrip("_").upper() if self.positional else self.flags[0]

    @cached_property
    def bare(self) -> Any:
        """The type without its metadata and without `| None`."""
        kind = self.type
        while get_origin(kind) in (Annotated, Union, UnionType):
            kind = next(part for part in get_args(kind) if part is not NoneType)
        return kind

    @property
    def repeats(self) -> bool:
        return get_origin(self.bare) is tuple

    @property
    def is_prose(self) -> bool:
        """Whether this is an argument of free text, which needs no quotes around it."""
        return self.positional and self.bare is str and _is_text(self.type)

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.bare) if get_origin(self.bare) is Literal else ()


def _is_text(kind: object) -> bool:
    """Return whether a type is `Text`, perhaps optional or annotated, and names no character."""
    if has_role(kind, CHARACTER):
        return False
    return get_args(kind)[:2] == get_args(Text) or any(map(_is_text, get_args(kind)))


def for_players(*names: str) -> Callable[[F], F]:
    """Let players use the decorated verb, with the named parameters only."""

    def decorate(function: F) -> F:
        for name in set(names) - inspect.signature(function).parameters.keys():
            raise TypeError(f"{function.__name__} has no parameter {name!r}.")
        vars(function)["players_give"] = names
        return function

    return decorate


def of_function(function: Callable[..., object]) -> list[Parameter]:
    """Return a function's parameters after the context. The keyword-only ones are options."""
    _, *parameters = inspect.signature(function, eval_str=True).parameters.values()
    return [
        Parameter(
            p.name,
            p.annotation,
            NODEFAULT if p.default is p.empty else p.default,
            p.kind != p.KEYWORD_ONLY,
        )
        for p in parameters
    ] + [Parameter("json", _OutputSwitch, False, for_anyone=True)]


def of_command(
    command: type[Command], *, odds: bool, dice_labels: Mapping[str, str]
) -> list[Parameter]:
    """Return the command's fields, its dice, and the options of every writing verb."""
    fields = [
        field for field in msgspec.structs.fields(command) if field.name not in command.internal
    ]
    parameters = [
        Parameter(f.name, f.type, f.default, n < command.words) for n, f in enumerate(fields)
    ]
    parameters += [
        Parameter(pool.replace("-", "_"), Dice, (), dice=pool, dice_label=dice_labels.get(pool, ""))
        for pool in command.dice
    ]
    if tag_of(command) == AddLike.verb:
        parameters.append(Parameter("like", Folded[Who], ""))
    if command.described:
        parameters.append(Parameter("how", _How, ""))
    if odds and fields_with_role(command, MODIFIERS):
        parameters.append(Parameter("odds", _OutputSwitch, False))
    parameters.append(Parameter("why", Text, "", shared=True))
    if not issubclass(command, HeadMove):
        parameters.append(Parameter("force", _Force, "", shared=True))
        if command.dice:
            parameters.append(Parameter("reroll", _Reroll, "", shared=True))
        parameters.append(Parameter("secret", bool, False, shared=True))
    return [*parameters, Parameter("json", _OutputSwitch, False, shared=True, for_anyone=True)]
