"""The `place` verb, which records a character's cover and range for the rest of the scene."""

from msgspec.structs import replace

from pb_events.commands import Place
from pb_events.errors import BadUsage, Refusal
from pb_events.messages import AtTerminal, Message, Option
from pb_events.model.events import Event
from pb_events.model.field_roles import Id
from pb_events.model.state import AnyStage, Spot
from pb_events.rules.decision import AnyDecision


class Placed(Event, frozen=True, tag="placed"):
    who: Id
    spot: Spot | None

    def apply(self, state: AnyStage) -> None:
        state.characters[self.who].place = self.spot

    def shows(self, state: AnyStage) -> list[tuple[str, str]]:
        return [(self.who, "place")]


def place(decision: AnyDecision, command: Place) -> None:
    """Update the named characters' circumstances, keeping any that the command does not give.

    A game that has `place` registers this among its own rules.
    """
    given = {
        name: value
        for name in Spot.__struct_fields__
        # False is compared by identity, since a range of 0 equals False but is a real value.
        if (value := getattr(command, name, None)) not in (None, "") and value is not False
    }
    if not (given or command.clear):
        raise BadUsage(
            Message(
                AtTerminal("`place`", "This"), " needs a circumstance, or ", Option("clear"), "."
            ),
            AtTerminal("Try `place guard --cover hard`."),
        )
    placed = decision.many(command.who)
    if given.get("cover") == "none":
        given["cover"] = ""
    if "hostage" in given:
        hostage = decision.one(str(given["hostage"]))
        if any(hostage is character for character in placed):
            raise Refusal(
                Message(hostage.person, " cannot be their own hostage."), "Name who is in the way."
            )
        given["hostage"] = hostage.id
        if not all(character.hidden for character in placed):
            decision.expose(hostage)
    for character in placed:
        spot = replace(Spot() if command.clear else character.place or Spot(), **given)
        decision.emit(Placed(character.id, None if spot == Spot() else spot))
