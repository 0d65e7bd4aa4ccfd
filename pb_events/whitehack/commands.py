"""Whitehack's commands. Each command's tag is its verb, and each field an argument or option."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from pb_events import commands
from pb_events.commands import Act, Join, Test
from pb_events.model.asking import Ask
from pb_events.model.command import (
    FREE,
    HERO_NAMES,
    NORMAL,
    Actor,
    Amount,
    Carried,
    Command,
    Count,
    Key,
    Mods,
    Name,
    NewPlayer,
    Number,
    Others,
    Target,
    Targets,
    Timing,
    Weapon,
    Weapons,
    Whom,
)
from pb_events.rules.rounds.commands import Aimed, Cure, Harm, unsaid
from pb_events.whitehack.state import Band, Size
from pb_events.whitehack.tables import ATTRIBUTES, BANDS, MOVES

Double = Literal["better", "worse"]
DoubleRoll = Annotated[Double | None, Ask("Double roll, keeping the")]
Fire = Literal["burst", "auto"]
HitPoints = Annotated[int, Meta(ge=1, le=1_000), Ask(initials=True)]
"""Defined outside `Make`, where from Python 3.14 the field called `int` would hide the type."""
Score = Annotated[Amount, Ask(initials=True)]
_SHORT: Band = unsaid("short")
_GEAR = ("armour", "weapon", "slots", "pack")
_HARM = ("vs-roll", "damage", "timer")
_UPKEEP = ("roll", *_HARM)
_ATTACK = ("who", "weapon", "one_hand", "cleave", "how", "roll", "damage")


class Make(Join, frozen=True, kw_only=True):
    hp: HitPoints
    av: Score
    st: Score
    ac: Score | None = None
    armour: Literal["light", "medium", "heavy"] | None = None
    str: Score = 10
    dex: Score = 10
    con: Score = 10
    int: Score = 10
    wis: Score = 10
    cha: Score = 10
    initiative_bonus: Number = 0
    strong: Annotated[bool, Ask("The Strong class")] = False
    weapon: Weapons = ()
    slots: Annotated[Amount, Ask("Gear slots")] = 0
    pack: Annotated[bool, Ask("Carries a pack")] = False


class Hero(Make, frozen=True, tag="hero"):
    name: Name
    player: NewPlayer

    players_give = (
        *HERO_NAMES,
        "hp",
        "av",
        "st",
        *ATTRIBUTES,
        "initiative_bonus",
        "strong",
        *_GEAR,
    )
    makes_hero = True


class Add(Make, frozen=True, tag="add"):
    name: Name
    count: Count | None = None


class DefineWeapon(Command, frozen=True, tag="weapon"):
    name: Name
    like: Annotated[Weapon, Ask("Based on", widget="text")]
    deals: Annotated[Name, Ask("Damage")] = ""
    size: Size | None = None
    range: Band | None = None
    every: Annotated[Annotated[int, Meta(ge=1, le=100)] | None, Ask("Rounds for each shot")] = None

    words = 1
    setup = True


class Fight(commands.Fight, frozen=True, tag="fight"):
    dice = ("initiative",)


class Next(commands.Next, frozen=True, tag="next"):
    dice = ("initiative", *_UPKEEP)


class Cease(commands.Cease, frozen=True, tag="cease"):
    dice = _UPKEEP


class Wait(Command, frozen=True, tag="wait"):
    dice = _UPKEEP


class Attack(Aimed, frozen=True, kw_only=True):
    weapon: Carried = ""
    double: DoubleRoll = None
    advantage: Annotated[bool, Ask("Combat advantage")] = False
    one_hand: bool = False
    cleave: bool = False

    words = 2
    not_repeated: ClassVar[tuple[str, ...]] = ("no_armour", "cleave")

    def timing(self) -> Timing:
        return Timing(NORMAL, 1, ("cleave",)) if self.cleave else Timing()


class Strike(Attack, frozen=True, tag="strike"):
    target: Target
    others: Others = ()

    words = 3
    dice = _UPKEEP
    players_give = (*_ATTACK, "target")


class Shoot(Attack, frozen=True, tag="shoot"):
    targets: Targets
    range: Band = _SHORT
    cover: Annotated[
        Literal["partial", "whole"] | None,
        Ask("The target's cover", help="Partial is -4 to attack value."),
    ] = None
    concealed: bool = False
    fire: Annotated[
        Fire | None, Ask("Rapid fire", help="+1 or +2 damage, at the risk of emptying the gun.")
    ] = None
    spray: bool = False
    no_cover: Annotated[bool, Ask("Ignore cover")] = False

    dice = (*_UPKEEP, "ammo")
    players_give = (*_ATTACK, "targets", "fire", "spray", "ammo")
    not_repeated = (*Attack.not_repeated, "no_cover")
    short_form = "s"


class Suppress(Act, frozen=True, tag="suppress"):
    targets: Targets
    weapon: Carried = ""
    mod: Mods = ()

    words = 2
    dice = ("vs-roll", "ammo")
    attack = True
    players_give = ("who", "targets", "weapon", "how", "ammo")


class Explosion(Act, frozen=True, kw_only=True):
    """The options of `blast`. A blast may have no actor, so `who` is an option too."""

    who: Annotated[Actor, Ask("Who sets it off")] = ""
    close: Annotated[Whom, Ask("Who is close")] = ()
    short: Annotated[Whom, Ask("Who is within short range")] = ()
    dive: Annotated[Whom, Ask("Who can dive for cover")] = ()
    incendiary: bool = False
    mod: Mods = ()

    folds_options = False  # The options name the targets.


class Blast(Explosion, frozen=True, tag="blast"):
    deals: Annotated[Name, Ask("Damage")]

    dice = _HARM


class Place(commands.Place, frozen=True, tag="place"):
    cover: Literal["concealing", "partial", "whole", "none"] | None = None
    range: Band | None = None


class Hurt(Harm, frozen=True, tag="hurt"):
    dice = _HARM


class Heal(Cure, frozen=True, tag="heal"):
    pass


class Check(Test, frozen=True, tag="check"):
    attribute: Annotated[Key, Ask(choices=tuple(ATTRIBUTES))]
    double: DoubleRoll = None

    words = 2
    stance = 3
    players_give = ("who", "attribute", "how", "roll")


class Save(Test, frozen=True, tag="save"):
    double: DoubleRoll = None

    stance = 4
    players_give = ("who", "how", "roll")


class Move(Act, frozen=True, tag="move"):
    distance: Band
    vehicle: Annotated[bool, Ask("In a vehicle")] = False

    words = 2
    dice = ("roll",)
    players_give = ("who", "distance", "how", "roll")

    def actions(self) -> tuple[str, ...]:
        """Return the actions that the move uses, or nothing if the distance is too far."""
        return MOVES.get(BANDS[max(BANDS.index(self.distance) - self.vehicle, 0)], ())

    def timing(self) -> Timing:
        return Timing() if "attack" in self.actions() else Timing(FREE, 1, self.actions())


class Reload(Act, frozen=True, tag="reload"):
    weapon: Carried = ""

    players_give = ("who", "weapon", "how")

    def timing(self) -> Timing:
        return Timing(FREE, 2, ("move",))


class Conceal(Act, frozen=True, tag="conceal"):
    weapon: Carried

    words = 2
    declarable = False


class Douse(Act, frozen=True, tag="douse"):
    declarable = False
