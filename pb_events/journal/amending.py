"""Correcting the past: decide one entry anew, then every later one again with its own dice."""

from msgspec import Struct, field
from msgspec.structs import replace

from pb_events.commands import Advance, Amend, HeadMove, Join, New, Scene
from pb_events.errors import BadUsage, Refusal, TooMuch
from pb_events.journal import points
from pb_events.journal.entry import Entry
from pb_events.journal.redeciding import NewLine
from pb_events.journal.rewording import reworded, words_of
from pb_events.journal.timeline import Timeline
from pb_events.model import limits
from pb_events.model.command import Command, Request
from pb_events.model.dice import Unrolled, Wanted
from pb_events.model.events import Event, Retitled, Reworded, Rolled
from pb_events.model.state import AnyStage


class Amendment(Struct, frozen=True):
    entry: Entry
    """The entry that closes it. One `undo` of this takes it all back."""
    steps: list[tuple[Entry | None, Entry | None]]
    """Each entry as it was and as it is. An inserted one has no first, a dropped one no second."""
    before: AnyStage
    after: AnyStage
    rolled: list[tuple[int, Rolled]] = field(default_factory=list)
    """The rolls for which the engine drew a new die, each with the number of its entry."""
    unrolled: Wanted | None = None
    """The new die at which a dry run stopped. Its last step is unfinished, and `after` unknown."""


def amend(
    timeline: Timeline,
    request: Request[Command],
    new: Request[Command] | None,
    dry_run: bool,
) -> Amendment:
    """Stage the amendment that `order` asks for."""
    command, journal, old_head = request.command, timeline.journal, timeline.head.number
    assert isinstance(command, Amend)
    target = _target(timeline, command, new)
    closing = replace(command, entry=target.number)
    forced = bool(new and new.force)
    if new and not command.insert:
        new = _inherit(new, target)
        if _changes_only_words(timeline, new, target):
            return _reword(timeline, replace(request, command=closing), new, target)
    since = sum(last - first + 1 for first, last in journal.runs(old_head, target.number))
    if since > limits.AMENDED_ENTRIES:
        raise TooMuch(
            f"Over {limits.AMENDED_ENTRIES:,} entries have followed entry {target.number}.",
            "That is too far back to amend. Put the present right with `set`.",
        )
    line = list(journal.line(old_head, target.parent))
    later = [entry for entry in line if not isinstance(entry.command, Amend)]
    before = timeline.state
    again = NewLine(timeline, later, blind=dry_run)
    timeline.branch(target.parent)
    unrolled = None
    try:
        again.first(new, None if command.insert else later.pop(0), target.time, forced)
        for old in later:
            again.carry(old)
    except Unrolled as stop:
        unrolled = stop.wanted
    for entry in line:
        _keep_rewording(timeline, entry, target.number)
    last = timeline.write(request, closing, again.dropped, back=old_head)
    after = before if unrolled else timeline.state
    return Amendment(last, again.steps, before, after, again.rolled, unrolled)


def _target(timeline: Timeline, command: Amend, new: Request[Command] | None) -> Entry:
    if command.drop and command.insert:
        raise BadUsage("An amendment cannot both insert and drop.", "Give the command to insert.")
    if new and isinstance(new.command, HeadMove | Amend | New):
        raise Refusal("Only a command of the game can go into the past.", "Try `undo` or `rewind`.")
    if new and isinstance(new.command, Scene) and new.command.next and not new.command.title:
        raise Refusal("A scenario's scene cannot go into the past.", "`rewind`, then open it.")
    if command.entry == 1:
        raise Refusal(
            "Entry 1 made the campaign, and cannot be amended.", "Start another with `new`."
        )
    target = points.successor(timeline.journal, timeline.head.number, command.entry)
    if target and isinstance(target.command, Amend):
        raise Refusal(
            f"Entry {command.entry} only records an amendment.",
            f"Amend entry {target.command.entry} again, or `rewind {target.back}`.",
        )
    if target is None:
        raise Refusal(
            f"Entry {command.entry} is not part of the game as it stands.",
            "`history` lists the entries in force.",
        )
    return target


def _inherit(new: Request[Command], old: Entry) -> Request[Command]:
    """A correction keeps what it does not mention. Above all, a secret stays secret."""
    command, was = new.command, old.command
    if isinstance(command, Join) and isinstance(was, Join):
        hidden, alias = command.hidden or was.hidden, command.alias or was.alias
        command = replace(command, hidden=hidden, alias=alias)
    new = replace(new, command=command, secret=new.secret or (old.secret and not command.public))
    if type(command) is not type(was):
        return new
    if isinstance(command, Advance) and isinstance(was, Advance):
        command = replace(command, to=was.to)
    if isinstance(command, Scene) and isinstance(was, Scene):
        command = replace(command, next=was.next)
    return replace(
        new,
        command=command,
        why=new.why or old.why,
        how=new.how or old.how,
        force=new.force or old.force,
        reroll=new.reroll or old.reroll,
    )


def _changes_only_words(timeline: Timeline, new: Request[Command], old: Entry) -> bool:
    alike = (new.secret, new.reroll, bool(new.force)) == (old.secret, old.reroll, bool(old.force))
    if not alike or type(new.command) is not type(old.command):
        return False
    # Only deciding it tells what its names and faces mean.
    trial = NewLine(timeline, [old], blind=True).trial(new, old)
    if trial is None or (new.faces and trial.rolls != old.rolls):
        return False
    return trial.command == reworded(old, words_of(new)).command


def _reword(
    timeline: Timeline, request: Request[Command], new: Request[Command], old: Entry
) -> Amendment:
    had = words_of(old)
    words = {name: text for name, text in words_of(new).items() if text != had[name]}
    events: list[Event] = [Reworded(old.number, tuple(words.items()))]
    before, head = timeline.state_at(timeline.head.number), timeline.head.number
    if "title" in words and old.at.scene == before.scene:
        events.append(Retitled(words["title"].strip()))
        events[-1].apply(timeline.state)
    entry = timeline.write(request, request.command, events, back=head)
    return Amendment(entry, [(old, reworded(old, words))], before, timeline.state)


def _keep_rewording(timeline: Timeline, entry: Entry, since: int) -> None:
    """Entries from `since` on were decided again in their new words. Earlier ones were not."""
    if entry.reworded == entry.number and isinstance(entry.command, Amend):
        target = entry.command.entry
        if target < since:
            here = timeline.journal.links(target).at.scene == timeline.state.scene
            events = entry.events if here else entry.events[:1]
            for event in events:
                event.apply(timeline.state)
            request = Request(entry.command, why=entry.why)
            timeline.write(request, entry.command, events, played=entry.time, amending=True)
