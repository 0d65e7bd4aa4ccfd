"""Gangster's commands. Each command's tag is its verb, and each field an argument or option."""

from typing import Annotated

from msgspec import Meta

from pb_events import commands
from pb_events.commands import Act, Join, Test
from pb_events.gangster import tables
from pb_events.gangster.state import Gunfight
from pb_events.model.asking import Ask
from pb_events.model.command import (
    FREE,
    HERO_NAMES,
    Amount,
    Carried,
    Command,
    Count,
    Key,
    Keys,
    Name,
    NewPlayer,
    Others,
    Target,
    Timing,
    Weapon,
    Weapons,
    Whom,
)
from pb_events.rules.rounds.commands import Aimed, Cure, Harm, NoArmour, unsaid

YARDS = range(100_001)
_STAT = unsaid(5)
Yards = Annotated[int, Meta(ge=0, le=YARDS[-1])]
Rounds = Annotated[int, Meta(ge=1, le=100)]
_WOUNDING = ("damage", "location", "shock")
_ATTACK = ("who", "target", "others", "weapon", "how", "roll", "damage", "location")
Snap = Annotated[Whom, Ask("Who calls a snap action")]
Dark = Annotated[bool, Ask("In the dark")]
BodyPart = Annotated[Key, Ask("Where", choices=tuple(tables.BODY))]
Cover = Annotated[Key, Ask(choices=tuple(tables.COVER))]


def _weapon_skills(state: Gunfight) -> dict[str, list[str]]:
    """Return the scores that each weapon's skill can have."""
    return {arms.skill: list(map(str, tables.SCORES)) for arms in tables.arsenal(state).values()}


Skills = Annotated[
    Keys,
    Ask("Other skills", "From 1 to 10, as in driving=4.", levels=_weapon_skills, widget="text"),
]


class Make(Join, frozen=True, kw_only=True):
    agility: Amount = _STAT
    reflexes: Amount = _STAT
    endurance: Amount = _STAT
    strength: Amount = _STAT
    shock_save: Amount | None = None
    skill: Skills = ()
    weapon: Weapons = ()
    armour: Annotated[Keys, Ask(choices=tuple(tables.ARMOUR))] = ()
    random: Annotated[bool, Ask("Roll the stats")] = False

    dice = ("roll",)


class Hero(Make, frozen=True, tag="hero"):
    name: Name
    player: NewPlayer

    players_give = (*HERO_NAMES, *tables.STATS, "random", "skill", "weapon", "armour")
    makes_hero = True


class Add(Make, frozen=True, tag="add"):
    name: Name
    count: Count | None = None


class DefineWeapon(Command, frozen=True, tag="weapon"):
    name: Name
    like: Annotated[Weapon, Ask("Based on", widget="text")]
    deals: Annotated[Name, Ask("Damage")] = ""
    skill: Key = ""
    holds: Annotated[Annotated[int, Meta(ge=1, le=1_000)] | None, Ask("Magazine")] = None
    shots: Rounds | None = None
    range: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    hands: Annotated[int, Meta(ge=1, le=2)] | None = None

    words = 1
    setup = True


class Fight(commands.Fight, frozen=True, tag="fight"):
    ambushed: Annotated[Whom, Ask("Who is ambushed")] = ()
    snap: Snap = ()

    dice = ("initiative",)


class Next(commands.Next, frozen=True, tag="next"):
    snap: Snap = ()

    dice = ("initiative", "shock")


class Cease(commands.Cease, frozen=True, tag="cease"):
    dice = ("shock",)


class Attack(Aimed, frozen=True):
    target: Target
    others: Others = ()

    words = 3


class Shoot(Attack, frozen=True, tag="shoot"):
    range: Annotated[Yards | None, Ask("Range in yards", folded=False)] = None
    weapon: Carried = ""
    rounds: Annotated[Rounds, Ask("Rounds fired")] = 1
    moving: Annotated[bool, Ask("Moving target")] = False
    dark: Dark = False
    head: Annotated[bool, Ask("Head shot")] = False
    cover: Annotated[Cover, Ask("The target's cover")] = ""
    no_cover: Annotated[bool, Ask("Ignore cover")] = False

    dice = ("roll", *_WOUNDING)
    players_give = (*_ATTACK, "rounds", "head")
    not_repeated = ("no_armour", "no_cover")
    short_form = "s"


class Strike(Attack, frozen=True, tag="strike"):
    weapon: Carried = ""
    dark: Dark = False

    dice = ("roll", "vs-roll", *_WOUNDING)
    players_give = _ATTACK


class Place(commands.Place, frozen=True, tag="place"):
    cover: Cover = ""
    range: Yards | None = None


class Hurt(Harm, frozen=True, tag="hurt"):
    part: BodyPart = ""
    no_armour: NoArmour = False

    dice = _WOUNDING


class Heal(Cure, frozen=True, tag="heal"):
    part: BodyPart = ""


class Reload(Act, frozen=True, tag="reload"):
    weapon: Carried = ""

    players_give = ("who", "weapon", "how")


class Check(Test, frozen=True, tag="check"):
    skill: Key
    stat: Annotated[Key, Ask(choices=tuple(tables.STATS))] = "agility"
    needed: Annotated[Amount, Ask("Number needed")] = 20
    free: Annotated[bool, Ask("Free action")] = False

    words = 2
    players_give = ("who", "skill", "how", "roll")

    def timing(self) -> Timing:
        return Timing(FREE, 1, ("check",)) if self.free else Timing()
