"""The commands. Each is a verb of the same name, and each field an argument or option."""

from typing import Annotated

from msgspec import Meta

from pb_events import commands
from pb_events.commands import Act, Join, Test
from pb_events.model.command import FREE, Amount, Command, Count, Name, Names, Timing, Who, Whom
from pb_events.rules.rounds.commands import Aimed, Cure, Harm, unsaid

YARDS = range(100_001)
_STAT = unsaid(5)
Yards = Annotated[int, Meta(ge=0, le=YARDS[-1])]
Rounds = Annotated[int, Meta(ge=1, le=100)]
_WOUNDING = ("damage", "location", "shock")


class Make(Join, frozen=True, kw_only=True):
    agility: Amount = _STAT
    reflexes: Amount = _STAT
    endurance: Amount = _STAT
    strength: Amount = _STAT
    shock_save: Amount | None = None
    skill: Names = ()
    weapon: Names = ()
    armour: Names = ()
    random: bool = False

    dice = ("roll",)


class Hero(Make, frozen=True, tag="hero"):
    name: Name
    player: Name


class Add(Make, frozen=True, tag="add"):
    name: Name
    count: Count | None = None


class DefineWeapon(Command, frozen=True, tag="weapon"):
    name: Name
    like: Name
    deals: Name = ""
    skill: Name = ""
    holds: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    shots: Rounds | None = None
    range: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    hands: Annotated[int, Meta(ge=1, le=2)] | None = None

    words = 1
    setup = True


class Fight(commands.Fight, frozen=True, tag="fight"):
    ambushed: Whom = ()
    snap: Whom = ()

    dice = ("initiative",)


class Next(commands.Next, frozen=True, tag="next"):
    snap: Whom = ()

    dice = ("initiative", "shock")


class Cease(commands.Cease, frozen=True, tag="cease"):
    dice = ("shock",)


class Attack(Aimed, frozen=True):
    target: Who
    others: Whom = ()

    words = 3


class Shoot(Attack, frozen=True, tag="shoot"):
    range: Yards | None = None
    weapon: Name = ""
    rounds: Rounds = 1
    moving: bool = False
    dark: bool = False
    head: bool = False
    cover: Name = ""
    no_cover: bool = False

    dice = ("roll", *_WOUNDING)


class Strike(Attack, frozen=True, tag="strike"):
    weapon: Name = ""
    dark: bool = False

    dice = ("roll", "vs-roll", *_WOUNDING)


class Place(commands.Place, frozen=True, tag="place"):
    cover: Name = ""
    range: Yards | None = None


class Hurt(Harm, frozen=True, tag="hurt"):
    part: Name = ""
    no_armour: bool = False

    dice = _WOUNDING


class Heal(Cure, frozen=True, tag="heal"):
    part: Name = ""


class Reload(Act, frozen=True, tag="reload"):
    weapon: Name = ""


class Check(Test, frozen=True, tag="check"):
    skill: Name
    stat: Name = "agility"
    needed: Amount = 20
    free: bool = False

    words = 2

    def timing(self) -> Timing:
        return Timing(FREE, 1, ("check",)) if self.free else Timing()
