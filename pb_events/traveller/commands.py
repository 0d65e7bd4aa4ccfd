"""The commands. Each is a verb of the same name, and each field an argument or option."""

from typing import Annotated, Literal

from msgspec import Meta

from pb_events.commands import Act, Join, Test
from pb_events.model.command import Amount, Command, Count, Mods, Name, Names, Targets, Who
from pb_events.traveller.state import Kind

Range = Literal["close", "short", "medium", "long"]
Score = Annotated[int, Meta(ge=1, le=100)]


class Make(Join, frozen=True, kw_only=True):
    end: Score = 7
    str: Score = 7
    dex: Score = 7
    skill: Names = ()
    weapon: Names = ()
    armour: Amount = 0
    resistance: Amount = 0


class Hero(Make, frozen=True, tag="hero"):
    name: Name
    player: Name


class Add(Make, frozen=True, tag="add"):
    name: Name
    count: Count | None = None


class DefineWeapon(Command, frozen=True, tag="weapon"):
    name: Name
    deals: Name
    kind: Kind
    burst: Score | None = None

    words = 1
    setup = True


class Surprise(Command, frozen=True, tag="surprise"):
    mod: Mods = ()
    vs_mod: Mods = ()

    dice = ("roll", "vs-roll")


class Check(Test, frozen=True, tag="check"):
    skill: Name
    needed: Amount = 8

    words = 2


class Morale(Test, frozen=True, tag="morale"):
    pass


class Attack(Test, frozen=True):
    target: Who
    weapon: Name = ""

    words = 2
    dice = ("roll", "damage")


class Shoot(Attack, frozen=True, tag="shoot"):
    pass


class Strike(Attack, frozen=True, tag="strike"):
    pass


class Cover(Test, frozen=True, tag="cover"):
    targets: Targets
    weapon: Name = ""
    range: Range = "close"
    apart: bool = False
    threatened: bool = False

    words = 2


class Release(Act, frozen=True, tag="release"):
    pass


class Provoke(Act, frozen=True, tag="provoke"):
    vs_mod: Mods = ()

    dice = ("vs-roll", "damage")


class Rush(Test, frozen=True, tag="rush"):
    vs_mod: Mods = ()

    dice = ("roll", "vs-roll", "damage")


class Bind(Act, frozen=True, tag="bind"):
    pass


class Finish(Act, frozen=True, tag="finish"):
    target: Who
    weapon: Name = ""
    range: Range = "close"
    weakened: bool = False

    words = 2
