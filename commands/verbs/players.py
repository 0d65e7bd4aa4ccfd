"""Run a player's command, first trying it on only what they know, so no reply leaks a secret."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from commands.context import Context
from commands.results import Fields, told
from commands.rights import Forbidden
from pb_events.commands import Act, Withdraw
from pb_events.errors import BadUsage, Refusal
from pb_events.journal.past import JournalPast
from pb_events.journal.throwing import require_open
from pb_events.messages import AtTerminal, Message
from pb_events.model.command import Command, Request, actor_of
from pb_events.model.events import Event, Rolled
from pb_events.model.field_roles import PLAYER, fields_with_role, renamed
from pb_events.model.game import AnyGame
from pb_events.model.names import find_one, slug
from pb_events.model.state import AnyStage, copy_of
from pb_events.rules.deciding import rehearse
from pb_events.rules.declaring import Declared, Withdrawn
from pb_events.rules.past import Past, PastEntry
from projections.event_lines import describe
from projections.formatting.lines import Line, merged
from projections.formatting.naming import Namer, namer
from projections.formatting.rolls import roll_json, roll_text
from projections.game_views import views_of
from projections.views.masking import Masked, masked
from projections.views.walk import as_seen


class _KnownPast(Past):
    """The past as a player knows it: the entries that were not secret, with public names."""

    def __init__(self, truth: Past, known: Masked) -> None:
        self._truth = truth
        self._public = {true: public for public, true in known.true_ids.items()}

    def entries(self) -> Iterator[PastEntry]:
        for entry in self._truth.entries():
            if not entry.secret:
                yield renamed(entry, lambda who: self._public.get(who, ""))


def try_as_player(
    context: Context, request: Request[Command]
) -> tuple[Masked, Command, list[Event]]:
    """Try a command on the player's masked state. Return that, the command in full, its events."""
    game, lens = context.campaign.game, context.lens()
    known = masked(game, context.campaign.state, lens)
    _require_own(known.state, request.command, lens.player)
    direct = isinstance(request.command, Act) and request.command.declarable and not request.mode
    if direct and known.state.fighting:
        raise Forbidden(
            "In a fight, that must be declared.", AtTerminal("Put `declare` before it.")
        )
    past = _KnownPast(JournalPast(context.campaign.timeline), known)
    command, trial = rehearse(game, known.state, replace(request, seat=lens.player), past)
    return known, command, trial.events


def write_as_player(context: Context, request: Request[Command]) -> Fields:
    campaign, lens = context.campaign, context.lens()

    def attempt() -> Fields:
        before = copy_of(campaign.state)
        known, command, tried = try_as_player(context, request)
        meant = renamed(command, known.true_name)
        meant = replace(meant, **dict.fromkeys(fields_with_role(type(meant), PLAYER), lens.player))
        if request.mode == "declare" or isinstance(meant, Withdraw):
            require_open(campaign.timeline, actor_of(meant))
        try:
            entry = campaign.submit(replace(request, command=meant, seat=lens.player))
        except (Refusal, BadUsage):
            raise Refusal("That cannot be done just now.", "Ask the referee.") from None
        # A declaration is reported from the trial, whose names and numbers the player may know.
        declaring = [event for event in tried if isinstance(event, Declared | Withdrawn)]
        return _told(campaign.game, declaring or as_seen(entry, before, lens), known.state)

    result = campaign.atomically(attempt)
    context.settle()
    return result


def lines_for_player(game: AnyGame, events: Sequence[Event], name: Namer) -> list[Line]:
    """Word events that have passed through a player's lens."""
    reporter = views_of(game).reporter
    lines = (
        Line(roll_text(event, reporter.verdicts))
        if isinstance(event, Rolled)
        else describe(reporter, event, name)
        for event in events
    )
    return list(merged(filter(None, lines)))


def _told(game: AnyGame, events: Sequence[Event], known: AnyStage) -> Fields:
    rolls = [roll_json(event) for event in events if isinstance(event, Rolled)]
    lines = lines_for_player(game, events, namer(known))
    return told({"rolls": rolls, "events": events}, *lines, routine=True)


def _require_own(known: AnyStage, command: Command, player: str) -> None:
    kind = type(command)
    named = [getattr(command, field) for field in fields_with_role(kind, PLAYER)]
    named = [name for name in named if slug(name) != player]
    actor = "" if command.for_another else actor_of(command)
    for name in [*named, *filter(None, [actor])]:
        if (character := find_one(known, name)).player != player:
            raise Forbidden(
                Message(character.person, " is not your hero."),
                AtTerminal("`status` shows who is."),
            )
