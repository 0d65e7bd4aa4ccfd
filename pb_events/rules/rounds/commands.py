"""The commands that games with initiative share. Each game adds its own dice and options."""

from enum import Enum
from typing import Annotated, ClassVar, Self, TypeVar, cast

from msgspec.structs import replace

from pb_events.commands import Test
from pb_events.model.asking import Ask
from pb_events.model.command import Actor, Command, Name, Targets, Who

T = TypeVar("T")
NoArmour = Annotated[bool, Ask("Ignore armour")]


def unsaid(default: T) -> T:
    """Return a default that differs from the same value typed. Read the field with `said`."""

    class Unsaid(Enum):
        DEFAULT = default

    return cast(T, Unsaid.DEFAULT)


def said(value: T, instead: T | None = None) -> T:
    """Return the value if it was typed. Otherwise return `instead`, or the field's default."""
    if not isinstance(value, Enum):
        return value
    return cast(T, value.value) if instead is None else instead


class Aimed(Test, frozen=True, kw_only=True):
    """An attack with a roll to hit."""

    no_armour: NoArmour = False

    attack = True
    not_repeated: ClassVar[tuple[str, ...]] = ("no_armour",)
    """The switches that apply to one attack only, which `again` turns off."""

    def repeats(self) -> tuple[Self, ...]:
        return (replace(self, **dict.fromkeys(self.not_repeated, False)),)


class Order(Command, frozen=True, tag="order"):
    who: Actor
    before: Annotated[Who, Ask("Just before")] = ""
    after: Annotated[Who, Ask("Or just after")] = ""

    words = 1
    public = True


class Harm(Command, frozen=True):
    targets: Annotated[Targets, Ask("Who is hurt")]
    deals: Annotated[Name, Ask("Damage")]
    by: Annotated[Who, Ask("Who did it")] = ""

    words = 1
    described = True


class Cure(Command, frozen=True):
    who: Actor
    amount: Annotated[Name, Ask("How much")]

    words = 2
    dice = ("roll",)
