"""A seat's private messages, and which of them it has yet to read."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from commands.web.table_seat import TableSeat
from pb_events.model.names import REFEREE, player_from_id
from projections.formatting.lines import series
from projections.views.messages import PrivateMessage

_LISTED = 30
"""How many of the latest messages a page lists. The story has the older ones."""


class Letter(NamedTuple):
    """A private message as one seat's page shows it."""

    sender: str
    readers: str
    text: str
    sent: bool
    """Whether this seat sent it."""
    unread: bool
    undisclosed: int
    """For the referee, the entry's number if it has not been disclosed. Otherwise 0."""


def inbox(seat: TableSeat) -> tuple[int, list[Letter]]:
    """Return how many private messages a seat has, and the latest of them, newest first."""
    messages = seat.table.inboxes.of(seat.campaign.timeline, seat.player)
    return len(messages), letters(seat, messages[-_LISTED:][::-1])


def letters(seat: TableSeat, messages: Sequence[PrivateMessage]) -> list[Letter]:
    """Return private messages as a seat may read them."""
    table, timeline, referee = seat.table, seat.campaign.timeline, seat.player is None
    disclosed = table.inboxes.disclosed(timeline)
    read, now = (
        table.data.read.get(table.data.original_name(seat.name), ()),
        timeline.state.called_now,
    )
    own = REFEREE if referee else seat.name

    def name(player: str) -> str:
        return (
            "you"
            if player == own
            else "the referee"
            if player == REFEREE
            else player_from_id(player).name
        )

    def letter(message: PrivateMessage) -> Letter:
        to, sent = list(map(now, message.to)), (now(message.seat) or REFEREE) == own
        return Letter(
            (message.speaker if referee else message.heard_as) or name(REFEREE),
            series(list(map(name, to))),
            message.text,
            sent=sent,
            unread=not sent and (own in to or not referee) and key_of(message) not in read,
            undisclosed=message.number * (referee and message.first_number not in disclosed),
        )

    return list(map(letter, messages))


def mark_read(seat: TableSeat, count: int | None) -> None:
    """Mark a seat's first `count` messages as read, or all of them."""
    data, messages = seat.table.data, seat.table.inboxes.of(seat.campaign.timeline, seat.player)
    data.read[data.original_name(seat.name)] = list(map(key_of, messages[:count][-2 * _LISTED :]))


def key_of(message: PrivateMessage) -> str:
    """Return a key that survives amendments, unless they change the message's words."""
    return f"{message.first_number} {crc32(message.text.encode())}"
