"""The bonuses that a dishonoured player's opponents have in each scene."""

from collections.abc import Iterable, Sequence

from pb_events.model.events import Modifier
from pb_events.point_blank.decision import Decision
from pb_events.point_blank.events.honour import DishonourUsed
from pb_events.point_blank.state import Character
from pb_events.point_blank.tables import DISHONOUR


class Dishonour:
    """At most one +5, claimed before the dice and taken by the first roll that it suits."""

    def __init__(self, decision: Decision, use: str | None, against: Iterable[Character]) -> None:
        """`use` is hit, damage, or None for no bonus."""
        self.use, self._player = use, ""
        if not use:
            return
        players = list(dict.fromkeys(character.player for character in against if character.player))
        owing = [name for name in players if decision.state.players[name].bonuses]
        if not owing:
            if players:
                message = f"There is no bonus left against {' or '.join(players)} in this scene."
            else:
                message = "A dishonour bonus is only for use against a player's hero."
            hint = "There is one for each ten points below zero, or part of ten: see `status`."
            decision.refuse("dishonour", message, hint)
        if players:
            self._player = (owing or players)[0]
            decision.emit(DishonourUsed(self._player))

    def take(self, use: str, against: Sequence[Character]) -> tuple[Modifier, ...]:
        if use != self.use or (self._player and all(c.player != self._player for c in against)):
            return ()
        self.use = None
        return (Modifier("dishonour", DISHONOUR),)

    def expire(self, against: Sequence[Character]) -> None:
        """It was this attacker's, hit or miss: it does not pass along a volley."""
        if self.use:
            self.take(self.use, against)
