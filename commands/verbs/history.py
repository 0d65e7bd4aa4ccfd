"""The verbs that inspect past entries: `history`, `explain` and `diff`."""

from collections.abc import Iterator

from commands.context import Context
from commands.language.parameters import Evening, Scenes
from commands.results import Fields, Result, told
from pb_events.model.command import Name, Ordinal
from projections.formatting.lines import Line
from projections.text.changes import change_lines, changes, changes_json
from projections.text.explain import Explanation
from projections.text.history import history_lines
from projections.views.history import Listed, everything, history_json
from projections.views.spans import span_of


def history(
    context: Context,
    *,
    all: bool = False,
    scene: Scenes | None = None,
    evening: Evening | None = None,
    at: Name | None = None,
) -> Fields:
    campaign = context.campaign
    head = campaign.resolve(at)
    span = span_of(campaign.timeline, head, scene, evening)
    if all:
        last = head if at else len(campaign.journal)
        listed: Iterator[Listed] = everything(
            campaign, last, span if scene or evening else None, bool(evening)
        )
    else:
        listed = map(Listed, span.entries(campaign.journal, head))
    lines = history_lines(listed, campaign.game.phases, times=all)
    return Result({"entries": map(history_json, listed)}, lambda _: lines)


def explain(context: Context, entry: Ordinal | None = None, *, at: Name | None = None) -> Fields:
    head = context.campaign.resolve(at)
    explanation = Explanation(context.campaign, head, entry or head)
    return told(explanation.json(), *explanation.lines)


def diff(
    context: Context, point: Name, other: Name | None = None, *, at: Name | None = None
) -> Fields:
    campaign = context.campaign
    first, second = campaign.resolve(point), campaign.resolve(other or at)
    after = campaign.at(second)
    found = changes(campaign.game, campaign.at(first), after)
    heading = Line(f"From entry {first} to entry {second}:", "head")
    return told(
        {"from": first, "to": second, "changes": changes_json(found)},
        heading,
        *change_lines(found, after),
    )
