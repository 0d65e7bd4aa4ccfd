"""The commands that all games share. Each command's tag is its verb."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from pb_events.model import limits
from pb_events.model.asking import Ask, Source
from pb_events.model.audience import ALL
from pb_events.model.command import (
    FREE,
    Actor,
    Command,
    Count,
    Folded,
    Key,
    Mods,
    Name,
    Names,
    Number,
    Ordinal,
    Prose,
    Text,
    Timing,
    Who,
    Whom,
    tag_of,
)
from pb_events.model.field_roles import NAME_OR_ID, PLAYER, READERS
from pb_events.model.names import REFEREE
from pb_events.model.plot import Side
from pb_events.model.state import AnyStage


class New(Command, frozen=True, tag="new"):
    system: Annotated[Name, Ask(choices=Source.GAMES)] = "point-blank"
    seed: Text = ""
    scenario: Text = ""
    scenes: tuple[str, ...] = ()
    """The scenario's scenes, as one JSON request a line, so that the campaign is self-contained."""

    internal = ("scenes",)
    setup = True
    public = True


class Adventure(Command, frozen=True, tag="adventure"):
    scenario: Annotated[Text, Ask("Which", choices=Source.SCENARIOS)]
    parts: tuple[str, ...] = ()
    """The scenario's set-up and then its scenes, in the format of `New.scenes`."""
    revise: Annotated[bool, Ask("Only replace the scenes to come")] = False
    since: tuple[int, ...] = ()
    """In a revision, the first row that held each line of the set-up."""
    sources: tuple[tuple[int, int], ...] = ()
    """In a revision, the row that holds each part, and the part's index in that row's `parts`.

    A revision that has these holds only the parts that it changes.
    """

    words = 1
    internal = ("parts", "since", "sources")
    setup = True
    public = True


class Scene(Command, frozen=True, tag="scene"):
    title: Prose = ""
    keep: Annotated[
        Whom, Ask("Who stays", help="Minor characters and the dead leave unless they are chosen.")
    ] = ()
    next: Annotated[bool, Ask("The adventure’s next")] = False
    open: Annotated[Text, Ask(widget="none")] = ""

    words = 1
    setup = True  # The rule for `scene` itself decides whether play has begun.
    public = True

    @property
    def opens_prepared(self) -> bool:
        """Whether the command asks for a prepared scene, and so stands for all of its lines."""
        return bool(self.open or (self.next and not self.title))


class Join(Command, frozen=True, kw_only=True):
    """The options of every verb that makes a character."""

    tag: Annotated[Names, Ask("Tags", choices=Source.TAGS, folded=True)] = ()
    alias: Annotated[
        Folded[Name], Ask("Known to the players as", help="Leave it empty to show the true name.")
    ] = ""
    note: Annotated[Folded[Text], Ask("Your own note", help="No player sees it.")] = ""
    pronouns: Folded[Name] = ""
    hidden: Folded[bool] = False
    offstage: Annotated[bool, Ask("Off stage, for later", folded=True)] = False

    words = 1
    setup = True


class AddLike(Join, frozen=True, tag="add-like"):
    """An `add` that copies an existing character's sheet, or adds members to a group."""

    name: Name
    like: Who = ""
    count: Count | None = None

    verb = "add"


class Enter(Command, frozen=True, tag="enter"):
    who: Annotated[Actor, Ask("Who returns", choices=Source.OFF_STAGE)]
    hidden: bool = False

    words = 1
    setup = True


class Propose(Command, frozen=True, tag="propose"):
    """A player's `hero` command, stored until the referee accepts or declines it."""

    name: Name
    player: Name
    request: str
    """The `hero` request, as JSON."""
    rolled: tuple[int, ...] = ()

    verb = "propose"
    words = 1
    internal = ("request", "rolled")
    setup = True


class Accept(Command, frozen=True, tag="accept"):
    player: Annotated[Name, Ask("Whose hero", choices=Source.PROPOSERS)]
    name: Annotated[Name, Ask("Another name")] = ""

    words = 1
    setup = True
    public = True


class Decline(Command, frozen=True, tag="decline"):
    player: Annotated[Name, Ask(choices=Source.PROPOSERS)]
    text: Annotated[Text, Ask("Words")] = ""

    words = 2
    setup = True
    public = True


class RenamePlayer(Command, frozen=True, tag="rename-player"):
    old: Annotated[Name, PLAYER, Ask("Which player")]
    new: Annotated[Name, Ask("New name")]

    words = 2
    setup = True
    public = True


class Give(Command, frozen=True, tag="give"):
    """Give a character an item, or a weapon by the game's own rule for this command."""

    who: Annotated[Who, Ask("To whom")]
    weapon: Annotated[Key, Ask("What", choices=Source.GIFTS)]

    words = 2
    setup = True
    players_give = ("who", "weapon", "secret")
    for_another = True


class PutItem(Command, frozen=True, tag="item"):
    name: Annotated[Name, NAME_OR_ID, Ask(choices=lambda state: sorted(state.items), widget="text")]
    text: Annotated[Text | None, Ask("Description")] = None
    with_: Annotated[Who, Ask("Held by", dead=True)] = ""
    dropped: Annotated[bool, Ask("Put down")] = False
    gone: Annotated[bool, Ask("Gone for good")] = False

    words = 1
    setup = True


class PutTrack(Command, frozen=True, tag="track"):
    name: Annotated[
        Name, NAME_OR_ID, Ask(choices=lambda state: sorted(state.tracks), widget="text")
    ]
    of: Annotated[int, Meta(ge=1, le=limits.NUMBER), Ask("Full at")] | None = None
    add: Annotated[Number | None, Ask("Move it by")] = None
    reveal: Folded[bool] = False
    end: Folded[bool] = False

    words = 1
    setup = True


class TakeSide(Command, frozen=True, tag="side"):
    who: Actor
    side: Side

    words = 2
    setup = True


class Advance(Command, frozen=True):
    to: tuple[int, int] | None = None
    """The round and phase that were reached, so that an amendment can reach the same ones."""

    internal = ("to",)
    public = True


class Fight(Advance, frozen=True, tag="fight"):
    pass


class Next(Advance, frozen=True, tag="next"):
    relative = True
    short_form = "n"


class Cease(Command, frozen=True, tag="cease"):
    public = True


class Act(Command, frozen=True):
    """Something that a character does."""

    who: Actor

    words = 1
    of_phase = True
    described = True
    folds_options = True
    declarable = True
    stance = 0
    """Above 0, the verb uses no action, and this is its order among such verbs in a phase."""
    attack = False
    """The action is an attack, which `again` can repeat."""
    between_fights = False
    """Outside a fight, a player may do this at once, with no declaration."""

    def timing(self) -> Timing:
        return Timing(FREE, self.stance, (tag_of(self),)) if self.stance else Timing()

    def repeats(self) -> "tuple[Self, ...]":
        """Return the attack as `again` repeats it, then fallbacks to try if it is refused."""
        return (self,)


class Test(Act, frozen=True, kw_only=True):
    """An action that takes a roll, which the referee may modify."""

    mod: Mods = ()

    dice: ClassVar[tuple[str, ...]] = ("roll",)


class Pass(Act, frozen=True, tag="pass"):
    players_give = ("who",)


class Withdraw(Command, frozen=True, tag="withdraw"):
    who: Actor
    slots: Names = ()
    """If any slots are given, only the declarations that use them are withdrawn."""

    words = 1
    internal = ("slots",)
    of_phase = True
    public = True
    players_give = ("who",)
    declares = True


class Again(Command, frozen=True, tag="again"):
    actors: Annotated[Whom, Ask("Only for", help="Choose nobody to repeat everyone's.")] = ()

    words = 1
    declares = True


def _readers_in(state: AnyStage) -> list[str]:
    return [*sorted(state.seats()), REFEREE, ALL]


_Readers = Annotated[Names, READERS, Ask("To", choices=_readers_in)]
"""The players who may read a private message, or the referee alone. If empty, it is open."""


class Say(Command, frozen=True, tag="say"):
    who: Actor
    text: Annotated[Prose, Ask("Words")]
    to: _Readers = ()

    words = 2
    players_give = ("who", "text", "to")


class Note(Command, frozen=True, tag="note"):
    text: Annotated[Prose, Ask("Words")]
    to: _Readers = ()

    words = 1


class Disclose(Command, frozen=True, tag="disclose"):
    entries: Annotated[tuple[Ordinal, ...], Meta(min_length=1, max_length=limits.LIST_LENGTH)]

    words = 1
    public = True


class Highlight(Command, frozen=True, tag="highlight"):
    entry: Ordinal

    words = 1
    setup = True


class Evening(Command, frozen=True, tag="evening"):
    title: Prose = ""

    words = 1
    setup = True
    public = True


class Roll(Command, frozen=True, tag="roll"):
    expression: Annotated[Text, Ask("Dice")]

    words = 1
    dice = ("roll",)
    players_give = ("expression", "roll")


class Reveal(Command, frozen=True, tag="reveal"):
    who: Actor

    words = 1
    public = True


class Remove(Command, frozen=True, tag="remove"):
    who: Annotated[Actor, Ask(dead=True)]

    words = 1
    setup = True


class Place(Command, frozen=True):
    """Set a character's circumstances. Each game adds options named after the fields of `Spot`."""

    who: Actor
    clear: Annotated[bool, Ask("Start afresh")] = False

    words = 1
    setup = True


class PutMark(Command, frozen=True, tag="mark"):
    who: Actor
    label: Annotated[Name, Ask("Condition")]
    mod: Annotated[Number, Ask("Modifier")] = 0
    for_: Annotated[
        Name,
        Ask(
            "How long it lasts",
            help="Such as 2r for two rounds, or 10m for ten minutes. Empty is until ended.",
        ),
    ] = ""

    words = 2


class Unmark(Command, frozen=True, tag="unmark"):
    who: Actor
    label: Annotated[Name, Ask("Condition", choices=Source.MARKS)]

    words = 2


class Set(Command, frozen=True, tag="set"):
    who: Annotated[Actor, Ask(dead=True)]
    field: Annotated[Key, Ask("What to change", choices=Source.SHEET_FIELDS)]
    value: Annotated[Text | None, Ask("New value", help="A number, a word, or yes or no.")] = None
    add: Annotated[
        Annotated[int, Meta(ge=-(limits.NUMBER**3), le=limits.NUMBER**3)] | None,
        Ask("Or add this much"),
    ] = None

    words = 3
    setup = True


class Rule(Command, frozen=True, tag="rule"):
    name: Annotated[Key, Ask("House rule", choices=Source.HOUSE_RULES)]
    state: Annotated[Literal["on", "off"], Ask("From now on")]

    words = 2
    setup = True


class HeadMove(Command, frozen=True):
    """A command that moves the journal's head. It is never passed to a game's rules."""

    relative = True


class Undo(HeadMove, frozen=True, tag="undo"):
    phase: bool = False
    round: bool = False

    short_form = "u"


class Redo(HeadMove, frozen=True, tag="redo"):
    pass


class Rewind(HeadMove, frozen=True, tag="rewind"):
    point: Annotated[Name, Ask("Back to entry", help="Its number on the timeline.")]

    words = 1


class Amend(Command, frozen=True, tag="amend"):
    entry: Ordinal
    insert: bool = False
    drop: bool = False

    words = 1
    relative = True
