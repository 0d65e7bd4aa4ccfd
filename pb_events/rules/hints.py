"""The refusals, and parts of refusals, that several rules share."""

from pb_events.errors import Refusal
from pb_events.messages import AtTerminal, Message, Option, Suggestion
from pb_events.model.command import Command, tag_of

NO_FIGHT = "There is no fight on."
START_FIGHT = Message("Start one with ", Suggestion("fight", "Fight"), ".")
WITHOUT_SECRET = Message("Leave out ", Option("secret"), ".")
SEE_STATUS = AtTerminal("See `status`.")
SEE_SHEET = AtTerminal("`sheet` lists the weapons.")


def not_in_force(number: int) -> Refusal:
    return Refusal(
        f"Entry {number} is not part of the game as it stands.",
        AtTerminal("`history` lists the entries in force."),
    )


def verb_name(command: Command) -> AtTerminal:
    """Name a command's verb in a message, without suggesting that the reader enter it."""
    return AtTerminal(f"`{tag_of(command)}`", f"“{tag_of(command).replace('-', ' ')}”")
