"""Declarations: what everyone means to do in a phase, and the order in which it is done."""

from collections.abc import Container
from contextlib import suppress
from itertools import takewhile
from typing import cast

import msgspec
from msgspec.structs import replace

from pb_events.commands import Act, Pass, Withdraw
from pb_events.errors import BadUsage, Refusal
from pb_events.messages import AtTerminal, Message, Option, Suggestion, Term
from pb_events.model.command import FREE, HANDS, Command, Request, actor_of, tag_of
from pb_events.model.dice import Dice, EntryDice, Seed
from pb_events.model.events import Event, Overruled, PassedOver, Rolled
from pb_events.model.field_roles import Ids, named_in
from pb_events.model.game import AnyGame, Deciders
from pb_events.model.names import find, short_list, split_number
from pb_events.model.state import AnyStage, Declaration, copy_of
from pb_events.rules.decision import AnyDecision, Decision, Waiver
from pb_events.rules.hints import NO_FIGHT, verb_name
from pb_events.rules.public_names import public_id
from pb_events.rules.rounds.commands import Aimed
from pb_events.rules.seen_turn import seen_phase

in_fights = Deciders[AnyDecision]()
"""The rules of every game that has fights."""


class Caution(Event, frozen=True):
    """A warning about an action. Declaring the action gives the same warning in advance."""

    text: str


class Declared(Event, frozen=True, tag="declared"):
    declaration: Declaration
    needs: tuple[int, ...] = ()
    """The target numbers of the action's rolls, at the time it was declared."""
    replaces: tuple[Declaration, ...] = ()
    cautions: tuple[str, ...] = ()

    def apply(self, state: AnyStage) -> None:
        state.undeclare(self.declaration.actors, self.declaration.slots)
        # Sorted, so that the order of declaring leaves no trace.
        declared = (*state.declared, self.declaration)
        state.declared = tuple(sorted(declared, key=lambda each: (each.actors, each.slots)))


class Withdrawn(Event, frozen=True, tag="withdrawn"):
    actors: Ids
    slots: tuple[str, ...] = ()

    def apply(self, state: AnyStage) -> None:
        state.undeclare(self.actors, self.slots)


class Resolved(Withdrawn, frozen=True, tag="resolved"):
    """A declaration is being carried out. The entry's later events are its results."""


class Lapsed(Withdrawn, frozen=True, tag="lapsed"):
    verb: str = ""
    refusal: str = ""

    def apply(self, state: AnyStage) -> None:
        state.undeclare(self.actors, self.slots)
        state.lapsed += self.actors


class Paused(Event, frozen=True, tag="paused"):
    actors: Ids

    def apply(self, state: AnyStage) -> None:
        state.paused = self.actors


def is_resolving(decision: AnyDecision) -> bool:
    """Return whether the decision is carrying out a declaration.

    Rules then do whatever is still possible instead of refusing.
    """
    return any(isinstance(event, Resolved) for event in decision.events)


def declare(game: AnyGame, decision: AnyDecision, request: Request[Command]) -> Command:
    """Check a command and record it as a declaration. Return it with its names in full."""
    command, stage = request.command, decision.state
    if not (isinstance(command, Act) and command.declarable):
        raise BadUsage(
            Message(verb_name(command), " is no action to declare."),
            AtTerminal("Leave out `declare`.", "Enter it directly."),
        )
    if not stage.fighting:
        fight, directly = Suggestion("fight", "Fight"), AtTerminal(", or leave out `declare`")
        raise Refusal(NO_FIGHT, Message("Start one with ", fight, directly, "."))
    if not command.who:
        raise BadUsage(
            Message("A declared ", verb_name(command), " is somebody's action."),
            Message("Give ", Option("who"), "."),
        )
    named = decision.many(command.who)
    if game.simultaneous or len(named) == 1:
        return _declare(game, decision, request, command)
    if request.faces:
        raise Refusal("Those act in turn, so each needs its own dice.", "Declare them one by one.")
    if isinstance(command, Aimed):
        # An attack stays one declaration for the group, so that its targets are shared out as they
        # would be if it were entered directly.
        return _declare(game, decision, request, command)
    due = [c for c in named if c.id in game.to_act(stage)] or named[:1]
    declared, refused = None, {}
    for member in due:
        try:
            declared = _declare(game, decision, request, replace(command, who=member.id))
        except Refusal as refusal:
            refused[member.id] = refusal
    if declared is None:
        raise refused[due[0].id]
    for who, why in refused.items():
        decision.emit(PassedOver.of(stage.characters[who].person_by_id, why.problem))
    return replace(declared, who=decision.in_full[command.who])


def _declare(game: AnyGame, decision: AnyDecision, request: Request[Command], command: Act) -> Act:
    stage, timing = decision.state, command.timing()
    slots = timing.slots
    due = (stage.round, seen_phase(game, stage) if request.seat else stage.phase)
    try:
        trial, warnings = _try(game, decision, request, command)
    except Refusal:
        # A player's declaration was already checked against what the player knows. Refusing it now
        # would reveal a secret.
        if not (request.seat and decision.exact):
            raise
        trial, warnings = Decision(stage, Dice()), []
    command = cast(Act, trial.resolved(command))
    named = [character.id for character in find(stage, command.who, exact=True)[1]]
    unable = [e for e in trial.events if isinstance(e, PassedOver) and e.what in named]
    passed_over = {event.what for event in unable}
    # With initiative, `go` would stop for a member who was left with nothing declared.
    idle = set() if game.simultaneous else passed_over - stage.decided
    meant = (set(trial.actors) - passed_over) | idle
    actors = tuple(who for who in named if who in meant) or tuple(named)
    overruled = [e for e in trial.events if isinstance(e, Overruled) and e.rule not in _TURNS]
    for event in overruled:
        decision.emit(event)
    declaration = Declaration(
        actors=actors,
        verb=tag_of(command),
        request=msgspec.json.encode(replace(request, command=command, mode="", seat="")).decode(),
        step=timing.step,
        rank=timing.rank,
        slots=slots,
        due=due,
        secret=request.secret,
        seen=not request.secret or any(d.seen and d.meets(actors, slots) for d in stage.declared),
        excused=tuple((event.rule, event.about) for event in overruled),
    )
    rolls = (event for event in trial.events if isinstance(event, Rolled) and event.who in actors)
    known = (roll for roll in rolls if not (roll.needed_is_secret and request.seat))
    needs = dict.fromkeys(roll.needed for roll in known if roll.needed is not None)
    replaced = tuple(
        replace(each, actors=tuple(who for who in each.actors if who in actors))
        for each in stage.declared
        if each.meets(actors, slots)
    )
    cautions = (*(event.text for event in trial.events if isinstance(event, Caution)), *warnings)
    decision.emit(Declared(declaration, tuple(needs), replaced, cautions))
    for member in unable:
        decision.emit(member)
    return command


_TURNS = ("initiative",)
"""The rules of turn order, which apply when a declaration is resolved, not when it is made."""
FOLLOW_UP = "follow-up"
"""Marks, in `excused`, the trial of a command that follows a declared action of unknown outcome."""


class _LowRolls(Seed):
    """A stand-in seed that rolls 1s and 2s, so that trying a command reveals no future roll."""

    def face(self, scene: int, who: str, purpose: str, index: int, sides: int) -> int:
        return 1 + index % 2


def _try(
    game: AnyGame, decision: AnyDecision, request: Request[Command], command: Act
) -> tuple[AnyDecision, list[str]]:
    """Try a command on a copy of the state, in order with its actors' other declarations.

    Return the trial, and a warning for each later declaration that the command would make
    impossible.
    """
    stage, timing = copy_of(decision.state), command.timing()
    named = [character.id for character in decision.many(command.who)]

    def attempt(
        each: Request[Command], forced: bool, more: Container[tuple[str, str]]
    ) -> AnyDecision:
        dice = EntryDice(_LowRolls(""), stage, each.faces, ahead="new")
        trial: AnyDecision = Decision(
            stage, dice, forced=forced, excused=Waiver(_TURNS, more), exact=decision.exact
        )
        game.deciders[type(each.command)](trial, each.command)
        return trial

    def refusal_of(other: Declaration) -> str:
        theirs = request_for(game, stage, other)
        stage.undeclare(other.actors, other.slots)
        try:
            attempt(theirs, False, other.excused)
        except Refusal as refusal:
            return refusal.problem.in_words()
        return ""

    own = [
        each
        for each in sorted(stage.declared, key=lambda each: (each.step, each.rank))
        if each.meets(named, each.slots) and not each.meets(named, timing.slots)
    ]
    # A main action is tried after all the other declarations. Any other is tried in step order.
    is_action = timing.step != FREE and not set(timing.slots).isdisjoint(HANDS)
    later = [d for d in own if not is_action and (d.step, d.rank) > (timing.step, timing.rank)]
    stage.undeclare(tuple(named), timing.slots)
    earlier = own[: len(own) - len(later)]
    for other in earlier:
        refusal_of(other)
    follows = (FOLLOW_UP,) if any(other.is_action for other in earlier) else ()
    excused = Waiver(follows, decision.excused)
    trial = attempt(replace(request, command=command), decision.forced, excused)
    refusals = ((each.verb, refusal_of(each)) for each in later)
    return trial, [
        f"The declared {Term(verb).in_words()} will lapse: {why}" for verb, why in refusals if why
    ]


def request_for(game: AnyGame, stage: AnyStage, declaration: Declaration) -> Request[Command]:
    return by_its_actors(game, stage, declaration, game.read_request(declaration.request))


def by_its_actors(
    game: AnyGame, stage: AnyStage, declaration: Declaration, request: Request[Command]
) -> Request[Command]:
    """Return the request with its actor narrowed to the characters in the declaration.

    A group's name is kept if it includes nobody else who could act.
    """
    named: set[str] = set()
    with suppress(Refusal):
        named = {c.id for c in find(stage, actor_of(request.command), exact=True)[1]}
    others = named.symmetric_difference(declaration.actors)
    able = game.to_act(stage) if declaration.is_action else stage.characters
    if named >= set(declaration.actors) and others.isdisjoint(able):
        return request
    return replace(
        request, command=replace(request.command, who=short_list(declaration.actors, ","))
    )


def waiting(stage: AnyStage) -> list[Declaration]:
    return [each for each in stage.declared if each.due <= (stage.round, stage.phase)]


def next_to_resolve(game: AnyGame, stage: AnyStage, *, all_: bool = False) -> Declaration | None:
    """Return the declaration that `go` should carry out next, or None.

    With initiative, a character who has declared nothing stops the search, unless `all_` is true.
    """
    declared = waiting(stage)
    # What is left of a turn that has been taken comes before the next turn.
    begun = [who for each in declared for who in each.actors if stage.has_acted(who)]
    for who in () if game.simultaneous else (*begun, *game.to_act(stage)):
        if own := _first_of(stage, who):
            return in_turn(game, stage, own)
        if not all_:
            return None

    def order(each: Declaration) -> tuple[object, ...]:
        command = game.read_request(each.request).command
        if any(name not in stage.characters for name in named_in(replace(command, who=""))):
            # Which member of a group is targeted depends on earlier actions, so these go in stage
            # order, which no renaming changes.
            first = True, ("", list(stage.characters).index(each.actors[0]))
        else:
            # Sort by the ids that players know, since the order would hint at the true ones.
            cast = (stage.characters[who] for who in each.actors)
            first = False, min(split_number(c.id if c.hidden else public_id(c)) for c in cast)
        # Free verbs are grouped by rank, but one character's main actions stay together.
        kind = 0 if each.is_action and each.step != FREE else each.rank
        return each.step, kind, stage.precedence(each.actors[0]), first, each.rank

    return min(declared, key=order, default=None)


def _first_of(stage: AnyStage, who: str) -> Declaration | None:
    own = (each for each in waiting(stage) if who in each.actors)
    return min(own, key=lambda each: (each.step, each.rank), default=None)


def in_turn(game: AnyGame, stage: AnyStage, declaration: Declaration) -> Declaration:
    """Narrow a group's declaration to the members whose turns come next, one after another.

    In a game without initiative, return it whole.
    """
    if game.simultaneous:
        return declaration
    if done := tuple(filter(stage.has_acted, declaration.actors)):
        return replace(declaration, actors=done)
    due = game.to_act(stage)
    start = next((place for place, who in enumerate(due) if who in declaration.actors), len(due))
    run = set(takewhile(lambda who: _first_of(stage, who) == declaration, due[start:]))
    actors = tuple(who for who in declaration.actors if who in run)
    return replace(declaration, actors=actors or declaration.actors)


def end_turn(game: AnyGame, decision: AnyDecision, declaration: Declaration) -> None:
    """End the turn of each actor who has no declaration left, in a game with initiative."""
    stage = decision.state
    for who in () if game.simultaneous else game.to_act(stage):
        if who not in declaration.actors or _first_of(stage, who):
            return
        game.deciders[Pass](decision, Pass(who))


def lapse(decision: AnyDecision, declaration: Declaration, reason: str) -> None:
    decision.emit(Lapsed(declaration.actors, declaration.slots, declaration.verb, reason))


@in_fights
def withdraw(decision: AnyDecision, command: Withdraw) -> None:
    declared = {who for each in decision.state.declared for who in each.actors}
    actors = tuple(c.id for c in decision.many(command.who) if c.id in declared)
    if not actors:
        raise Refusal(
            Message(decision.named(command.who), " has declared nothing."),
            AtTerminal("`status` shows who has."),
        )
    decision.emit(Withdrawn(actors, command.slots))
