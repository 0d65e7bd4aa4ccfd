"""A scenario's scenes, kept in the campaign and opened one by one."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from pb_events.commands import Scene
from pb_events.errors import Refusal
from pb_events.journal.entry import Entry
from pb_events.journal.playing import play
from pb_events.journal.timeline import Timeline
from pb_events.model.command import Command, Request

Requests = Sequence[Request[Command]]


def packed(scenes: Sequence[Requests]) -> tuple[str, ...]:
    """Each scene with a JSON request to a line, so that the file needs no other."""
    encode = msgspec.json.encode
    return tuple("\n".join(encode(request).decode() for request in scene) for scene in scenes)


def cue(timeline: Timeline, request: Request[Command], command: Scene) -> Entry:
    """Open the next scene: an entry for each of its lines, and one undo for all."""
    scenes = timeline.founding.scenes
    if timeline.state.cue >= len(scenes):
        raise Refusal("No scenario has a scene left to open.", 'Name your own: `scene "TITLE"`.')
    first, *rest = map(timeline.journal.mapper.request, scenes[timeline.state.cue].split("\n"))
    assert isinstance(first.command, Scene)
    scene = replace(first.command, next=True, keep=first.command.keep + command.keep)
    *leading, last = replace(request, command=scene), *rest
    back = timeline.head.number
    for each in leading:
        play(timeline, each)
    return play(timeline, last, back=back)
