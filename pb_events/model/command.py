"""The base class of commands, and the types of their fields.

A command's tag is its verb, its first `words` fields are the arguments, and the other fields are
the options. So one Struct serves the command line, forms, scripts, the API and the journal.
"""

from types import MemberDescriptorType
from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta, Struct, field

from pb_events.model import limits
from pb_events.model.asking import Ask, Source
from pb_events.model.field_roles import ACTOR, CHARACTER, MODIFIERS, SCENE, TERM, WORDS

Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH * 2)]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Names = Annotated[tuple[Name, ...], Meta(max_length=limits.LIST_LENGTH)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Mods = Annotated[tuple[Text, ...], Meta(max_length=50), MODIFIERS, Ask("Modifier")]
OpposedMods = Annotated[Mods, Ask("Opponents' modifier")]
Who = Annotated[str, Meta(max_length=limits.TEXT_LENGTH), CHARACTER]
Whom = Annotated[tuple[Who, ...], Meta(max_length=limits.LIST_LENGTH)]
Actor = Annotated[Who, ACTOR]
Target = Annotated[Who, Ask("At whom")]
Others = Annotated[Whom, Ask("And at", folded=True)]
Prose = Annotated[Text, WORDS]
Targets = Annotated[tuple[Target, ...], Meta(min_length=1, max_length=limits.LIST_LENGTH)]
Ordinal = Annotated[int, Meta(ge=1, le=10**12)]
Count = Annotated[Ordinal, Ask("How many", folded=False)]
SceneNumber = Annotated[Ordinal, SCENE]
Faces = Annotated[tuple[int | None, ...], Meta(max_length=2 * limits.DICE)]
Key = Annotated[Name, TERM]
Keys = Annotated[Names, TERM]
Weapon = Annotated[Key, Ask(choices=Source.WEAPONS)]
Weapons = Annotated[Keys, Ask(choices=Source.WEAPONS)]
Carried = Annotated[Weapon, Ask(listed_in="weapons")]
PlayerName = Annotated[Name, Ask(choices=Source.PLAYERS)]
NewPlayer = Annotated[PlayerName, Ask(widget="text")]
"""A hero's player, who may be new to the table."""
HERO_NAMES = ("name", "player", "alias", "pronouns")
"""The fields of `hero` that a player may give in every game."""

T = TypeVar("T")
Folded = Annotated[T, Ask(folded=True)]

Mode = Literal["", "declare", "resolve", "go", "pause", "skip"]
"""How a request is carried out: at once (""), as a declaration, or by resolving a declaration.
A `next` has "go" if it ends a `go`, and "pause" if that `go` stopped before the end of the phase.
A scenario's line that no longer fits the campaign has "skip"."""

HANDS = ("main", "off")
FREE = 0
NORMAL = 1
LAST = 2


class Timing(Struct, frozen=True):
    """When in a phase a declared command is resolved, and which declarations it replaces."""

    step: int = NORMAL
    rank: int = 0
    """The order among one character's declarations in the same step."""
    slots: tuple[str, ...] = HANDS
    """A declaration replaces any that shares a slot with it. A full action takes both hands."""


class Command(
    Struct, frozen=True, tag_field="verb", omit_defaults=True, forbid_unknown_fields=True
):
    verb = ""
    """The verb that is typed for the command, if that differs from its tag."""
    short_form = ""
    """A letter that can be typed in place of the verb."""
    words = 0
    """How many of the fields are arguments."""
    dice: ClassVar[tuple[str, ...]] = ()
    """The names of the lists of table dice that the command takes."""
    internal: ClassVar[tuple[str, ...]] = ()
    """Fields that the engine fills in."""
    players_give: ClassVar[tuple[str, ...] | None] = None
    """The fields, dice, `how` and `secret` that a player may give. None means "referee only".

    A player can use a declarable action only by declaring it.
    """
    for_another = False
    """A player may name any character as `who`, and the rule checks what the player owns."""
    folds_options = False
    """A form puts the command's options under "More", unless an option's `Ask` says otherwise."""
    makes_hero = False
    """The command makes a player's character. A player's request waits for the referee."""
    declares = False
    """The command makes or withdraws declarations, though it is not itself an action."""
    setup = False
    """The command only prepares the table, so it does not count as the start of play."""
    public = False
    """The command cannot be secret."""
    relative = False
    """The command's meaning depends on the latest entry, so it is not retried after a conflict."""
    of_phase = False
    """A player's entry of this kind is dropped if an undo or redo moves to another phase."""
    described = False
    """The command takes the option `how`, in which a player describes the action."""

    def __init_subclass__(cls) -> None:
        """Reject a misspelt name in `internal` or `players_give` when the class is defined."""
        options = (*cls.dice, "secret", *["how"] * cls.described)
        for name in (*cls.internal, *(cls.players_give or ())):
            # msgspec has not listed the fields yet, but each of them is already a slot.
            is_field = isinstance(getattr(cls, name, None), MemberDescriptorType)
            if not is_field and name not in options:
                raise TypeError(f"{cls.__module__}.{cls.__name__} has no field {name!r}.")


K = TypeVar("K", covariant=True)


class Request(Struct, Generic[K], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A command with the options that every writing verb has."""

    command: K
    faces: dict[str, Faces] = field(default_factory=dict)
    """Dice thrown at the table, by list. None means "roll this one"."""
    why: Text = ""
    force: Text = ""
    reroll: Text = ""
    secret: bool = False
    how: Text = ""
    """What the player said that they do. Unlike `why`, it is public."""
    seat: Name = ""
    """The player who asks, or "" for the referee."""
    mode: Mode = ""


def actor_of(command: Command) -> str:
    """Return the character whom a command is by or about, or "" if there is none."""
    return str(getattr(command, "who", ""))


def tag_of(kind: Struct | type[Struct]) -> str:
    """Return the stored tag of an event or command, or of its class."""
    return str(kind.__struct_config__.tag)
