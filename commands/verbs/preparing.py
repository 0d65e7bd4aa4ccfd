"""The verbs that show and revise the prepared scenes."""

from itertools import chain
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from commands.context import Context
from commands.language.catalog import verbs_of
from commands.language.parameters import Words
from commands.language.words import inner_command
from commands.results import Fields, Result
from commands.verbs.new import Parts, new_title, scenario_line
from pb_events.campaign import Campaign
from pb_events.commands import Adventure, Scene
from pb_events.errors import BadUsage, Refusal
from pb_events.journal.preparation import as_written, preparation_of, store_revision, title_of
from pb_events.messages import AtTerminal, Message, Option, Suggestion
from pb_events.model import limits
from pb_events.model.command import Command, Ordinal, Request, Text
from pb_events.model.names import slug
from projections.formatting.lines import Line, counted
from projections.report import entry_json
from projections.text.prepared import (
    list_lines,
    mistake_lines,
    part_json,
    passed_over_lines,
    scene_lines,
    script_of,
)
from projections.views.prepared import if_opened, reviewed

T = TypeVar("T")
Place = Annotated[int, Meta(ge=0, le=10**6)]
"""The number of a prepared scene or of one of its lines."""


def prepared(
    context: Context,
    scene: Text = "",
    *,
    odds: bool = False,
    runs: Annotated[int, Meta(ge=1, le=limits.RUNS)] = 200,
    script: bool = False,
    output: Text = "",
) -> Fields:
    campaign = context.campaign
    preparation = preparation_of(campaign.timeline)
    if script or output:
        if scene or odds:
            raise BadUsage("A script holds the whole adventure.", "Leave out the scene.")
        text = script_of(campaign.timeline.founding, preparation.parts)
        return Result({"script": text}, document=lambda: [text], output=output)
    if odds:
        return _odds(campaign, scene, runs)
    parts = reviewed(campaign, preparation)
    about = {"adventure": preparation.name, "revision": preparation.row}
    if scene:
        part = parts[preparation.find(scene).number]
        data = about | part_json(part) | {"scenes": [part_json(part)]}
        return Result(data, lambda _: scene_lines(part))
    data = about | {"setup": part_json(parts[0]), "scenes": list(map(part_json, parts[1:]))}
    return Result(data, lambda width: list_lines(parts, width), source=parts)


def _odds(campaign: Campaign, scene: str, runs: int) -> Fields:
    if not (forecast := verbs_of(campaign.game).forecast):
        raise Refusal(
            "This game gives no odds for a scene.", Message("Leave out ", Option("odds"), ".")
        )
    if not scene:
        raise BadUsage("Odds are for one scene.", AtTerminal("Try `prepared 2 --odds`."))
    state, mistakes = if_opened(campaign, scene)
    lines = [*forecast(state, runs), *passed_over_lines(mistakes)]
    return Result({"odds": [line.text for line in lines]}, lambda _: lines)


def prepare(
    context: Context,
    command: Words = (),
    *,
    scene: Place | None = None,
    line: Place | None = None,
    to: Ordinal | None = None,
    drop: bool = False,
    revision: Ordinal | None = None,
) -> Fields:
    if [bool(command), bool(to), drop].count(True) != 1:
        raise BadUsage(
            Message("Give a new line, ", Option("to"), " or ", Option("drop"), ", but only one."),
            AtTerminal("Try `prepare --scene 1 -- note Rain`."),
        )
    campaign = context.campaign
    words = inner_command(command)
    new = scenario_line(context.catalog, campaign.game, words) if words else None
    if command and not new:
        raise BadUsage("That line would do nothing.", "Give one that makes an entry.")

    def edit() -> None:
        old, founding = preparation_of(campaign.timeline), campaign.timeline.founding
        if revision and revision != old.row:
            raise Refusal("The preparation has changed since you looked.", "Look again.")
        parts = old.parts
        if new and isinstance(new.command, Scene):
            _put_scene(parts, scene, line, new)
        else:
            _change(parts, scene, line, new, to)
        if new and len(script_of(founding, parts).encode()) > limits.SCENARIO_BYTES:
            most = f"An adventure holds at most {limits.SCENARIO_BYTES >> 20} MB."
            raise Refusal(most, "Delete some of the scenes that have been played.")
        store_revision(campaign.timeline, old, old.name or "adventure", parts)

    campaign.atomically(edit)
    return _revised(context)


def _put_scene(parts: Parts, scene: int | None, line: int | None, new: Request[Command]) -> None:
    """Add a scene, or replace the line that opens one."""
    if line or scene == 0:
        raise BadUsage("A scene cannot begin inside another.", "Add it as a new scene.")
    others = (part for number, part in enumerate(parts) if number not in (0, scene))
    new_title(title_of([new]), {slug(title_of(part)) for part in others})
    if scene is None:
        parts.append([new])
    else:
        parts[_index(parts, scene, 0, "scene")][0] = new


def _change(
    parts: Parts, scene: int | None, line: int | None, new: Request[Command] | None, to: int | None
) -> None:
    """Add or replace a line if one is `new`. Otherwise move or delete a line, or a whole scene."""
    if scene is None:
        raise BadUsage(
            Message("That needs ", Option("scene"), "."), AtTerminal("`prepared` lists them.")
        )
    if line is None and not new:
        _move(parts, scene, to, 0, "scene")
        return
    lines, first = parts[scene and _index(parts, scene, 0, "scene")], 0 if scene else 1
    if line is None:
        lines += [new] if new else []
    elif new:
        lines[_index(lines, line, first, "line")] = new
    else:
        _move(lines, line, to, first, "line")


def _move(items: list[T], number: int, to: int | None, first: int, what: str) -> None:
    """Move an item to the place numbered `to`, or with None delete it."""
    place = _index(items, to, first, what) if to else None
    item = items.pop(_index(items, number, first, what))
    if place is not None:
        items.insert(place, item)


def _index(items: list[T], number: int, first: int, what: str) -> int:
    """Return the index of an item in a list numbered from `first`. Item 0 cannot be chosen."""
    if not 1 <= number < len(items) + first:
        raise Refusal(
            f"There is no prepared {what} {number}.", AtTerminal("`prepared` shows them.")
        )
    return number - first


def revise(context: Context, request: Request[Command], read: Adventure) -> Fields:
    """Replace the unplayed scenes with those of a scenario that has been read."""
    context.campaign.submit(replace(request, command=replace(read, revise=True)))
    return _revised(context)


def _revised(context: Context) -> Fields:
    campaign = context.campaign
    entry = campaign.timeline.tip
    context.settle()
    preparation = preparation_of(campaign.timeline)
    left = counted(sum(not scene.played for scene in preparation.scenes), "scene")
    parts = reviewed(campaign, preparation)
    lines = [Line(f"The adventure is revised, with {left} to play."), *mistake_lines(parts)]
    data = entry_json(entry) | {"scenes": map(part_json, parts[1:])}
    return Result(data, lambda _: lines, routine=True)


def pointing_out(campaign: Campaign, title: str, result: Fields) -> Fields:
    """Add a warning to the report of a plain scene, if a prepared scene has the same title."""
    if not (alike := as_written(campaign.timeline).titled(title)):
        return result
    number = alike[0].number
    warning = Message(
        f"This scene is empty, but prepared scene {number} has the same title. For that one, ",
        Suggestion("undo", "Undo"),
        " and then ",
        Suggestion(f"scene --open {number}", "Open it"),
        ".",
    )
    return replace(
        result,
        data=result.data | {"prepared": number},
        lines=lambda width: chain(result.lines(width), [Line(warning, "warn")]),
    )
