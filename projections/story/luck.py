"""Find the heroes' rolls that succeeded against long odds, which the story remarks on."""

from pb_events.model.events import Rolled
from pb_events.model.state import AnyStage
from projections.story.cast import Cast

LONG_ODDS = 0.25


def may_be_lucky(roll: Rolled, state: AnyStage) -> bool:
    """Return whether a roll is a hero's success. No other roll can be `against_long_odds`."""
    return bool(roll.success and (roller := state.characters.get(roll.who)) and roller.player)


def against_long_odds(roll: Rolled, cast: Cast) -> bool:
    """Return whether a hero's roll succeeded with a chance of `LONG_ODDS` or less."""
    if not roll.success or roll.needed is None or not cast.figure(roll.who).hero:
        return False
    if roll.total is None:
        return max(roll.needed, min(roll.faces)) <= LONG_ODDS * roll.sides
    if roll.formula or len(roll.faces) == 1:
        return False
    wanted, faces = roll.needed - roll.total + sum(roll.faces), range(1, roll.sides + 1)
    return sum(a + b >= wanted for a in faces for b in faces) <= LONG_ODDS * roll.sides**2
