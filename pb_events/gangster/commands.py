"""The commands. Each is a verb of the same name, and each field an argument or option."""

from typing import Annotated

from msgspec import Meta

from pb_events import commands
from pb_events.commands import Act, Join, Test
from pb_events.model.command import Amount, Count, Name, Names, Who, Whom

_WOUNDING = ("damage", "location", "shock")


class Make(Join, frozen=True, kw_only=True):
    agility: Amount = 5
    reflexes: Amount = 5
    endurance: Amount = 5
    strength: Amount = 5
    shock_save: Amount | None = None
    skill: Names = ()
    weapon: Names = ()
    armour: Names = ()


class Hero(Make, frozen=True, tag="hero"):
    name: Name
    player: Name


class Add(Make, frozen=True, tag="add"):
    name: Name
    count: Count | None = None


class Fight(commands.Fight, frozen=True, tag="fight"):
    ambushed: Whom = ()
    snap: Whom = ()

    dice = ("initiative",)


class Next(commands.Next, frozen=True, tag="next"):
    snap: Whom = ()

    dice = ("initiative", "shock")


class Cease(commands.Cease, frozen=True, tag="cease"):
    dice = ("shock",)


class Attack(Test, frozen=True):
    target: Who

    words = 2


class Shoot(Attack, frozen=True, tag="shoot"):
    range: Annotated[int, Meta(ge=0, le=100_000)]
    weapon: Name = ""
    rounds: Annotated[int, Meta(ge=1, le=100)] = 1
    moving: bool = False
    dark: bool = False
    head: bool = False
    cover: Name = ""

    dice = ("roll", *_WOUNDING)


class Strike(Attack, frozen=True, tag="strike"):
    weapon: Name = ""
    dark: bool = False

    dice = ("roll", "vs-roll", *_WOUNDING)


class Reload(Act, frozen=True, tag="reload"):
    weapon: Name = ""


class Check(Test, frozen=True, tag="check"):
    skill: Name
    stat: Name = "agility"
    needed: Amount = 20
    free: bool = False

    words = 2
