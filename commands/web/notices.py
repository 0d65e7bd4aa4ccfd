"""Writes the notifications that a seat is owed, from only what that seat may know."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import NamedTuple

from msgspec.structs import replace

from commands.language.catalog import verbs_of
from commands.web.inbox import key_of, letters
from commands.web.table_seat import TableSeat
from commands.web.table_store import Channel
from pb_events.model.state import Position
from projections.board import public_turn
from projections.formatting.lines import capital, place, printable, scene_heading, series
from projections.story.changes import MOST_FRAMES, new_frames
from projections.story.frames import Frame

_LENGTH = 1_500
"""The most characters in one message. Discord takes 2,000, with the title."""
_RECENT = 20
"""How many of a player's latest private messages are watched for amendments."""


class Notice(NamedTuple):
    title: str
    body: str


def new_channel(seat: TableSeat, address: str) -> Channel:
    """Return a channel for a seat that is owed nothing from before now."""
    tip = seat.campaign.timeline.tip
    private = _private(seat, tip.number, ())[1]
    return Channel(address, tip.number, tip.digest, seat.campaign.head, _turn(seat)[0], private)


def owed(seat: TableSeat, before: Channel) -> tuple[Channel, list[Notice]]:
    """Return a seat's channel brought up to date, and the messages that this calls for.

    The screen's seat stands for the channel that all the players share.
    """
    campaign, tip = seat.campaign, seat.campaign.timeline.tip
    if not campaign.journal.holds(before.row, before.digest):
        # A backup has been restored, so the entries that the channel remembers are gone.
        fresh = new_channel(seat, before.address)
        before = replace(fresh, failing=before.failing, given_up=before.given_up)
    at, due = _turn(seat)
    prompted = before.prompted if at == before.at else ()
    channel = replace(before, row=tip.number, digest=tip.digest, at=at, prompted=prompted)
    if seat.player:
        notices, private = _private(seat, before.row, before.private)
        channel = replace(channel, private=private)
        if prompts := {key: text for key, text in _prompts(seat, due) if key not in prompted}:
            notices.append(_your_move(seat, at, prompts.values(), before.told))
            channel = replace(channel, told=campaign.head, prompted=(*prompted, *prompts))
    elif at.phase and at == before.at:
        notices = []
    else:
        notices, channel = list(_story(seat, before, at)), replace(channel, told=campaign.head)
    return channel, [part for notice in notices for part in _parts(seat, notice)]


def _turn(seat: TableSeat) -> tuple[Position, list[str]]:
    """Return the phase that the seat believes it is, and the ids of those whose move it is."""
    game, state, lens = seat.game(), seat.campaign.state, seat.lens()
    if not state.fighting:
        return state.position, []
    phase, due = public_turn(game, lens.apparent(state), lens)
    return replace(state.position, phase=phase), due if game.simultaneous else due[:1]


def _private(
    seat: TableSeat, after: int, known: tuple[str, ...]
) -> tuple[list[Notice], tuple[str, ...]]:
    """Return notices of the private messages that are new or amended, and the keys now known."""
    messages = seat.table.inboxes.of(seat.campaign.timeline, seat.player)
    recent = {key_of(each): each for each in messages[-_RECENT:]}
    unknown = [each for key, each in recent.items() if key not in known]
    start = min(bisect(messages, after, key=lambda m: m.number), len(messages) - len(recent))
    new = letters(seat, [m for m in messages[start:] if m.first_number > after or m in unknown])
    notices = [
        Notice("A private message", f"{capital(each.sender)} to {each.readers}: {each.text}")
        for each in new
        if not each.sent
    ]
    return notices, (*(key for key in known if key not in recent), *recent)[-2 * _RECENT :]


def _prompts(seat: TableSeat, due: list[str]) -> Iterator[tuple[str, str]]:
    """Yield all that a player is wanted for, each after a key that lasts for the phase."""
    game, state, lens = seat.game(), seat.campaign.state, seat.lens()
    own = [c for c in lens.apparent(state).characters.values() if c.player == seat.name]
    for hero in own:
        if (who := lens.id_of(hero)) in due:
            yield f"move {hero.id}", f"{seat.names()[who]} is to act."
        if hero.id in game.reprieves(state):
            yield f"reprieve {hero.id}", " ".join(verbs_of(game).reprieve_offer[:2])
    if seat.question and (going := seat.table.data.going):
        # One message covers all of a player's dice for one `go`, or for one called roll.
        occasion = going.called.after if going.called else "" if game.simultaneous else series(due)
        yield f"dice {occasion}", f"Throw {seat.question_text()}."


def _your_move(seat: TableSeat, at: Position, prompts: Iterable[str], told: int) -> Notice:
    lines = [" ".join(prompts)]
    for frame in list(new_frames(seat.campaign, seat.lens(), told))[-MOST_FRAMES:]:
        # Private messages have been sent already.
        if paragraphs := _paragraphs(frame, private=False):
            lines += [_heading(frame), *paragraphs]
    where = f": {place(at, seat.game().phases)}" if at.phase else ""
    return Notice(f"Your move{where}", "\n\n".join(lines))


def _story(seat: TableSeat, before: Channel, at: Position) -> Iterator[Notice]:
    was = before.at
    if at.phase and at.scene == was.scene and (at.round, at.phase) < (was.round, was.phase):
        yield Notice("Taken back", f"Play returns to {place(at, seat.game().phases)}.")
    for frame in new_frames(seat.campaign, seat.lens(), before.told):
        yield Notice(_heading(frame), "\n\n".join(_paragraphs(frame, private=True)))


def _heading(frame: Frame) -> str:
    return " · ".join(filter(None, [scene_heading(frame.scene, frame.title), frame.heading]))


def _paragraphs(frame: Frame, *, private: bool) -> list[str]:
    return [
        block.flagged(f"{block.speaker}: “{block.text}”" if block.speaker else block.text)
        for block in frame.blocks
        if private or block.flashback or not block.to
    ]


def _parts(seat: TableSeat, notice: Notice) -> Iterator[Notice]:
    """Remove any seat's key that someone has pasted, and cut a notice into short messages.

    Each part is queued by itself, so that a retry never repeats a part that has arrived.
    """
    title, body = notice
    for key in seat.table.data.keys.values():
        title, body = title.replace(key, "…"), body.replace(key, "…")
    title, part = printable(title), ""
    for paragraph in body.split("\n\n"):
        for text in wrap(printable(paragraph), _LENGTH):
            if part and len(part) + len(text) > _LENGTH:
                yield Notice(title, part)
                part = ""
            part += f"\n\n{text}" if part else text
    if part:
        yield Notice(title, part)
