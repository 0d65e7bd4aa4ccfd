"""When a veil is drawn over a field, and when it is lifted."""

from collections.abc import Iterable
from contextlib import suppress

from pb_events.model.events import Event, Rolled, Unveiled, Veiled
from pb_events.model.marks import named_in
from pb_events.model.state import AnyStage, copy_of
from pb_events.model.veils import differences, draw_veil, overlap, seeming, values_of


def apply_veiling(event: Event, state: AnyStage, secret: bool) -> list[Event]:
    """Apply the event. Returns it, among the veils that it draws or lifts."""
    if isinstance(event, Rolled):
        event.apply(state)
        return [event]
    cast, hiding = state.characters, secret and not event.lands
    named = [who for who in named_in(event) if who in cast]
    watched = [who for who in named or cast if not cast[who].hidden] if hiding else state.veils
    before = {who: values_of(state, who) for who in ("", *watched)}
    shown = [] if hiding else list(event.shows(state))
    # The end of a fight stops a dodge that the players still see, though it changes no sheet.
    seemed = None if hiding or named else copy_of(seeming(state))
    event.apply(state)
    if seemed:
        with suppress(LookupError):
            event.apply(seemed)
    drawn: list[Event] = []
    lifted: list[Event] = []
    for who, was in before.items():
        if who and who not in state.characters:
            continue
        now = values_of(state, who)
        changed = tuple(differences(was, now))
        if hiding and changed:
            draw_veil(state, who, changed, was)
            drawn.append(Veiled(who, changed))
        elif not hiding and who in state.veils:
            paths = [*changed, *(path for whose, path in shown if whose == who)]
            if seemed:
                apart = list(differences(values_of(seemed, who), now))
                paths += [p for p in state.veils[who] if not any(overlap(p, a) for a in apart)]
            lifted += lift(state, who, paths)
    return [*drawn, event, *lifted]


def lift(state: AnyStage, who: str, shown: Iterable[str]) -> list[Event]:
    shown = list(shown)
    paths = tuple(p for p in state.veils.get(who, ()) if any(overlap(p, each) for each in shown))
    if not paths:
        return []
    unveiled = Unveiled(who, paths)
    unveiled.apply(state)
    return [unveiled]
