"""`history`, `explain` and `diff`."""

from commands.terminal.session import Session
from pb_events.commands import Name, Ordinal
from projections.text.explain import Explanation
from projections.text.lines import Line
from projections.views.changes import change_lines, changes
from projections.views.history import everything, history_json, history_lines, in_force


def history(
    session: Session,
    *,
    all: bool = False,
    scene: Ordinal | None = None,
    at: Name | None = None,
    json: bool = False,
) -> None:
    campaign = session.campaign
    head = campaign.resolve(at)
    if all:
        listed = everything(campaign, head if at else len(campaign.journal), scene)
    else:
        listed = in_force(campaign, head, scene)
    if json:
        session.screen.json({"entries": [history_json(item) for item in listed]})
    else:
        session.screen.show(history_lines(listed, campaign.game.phases, times=all))


def explain(
    session: Session, entry: Ordinal | None = None, *, at: Name | None = None, json: bool = False
) -> None:
    head = session.campaign.resolve(at)
    explanation = Explanation(session.campaign, head, entry or head)
    if json:
        session.screen.json(explanation.json())
    else:
        session.screen.show(explanation.lines)


def diff(
    session: Session,
    point: Name,
    other: Name | None = None,
    *,
    at: Name | None = None,
    json: bool = False,
) -> None:
    campaign = session.campaign
    first, second = campaign.resolve(point), campaign.resolve(other or at)
    after = campaign.at(second)
    found = changes(campaign.game, campaign.at(first), after)
    if json:
        session.screen.json({"from": first, "to": second, "changes": found})
    else:
        session.screen.show(
            [Line(f"From entry {first} to entry {second}:", "head"), *change_lines(found, after)]
        )
