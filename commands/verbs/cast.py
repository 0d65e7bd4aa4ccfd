"""The `cast` verb, which lists every named character, on stage or off."""

from functools import partial

from commands.context import Context
from commands.results import Fields, Result
from projections.formatting.lines import scene_heading, table
from projections.views.cast import Member, cast_of


def cast(context: Context) -> Fields:
    members = cast_of(context.campaign)
    rows = [
        (
            member.id,
            ", ".join(
                filter(None, [member.name, member.alias and f"“{member.alias}”", member.player])
            ),
            _last_seen(member),
            member.fate,
        )
        for member in members
    ]
    return Result({"cast": members}, partial(table, [("", "", "last seen", ""), *rows]))


def _last_seen(member: Member) -> str:
    if member.for_later:
        return "not yet on stage"
    return "on stage" if member.on_stage else scene_heading(member.scene, member.title)
