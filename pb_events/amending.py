"""Correcting the past: decide one entry anew, then every later one again with its own dice."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pb_events import limits
from pb_events.commands import Advance, Amend, Command, Move, New, Order, Scene
from pb_events.deciding import REROLL_STRIDE, decide
from pb_events.dice import Cup, Seed
from pb_events.errors import BadUsage, Refusal, TooMuch
from pb_events.events import EntryDropped, Overruled
from pb_events.journal import points
from pb_events.journal.entry import Entry
from pb_events.journal.timeline import Timeline
from pb_events.stage import Stage
from pb_events.turn import Turn


class Amendment(Struct, frozen=True):
    entry: Entry
    """The entry that closes it. One `undo` of this takes it all back."""
    steps: list[tuple[Entry | None, Entry | None]]
    """Each entry as it was and as it is. An inserted one has no first, a dropped one no second."""
    before: Stage[Any]
    after: Stage[Any]


def amend(
    timeline: Timeline, seed: Seed, order: Order[Command], new: Order[Command] | None
) -> Amendment:
    """Stage the amendment that `order` asks for."""
    command, journal, old_head = order.command, timeline.journal, timeline.head.number
    assert isinstance(command, Amend)
    target = _target(timeline, command, new)
    since = sum(last - first + 1 for first, last in journal.runs(old_head, target.number))
    if since > limits.AMENDED_ENTRIES:
        raise TooMuch(
            f"Over {limits.AMENDED_ENTRIES:,} entries have followed entry {target.number}.",
            "That is too far back to amend. Put the present right with `set`.",
        )
    later = [e for e in journal.line(old_head, target.parent) if not isinstance(e.command, Amend)]
    before = timeline.state
    again = _Again(timeline, seed, _indexes_used(journal.links(target.parent).at.scene, later))
    timeline.branch(target.parent)

    steps: list[tuple[Entry | None, Entry | None]] = []
    dropped = []
    replaced = None if command.insert else later.pop(0)
    if new:
        steps.append((replaced, again.decide(_inherit(new, replaced), replaced, new)))
    else:
        steps.append((replaced, None))
        dropped.append(EntryDropped(target.number))
    for old in later:
        same = Order(old.command, {}, old.why, old.force, old.reroll, old.secret)
        try:
            steps.append((old, again.decide(same, old, None)))
        except TooMuch:
            raise
        except (Refusal, BadUsage) as refusal:
            timeline.branch(timeline.head.number)
            steps.append((old, None))
            dropped.append(EntryDropped(old.number, refusal.message))
    closing = timeline.write(order, replace(command, entry=target.number), dropped, back=old_head)
    return Amendment(closing, steps, before, timeline.state)


def _target(timeline: Timeline, command: Amend, new: Order[Command] | None) -> Entry:
    if command.drop and command.insert:
        raise BadUsage("An amendment cannot both insert and drop.", "Give the command to insert.")
    if new and isinstance(new.command, Move | Amend | New):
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


def _inherit(new: Order[Command], old: Entry | None) -> Order[Command]:
    """A correction keeps what it does not mention. Above all, a secret stays secret."""
    if old is None:
        return new
    command = new.command
    new = replace(new, secret=new.secret or (old.secret and not command.public))
    if type(command) is not type(old.command):
        return new
    if isinstance(command, Advance) and isinstance(old.command, Advance):
        command = replace(command, to=old.command.to)
    if isinstance(command, Scene) and isinstance(old.command, Scene):
        command = replace(command, next=old.command.next)
    return replace(
        new,
        command=command,
        why=new.why or old.why,
        force=new.force or old.force,
        reroll=new.reroll or old.reroll,
    )


def _indexes_used(scene: int, entries: list[Entry]) -> dict[tuple[int, str, str], int]:
    """How far each roller had drawn. New dice come from beyond, so none is used twice."""
    used: dict[tuple[int, str, str], int] = {}
    for entry in entries:
        for roll in entry.rolls:
            key = (scene, roll.who, roll.series)
            used[key] = max(used.get(key, 0), max(roll.draws, default=-1) + 1)
        scene = entry.at.scene
    return used


class _Again:
    """Decides entries anew on the amended line, each with the dice that it had."""

    def __init__(self, timeline: Timeline, seed: Seed, used: dict[tuple[int, str, str], int]):
        self._timeline, self._seed, self._used = timeline, seed, used

    def decide(
        self, order: Order[Command], old: Entry | None, typed: Order[Command] | None
    ) -> Entry:
        """`typed` is the order as the referee has just given it, if this is the amended entry."""
        timeline = self._timeline
        cup = Cup(self._seed, timeline.state, order.faces)
        cup.past = self._used
        if typed and typed.reroll:
            cup.floor = (len(timeline.journal) + 1) * REROLL_STRIDE
        elif old:
            cup.keep(old.rolls)
        turn: Turn[Any, Any] = Turn(timeline.state, cup, secret=order.secret, why=order.why)
        turn.exact, turn.forced = typed is None, bool(typed and typed.force)
        if old:
            turn.excused = {(e.rule, e.about) for e in old.events if isinstance(e, Overruled)}
        command = decide(timeline.journal.game, turn, order)
        if typed and not turn.forced and not any(isinstance(e, Overruled) for e in turn.events):
            order = replace(order, force="")
        links = {"replaces": old.number, "origin": old.origin or old.number} if old else {}
        return timeline.write(order, command, turn.events, amending=True, **links)
