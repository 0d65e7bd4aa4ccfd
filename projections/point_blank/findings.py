"""What an Honour audit points out, each finding with the command that settles it."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pb_events.commands import Set
from pb_events.journal.entry import Entry
from pb_events.messages import AtTerminal, Message, Suggestion, Term, UserText
from pb_events.model.events import FieldSet, Overruled
from pb_events.model.field_roles import WORDS, fields_with_role
from pb_events.model.names import person_from_id, player_from_id
from pb_events.point_blank.commands import Award, Excuse, Lose
from pb_events.point_blank.events.honour import HonourChanged
from pb_events.point_blank.honour import already_charged
from pb_events.point_blank.state import Character, Encounter
from pb_events.point_blank.tables import AWARDS
from projections.formatting.command_summary import summary_of
from projections.formatting.command_text import entered, line_of, quoted

FULL_HISTORY = Suggestion("history --all", "Show the whole history")


class Finding(Struct, frozen=True):
    kind: str
    scene: int
    message: Message
    settle: Suggestion
    """The command that settles the finding, or that shows more about it."""
    open: bool
    """True if the referee has yet to settle the finding. False if it is only on the record."""
    otherwise: Suggestion | None = None
    """Another command that the referee might choose."""
    player: str = ""
    victim: str = ""
    suggested: int | None = None
    entry: int | None = None
    dismissed: int | None = None
    """The number of the entry that dismissed the finding."""


def explanation_of(number: int) -> Suggestion:
    return Suggestion(f"explain {number}", "Look into it")


def mention_of(entry: Entry, line: str = "") -> AtTerminal:
    """Name an entry at the start of a sentence. A terminal quotes `line`, or else its command."""
    command = entry.command
    summary = UserText(summary_of(entry.request(command), person_from_id, actor=True).text)
    return AtTerminal(
        f"#{entry.number} `{line or line_of(command)}`",
        Message(f"Entry {entry.number} (", summary, ")"),
    )


def open_items(now: Encounter, scenes: range) -> Iterator[Finding]:
    """Yield a finding for each unjudged death and each missing award in the given scenes."""
    for name, player in now.players.items():
        yield from _unjudged_deaths(now, name, scenes)
        for owed_for, parts in player.owed.items():
            if len(parts) == 2 and owed_for in scenes:
                option = f" --scene {owed_for}" if owed_for < now.scene else ""
                award = f"honour award {quoted(name)} --flair N --effect N{option}"
                yield Finding(
                    "missing-award",
                    owed_for,
                    Message(player_from_id(name), " has had no award for flair and effectiveness."),
                    settle=Suggestion(award, "Award"),
                    open=True,
                    player=name,
                )


def _unjudged_deaths(now: Encounter, name: str, scenes: range) -> Iterator[Finding]:
    player = now.players[name]
    for death in (each for each in player.unjudged if each.scene in scenes):
        earlier = death.scene if death.scene < now.scene else None
        excuse = Suggestion(line_of(Excuse(name, death.victim, earlier)), "Excuse it")
        lose = Lose(name, death.offence, death.victim, scene=earlier)
        # A victim who was charged for while dying, or who has died twice, costs no more.
        charged = already_charged(player, death.offence, death.victim, death.scene)
        on_stage = now.characters.get(death.victim)
        victim = on_stage.person_by_id if on_stage else person_from_id(death.victim)
        cost = Message(player_from_id(name), f" {death.points} (", Term(death.offence), ")")
        yield Finding(
            "unjudged-death",
            death.scene,
            Message("The death of ", victim, " may cost ", cost, "."),
            settle=excuse if charged else Suggestion(line_of(lose), "Take the Honour"),
            open=True,
            otherwise=None if charged else excuse,
            player=name,
            victim=death.victim,
            suggested=-death.points,
        )


def interventions(entry: Entry) -> Iterator[Finding]:
    """Yield a finding for each way in which the referee overrode the rules or dice in an entry."""
    player = next((e.player for e in entry.events if isinstance(e, HonourChanged)), "")
    overruled = [event for event in entry.events if isinstance(event, Overruled)]
    found = partial(
        Finding,
        scene=entry.at.scene,
        settle=explanation_of(entry.number),
        open=False,
        otherwise=_strike_out(entry),
        player=player,
        entry=entry.number,
    )
    if entry.force:
        refusals = (f" {event.refusal}" for event in overruled[:3])
        forced = Message(
            mention_of(entry), " was forced (“", UserText(entry.force), "”).", *refusals
        )
        if isinstance(entry.command, Award) and overruled:
            yield found("award-outside-limits", message=forced, settle=_within_limits(entry))
        else:
            yield found("override", message=forced)
    if isinstance(entry.command, Set) and not _sets_only_words(entry):
        mention = mention_of(entry, entered(entry))
        yield found("override", message=Message(mention, " is the referee's word."))
    if entry.reroll:
        how = Message(" had its dice rolled anew (“", UserText(entry.reroll), "”).")
        yield found("reroll", message=Message(mention_of(entry), how))


def _strike_out(entry: Entry) -> Suggestion:
    return Suggestion(f"amend {entry.number} --drop", "Strike it out")


def _sets_only_words(entry: Entry) -> bool:
    fields = {event.field for event in entry.events if isinstance(event, FieldSet)}
    return bool(fields) and fields.issubset(fields_with_role(Character, WORDS))


def _within_limits(entry: Entry) -> Suggestion:
    """Suggest an amendment that brings a forced award within the rules' limits."""
    if any(isinstance(event, Overruled) and event.rule == "scene-award" for event in entry.events):
        return _strike_out(entry)
    given = {kind: getattr(entry.command, kind) for kind in AWARDS}
    lawful = {
        kind: min(max(points, AWARDS[kind][0]), AWARDS[kind][1])
        for kind, points in given.items()
        if points is not None
    }
    if lawful.items() <= given.items():
        return _strike_out(entry)
    line = f"amend {entry.number} -- {line_of(replace(entry.command, **lawful))}"
    return Suggestion(line, "Bring it within the limits")
