"""Finding places in the game: a scene, the start of a phase, an entry's replacement."""

import re
from bisect import bisect_left
from collections.abc import Callable

from pb_events.commands import Amend, Withdraw
from pb_events.errors import BadUsage, Refusal
from pb_events.journal.entry import Entry, Links
from pb_events.journal.journal import Journal
from pb_events.messages import AtTerminal, Message, Suggestion, UserText
from pb_events.model.state import Position
from pb_events.rules.declaring import Declared
from pb_events.rules.throwing import Die

_POINT = r"(?:s([0-9]{1,9}))?(?:r([0-9]{1,9})(?:p([0-9]{1,2}))?)?"


def resolve(journal: Journal, head: int, point: int | str) -> int:
    """Return the number of the entry that a point names, such as 41, "r2p3" or "s1r2p3"."""
    text = str(point).strip().lower().removeprefix("#")
    if re.fullmatch(r"[0-9]{1,12}", text):
        entry = journal.entry(int(text))
        return entry.head or entry.number
    match = re.fullmatch(_POINT, text)
    if not text or not match:
        raise BadUsage(
            Message(UserText(repr(point)), " is not a point."),
            Message("Give an entry number", AtTerminal(", r2p3, or s1r2p3"), "."),
        )
    scene = int(match[1]) if match[1] else journal.links(head).at.scene
    first, last = scene_span(journal, head, scene)
    if not match[2]:
        return first
    goal = Position(scene, int(match[2]), int(match[3] or 1))
    # A phase in which nobody could act starts when the next one does.
    found = _first_where(journal, last, first, lambda at: _ordered(at) >= goal)
    in_round = found and (found.at.scene, found.at.round) == (scene, goal.round)
    if not (found and in_round and found.at.phase and goal.phase):
        in_words = f"round {goal.round}" + (f", phase {goal.phase}" if match[3] else "")
        missing = AtTerminal(text[match.start(2) - 1 :], in_words)
        raise Refusal(
            Message(f"Scene {scene} has no ", missing, " in force."),
            AtTerminal(
                "`history` lists the rounds and phases, and `history --all` the entries undone."
            ),
        )
    return found.number


def _ordered(at: Position) -> Position:
    """Return a position that sorts in order of play, with a fight's end after its last phase."""
    return at if at.phase or not at.round else Position(at.scene, at.round, 100)


def _first_where(
    journal: Journal, last: int, first: int, reached: Callable[[Position], bool]
) -> Links | None:
    """Binary-search the entries in force for the first whose position has been `reached`."""
    found = None
    for low, high in journal.runs(last, first - 1):
        run = range(low, high + 1)
        place = bisect_left(run, True, key=lambda number: reached(journal.links(number).at))
        if place < len(run):
            found = journal.links(run[place])
        if place:
            break
    return found


def opening_of(journal: Journal, head: int, scene: int) -> Links:
    opening = journal.links(journal.links(head).opened)
    if not 1 <= scene <= opening.at.scene:
        raise Refusal(f"There is no scene {scene}.", f"The latest is scene {opening.at.scene}.")
    while opening.at.scene > scene:
        far = skipped_to(opening.at.scene) >= scene
        opening = journal.links(opening.skip if far else journal.links(opening.parent).opened)
    return opening


def skipped_to(scene: int) -> int:
    """Return the scene that a scene's `skip` link names: its number less its lowest set bit."""
    return scene & (scene - 1)


def scene_span(journal: Journal, head: int, scene: int) -> tuple[int, int]:
    """Return the numbers of a scene's first and last entries.

    The entry that opens the next scene counts as the last, because it first applies any delayed
    effects of the scene that it ends.
    """
    first = opening_of(journal, head, scene).number
    if scene == journal.links(head).at.scene:
        return first, head
    return first, opening_of(journal, head, scene + 1).number


def start_of(journal: Journal, head: int, *, whole_round: bool) -> int:
    """Return the entry that began this phase or round or, if nobody has acted, the previous one."""
    latest = journal.entry(head)
    while isinstance(latest.command, Amend | Withdraw | Die) or _only_declares(latest):
        latest = journal.entry(latest.parent)

    def start(at: Position) -> Links:
        goal = Position(at.scene, at.round, 1) if whole_round else _ordered(at)
        found = _first_where(journal, latest.number, latest.opened, lambda p: _ordered(p) >= goal)
        assert found
        return found

    at = latest.at
    while at.round:
        found = start(at)
        if found.at.phase and found.number != latest.number:
            return found.number
        at = journal.links(found.parent).at
    raise Refusal(
        f"This scene has no earlier {'round' if whole_round else 'phase'} to go back to.",
        Message(
            "Plain ",
            Suggestion("undo", "Undo"),
            " takes back one entry, and ",
            Suggestion("rewind", "Rewind"),
            " goes anywhere.",
        ),
    )


def _only_declares(entry: Entry) -> bool:
    return any(isinstance(event, Declared) for event in entry.events)


def successor(journal: Journal, head: int, number: int) -> Entry | None:
    """Return the entry in force that is entry `number` or an amendment's copy of it, if any."""
    found = _successor(journal, head, number)
    return found and next(journal.line(head, found.number - 1, found.number))


def _successor(journal: Journal, head: int, number: int) -> Entry | None:
    entry = journal.entry(number)
    if not entry.head and journal.in_force(number, head):
        return entry
    origin = entry.first_number
    for first, last in journal.runs(head, origin - 1):
        if first == origin:
            return journal.entry(origin)
        # An amendment's copies are always at the start of a run.
        if not journal.links(first).amending:
            continue
        for candidate in journal.entries(first, last):
            if candidate.origin == origin:
                return candidate
            if not candidate.amending:
                break
    return None
