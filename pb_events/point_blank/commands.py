"""Point Blank's commands. Each is a verb of the same name, and each field an argument or option."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from pb_events import commands
from pb_events.commands import Act, Join, Test
from pb_events.model.asking import Ask
from pb_events.model.command import (
    FREE,
    HERO_NAMES,
    LAST,
    NORMAL,
    Actor,
    Amount,
    Carried,
    Command,
    Count,
    Folded,
    Key,
    Keys,
    Name,
    NewPlayer,
    Number,
    Ordinal,
    SceneNumber,
    Targets,
    Text,
    Timing,
    Weapon,
    Weapons,
    Who,
    Whom,
)
from pb_events.model.field_roles import PLAYER
from pb_events.point_blank import tables, trades
from pb_events.point_blank.state import Encounter, Setting, Special, Style

Bonus = Literal["hit", "damage"]
Cover = Literal["soft", "hard", "none"]
Hand = Literal["main", "off"]
Few = Annotated[int, Meta(ge=1, le=20)]
Metres = Annotated[int, Meta(ge=0, le=100_000)]
Score = Annotated[Amount | None, Ask(initials=True)]
Stat = Annotated[Key, Ask(choices=tuple(tables.STATS), initials=True)]
Hostage = Annotated[Who, Ask("Hiding behind")]
Platform = Annotated[bool, Ask("Unsteady footing")]
Points = Annotated[int, Meta(ge=1, le=1_000)]
Victim = Annotated[Who, Ask(dead=True)]
Offence = Annotated[Key, Ask("Offence", choices=tuple(tables.OFFENCES), widget="text")]

_ARCHETYPES = ("cop", "undercover", "assassin", "criminal", "lawman", "bounty-hunter", "gambler")
_ARMOURS = tuple(str(armour) for armour in tables.ARMOUR if armour)
_AIMS = tuple(str(tables.AIM_STEP * steps) for steps in (1, 2, 3, 4))
_WOUNDS = tuple(wound for wound in tables.WOUNDS if wound != "none")
_PLACES = ("Main hand", "Off hand", "Carried", "Also carried")
_TRAITS = ("archetype", "drive", "quirk", "flaw")
_DISHONOUR = Ask(
    "Dishonour bonus to", help="The +5 that a dishonoured player gives their opponents."
)
_ATTACK = ("who", "targets", "aim", "last", "stunt", "how", "roll", "damage", "timer")


def _levels(state: Encounter) -> dict[str, list[str]]:
    """Return the levels that can be bought in each skill. A common skill starts a level higher."""
    skills = tables.SKILLS[state.setting]
    return {name: list(tables.LEVELS)[1 + skill.common :] for name, skill in skills.items()}


def _trainable(state: Encounter) -> list[str]:
    return [name for name, skill in tables.SKILLS[state.setting].items() if skill.training]


def _checkable(state: Encounter) -> list[str]:
    return [*tables.SKILLS[state.setting], *tables.STATS]


Skills = Annotated[Keys, Ask(levels=_levels)]
Training = Annotated[Keys, Ask("Training", choices=_trainable)]
Stunt = Annotated[
    Key,
    Ask(
        "With a stunt of",
        help="A skill to roll first. If it fails, the attack is at -5.",
        choices=_checkable,
        order=4,
    ),
]


class New(commands.New, frozen=True, tag="new"):
    setting: Setting = "modern"
    style: Style | None = None


class Make(Join, frozen=True, kw_only=True):
    str: Score = None
    spd: Score = None
    edu: Score = None
    exp: Score = None
    skill: Skills = ()
    train: Training = ()
    weapon: Annotated[Weapons, Ask(slots=_PLACES, gap="none", trade=trades.weapon)] = ()
    armour: Annotated[Amount, Ask(choices=_ARMOURS, trade=trades.armour)] = 0


class Central(Make, frozen=True, kw_only=True):
    archetype: Annotated[Key, Ask(choices=_ARCHETYPES, folded=True)] = ""
    drive: Annotated[Folded[Text], Ask("Driving force")] = ""
    quirk: Folded[Text] = ""
    flaw: Folded[Text] = ""

    dice = ("roll",)


class Hero(Central, frozen=True, tag="hero"):
    name: Name
    player: NewPlayer

    players_give = (*HERO_NAMES, *tables.STATS, "skill", "train", "weapon", "armour", *_TRAITS)
    makes_hero = True


class Villain(Central, frozen=True, tag="villain"):
    name: Name


class Add(Make, frozen=True, tag="add"):
    name: Name
    as_: Annotated[Key, Ask("Kind", choices=tuple(tables.MINOR_KINDS))]
    count: Count | None = None
    effect: Annotated[Amount | None, Ask("Effect Number")] = None
    actions: Annotated[Annotated[int, Meta(ge=0, le=4)] | None, Ask("Actions a round")] = None

    folds_options = True  # The kind supplies every number.


class DefineWeapon(Command, frozen=True, tag="weapon"):
    name: Name
    like: Annotated[Weapon, Ask("Based on", widget="text")]
    base_damage: Amount | None = None
    shots: Few | None = None
    d10s: Annotated[Annotated[int, Meta(ge=0, le=20)] | None, Ask("Damage dice")] = None
    range: Metres | None = None

    words = 1
    setup = True


class Check(Test, frozen=True, tag="check"):
    skill: Annotated[Key, Ask(choices=_checkable)]
    vs: Annotated[Whom, Ask("Opposed by", qualifier=("Their skill, if different", _checkable))] = ()
    tricky: Amount = 0
    free: Annotated[bool, Ask("Free action")] = False
    dishonour: Annotated[Literal["hit"] | None, _DISHONOUR] = None

    words = 2
    dice = ("roll", "vs-roll")
    players_give = ("who", "skill", "tricky", "how", "roll")

    def timing(self) -> Timing:
        return Timing(FREE, 6, ("check",)) if self.free else Timing()


class Attack(Test, frozen=True):
    targets: Targets
    aim: Annotated[Amount, Ask(choices=_AIMS, order=2, trade=trades.aim)] = 0
    last: Annotated[Bonus | None, Ask("Go last, for a bonus to", order=3, trade=trades.last)] = None
    dishonour: Annotated[Bonus | None, _DISHONOUR] = None

    words = 2
    dice = ("roll", "vs-roll", "damage", "timer")
    attack = True

    def timing(self) -> Timing:
        return Timing(LAST if self.last else NORMAL)


class Shoot(Attack, frozen=True, tag="shoot"):
    off_hand: bool = False
    one_hand: bool = False
    shots: Few | None = None
    cover: Annotated[
        Cover | None, Ask("The target's cover", help="Soft is -5 to hit, and hard is -10.")
    ] = None
    hostage: Hostage = ""
    range: Metres | None = None
    blind: Annotated[bool, Ask("Firing blind")] = False
    platform: Platform = False
    both: Annotated[bool, Ask("Both hands")] = False
    stunt: Stunt = ""
    solely: Annotated[bool, Ask("Instead of either hand's action")] = False

    players_give = (*_ATTACK, "off_hand", "one_hand", "both", "shots", "solely")
    short_form = "s"

    @property
    def hands(self) -> tuple[Hand, ...]:
        return ("main", "off") if self.both else ("off",) if self.off_hand else ("main",)

    def timing(self) -> Timing:
        slots = ("main", "off") if self.solely else self.hands
        return Timing(LAST if self.last else NORMAL, int(self.off_hand), slots)

    def repeats(self) -> tuple[Self, ...]:
        same = replace(self, dishonour=None, stunt="", solely=False)
        one = replace(same, both=False)
        return (same, one, replace(one, off_hand=True)) if self.both else (same,)


class Strike(Attack, frozen=True, tag="strike"):
    tricky: Annotated[
        Amount, Ask("Tricky blow", choices=_AIMS[:3], trade=trades.tricky, widget="text")
    ] = 0
    special: Annotated[Special | None, Ask("Martial arts move", trade=trades.special)] = None
    no_damage: bool = False
    stunt: Stunt = ""

    players_give = (*_ATTACK, "tricky", "special", "no_damage")

    def repeats(self) -> tuple[Self, ...]:
        return (replace(self, dishonour=None, stunt=""),)


class Defend(Act, frozen=True, tag="defend"):
    players_give = ("who", "how")

    def timing(self) -> Timing:
        return Timing(FREE, 8)


class Dodge(Act, frozen=True, tag="dodge"):
    amount: Annotated[Amount, Ask(choices=tuple(map(str, tables.DODGES)), trade=trades.dodge)]

    words = 2
    stance = 4
    players_give = ("who", "amount", "how")


class Move(Act, frozen=True, tag="move"):
    stop: Annotated[bool, Ask("Stop moving")] = False

    stance = 5
    players_give = ("who", "stop", "how")


class Surrender(Act, frozen=True, tag="surrender"):
    stance = 7
    players_give = ("who", "how")

    def timing(self) -> Timing:
        return Timing(NORMAL, self.stance, ("surrender",))


class Reload(Test, frozen=True, tag="reload"):
    off_hand: bool = False

    players_give = ("who", "off_hand", "how", "roll")


class Draw(Act, frozen=True, tag="draw"):
    weapon: Carried
    off_hand: bool = False

    words = 2
    stance = 3
    between_fights = True
    players_give = ("who", "weapon", "off_hand", "how")


class Drop(Act, frozen=True, tag="drop"):
    weapon: Carried = ""
    off_hand: bool = False

    words = 2
    stance = 1
    between_fights = True
    players_give = ("who", "weapon", "off_hand", "how")


class Holster(Drop, frozen=True, tag="holster"):
    stance = 2


class Pickup(Act, frozen=True, tag="pickup"):
    weapon: Weapon = ""
    from_: Annotated[Who, Ask("Who dropped it", dead=True)] = ""

    words = 2
    dice = ("roll", "vs-roll")
    between_fights = True
    players_give = ("who", "weapon", "from_", "how")

    def timing(self) -> Timing:
        return Timing(FREE, 9)


class Place(commands.Place, frozen=True, tag="place"):
    cover: Annotated[
        Cover | None, Ask("Their cover", help="Soft is -5 to hit them, and hard is -10.")
    ] = None
    range: Metres | None = None
    hostage: Hostage = ""
    platform: Platform = False


class Hurt(Command, frozen=True, tag="hurt"):
    targets: Annotated[Targets, Ask("Who is hurt")]
    deals: Annotated[
        Weapon,
        Ask(
            "Damage", help="What is added to the d10: a number, or a weapon's name.", widget="text"
        ),
    ]
    by: Annotated[Who, Ask("Who did it")] = ""

    words = 1
    dice = ("damage", "timer")
    described = True


class Learn(Command, frozen=True, tag="learn"):
    who: Actor
    skills: Skills = ()
    train: Training = ()

    words = 2
    setup = True


class Swap(Command, frozen=True, tag="swap"):
    who: Actor
    stat: Annotated[Stat, Ask("This stat")]
    other: Annotated[Stat, Ask("Changes places with")]

    words = 3
    setup = True


class Auto(Command, frozen=True, tag="auto"):
    actors: Annotated[
        Whom, Ask("Only for", help="Choose nobody to declare for every foe in view.")
    ] = ()

    words = 1
    declares = True


class Aid(Test, frozen=True, tag="aid"):
    patient: Annotated[Who, Ask(allies=True)]

    words = 2
    dice = ("roll", "timer")
    players_give = ("who", "patient", "how", "roll", "timer")


class Hospital(Act, frozen=True, tag="hospital"):
    declarable = False


class Crisis(Test, frozen=True, tag="crisis"):
    declarable = False


class Wait(Command, frozen=True, tag="wait"):
    duration: Annotated[Name, Ask("How long", help="Such as 30s, 10m or 2h.")]

    words = 1


class Honour(Command, frozen=True):
    player: Annotated[Name, PLAYER]

    words = 1


class Award(Honour, frozen=True, tag="honour award"):
    flair: Number | None = None
    effect: Annotated[Number | None, Ask("Effectiveness")] = None
    roleplay: Annotated[Number | None, Ask("Role-playing")] = None
    cool: Annotated[Number | None, Ask("A cool move")] = None
    extreme: Annotated[Number | None, Ask("An extreme act")] = None
    scene: SceneNumber | None = None


class Lose(Honour, frozen=True, tag="honour lose"):
    for_: Offence
    victim: Victim = ""
    points: Points | None = None
    scene: SceneNumber | None = None
    judging: bool = False
    """The loss is for a death that the engine flagged, which an amendment could still undo."""

    internal = ("judging",)


class Excuse(Honour, frozen=True, tag="honour excuse"):
    victim: Victim = ""
    scene: SceneNumber | None = None


class Dismiss(Command, frozen=True, tag="honour dismiss"):
    entry: Ordinal

    words = 1
    setup = True


class Redeem(Honour, frozen=True, tag="honour redeem"):
    points: Points
    for_: Offence = ""
    victim: Victim = ""
    scene: SceneNumber | None = None


class Spend(Honour, frozen=True, tag="honour spend"):
    stat: Annotated[Stat, Ask("Raise a stat by 1")] = ""
    wound: Annotated[bool, Ask("Buy off a wound")] = False
    for_: Annotated[Text, Ask("Something else")] = ""
    from_: Annotated[Key, Ask("Only if the wound is", choices=_WOUNDS)] = ""

    dice = ("timer",)
    players_give = ("player", "stat", "wound", "for_", "from_", "timer")
