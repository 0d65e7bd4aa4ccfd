"""Point Blank's commands. Each is a verb of the same name, and each field an argument or option."""

from typing import Annotated, Literal

from msgspec import Meta

from pb_events import commands
from pb_events.commands import Act, Join, Test
from pb_events.model.command import (
    Amount,
    Command,
    Count,
    Name,
    Names,
    Number,
    SceneNumber,
    Targets,
    Text,
    Who,
    Whom,
)
from pb_events.model.marks import PLAYER
from pb_events.point_blank.state import Setting, Special, Style

Bonus = Literal["hit", "damage"]
Few = Annotated[int, Meta(ge=1, le=20)]
Metres = Annotated[int, Meta(ge=0, le=100_000)]


class New(commands.New, frozen=True, tag="new"):
    setting: Setting = "modern"
    style: Style | None = None


class Make(Join, frozen=True, kw_only=True):
    str: Amount | None = None
    spd: Amount | None = None
    edu: Amount | None = None
    exp: Amount | None = None
    skill: Names = ()
    train: Names = ()
    weapon: Names = ()
    armour: Amount = 0


class Central(Make, frozen=True, kw_only=True):
    archetype: Name = ""
    drive: Text = ""
    quirk: Text = ""
    flaw: Text = ""

    dice = ("roll",)


class Hero(Central, frozen=True, tag="hero"):
    name: Name
    player: Name


class Villain(Central, frozen=True, tag="villain"):
    name: Name


class Add(Make, frozen=True, tag="add"):
    name: Name
    as_: Name
    count: Count | None = None
    effect: Amount | None = None
    actions: Annotated[int, Meta(ge=0, le=4)] | None = None


class DefineWeapon(Command, frozen=True, tag="weapon"):
    name: Name
    like: Name
    base_damage: Amount | None = None
    shots: Few | None = None
    d10s: Annotated[int, Meta(ge=0, le=20)] | None = None
    range: Metres | None = None

    words = 1
    setup = True


class Check(Test, frozen=True, tag="check"):
    skill: Name
    vs: Whom = ()
    tricky: Amount = 0
    free: bool = False
    dishonour: Literal["hit"] | None = None

    words = 2
    dice = ("roll", "vs-roll")


class Attack(Test, frozen=True):
    targets: Targets
    aim: Amount = 0
    last: Bonus | None = None
    dishonour: Bonus | None = None

    words = 2
    dice = ("roll", "vs-roll", "damage", "timer")


class Shoot(Attack, frozen=True, tag="shoot"):
    off_hand: bool = False
    one_hand: bool = False
    shots: Few | None = None
    cover: Literal["soft", "hard"] | None = None
    hostage: Who = ""
    range: Metres | None = None
    blind: bool = False
    platform: bool = False


class Strike(Attack, frozen=True, tag="strike"):
    tricky: Amount = 0
    special: Special | None = None
    no_damage: bool = False


class Defend(Act, frozen=True, tag="defend"):
    pass


class Dodge(Act, frozen=True, tag="dodge"):
    amount: Amount

    words = 2


class Move(Act, frozen=True, tag="move"):
    stop: bool = False


class Surrender(Act, frozen=True, tag="surrender"):
    pass


class Reload(Test, frozen=True, tag="reload"):
    off_hand: bool = False


class Draw(Act, frozen=True, tag="draw"):
    weapon: Name
    off_hand: bool = False

    words = 2


class Drop(Act, frozen=True, tag="drop"):
    weapon: Name = ""
    off_hand: bool = False

    words = 2


class Holster(Drop, frozen=True, tag="holster"):
    pass


class Pickup(Act, frozen=True, tag="pickup"):
    weapon: Name = ""
    from_: Who = ""

    words = 2


class Aid(Test, frozen=True, tag="aid"):
    patient: Who

    words = 2
    dice = ("roll", "timer")


class Hospital(Act, frozen=True, tag="hospital"):
    pass


class Crisis(Test, frozen=True, tag="crisis"):
    pass


class Wait(Command, frozen=True, tag="wait"):
    duration: Name

    words = 1


class Honour(Command, frozen=True):
    player: Annotated[Name, PLAYER]

    words = 1


class Award(Honour, frozen=True, tag="honour award"):
    flair: Number | None = None
    effect: Number | None = None
    roleplay: Number | None = None
    cool: Number | None = None
    extreme: Number | None = None
    scene: SceneNumber | None = None


Points = Annotated[int, Meta(ge=1, le=1_000)]


class Lose(Honour, frozen=True, tag="honour lose"):
    for_: Name
    victim: Who = ""
    points: Points | None = None
    scene: SceneNumber | None = None
    judging: bool = False
    """It was for a death that the engine pointed out, and an amendment may yet undo."""

    internal = ("judging",)


class Excuse(Honour, frozen=True, tag="honour excuse"):
    victim: Who = ""
    scene: SceneNumber | None = None


class Redeem(Honour, frozen=True, tag="honour redeem"):
    points: Points
    for_: Name = ""
    victim: Who = ""
    scene: SceneNumber | None = None


class Spend(Honour, frozen=True, tag="honour spend"):
    stat: Name = ""
    wound: bool = False
    for_: Text = ""

    dice = ("timer",)
