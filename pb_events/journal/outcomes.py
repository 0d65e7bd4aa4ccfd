"""Comparing what an entry did before an amendment with what it does afterwards."""

from collections.abc import Iterable

from msgspec.structs import replace

from pb_events.model.events import Event, Idled, Overruled, PassedOver, Seemed, Unveiled, Veiled
from pb_events.rules.declaring import Caution, Declared, Lapsed
from pb_events.rules.marks import PassedUnseen

_NOT_RESULTS = Idled | Declared | PassedOver | Veiled | Unveiled | Seemed | PassedUnseen
"""These events only inform the referee, or record what the players were shown."""


def same_outcome(first: Iterable[Event], second: Iterable[Event]) -> bool:
    """Return whether two entries' events had the same results, however refusals were worded."""
    return _comparable(first) == _comparable(second)


def results_only_in(events: Iterable[Event], other: Iterable[Event]) -> list[Event]:
    """Return the results among `events` that `other` lacks."""
    known = _comparable(other)
    return [event for event in _results(events) if _without_wording(event) not in known]


def _results(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, _NOT_RESULTS)]


def _comparable(events: Iterable[Event]) -> list[Event]:
    return [_without_wording(event) for event in _results(events)]


def _without_wording(event: Event) -> Event:
    """Blank the sentence of ours that an event stores, since each release may word it anew."""
    if isinstance(event, Overruled | Lapsed):
        return replace(event, refusal="")
    return replace(event, text="") if isinstance(event, Caution) else event
