"""Traveller's commands. Each command's tag is its verb, and each field an argument or option."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from pb_events import commands
from pb_events.commands import Act, Join, Test
from pb_events.model.asking import Ask
from pb_events.model.command import (
    HERO_NAMES,
    LAST,
    Amount,
    Carried,
    Command,
    Count,
    Key,
    Keys,
    Mods,
    Name,
    NewPlayer,
    OpposedMods,
    Others,
    Target,
    Targets,
    Timing,
    Weapons,
)
from pb_events.rules.rounds.commands import Aimed, Cure, Harm, NoArmour, unsaid
from pb_events.traveller.state import Kind, Standoff
from pb_events.traveller.tables import CHARACTERISTICS, arsenal

Range = Literal["close", "short", "medium", "long"]
RANGES: tuple[Range, ...] = get_args(Range)
_CLOSE: Range = unsaid("close")
Score = Annotated[int, Meta(ge=1, le=100)]
Characteristic = Annotated[Score, Ask(initials=True)]
_USUAL_LEVELS = range(1, 6)


def _weapon_skills(state: Standoff) -> dict[str, list[str]]:
    """Return the usual levels of each weapon's skill, which has the weapon's name."""
    return {weapon: list(map(str, _USUAL_LEVELS)) for weapon in arsenal(state)}


Skills = Annotated[
    Keys, Ask("Other skills", "As in streetwise=1.", levels=_weapon_skills, widget="text")
]


class Make(Join, frozen=True, kw_only=True):
    end: Characteristic = 7
    str: Characteristic = 7
    dex: Characteristic = 7
    skill: Skills = ()
    weapon: Weapons = ()
    armour: Amount = 0
    resistance: Amount = 0


class Hero(Make, frozen=True, tag="hero"):
    name: Name
    player: NewPlayer

    players_give = (*HERO_NAMES, *CHARACTERISTICS, "skill", "weapon")
    makes_hero = True


class Add(Make, frozen=True, tag="add"):
    name: Name
    count: Count | None = None


class DefineWeapon(Command, frozen=True, tag="weapon"):
    name: Name
    deals: Annotated[Name, Ask("Damage")]
    kind: Kind
    burst: Score | None = None

    words = 1
    setup = True


class Surprise(Command, frozen=True, tag="surprise"):
    mod: Mods = ()
    vs_mod: OpposedMods = ()

    dice = ("roll", "vs-roll")


class Check(Test, frozen=True, tag="check"):
    skill: Key
    needed: Annotated[Amount, Ask("Number needed")] = 8

    words = 2
    stance = 4
    players_give = ("who", "skill", "how", "roll")


class Morale(Test, frozen=True, tag="morale"):
    stance = 3
    players_give = ("who", "how", "roll")


class Attack(Aimed, frozen=True):
    target: Target
    others: Others = ()
    weapon: Carried = ""

    words = 3
    dice = ("roll", "damage")
    players_give = ("who", "target", "others", "weapon", "how", "roll", "damage")


class Shoot(Attack, frozen=True, tag="shoot"):
    short_form = "s"


class Strike(Attack, frozen=True, tag="strike"):
    pass


class Place(commands.Place, frozen=True, tag="place"):
    range: Range | None = None


class Hurt(Harm, frozen=True, tag="hurt"):
    no_armour: NoArmour = False

    dice = ("damage",)


class Heal(Cure, frozen=True, tag="heal"):
    stat: Annotated[Key, Ask("Only to", choices=tuple(CHARACTERISTICS), initials=True)] = ""


class Cover(Test, frozen=True, tag="cover"):
    targets: Targets
    weapon: Carried = ""
    range: Range = _CLOSE
    apart: Annotated[bool, Ask("They stand apart")] = False
    threatened: Annotated[bool, Ask("The guard is threatened")] = False

    words = 2
    stance = 1
    players_give = ("who", "targets", "weapon", "how", "roll")


class Release(Act, frozen=True, tag="release"):
    declarable = False


class Provoke(Act, frozen=True, tag="provoke"):
    mod: Mods = ()
    vs_mod: OpposedMods = ()

    dice = ("vs-roll", "damage")
    stance = 2
    players_give = ("who", "how")


class Rush(Test, frozen=True, tag="rush"):
    vs_mod: OpposedMods = ()

    dice = ("roll", "vs-roll", "damage")
    stance = 2
    players_give = ("who", "how", "roll")


class Bind(Act, frozen=True, tag="bind"):
    declarable = False


class Finish(Act, frozen=True, tag="finish"):
    target: Target
    weapon: Carried = ""
    range: Range = _CLOSE
    weakened: bool = False

    words = 2
    players_give = ("who", "target", "weapon", "how")

    def timing(self) -> Timing:
        """Resolve last, because this kills at once and would pre-empt the round's attacks."""
        return Timing(LAST)
