"""Loading, revising and opening a scenario's prepared scenes."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from pb_events.commands import Adventure, Join, Reveal, Scene
from pb_events.errors import BadUsage, Refusal
from pb_events.journal.entry import Entry
from pb_events.journal.id_remapping import joiners
from pb_events.journal.playing import play
from pb_events.journal.preparation import (
    Preparation,
    PreparedScene,
    Requests,
    packed,
    preparation_of,
    store_revision,
    title_of,
    unpacked,
    unskipped,
)
from pb_events.journal.timeline import Timeline
from pb_events.messages import Message, Suggestion, UserText
from pb_events.model.command import Command, Request
from pb_events.model.events import FieldSet, PassedOver
from pb_events.model.field_roles import named_in
from pb_events.model.names import Known, as_one_word, look_up, slug
from pb_events.rules.audiences import addressed, readers_of
from pb_events.rules.hints import WITHOUT_SECRET


class Opened(NamedTuple):
    """The entries that opening a scene made: one for each line of the setup, and of the scene."""

    setup: list[Entry]
    scene: list[Entry]


def open_prepared(timeline: Timeline, request: Request[Command], command: Scene) -> Entry:
    """Open the scene that `command` names, or else the next, with an entry for each of its lines.

    One undo takes them all back.
    """
    preparation = preparation_of(timeline)
    scene = preparation.find(command.open) if command.open else _next_scene(preparation)
    first, *rest = scene.lines
    opening = replace(request, command=_opening(first, command.keep))
    open_scene(timeline, list(preparation.due.values()), [opening, *rest])
    return timeline.head


def _next_scene(preparation: Preparation) -> PreparedScene:
    if preparation.next:
        return preparation.next
    if earlier := next((scene for scene in preparation.scenes if not scene.played), None):
        opener = Suggestion(f"scene --open {earlier.number}", "Open it")
        raise Refusal(
            "No scene after this one is left to open.",
            Message("“", UserText(earlier.title), "” has not been played: ", opener, "."),
        )
    hint = Message(
        "Name your own with ",
        Suggestion('scene "TITLE"', "New scene"),
        ", or load an ",
        Suggestion("adventure", "Adventure"),
        ".",
    )
    raise Refusal("No scenario has a scene left to open.", hint)


def load_scenario(timeline: Timeline, request: Request[Command], command: Adventure) -> Entry:
    """Make this the scenario in play, set it up, and open its first scene."""
    back, parts = timeline.head.number, unpacked(timeline, command.parts)
    if seats := timeline.state.seats():
        parts = _without_heroes(parts, seats)
    play(timeline, replace(request, command=replace(command, parts=packed(parts))), back=back)
    _open(timeline, parts[0], parts[1] if parts[1:] else [Request(Scene(command.scenario))], back)
    return timeline.head


def revise_scenario(timeline: Timeline, request: Request[Command], command: Adventure) -> Entry:
    """Replace the scenes that have not been played. Those that the revision omits come first."""
    if request.secret:
        raise BadUsage("A revision is always secret.", WITHOUT_SECRET)
    old, parts = preparation_of(timeline), unpacked(timeline, command.parts)
    in_use = [line for part in old.parts for line in part if line.command.makes_hero]
    at_table = {known.id for known in _cast(in_use)} & timeline.state.characters.keys()
    ready_made = {known.id for part in parts for known in _cast(part) if known.hero}
    if (seats := timeline.state.seats()) and at_table.isdisjoint(ready_made):
        parts = _without_heroes(parts, seats)
    played = {slug(scene.title): scene.lines for scene in old.scenes if scene.played}
    scenes = [played.pop(slug(title_of(scene)), scene) for scene in parts[1:]]
    merged = unskipped([parts[0], *played.values(), *scenes])
    return store_revision(timeline, old, command.scenario, merged, request.why)


def open_scene(timeline: Timeline, setup: Requests, scene: Requests) -> Opened:
    """Do the lines of the setup that are due, and open a scene."""
    if (seats := timeline.state.seats()) and any(line.command.makes_hero for line in setup):
        setup, scene = _without_heroes([setup, scene], seats)
    return _open(timeline, setup, scene, timeline.head.number)


def _open(timeline: Timeline, setup: Requests, scene: Requests, back: int) -> Opened:
    first, *rest = scene
    opening = _opening(first)
    if not timeline.state.begun:
        made = _play_what_fits(timeline, setup, back)
        opened = play(timeline, replace(first, command=opening), back=back)
        return Opened(made, [opened, *_play_what_fits(timeline, rest, back)])
    newcomers = {known.id for known in _cast(setup)}
    keep = tuple(name for name in opening.keep if slug(name) not in newcomers)
    opened = play(timeline, replace(first, command=replace(opening, keep=keep)), back=back)
    made = _set_up_unseen(timeline, setup, back)
    return Opened(made, [opened, *_play_what_fits(timeline, rest, back)])


def _set_up_unseen(timeline: Timeline, setup: Requests, back: int) -> list[Entry]:
    """Bring the setup's characters on hidden, so that players see none before its alias is set."""
    made: list[Entry] = []
    unseen: list[str] = []
    for each in setup:
        shown = isinstance(each.command, Join) and not (
            each.command.hidden or each.secret or each.mode
        )
        hidden = replace(each, command=replace(each.command, hidden=True)) if shown else each
        made += _play_what_fits(timeline, [hidden], back)
        unseen += [identity.id for identity in joiners(made[-1].events) if shown]
        hid = {e.who for e in made[-1].events if isinstance(e, FieldSet) and e.field == "hidden"}
        unseen = [who for who in unseen if who not in hid]
    cast = timeline.state.characters
    if unseen := [who for who in unseen if who in cast and cast[who].hidden]:
        _play_what_fits(timeline, [Request(Reveal(as_one_word(unseen)))], back)
    return made


def _cast(requests: Requests) -> list[Known]:
    """Return the characters that the requests would add, with their names and aliases."""
    joins = [each.command for each in requests if isinstance(each.command, Join)]
    return [
        Known(slug(name), (name, join.alias), hero=join.makes_hero)
        for join in joins
        if (name := getattr(join, "name", ""))
    ]


def _without_heroes(parts: Sequence[Requests], seats: list[str]) -> list[list[Request[Command]]]:
    """Mark as skipped every request that adds or names one of the scenario's ready-made heroes.

    Private messages to those heroes' players are dealt to the table's `seats` instead, in order.
    """
    requests = [request for part in parts for request in part]
    cast = _cast(requests)
    players = (getattr(each.command, "player", "") for each in requests if each.command.makes_hero)
    dealt = dict(zip_longest(dict.fromkeys(map(slug, players)), seats, fillvalue=""))
    heroes = {known.id for known in cast if known.hero}
    unmixed = [replace(known, hero=False) for known in cast]

    def is_theirs(name: str) -> bool:
        with suppress(Refusal):
            return heroes.issuperset(look_up(name, unmixed)[1])
        return False

    def marked_up(request: Request[Command]) -> Request[Command]:
        command = request.command
        names = [*named_in(command), *(known.id for known in _cast([request]))]
        theirs = not isinstance(command, Scene) and any(map(is_theirs, names))
        if readers := readers_of(command):
            to = tuple(filter(None, (dealt.get(slug(name), name) for name in readers)))
            request = replace(request, command=replace(command, to=to or readers))
            theirs |= not to
        return replace(request, mode="skip") if theirs else request

    return [[marked_up(request) for request in part] for part in parts]


def _opening(first: Request[Command], keep: tuple[str, ...] = ()) -> Scene:
    assert isinstance(first.command, Scene)
    return replace(first.command, next=True, keep=first.command.keep + keep)


def _play_what_fits(timeline: Timeline, requests: Requests, back: int) -> list[Entry]:
    made = []
    for request in requests:
        why = "The table has heroes of its own." if request.mode == "skip" else ""
        if why := why or timeline.refusal_of(partial(play, timeline, request, back=back)):
            skipped = replace(addressed(request), mode="skip")
            timeline.write(skipped, skipped.command, [PassedOver("", why)], back=back)
        made.append(timeline.head)
    return made
