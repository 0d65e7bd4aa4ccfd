"""The commands. Each is a verb of the same name, and each field an argument or option."""

from typing import Literal

from pb_events import commands
from pb_events.commands import Join
from pb_events.model.command import Amount, Count, Name

Level = Literal["miserable", "low", "medium", "high", "heroic"]


class New(commands.New, frozen=True, tag="new"):
    no_sdc: bool = False


class Make(Join, frozen=True, kw_only=True):
    iq: Amount | None = None
    me: Amount | None = None
    ma: Amount | None = None
    ps: Amount | None = None
    pp: Amount | None = None
    pe: Amount | None = None
    pb: Amount | None = None
    spd: Amount | None = None
    random: bool = False
    size: Amount = 10
    sdc: Amount | None = None

    dice = ("roll",)


class Hero(Make, frozen=True, tag="hero"):
    name: Name
    player: Name


class Add(Make, frozen=True, tag="add"):
    name: Name
    as_: Level
    count: Count | None = None
