"""The commands that such games share. Each game adds its own dice and options."""

from enum import Enum
from typing import Self, TypeVar, cast

from msgspec.structs import replace

from pb_events.commands import Test
from pb_events.model.command import Command, Name, Targets, Who

T = TypeVar("T")


def unsaid(default: T) -> T:
    """A default that can be told from the same value typed. Read such a field with `said`."""

    class Unsaid(Enum):
        DEFAULT = default

    return cast(T, Unsaid.DEFAULT)


def said(value: T, instead: T | None = None) -> T:
    """What was typed; or else `instead`, if there is one; or else the default."""
    if not isinstance(value, Enum):
        return value
    return cast(T, value.value) if instead is None else instead


class Aimed(Test, frozen=True, kw_only=True):
    """An attack with a roll to hit."""

    no_armour: bool = False

    attack = True

    def repeats(self) -> tuple[Self, ...]:
        once = {"no_armour", "no_cover", "cleave"}.intersection(self.__struct_fields__)
        return (replace(self, **dict.fromkeys(once, False)),)


class Order(Command, frozen=True, tag="order"):
    who: Who
    before: Who = ""
    after: Who = ""

    words = 1
    public = True


class Harm(Command, frozen=True):
    targets: Targets
    deals: Name
    by: Who = ""

    words = 1
    described = True


class Cure(Command, frozen=True):
    who: Who
    amount: Name

    words = 2
    dice = ("roll",)
