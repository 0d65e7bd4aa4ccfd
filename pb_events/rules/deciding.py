"""Decide one request: run the game's rule, and the steps that all games share around it."""

from msgspec.structs import asdict, fields, replace

from pb_events.commands import Accept, AddLike, Advance, Cease, Join, Next, Scene
from pb_events.errors import BadUsage, Refusal
from pb_events.messages import AtTerminal, Message, Option, Suggestion, UserText
from pb_events.model.command import Command, Request, tag_of
from pb_events.model.dice import EntryDice, Seed
from pb_events.model.events import ActedUnseen, Begun, Idled, PassedOver, Removed
from pb_events.model.field_roles import named_in
from pb_events.model.game import AnyGame
from pb_events.model.names import in_order, listing, people, short_list
from pb_events.model.state import AnyStage, Declaration, copy_of
from pb_events.rules import declaring
from pb_events.rules.audiences import audience_of
from pb_events.rules.decision import AnyDecision, Decision
from pb_events.rules.engine_dice import drop_players_faces, engine_rolls, require_no_faces
from pb_events.rules.hints import SEE_STATUS, WITHOUT_SECRET, verb_name
from pb_events.rules.marks import end_marks, hide_time
from pb_events.rules.past import NO_PAST, Past
from pb_events.rules.proposing import hero_for
from pb_events.rules.returning import model_for
from pb_events.rules.throwing import called_action, can_be_called, is_called, using_thrown

REROLL_STRIDE = 10**6
"""A reroll's engine indexes start at its entry number times this, beyond any drawn before."""


def decide(
    game: AnyGame,
    decision: AnyDecision,
    request: Request[Command],
    declared: Declaration | None = None,
) -> Command:
    """Emit the request's events, and return its command with the names in full.

    `declared` is the declaration that it carries out, if any.
    """
    stage, called, was_on = decision.state, None, engine_rolls(decision.state)
    require_no_faces(stage, request)
    if can_be_called(request) and any(is_called(die.action) for die in stage.thrown):
        called = called_action(in_full(game, stage, request), request.reroll)
    with using_thrown(decision, request.command, declared, called):
        command = _decide(game, decision, request, declared)
    if engine_rolls(stage) and not was_on:
        drop_players_faces(game, decision)
    return command


def in_full(game: AnyGame, stage: AnyStage, request: Request[Command]) -> Command:
    """Return a request's command with its names in full, or as it is if the rules refuse it."""
    try:
        return rehearse(game, replace(stage, thrown=()), replace(request, faces={}))[0]
    except (Refusal, BadUsage):
        return request.command


def _decide(
    game: AnyGame, decision: AnyDecision, request: Request[Command], declared: Declaration | None
) -> Command:
    command, stage = request.command, decision.state
    if request.secret and command.public:
        raise BadUsage(Message(verb_name(command), " cannot be secret."), WITHOUT_SECRET)
    decision.audience = audience_of(command, decision.secret, stage, exact=decision.exact)
    if request.mode == "declare":
        return declaring.declare(game, decision, request)
    if request.mode == "pause":
        decision.emit(declaring.Paused(tuple(game.reprieves(stage))))
        return command
    if isinstance(command, AddLike) and model_for(decision, command) is None:
        command = _first_of_a_group(game, command)
    # A secret entry must not be what decides that the next scene is number 2.
    if not (stage.begun or command.setup or request.secret):
        decision.emit(Begun())
    if declared:
        decision.emit(declaring.Resolved(declared.actors, declared.slots))
    if isinstance(command, (Next, Cease, Scene)) and stage.fighting:
        _close_phase(game, decision, command)
    due = game.to_act(stage) if request.secret else []
    when = stage.scene, stage.round, stage.phase, stage.time
    time, waited = stage.time or 0, stage.rounds_waited
    hero = hero_for(game, decision, command) if isinstance(command, Accept) else None
    if isinstance(command, Join) and command.offstage:
        _make_for_later(game, decision, command)
    else:
        game.deciders[type(command)](decision, command)
    if hero:
        game.deciders[type(hero)](decision, hero)
    if (stage.scene, stage.round, stage.phase, stage.time) != when:
        end_marks(decision)
    if decision.secret:
        hide_time(decision, (stage.time or 0) - time, stage.rounds_waited - waited)
    counted = command.dice if decision.rolled_pool else game.counted_dice
    for pool in counted if request.faces else ():
        decision.dice.finish(pool)
    if decision.plans:
        _declare_plans(game, decision, named=any(named_in(command)))
    if declared:
        declaring.end_turn(game, decision, declared)
    if due and (spent := set(decision.actors).intersection(due) - set(game.to_act(stage))):
        decision.emit(ActedUnseen(tuple(sorted(spent))))
    if isinstance(command, Advance):
        decision.settle(to=(stage.round, stage.phase))
    return decision.resolved(command)


def rehearse(
    game: AnyGame, state: AnyStage, request: Request[Command], past: Past = NO_PAST
) -> tuple[Command, AnyDecision]:
    """Decide a request on a copy of the state, with dummy dice that reveal no future roll."""
    stage = copy_of(state)
    dice, forced = EntryDice(Seed(""), stage, request.faces), bool(request.force)
    trial: AnyDecision = Decision(stage, dice, seat=request.seat, forced=forced, past=past)
    return decide(game, trial, request), trial


def _make_for_later(game: AnyGame, decision: AnyDecision, command: Join) -> None:
    """Make characters hidden and take them off at once, so that `enter` finds their sheets."""
    present = set(decision.state.characters)
    game.deciders[type(command)](decision, replace(command, hidden=True))
    for who in [who for who in decision.state.characters if who not in present]:
        decision.emit(Removed(who))


def _first_of_a_group(game: AnyGame, command: AddLike) -> Command:
    """Convert an `add` that has no sheet to copy into the game's own `add` command.

    Refuse if that command needs options that were not given.
    """
    kind = next((kind for kind in game.deciders if tag_of(kind) == command.verb), Command)
    given = {name: value for name, value in asdict(command).items() if name != "like"}
    needed = [Option(f.name) for f in fields(kind) if f.required and f.name not in given]
    if needed or kind is Command:
        hint = Message(
            "No group called ",
            UserText(command.name),
            " has been seen.",
            AtTerminal(" See `pb add --help`."),
        )
        options = Message.join(" and ", needed) or Option("like")
        raise BadUsage(
            Message(AtTerminal("`add`", "A new character"), " needs ", options, "."), hint
        )
    return kind(**given)


def _close_phase(game: AnyGame, decision: AnyDecision, command: Command) -> None:
    stage = decision.state
    if not isinstance(command, Next):
        for each in stage.declared:
            declaring.lapse(decision, each, "The fight is over.")
        return
    if waiting := declaring.waiting(stage):
        actors = in_order({who for each in waiting for who in each.actors})
        names = AtTerminal(listing(actors), people(stage.characters[who].person for who in actors))
        raise Refusal(
            Message("There are declarations waiting: ", names, "."),
            Message(Suggestion("go", "Go"), ", or ", Suggestion("withdraw", "Withdraw"), " them."),
        )
    if idle := [who for who in game.to_act(stage) if who not in stage.lapsed]:
        decision.emit(Idled(tuple(idle)))
    for who, left in game.unfinished(stage):
        decision.emit(Idled((who,), left))


def _declare_plans(game: AnyGame, decision: AnyDecision, named: bool) -> None:
    """Declare the actions in `decision.plans` for the characters who are still to act.

    A character who has already declared an action keeps it, unless the command `named` them.
    """
    stage = decision.state
    free = set(game.to_act(stage)) - (set() if named else stage.decided)
    refusals: list[Refusal] = []
    for choices in decision.plans:
        actors = [c.id for c in decision.many(choices[0].command.who) if c.id in free]
        refusal = None
        for request in choices if actors else ():
            command = replace(request.command, who=short_list(actors, ","))
            secret = request.secret or decision.secret
            try:
                declaring.declare(game, decision, replace(request, command=command, secret=secret))
            except Refusal as error:
                refusal = refusal or error
            else:
                break
        else:
            if refusal:
                refusals.append(refusal)
                names = people(stage.characters[who].person_by_id for who in actors)
                decision.emit(PassedOver.of(names, refusal.problem))
    if not any(isinstance(event, declaring.Declared) for event in decision.events):
        raise next(iter(refusals), Refusal("Nobody named is still to act.", SEE_STATUS))
