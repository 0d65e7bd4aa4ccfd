"""Palladium's commands. Each command's tag is its verb, and each field an argument or option."""

from typing import Annotated, Literal

from pb_events import commands
from pb_events.commands import Join
from pb_events.model.asking import Ask
from pb_events.model.command import HERO_NAMES, Amount, Count, Name, NewPlayer
from pb_events.palladium.tables import ATTRIBUTES

Level = Literal["miserable", "low", "medium", "high", "heroic"]
Score = Annotated[Amount | None, Ask(initials=True)]


class New(commands.New, frozen=True, tag="new"):
    no_sdc: Annotated[bool, Ask("Without S.D.C.")] = False


class Make(Join, frozen=True, kw_only=True):
    iq: Score = None
    me: Score = None
    ma: Score = None
    ps: Score = None
    pp: Score = None
    pe: Score = None
    pb: Score = None
    spd: Score = None
    random: Annotated[bool, Ask("Spend the rest at random")] = False
    size: Annotated[Amount, Ask("Size Level")] = 10
    sdc: Score = None

    dice = ("roll",)


class Hero(Make, frozen=True, tag="hero"):
    name: Name
    player: NewPlayer

    players_give = (*HERO_NAMES, *ATTRIBUTES, "random")
    makes_hero = True


class Add(Make, frozen=True, tag="add"):
    name: Name
    as_: Annotated[Level, Ask("Kind")]
    count: Count | None = None

    folds_options = True  # The kind supplies every number.
