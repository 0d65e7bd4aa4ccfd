"""The aggregates: the Encounter, each Character and each Player. Only events change them."""

from typing import Any, Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from pb_events.model import state as core
from pb_events.model.field_roles import Id, Ids, Words

Wound = Literal["none", "flesh", "minor", "serious", "critical", "mortal", "fatal"]
Harm = Literal[
    "stunned", "dead", "wrecked", "none", "flesh", "minor", "serious", "critical", "mortal", "fatal"
]
Setting = Literal["modern", "western"]
Style = Literal["hong-kong", "hollywood"]
Special = Literal["disarm", "stun", "throw", "immobilise"]
Place = Literal["main", "off", "carried", "dropped"]
HANDS: tuple[Place, ...] = ("main", "off")


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Arms(Value, frozen=True):
    """A row of the weapon table."""

    damage: int
    shots: int = 0
    dice: int = 1
    range: int = 0
    burst: bool = False
    one_hand: int = 0
    like: str = ""
    """The id of the weapon in the book whose special rules this weapon follows."""


class Weapon(Value, frozen=True):
    kind: str
    place: Place = "carried"
    jammed: bool = False

    @property
    def held(self) -> bool:
        return self.place in HANDS

    @property
    def state(self) -> str:
        if not self.held:
            return self.place
        return "out" if self.jammed else "ready"


class Character(core.Character, gc=False):
    kind: str = ""
    stats: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    other_skills: int = 0
    """The total of every skill not listed."""
    levels: dict[str, str] = field(default_factory=dict)
    training: tuple[str, ...] = ()
    archetype: str = ""
    drive: Words = ""
    quirk: Words = ""
    flaw: Words = ""
    weapons: list[Weapon] = field(default_factory=list)
    armour: int = 0
    toughness: int = 0
    effect: int = 0
    full_actions: int = 1
    actions: int = 1

    wound: Wound = "none"
    penalty: int = 0
    wounded_by: Ids = ()
    crisis_in: int | None = None
    crisis_waits: bool = False
    """Whether the crisis timer is paused for this round."""
    hit_unarmed: bool = False
    """No rule reads this. It stays because campaigns of earlier releases can name the field."""
    aid_attempts: int = 0
    rested: int = 0
    """Seconds of natural healing toward the next level."""
    in_hospital: int | None = None
    unconscious: bool = False
    wakes_in: int | None = None

    stunned: bool = False
    dazed: bool = False
    """Whether the character loses their next action."""
    busy: bool = False
    """Whether the character is giving first aid for the rest of the round."""
    down: int = 0
    """The last phase in which the character cannot move, counted from the start of the scene."""
    out: int = 0
    """The last phase in which the character cannot act, counted from the start of the scene."""
    surrendered: bool = False
    dodge: int = 0
    dodge_cap: int = 10
    moving: bool = False
    moved: int = 0

    open_fields = ("skills",)
    fleeting = (
        *("stunned", "dazed", "busy", "down", "out", "surrendered"),
        *("dodge", "moving", "moved", "crisis_waits"),
    )

    @property
    def inanimate(self) -> bool:
        return self.kind == "thing"

    @property
    def fate(self) -> str:
        return "" if self.alive else "wrecked" if self.inanimate else "dead"

    def make_whole(self) -> None:
        self.reset(("wound", "penalty", "wounded_by", "crisis_in", "hit_unarmed", "aid_attempts"))
        self.reset(("rested", "in_hospital", "unconscious", "wakes_in"))
        self.actions, self.kind = self.full_actions, self.kind.replace("hero", "villain")
        self.weapons = [replace(weapon, jammed=False) for weapon in self.weapons]
        for slot, weapon in enumerate(self.weapons):
            if weapon.place == "dropped":
                self.weapons[slot] = replace(weapon, place=self.stowage)

    def pass_time(self, seconds: int, treated: bool = False) -> None:
        if self.crisis_in is None:
            if self.wound != "none":
                self.rested += seconds
        elif not (self.crisis_waits or treated):
            self.crisis_in = max(self.crisis_in - seconds, 0)
        self.crisis_waits = False
        if self.wakes_in is not None:
            self.wakes_in = max(self.wakes_in - seconds, 0)
        if self.in_hospital is not None:
            self.in_hospital += seconds

    @property
    def stowage(self) -> Place:
        """Return where a new weapon would go: a free hand, or else "carried"."""
        return next(iter(self.free_hands), "carried")

    def skill(self, name: str) -> int:
        return self.skills.get(name, self.other_skills)

    def holding(self, hand: str) -> int | None:
        """Return the index in `weapons` of the weapon in this hand, or None if it is empty."""
        for slot, weapon in enumerate(self.weapons):
            if weapon.place == hand:
                return slot
        return None

    @property
    def free_hands(self) -> list[Place]:
        return [hand for hand in HANDS if self.holding(hand) is None]

    @property
    def armed(self) -> bool:
        """Whether the character holds or carries any weapon."""
        return self.holding("main") is not None or any(w.place != "dropped" for w in self.weapons)


class Death(Value, frozen=True):
    """A death that may cost Honour, with the highest loss that fits."""

    victim: Id
    offence: str
    points: int
    scene: int


class Loss(Value, frozen=True):
    """A loss of Honour, with the points of it that have not been redeemed."""

    offence: str
    victim: Id
    points: int
    scene: int


class Player(Struct):
    joined: int
    """The scene in which they first had a hero."""
    honour: int = 0
    bonuses_used: int = 0
    """The dishonour bonuses that this player's opponents have used in this scene."""
    seated: int = 0
    """The latest scene in which they had a hero."""
    owed: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """For each scene, which of flair and effect have not been awarded."""
    unjudged: list[Death] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)

    @property
    def bonuses(self) -> int:
        """Return the unused dishonour bonuses. Each ten below zero, or part of ten, gives one."""
        return max(-(self.honour // 10) - self.bonuses_used, 0)


class Blow(Value, frozen=True):
    """Damage that has been rolled and will land when the step closes."""

    who: Id
    target: Id
    harm: Harm


class Timer(Value, frozen=True):
    """The crisis and waking timers, in seconds, of a wound that will land when the step closes."""

    target: Id
    wound: Wound
    crisis_in: int
    wakes_in: int | None


class Relief(Value, frozen=True):
    """Successful first aid that will take effect when the step closes."""

    target: Id
    wound: Wound
    crisis_in: int | None


class Hold(Value, frozen=True):
    """A martial artist's special attack that will take effect when the step closes."""

    target: Id
    special: Special
    phases: int
    disarms: int


class Reach(Value, frozen=True):
    """An attempt to pick up a weapon in this phase, which a rival may still contest."""

    who: Id
    owner: Id
    weapon: str
    slot: int
    """Where the weapon was on its owner's sheet."""
    nearest: str
    """The kind of weapon that a `pickup` with no weapon named takes in this phase."""
    margin: int | None = None
    """By how much their Speed roll succeeded, once they have made it."""
    held: bool = False


class Encounter(core.Stage[Character]):
    setting: Setting = "modern"
    style: Style = "hong-kong"
    arsenal: dict[str, Arms] = field(default_factory=dict)
    """The custom weapons that the referee has defined, by id."""
    players: dict[str, Player] = field(default_factory=dict)
    clock: int = 0
    longest_delay: int = 0
    """The most scenes by which any Honour change was late. An audit looks this far ahead."""

    last_step: bool = False
    acted: dict[Id, str] = field(default_factory=dict)
    """The verb on which each character has spent this phase's action."""
    fired: dict[Id, dict[str, str]] = field(default_factory=dict)
    """The weapon that each character has fired in this phase, by hand."""
    steadied: set[Id] = field(default_factory=set)
    """The characters who have fired one gun with both hands in this phase."""
    twins: set[Id] = field(default_factory=set)
    """The characters who fired in this phase while having a second working gun of the same kind."""
    dodges_counted: set[Id] = field(default_factory=set)
    """The characters whose dodge has counted against a shot in this phase."""
    set_off: list[Id] = field(default_factory=list)
    """The characters who started moving in this phase."""
    blows: list[Blow] = field(default_factory=list)
    timers: list[Timer] = field(default_factory=list)
    holds: list[Hold] = field(default_factory=list)
    reliefs: list[Relief] = field(default_factory=list)
    treated: Ids = ()
    """The patient of each attempt at first aid in this phase."""
    reaches: tuple[Reach, ...] = ()
    yielding: Ids = ()
    """The characters whose surrender takes effect when this step closes."""
    yielded: Ids = ()
    """The characters whose surrender has taken effect in this phase."""

    phases = 4
    round_seconds = 3

    @property
    def time(self) -> int:
        return self.clock

    def age(self, character: core.Character, then: Self) -> None:
        assert isinstance(character, Character)
        seconds, character.crisis_waits = self.clock - then.clock, False
        overdue = seconds - (seconds if character.crisis_in is None else character.crisis_in)
        character.pass_time(seconds)
        # The crisis is rolled now, and whoever lives through it has rested since it was due.
        character.rested += max(overdue, 0)
        if then.scene != self.scene and character.wakes_in is None:
            character.unconscious = False

    def has_acted(self, who: str) -> bool:
        return who in self.acted

    def has_given_up(self, who: str) -> bool:
        return self.characters[who].surrendered or who in self.yielding

    def is_hit(self, who: str) -> bool:
        return any(blow.target == who for blow in self.blows)

    def on_entering(self, who: str) -> None:
        if player := self.characters[who].player:
            self.seat(player)

    def on_phase(self) -> None:
        self.last_step = False
        self.acted, self.fired, self.set_off = {}, {}, []
        self.treated = self.reaches = self.yielded = ()
        self.steadied, self.twins, self.dodges_counted = set(), set(), set()
        if not self.phase:
            for character in self.characters.values():
                character.dodge = character.down = character.out = character.moved = 0
                character.moving = character.dazed = False

    def on_scene(self) -> None:
        for player in self.players.values():
            player.bonuses_used = 0
        for character in self.characters.values():
            character.stunned = False
            if character.player and character.alive:
                self.seat(character.player)

    def on_leaving(self, who: str) -> None:
        self.acted.pop(who, None)
        if self.phase:
            self.fired.pop(who, None)
            for noted in (self.steadied, self.twins, self.dodges_counted):
                noted.discard(who)
            self.set_off = [mover for mover in self.set_off if mover != who]
            self.blows = [blow for blow in self.blows if blow.target != who]
            self.timers = [timer for timer in self.timers if timer.target != who]
            self.holds = [hold for hold in self.holds if hold.target != who]
            self.reliefs = [relief for relief in self.reliefs if relief.target != who]
            self.treated = tuple(patient for patient in self.treated if patient != who)
            self.reaches = tuple(r for r in self.reaches if who not in (r.who, r.owner))
            self.yielding = tuple(other for other in self.yielding if other != who)
            self.yielded = tuple(other for other in self.yielded if other != who)

    def on_masking(self, player: str) -> None:
        known = {
            weapon.kind
            for c in self.characters.values()
            for weapon in c.weapons
            if c.player == player or weapon.place != "carried"
        }
        self.arsenal = {kind: arms for kind, arms in self.arsenal.items() if kind in known}
        self.players = {name: own for name, own in self.players.items() if name == player}
        # First aid and pickups may have been done in secret.
        self.treated = self.reaches = ()

    def by_player(self) -> list[dict[str, Any]]:
        return [*super().by_player(), self.players]

    def seats(self) -> list[str]:
        return list(self.players)

    def seat(self, name: str) -> None:
        """Record that a player has a hero in this scene, and so is owed the scene's award."""
        player = self.players.setdefault(name, Player(self.scene))
        if player.seated < self.scene:
            player.seated = self.scene
            player.owed[self.scene] = ("flair", "effect")
