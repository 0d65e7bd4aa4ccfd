"""The commands of every game.

A command's tag is its verb, its first `words` fields are the arguments, and the others are the
options. So one Struct serves the command line, the prompt, scripts, the API and the journal.
"""

from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta, Struct, field

from pb_events.model import limits

Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH * 2)]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Names = Annotated[tuple[Name, ...], Meta(max_length=limits.LIST_LENGTH)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Mods = Annotated[tuple[Text, ...], Meta(max_length=50)]
Targets = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=limits.LIST_LENGTH)]
Ordinal = Annotated[int, Meta(ge=1, le=10**12)]
Count = Ordinal
Faces = Annotated[tuple[int | None, ...], Meta(max_length=2 * limits.DICE)]


class Command(
    Struct, frozen=True, tag_field="verb", omit_defaults=True, forbid_unknown_fields=True
):
    words: ClassVar[int] = 0
    """How many of the fields are arguments."""
    dice: ClassVar[tuple[str, ...]] = ()
    """The lists of table dice that it takes."""
    names: ClassVar[tuple[str, ...]] = ()
    """Fields that name characters, beyond the usual `who`, `targets` and so on."""
    internal: ClassVar[tuple[str, ...]] = ()
    """Fields that the engine fills in."""
    setup: ClassVar[bool] = False
    """It only prepares the table, so play has not begun."""
    public: ClassVar[bool] = False
    """It cannot be secret."""
    relative: ClassVar[bool] = False
    """Its meaning depends on the latest entry, so it is not tried again after losing a race."""


class New(Command, frozen=True, tag="new"):
    system: Name = "point-blank"
    seed: Text = ""
    scenario: Text = ""
    scenes: tuple[str, ...] = ()
    """The scenario's scenes, each with a JSON order to a line, so the file needs no other."""

    internal = ("scenes",)
    setup = True
    public = True


class Scene(Command, frozen=True, tag="scene"):
    title: Text = ""
    keep: Names = ()
    next: bool = False

    words = 1
    setup = True  # Its decider ends the setting up, once it has seen whether that was all so far.
    public = True


class Join(Command, frozen=True, kw_only=True):
    """The options of every verb that makes a character."""

    tag: Names = ()
    alias: Name = ""
    note: Text = ""
    pronouns: Name = ""
    hidden: bool = False

    words = 1
    setup = True


class Advance(Command, frozen=True):
    to: tuple[int, int] | None = None
    """The round and phase reached, which an amendment reaches again."""

    internal = ("to",)
    public = True


class Fight(Advance, frozen=True, tag="fight"):
    pass


class Next(Advance, frozen=True, tag="next"):
    relative = True


class Cease(Command, frozen=True, tag="cease"):
    public = True


class Act(Command, frozen=True):
    """Something that a character does."""

    who: Name

    words = 1


class Test(Act, frozen=True, kw_only=True):
    """One that takes a roll, which the referee may modify."""

    mod: Mods = ()

    dice: ClassVar[tuple[str, ...]] = ("roll",)


class Say(Command, frozen=True, tag="say"):
    who: Name
    text: Text

    words = 2


class Note(Command, frozen=True, tag="note"):
    text: Text

    words = 1


class Roll(Command, frozen=True, tag="roll"):
    expression: Text

    words = 1
    dice = ("roll",)


class Reveal(Command, frozen=True, tag="reveal"):
    who: Name

    words = 1
    public = True


class Remove(Command, frozen=True, tag="remove"):
    who: Name

    words = 1
    setup = True


class Set(Command, frozen=True, tag="set"):
    who: Name
    field: Name
    value: Text | None = None
    add: Annotated[int, Meta(ge=-(limits.NUMBER**3), le=limits.NUMBER**3)] | None = None

    words = 3
    setup = True


class Rule(Command, frozen=True, tag="rule"):
    name: Name
    state: Literal["on", "off"]

    words = 2
    setup = True


class HeadMove(Command, frozen=True):
    """A command that names a new head, and that no game ever sees."""

    relative = True


class Undo(HeadMove, frozen=True, tag="undo"):
    phase: bool = False
    round: bool = False


class Redo(HeadMove, frozen=True, tag="redo"):
    pass


class Rewind(HeadMove, frozen=True, tag="rewind"):
    point: Name

    words = 1


class Amend(Command, frozen=True, tag="amend"):
    entry: Ordinal
    insert: bool = False
    drop: bool = False

    words = 1
    relative = True


K = TypeVar("K")


class Request(Struct, Generic[K], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A command with the options that every writing verb has."""

    command: K
    faces: dict[str, Faces] = field(default_factory=dict)
    """Dice thrown at the table, by list. None means "roll this one"."""
    why: Text = ""
    force: Text = ""
    reroll: Text = ""
    secret: bool = False
