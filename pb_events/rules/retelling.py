"""The commands that shape the story and the recap: `disclose`, `highlight` and `evening`."""

from pb_events.commands import Amend, Disclose, Evening, Highlight
from pb_events.errors import Refusal
from pb_events.model import events
from pb_events.rules.decision import AnyDecision, shared
from pb_events.rules.hints import not_in_force
from pb_events.rules.past import PastEntry


@shared
def disclose(decision: AnyDecision, command: Disclose) -> None:
    """Disclose each entry. After an amendment, pass over any that is gone or no longer secret."""
    disclosed, refusals = list[int](), list[Refusal]()
    for number in command.entries:
        try:
            entry = _in_force(decision, number)
            if not entry.secret:
                raise Refusal(f"Entry {number} is not secret.", "There is no need to disclose it.")
        except Refusal as refusal:
            if not decision.exact:
                raise
            refusals.append(refusal)
            decision.emit(events.PassedOver.of("", refusal.problem))
        else:
            if entry.first_number not in disclosed:
                disclosed.append(entry.first_number)
                decision.emit(events.Disclosed(entry.first_number))
    if not disclosed:
        raise refusals[0]
    decision.settle(entries=tuple(disclosed))


@shared
def highlight(decision: AnyDecision, command: Highlight) -> None:
    number = _in_force(decision, command.entry).first_number
    decision.settle(entry=number)
    decision.emit(events.Highlighted(number))


@shared
def evening(decision: AnyDecision, command: Evening) -> None:
    decision.emit(events.EveningBegan(command.title.strip()))


def _in_force(decision: AnyDecision, number: int) -> PastEntry:
    """Return the entry in force that has this number, or had it before an amendment."""
    entry = decision.past.successor(number)
    if entry is None or isinstance(entry.command, Amend):
        raise not_in_force(number)
    return entry
