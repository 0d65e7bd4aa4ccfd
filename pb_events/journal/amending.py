"""Amending: decide one past entry again, then every later entry with the dice that it had."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from pb_events.commands import Act, Advance, Amend, HeadMove, Join, New, Next, Note, Say, Scene
from pb_events.errors import BadUsage, Refusal, TooMuch
from pb_events.journal import points
from pb_events.journal.entry import Amendment, Entry
from pb_events.journal.redeciding import Redecider
from pb_events.journal.rewording import reworded, words_of
from pb_events.journal.timeline import Timeline
from pb_events.messages import AtTerminal, Message, Suggestion
from pb_events.model import limits
from pb_events.model.command import Command, Request
from pb_events.model.dice import Unrolled
from pb_events.model.events import Event, Retitled, Reworded
from pb_events.model.names import slug
from pb_events.model.renames import all_names
from pb_events.rules.audiences import addressed, readers_of
from pb_events.rules.declaring import Declared, Lapsed, Resolved
from pb_events.rules.hints import not_in_force

_UNDO, _REWIND = Suggestion("undo", "Undo"), Suggestion("rewind", "Rewind")


def amend(
    timeline: Timeline,
    request: Request[Command],
    new: Request[Command] | None,
    dry_run: bool,
    exactly: bool = False,
) -> Amendment:
    """Stage the amendment that the request asks for.

    With `exactly`, the new request keeps no secrecy, words or dice that it does not give itself.
    """
    command, journal, old_head = request.command, timeline.journal, timeline.head.number
    assert isinstance(command, Amend)
    target = _target(timeline, command, new)
    closing = replace(command, entry=target.number)
    forced = bool(new and new.force)
    if new:
        new = _with_readers(timeline, new, target, inherit=not (command.insert or exactly))
    if new and not command.insert:
        new = addressed(_in_place_of(new if exactly else _inherit(new, target), target))
        if _changes_only_words(timeline, new, target):
            return _reword(timeline, replace(request, command=closing), new, target)
    new = new and addressed(new)
    since = sum(last - first + 1 for first, last in journal.runs(old_head, target.number))
    if since > limits.AMENDED_ENTRIES:
        raise TooMuch(
            f"Over {limits.AMENDED_ENTRIES:,} entries have followed entry {target.number}.",
            Message(
                "That is too far back to amend. Put the present right with ",
                Suggestion("set", "Set"),
                ".",
            ),
        )
    line = list(journal.line(old_head, target.parent))
    before = timeline.state
    again = Redecider(timeline, line, blind=dry_run)
    timeline.branch(target.parent)
    unrolled = None
    try:
        again.first(new, target, insert=command.insert, forced=forced)
        for old in line:
            if isinstance(old.command, Amend):
                _keep_rewording(timeline, old, target.number)
            else:
                again.carry(old)
    except Unrolled as stop:
        unrolled = stop.wanted
    last = timeline.write(request, closing, again.dropped, back=old_head)
    after = before if unrolled else timeline.state
    return Amendment(last, again.steps, before, after, again.rolled, unrolled)


def _target(timeline: Timeline, command: Amend, new: Request[Command] | None) -> Entry:
    if command.drop and command.insert:
        raise BadUsage("An amendment cannot both insert and drop.", "Give the command to insert.")
    if new and isinstance(new.command, HeadMove | Amend | New):
        raise Refusal(
            "Only a command of the game can go into the past.",
            Message("Try ", _UNDO, " or ", _REWIND, "."),
        )
    if new and isinstance(new.command, Scene) and new.command.opens_prepared:
        raise Refusal(
            "A scenario's scene cannot go into the past.", Message(_REWIND, ", then open it.")
        )
    if command.entry == 1:
        raise Refusal(
            "Entry 1 made the campaign, and cannot be amended.",
            AtTerminal("Start another with `new`."),
        )
    target = points.successor(timeline.journal, timeline.head.number, command.entry)
    if target and isinstance(target.command, Amend):
        raise Refusal(
            f"Entry {command.entry} only records an amendment.",
            Message(
                f"Amend entry {target.command.entry} again, or ",
                Suggestion(f"rewind {target.back}", "Rewind to before the amendment"),
                ".",
            ),
        )
    if target is None:
        raise not_in_force(command.entry)
    if new and new.mode == "go" and (command.insert or target.mode not in ("go", "pause")):
        raise Refusal(
            Message("A ", AtTerminal("`go`", "Go"), " cannot be put into the past."),
            Message("Insert each action, or ", AtTerminal("a `next`", "the end of the phase"), "."),
        )
    return target


def _with_readers(
    timeline: Timeline, new: Request[Command], old: Entry, *, inherit: bool
) -> Request[Command]:
    """Give a message its readers' names as they were at `old`, or else the old entry's readers."""
    if not isinstance(new.command, Note | Say):
        return new
    now, then = timeline.state, timeline.state_at(old.parent)

    def called_then(typed: str) -> str:
        first, *later = all_names(now.renames, now.called_now(slug(typed)))
        return then.called_now(first) if later else typed

    readers = tuple(map(called_then, readers_of(new.command)))
    if inherit and not readers:
        readers = readers_of(old.command)
    return replace(new, command=replace(new.command, to=readers))


def _inherit(new: Request[Command], old: Entry) -> Request[Command]:
    """Fill in what the new request leaves out from the entry that it replaces, such as secrecy."""
    command, was = new.command, old.command
    if isinstance(command, Join) and isinstance(was, Join):
        hidden, alias = command.hidden or was.hidden, command.alias or was.alias
        command = replace(command, hidden=hidden, alias=alias)
    stays_secret = old.secret and not (command.public or readers_of(command))
    new = replace(new, command=command, secret=new.secret or stays_secret)
    if type(command) is not type(was):
        return new
    return replace(
        new,
        why=new.why or old.why,
        how=new.how or old.how,
        faces=(old.faces if old.mode == "declare" else {}) | new.faces,
        force=new.force or old.force,
        reroll=new.reroll or old.reroll,
    )


def _in_place_of(new: Request[Command], old: Entry) -> Request[Command]:
    """Give the new request the old entry's part in its phase, and what the engine filled in."""
    command, was = new.command, old.command
    if old.mode in ("declare", "resolve") and isinstance(command, Act):
        new = replace(new, mode=old.mode)
    if old.mode in ("go", "pause") and isinstance(command, Next):
        new = replace(new, mode=old.mode)
    if type(command) is not type(was):
        return new
    if isinstance(command, Advance) and isinstance(was, Advance):
        command = replace(command, to=was.to)
    if isinstance(command, Scene) and isinstance(was, Scene):
        command = replace(command, next=was.next)
    return replace(new, command=command)


def _changes_only_words(timeline: Timeline, new: Request[Command], old: Entry) -> bool:
    alike = (new.secret, new.reroll, bool(new.force)) == (old.secret, old.reroll, bool(old.force))
    if not alike or new.mode != old.mode or type(new.command) is not type(old.command):
        return False
    # The request must be decided to learn whom its names mean, and which rolls its faces are for.
    trial = Redecider(timeline, [old], blind=True).trial(new, old)
    if trial is None and any(isinstance(event, Lapsed) for event in old.events):
        # The same action would only lapse again.
        trial = replace(old, command=new.command)
    if trial is None or (new.faces and trial.rolls != old.rolls):
        return False
    if old.mode == "declare" and new.faces != old.faces:
        return False
    return trial.command == reworded(old, words_of(new)).command


def _reword(
    timeline: Timeline, request: Request[Command], new: Request[Command], old: Entry
) -> Amendment:
    had = words_of(old)
    words = {name: text for name, text in words_of(new).items() if text != had[name]}
    events: list[Event] = [Reworded(old.number, tuple(words.items()))]
    before, head = timeline.state_at(timeline.head.number), timeline.head.number
    if "title" in words and isinstance(old.command, Scene) and old.at.scene == before.scene:
        events.append(Retitled(words["title"].strip()))
    for event in old.events if words else ():
        if isinstance(event, Declared):
            events += _redeclared(timeline, old, event, words)
    for event in events:
        event.apply(timeline.state)
    entry = timeline.write(request, request.command, events, back=head)
    return Amendment(entry, [(old, reworded(old, words))], before, timeline.state)


def _redeclared(
    timeline: Timeline, old: Entry, declared: Declared, words: dict[str, str]
) -> Iterator[Event]:
    """Yield events that reword a waiting declaration, or else the entry that resolved it."""
    was = declared.declaration
    for each in timeline.state.declared:
        if each.request == was.request:
            request = replace(timeline.journal.game.read_request(each.request), **words)
            yield Declared(replace(each, request=msgspec.json.encode(request).decode()))
            return
    for entry in timeline.journal.as_stored(timeline.head.number, old.number):
        if entry.at != old.at:
            return
        for event in entry.events:
            if isinstance(event, Resolved) and was.meets(event.actors, event.slots):
                yield Reworded(entry.number, tuple(words.items()))


def _keep_rewording(timeline: Timeline, entry: Entry, since: int) -> None:
    """Copy an earlier words-only amendment onto the new branch, if its target is before `since`.

    Entries from `since` on need no copy, because they were decided again in their new words.
    """
    assert isinstance(entry.command, Amend)
    if entry.reworded != entry.number or entry.command.entry >= since:
        return
    state = timeline.state
    here = timeline.journal.links(entry.command.entry).at.scene == state.scene

    def still_fits(event: Event) -> bool:
        if isinstance(event, Declared):
            mended = event.declaration
            return any(each.meets(mended.actors, mended.slots) for each in state.declared)
        return here or isinstance(event, Reworded)

    events = list(filter(still_fits, entry.events))
    for event in events:
        event.apply(state)
    request = Request(entry.command, why=entry.why)
    timeline.write(request, entry.command, events, played=entry.time, amending=True)
