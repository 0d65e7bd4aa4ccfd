"""When a veil is drawn over a field, when it is lifted, and how it follows a sheet."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from pb_events.model.audience import EVERYONE, Audience
from pb_events.model.events import Event, Rolled, Seemed, Unveiled, Veiled
from pb_events.model.field_roles import named_in
from pb_events.model.state import AnyStage, Character, copy_of
from pb_events.model.veils import (
    Values,
    Veil,
    apparent,
    differences,
    draw_veil,
    field_of,
    overlap,
    unseen_items,
    value_at,
    values_in,
    values_of,
    veiled,
)


def apply_veiling(event: Event, state: AnyStage, audience: Audience) -> list[Event]:
    """Apply an event, and return it in order with the events that draw or lift veils for it."""
    if isinstance(event, Rolled) or event.in_every_view:
        event.apply(state)
        return [event]
    named = [who for who in named_in(event) if who in state.characters]
    if audience.everyone or event.lands:
        return _openly(event, state, named)
    return _secretly(event, state, named, audience)


def _secretly(event: Event, state: AnyStage, named: list[str], audience: Audience) -> list[Event]:
    before = {who: values_of(state, who) for who in ("", *(named or state.characters))}
    event.apply(state)
    drawn: list[Event] = []
    after: list[Event] = []
    for who, was in before.items():
        character = state.characters.get(who)
        if who and not character:
            continue
        now = values_of(state, who)
        changed = tuple(differences(was, now))
        if character and character.hidden and character.alias:
            # With the alias veiled, they would come into view under their true name.
            changed = tuple(path for path in changed if path != "alias")
        if not changed:
            continue
        # A whole list's value is withheld, since it would reveal earlier secrets in the list.
        veil = dict(state.veils.get(who, {}))
        earlier = {field_of(path) for path in veil}
        news = [path for path in changed if not (path in earlier and isinstance(now[path], list))]
        draw_veil(state, who, changed, was)
        drawn.append(Veiled(who, changed))
        after += _keep_unseen(state, who, veil, was, now)
        if players := tuple(p for p in audience.players if not character or p != character.player):
            seen = {path: value_at(now, path) for path in news}
            after += _seem(state, who, seen, Audience(players))
    return [*drawn, event, *after]


def _keep_unseen(state: AnyStage, who: str, veil: Veil, was: Values, now: Values) -> list[Event]:
    """Veil each secret item of a list that is veiled whole, so that it outlasts the list's veil."""
    changed, whole = list(differences(was, now)), state.veils[who]
    added = unseen_items({path: value_at(was, path) for path in changed}, now)
    kept = {path: text for path, text in added.items() if field_of(path) in whole}
    kept.update(_reindexed(unseen_items(veil, now), was, now))
    events: list[Event] = []
    if stale := tuple(p for p in unseen_items(whole, now) if field_of(p) in changed):
        events.append(Unveiled(who, stale))
        events[0].apply(state)
    return events + _seem(state, who, kept)


def _openly(event: Event, state: AnyStage, named: list[str]) -> list[Event]:
    before = {who: values_of(state, who) for who in state.veils}
    shown = list(event.shows(state))
    # An event that names nobody, such as a fight's end, is also applied to the players' view. It
    # may end a condition that only they still see.
    seemed = None if named else copy_of(apparent(state))
    event.apply(state)
    if seemed:
        with suppress(LookupError):
            event.apply(seemed)
    events = [event]
    for who, was in before.items():
        if who not in state.veils:
            continue
        now, veil = values_of(state, who), state.veils[who]
        paths = [*differences(was, now), *(path for whose, path in shown if whose == who)]
        if seemed:
            apart = [*differences(values_of(seemed, who), now), *unseen_items(veil, now)]
            if not who:
                # An item may be back where it seems to be, while one player thinks it elsewhere.
                for known in state.confided.get(who, {}).values():
                    apart += [path for path, text in known.items() if text != value_at(now, path)]
            paths += [path for path in veil if not any(overlap(path, each) for each in apart)]
        moved = dict(_reindexed(veil, was, now))
        events += [*lift(state, who, paths), *_seem(state, who, moved)]
    return events


def _reindexed(veil: Veil, was: Values, now: Values) -> Iterator[tuple[str, str]]:
    """Yield each veil over a list item at its new index, after the list has lost one item."""
    for path, text in veil.items():
        name, _, key = path.partition(".")
        old, new = was[name], now[name]
        if key and isinstance(old, list) and len(new) < len(old):
            gone = [n for n in range(len(old)) if old[:n] + old[n + 1 :] == new]
            if gone and gone[0] != int(key):
                yield f"{name}.{int(key) - (int(key) > gone[0])}", text


def lift(state: AnyStage, who: str, shown: Iterable[str]) -> list[Event]:
    shown = list(shown)
    paths = tuple(p for p in state.veils.get(who, ()) if any(overlap(p, each) for each in shown))
    if not paths:
        return []
    unveiled = Unveiled(who, paths)
    unveiled.apply(state)
    return [unveiled]


def carry_veils(
    state: AnyStage, who: str, then: AnyStage, model: str, remade: Callable[[Character], Character]
) -> list[Event]:
    """Veil character `who` as `model` was veiled in the state `then`, and return the events.

    `remade` is the change that turned the model's sheet into the new one.
    """
    if not (veil := then.veils.get(model)):
        return []
    now = values_of(state, who)
    unseen = unseen_items(veil, now)
    rest = {path: text for path, text in veil.items() if path not in unseen}
    seen = values_in(remade(veiled(then.characters[model], rest)))
    kept = {path: value_at(seen, path) for path in differences(seen, now)} | unseen
    events = _seem(state, who, kept)
    for player, known in then.confided.get(who, {}).items() if who == model else ():
        still = {path: text for path, text in known.items() if path in kept}
        events += _seem(state, who, still, Audience((state.called_now(player),)))
    return events


def _seem(state: AnyStage, who: str, veil: Veil, audience: Audience = EVERYONE) -> list[Event]:
    if not veil:
        return []
    seemed = Seemed(who, tuple(veil.items()), audience)
    seemed.apply(state)
    return [seemed]
