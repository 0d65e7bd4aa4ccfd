"""What a line would come to, without writing it or showing any die that it would roll."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

import msgspec

from commands.language.completion import next_words
from commands.language.requests import request_of
from commands.language.words import split
from commands.rights import Forbidden, require_right
from commands.verbs.newcomers import points_left, try_hero
from commands.verbs.players import try_as_player
from commands.web.chair import Chair
from commands.web.rendering import macro
from commands.web.wording import Names, deed_of, names_in, spelt
from pb_events import Campaign
from pb_events.commands import HeadMove
from pb_events.errors import Cancelled
from pb_events.journal.past import JournalPast
from pb_events.model.command import Command, Request
from pb_events.model.events import Joined, Rolled
from pb_events.rules.deciding import rehearse
from pb_events.rules.declaring import Declared
from projections.board import board_of
from projections.secrets import Lens
from projections.text.changes import change_lines
from projections.text.lines import Line
from projections.text.revisions import move_changes
from projections.views.portraits import sheet_of

_COMPLETIONS = 60
_LISTED = 12


def preview(chair: Chair, line: str) -> str:
    call = chair.read(split(line))
    verb, values, _ = call
    if chair.player is not None:
        require_right(chair.game(), chair.player, verb, values or ())
    if values is not None and verb.name == "amend":
        values["dry_run"] = True
        return _foreseen(chair, list(chair.run(call).lines(0))[1:])
    if values is None or verb.command is None:
        return ""
    request = request_of(verb, values)
    if isinstance(request.command, HeadMove):
        return _foreseen(chair, _moved(chair.campaign, request))
    if chair.player and verb.name == "hero":
        return _hero(chair, request)
    if request.mode != "declare":
        return ""
    if chair.player:
        events = try_as_player(chair, request)[2]
    else:
        campaign = chair.campaign
        past = JournalPast(campaign.timeline)
        events = rehearse(campaign.game, campaign.state, request, past)[1].events
    needs = (n for event in events if isinstance(event, Declared) for n in event.needs)
    return macro("bits", "needs", list(dict.fromkeys(needs)))


def _foreseen(chair: Chair, lines: list[Line]) -> str:
    return macro("bits", "foreseen", spelt(lines, chair.campaign.state), chair.seen())


def _moved(campaign: Campaign, request: Request[Command]) -> list[Line]:
    lines: list[Line] = []
    names = names_in(campaign.state, Lens())

    def stage() -> None:
        move = campaign.submit(request)
        _, lost, gained = campaign.journal.divergence(move.parent, move.head)
        lines.extend(_listed(campaign, "Takes back", lost, names))
        lines.extend(_listed(campaign, "Brings back", gained, names))
        lines.extend(change_lines(move_changes(campaign, move), campaign.state))
        raise Cancelled("")

    with suppress(Cancelled):
        campaign.atomically(stage)
    return lines


def _listed(campaign: Campaign, heading: str, runs: list[range], names: Names) -> Iterator[Line]:
    for entry in map(campaign.journal.entry, islice(chain(*runs), _LISTED)):
        deed = deed_of(entry.request(entry.command), names, actor=True)
        whose = f" ({entry.seat}'s)" if entry.seat else ""
        what = "the declaration " * (entry.mode == "declare")
        yield Line(f"{heading} {what}“{deed.text}”{whose}")
    if (more := sum(map(len, runs)) - _LISTED) > 0:
        yield Line(f"and {more:,} more", "dim")


def _hero(chair: Chair, request: Request[Command]) -> str:
    """A sheet that turns on dice is seen only once it is accepted."""
    _, stage, events = try_hero(chair, request)
    game, lens, sheet = chair.game(), chair.lens(), None
    if not any(isinstance(event, Rolled) for event in events):
        made = next(event for event in events if isinstance(event, Joined))
        hero = stage.characters[made.identity.id]
        stage.characters, stage.declared, who = {hero.id: hero}, (), lens.id_of(hero)
        sheet = sheet_of(game, board_of(game, stage, lens), who)
    return macro("bits", "budget", points_left(events), sheet)


def completions(chair: Chair, text: str) -> str:
    if chair.player is not None:
        raise Forbidden("The command line is the referee's.", "Use the buttons.")
    found = next_words(text, list(chair.catalog.of(chair.game())), chair.verb, chair.campaign)
    lines: Iterator[tuple[str, str]] = (
        (word, text[: len(text) + start] + typed) for word, typed, start in found
    )
    return msgspec.json.encode(list(islice(lines, _COMPLETIONS))).decode()
