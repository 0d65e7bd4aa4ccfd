"""What every game's state has: a scene, a place in the fight, and characters."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from pb_events.messages import Person
from pb_events.model.command import HANDS
from pb_events.model.field_roles import Id, Ids, Words
from pb_events.model.plot import Item, Side, Track, default_side
from pb_events.model.renames import Renames, latest_name


class Position(Struct, frozen=True, array_like=True, order=True, gc=False):
    """A moment in the game. Outside a fight, `phase` is 0 and `round` is the last one fought."""

    scene: int = 1
    round: int = 0
    phase: int = 0


class Identity(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Who a new character is, whatever the game. These are the first fields of `Character`."""

    id: Id
    name: str
    group: str = ""
    number: int = 0
    central: bool = False
    player: str = ""
    alias: str = ""
    note: str = ""
    pronouns: str = ""
    tags: tuple[str, ...] = ()


class Declaration(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An action that characters have declared, to be carried out when the phase is resolved."""

    actors: Ids
    verb: str
    request: str
    """The request to carry out, as JSON, with every name resolved to an id."""
    step: int
    rank: int
    slots: tuple[str, ...]
    due: tuple[int, int]
    """The round and phase in which it is resolved.

    A player's declaration may be due later than the current phase, if only hidden characters act in
    that one.
    """
    secret: bool = False
    seen: bool = True
    """Whether players know of this declaration, or of one that it secretly replaced."""
    excused: tuple[tuple[str, Id], ...] = ()
    """The (rule, subject) of each refusal that the referee overruled in declaring it."""

    @property
    def is_action(self) -> bool:
        return not set(self.slots).isdisjoint(HANDS)

    def meets(self, actors: Iterable[str], slots: Iterable[str]) -> bool:
        return not (set(self.actors).isdisjoint(actors) or set(self.slots).isdisjoint(slots))


class Action(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What a die is thrown for: a declaration or, with no `actors`, a command such as `next`."""

    verb: str
    actors: Ids = ()
    slots: tuple[str, ...] = ()


class Thrown(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A die that the table has thrown for a roll which is still to be made."""

    who: Id
    purpose: str
    sides: int
    face: int | None
    """The face thrown, or None if the table left this die to the engine."""
    action: Action
    stream: Id = ""
    target: Id = ""

    @property
    def roll(self) -> tuple[str, str, int, str]:
        """Return the key of the roll that this die is for. Dice with one key are used in order."""
        return self.who, self.purpose, self.sides, self.stream


class Proposal(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A hero that a player has made, which the referee has yet to accept."""

    name: str
    request: str
    """The `hero` request that would create the character, as JSON."""
    rolled: tuple[int, ...] = ()
    """The scores that the engine rolled, if the player has given others."""
    declined: str | None = None
    """The referee's reason for declining the hero, or None if it has not been declined."""


class Spot(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A character's cover, range and other circumstances, kept until changed or the scene ends."""

    cover: str = ""
    range: int | str | None = None
    """A distance, or in some games a band."""
    hostage: Id = ""
    platform: bool = False


class Mark(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A condition that the referee has put on a character, with its modifier and its duration."""

    mod: int = 0
    until: Position | None = None
    """The mark ends when this phase begins, or earlier if its fight ends."""
    fight: int = 0
    """A round of the fight that the mark ends with, or 0 if the mark outlasts fights."""
    clock: int | None = None
    """The game time, in seconds, at which the mark ends if it has not ended before."""
    waited: int | None = None
    """The stage's `rounds_waited` when the mark was put on. Later waiting shortens the mark."""


def person_named(name: str, number: int) -> Person:
    """Return a character's name as a message part. A page sets a member's number apart: Thug 1."""
    numbered = number and name.endswith(str(number))
    shown = f"{name.removesuffix(str(number))} {number}" if numbered else name
    return Person(name, shown[:1].upper() + shown[1:])


class Character(Struct, omit_defaults=True, gc=False):
    id: Id
    name: Words
    group: str = ""
    number: int = 0
    central: bool = False
    """Whether the character stays on stage from scene to scene."""
    player: str = ""
    alias: Words = ""
    note: Words = ""
    pronouns: Words = ""
    tags: tuple[str, ...] = ()

    hidden: bool = True
    billing: str = ""
    """What the players call this character, less any number."""
    billing_number: int = 0
    alive: bool = True
    place: Spot | None = None
    marks: dict[str, Mark] = field(default_factory=dict)
    allegiance: Side | None = None
    """The side that the referee has put the character on, if any."""

    open_fields: ClassVar[tuple[str, ...]] = ()
    """The dict fields to which `set` may add a new key."""
    fleeting: ClassVar[tuple[str, ...]] = ()
    """The fields that are reset when the character leaves the stage and returns."""

    def reset(self, names: Iterable[str]) -> None:
        blank = type(self)(self.id, self.name)
        for name in names:
            setattr(self, name, getattr(blank, name))

    @property
    def person(self) -> Person:
        """Return the character's name as a message part."""
        return person_named(self.name, self.number)

    @property
    def person_by_id(self) -> Person:
        """Like `person`, but a terminal shows their id, which is what to type."""
        return Person(self.id, self.person.name)

    @property
    def billed_as(self) -> str:
        return f"{self.billing}{self.billing_number or ''}"

    @property
    def side(self) -> Side:
        return self.allegiance or default_side(self.player, self.tags)

    @property
    def standing(self) -> bool:
        """Return whether the character is alive and not knocked out."""
        return self.alive

    @property
    def inanimate(self) -> bool:
        """Return whether this is a thing that can be damaged, such as a car, and not a person."""
        return False

    @property
    def fate(self) -> str:
        return "" if self.alive else "dead"

    def make_whole(self) -> None:
        """Remove wounds and restore supplies, on a sheet copied for a new character."""


C = TypeVar("C", bound=Character, covariant=True)


class Stage(Struct, Generic[C]):
    """The state of a campaign: the scene, the fight and the characters on stage.

    Each game subclasses it to add fields, and overrides the `on_` hooks to reset them.
    """

    scene: int = 1
    title: str = ""
    begun: bool = False
    """False while the table is only making characters."""
    cue: int = 0
    """How many of the scenario's scenes have been opened."""
    round: int = 0
    phase: int = 0
    switches: dict[str, bool] = field(default_factory=dict)
    """House rules that the table has switched, either way."""
    characters: dict[Id, C] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    """The highest number that each group has used in this scene."""
    billing_numbers: dict[str, int] = field(default_factory=dict)
    """The highest number that each group has used in this scene, as the players see it."""
    unseen: Ids = ()
    """The characters who have used this phase's action in secret."""
    unseen_seconds: int = 0
    """How much of `time` has passed in secret entries."""
    unseen_rounds: int = 0
    """How many of `rounds_waited` have passed in secret entries."""
    drawn: dict[tuple[Id, str], int] = field(default_factory=dict)
    """The index of the next engine die for each roller and purpose in this scene."""
    declared: tuple[Declaration, ...] = ()
    thrown: tuple[Thrown, ...] = ()
    lapsed: Ids = ()
    """The characters whose declaration for this phase could not be carried out."""
    paused: Ids = ()
    """The characters for whom `go` has paused in this step, so that their players can react."""
    proposed: dict[str, Proposal] = field(default_factory=dict)
    """Each player's proposed hero, by the player's name."""
    accepted: dict[str, int] = field(default_factory=dict)
    """How many heroes of their own making each player has had."""
    veils: dict[Id, dict[str, str]] = field(default_factory=dict)
    """What players still see of fields that were changed in secret, as JSON, by character and path.

    The stage's own are under "".
    """
    confided: dict[Id, dict[str, dict[str, str]]] = field(default_factory=dict)
    """What the named players of a secret's audience see instead, by character, player and path."""

    renames: Renames = ()
    """Each player's name that has been changed, with the name that took its place."""
    items: dict[str, Item] = field(default_factory=dict)
    tracks: dict[str, Track] = field(default_factory=dict)

    on_show: ClassVar[tuple[str, ...]] = ()
    """The game's own fields of the stage that the players can see."""
    phases: ClassVar[int] = 1
    round_seconds: ClassVar[int] = 6

    @property
    def fighting(self) -> bool:
        return self.phase > 0

    @property
    def position(self) -> Position:
        return Position(self.scene, self.round, self.phase)

    @property
    def time(self) -> int | None:
        """Seconds of game time, in a game that keeps a clock."""
        return None

    @property
    def rounds_waited(self) -> int:
        """Return the rounds that have passed outside fights, in a game that keeps no clock."""
        return 0

    def of(self, kind: "type[S]") -> "S":
        """Return this state, narrowed to one game's class for the type checker."""
        assert isinstance(self, kind)
        return self

    def seats(self) -> list[str]:
        """Return the names of the players who have a hero on stage."""
        return list(dict.fromkeys(c.player for c in self.characters.values() if c.player))

    def called_now(self, player: str) -> str:
        """Return a player's present name, given any name that they have had."""
        return latest_name(self.renames, player)

    def rename_player(self, old: str, new: str) -> None:
        self.renames += ((old, new),)
        for character in self.characters.values():
            if character.player == old:
                character.player = new
        for by_player in self.by_player():
            rekeyed = {new if name == old else name: own for name, own in by_player.items()}
            by_player.clear()
            by_player.update(rekeyed)
        was, now = (msgspec.json.encode(name).decode() for name in (old, new))
        confided = (veil for known in self.confided.values() for veil in known.values())
        for veil in (*self.veils.values(), *confided):
            if veil.get("player") == was:
                veil["player"] = now

    def by_player(self) -> list[dict[str, Any]]:
        """Return every dict in the state that is keyed by a player's name."""
        return [self.proposed, self.accepted, *self.confided.values()]

    def admit(self, character: C) -> None:  # type: ignore[misc]
        self.characters[character.id] = character
        if character.number:
            highest = self.numbers.get(character.group, 0)
            self.numbers[character.group] = max(character.number, highest)

    def dismiss(self, who: str) -> None:
        del self.characters[who]
        self.drop_veils(who)
        self.on_leaving(who)
        if self.declared:
            self.undeclare((who,), ())

    def drop_veils(self, who: str) -> None:
        self.veils.pop(who, None)
        self.confided.pop(who, None)

    @property
    def decided(self) -> set[str]:
        """Return the ids of the characters who have declared an action, not just a free verb."""
        return {who for each in self.declared if each.is_action for who in each.actors}

    def undeclare(self, actors: Ids, slots: tuple[str, ...]) -> None:
        """Remove the actors from the declarations that use any of `slots`, or from all if empty."""

        def without(each: Declaration) -> Declaration:
            if not each.meets(actors, slots or each.slots):
                return each
            return replace(each, actors=tuple(who for who in each.actors if who not in actors))

        self.declared = tuple(each for each in map(without, self.declared) if each.actors)

    def on_phase(self) -> None:
        """Reset the game's per-phase fields. Called when a phase begins or the fight ends."""

    def on_scene(self) -> None:
        """Reset the game's per-scene fields. Called when a new scene opens."""

    def age(self, character: Character, then: Self) -> None:
        """Apply to a returning character the time that has passed since they left, at `then`."""

    def has_acted(self, who: str) -> bool:
        """Return whether the character has acted in this phase."""
        return False

    def has_given_up(self, who: str) -> bool:
        """Return whether the character has surrendered, or is about to."""
        return False

    def precedence(self, who: str) -> int:
        """Return a sort key for the character's simultaneous declarations. Lower resolves first."""
        return 0

    def is_hit(self, who: str) -> bool:
        """Return whether the character has been hit, and the wound is still to be applied."""
        return False

    def on_entering(self, who: str) -> None:
        """Update the game's fields when a character returns, or enters as a copy of another."""

    def on_leaving(self, who: str) -> None:
        """Remove a character who has left the stage from the game's own fields."""

    def on_masking(self, player: str) -> None:
        """Remove from this copy of the state whatever game fields the player may not know.

        Hidden characters have already been removed.
        """


AnyStage = Stage[Character]
S = TypeVar("S", bound=AnyStage)


def copy_of(state: S) -> S:
    copied: S = msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=type(state))
    return copied
