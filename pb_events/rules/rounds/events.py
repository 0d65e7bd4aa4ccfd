"""Turns, and the deeds that such games share."""

from typing import Literal

from pb_events.model.events import Event
from pb_events.model.marks import Id, Ids
from pb_events.rules.rounds.state import AnyRound

Result = Literal["hit", "critical", "miss", "fumble", "blocked"]


class OrderSet(Event, frozen=True, tag="order-set"):
    order: Ids

    def apply(self, state: AnyRound) -> None:
        state.order = self.order


class TurnTaken(Event, frozen=True, tag="turn-taken"):
    who: Id

    def apply(self, state: AnyRound) -> None:
        state.acted.append(self.who)


class Passed(TurnTaken, frozen=True, tag="passed"):
    pass


class Attacked(Event, frozen=True, tag="attacked"):
    who: Id
    target: Id
    weapon: str
    result: Result
    melee: bool = False


class Tested(Event, frozen=True, tag="tested"):
    who: Id
    skill: str
    success: bool


class Fell(Event, frozen=True, tag="fell"):
    """The wound just before has knocked them out."""

    who: Id

    lands = True


class Loaded(Event, frozen=True):
    """The base of a game's event for a reload."""

    who: Id
    weapon: str
