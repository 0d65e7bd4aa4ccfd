"""Decide who may act, and when. A character has one action in each phase their Speed allows."""

from collections.abc import Callable

from pb_events.messages import AtTerminal, Message, MessageLike, Option, Person, Suggestion
from pb_events.model.names import in_order, people
from pb_events.point_blank.decision import Decision
from pb_events.point_blank.landing import close_step
from pb_events.point_blank.state import Character, Encounter
from pb_events.point_blank.tables import PHASES
from pb_events.rules.hints import START_FIGHT

Obstacle = tuple[str, MessageLike, MessageLike]
"""Why a character cannot act: a rule's id, the words that follow their name, and a hint."""

ATTACKS = ("shoot", "strike")
_WHO_IS_DUE = AtTerminal("`status` shows who is still to act.")
_NEXT = Message(
    "Close the phase with ",
    Suggestion("next", "Next phase"),
    AtTerminal(", or overrule with --force"),
    ".",
)


def has_action(character: Character, phase: int) -> bool:
    return character.actions > PHASES - phase


def incapacity(character: Character) -> Obstacle | None:
    """Return why a character can do nothing at all, or None if they are fit to act."""
    if character.kind == "thing":
        return "things", "is a thing, and does nothing", _WHO_IS_DUE
    if not character.alive:
        return "dead", "is dead", _WHO_IS_DUE
    if character.unconscious:
        return "unconscious", "is unconscious", _WHO_IS_DUE
    if character.out:
        return "down-and-out", "is down and out", _WHO_IS_DUE
    if character.stunned:
        return "minor-damage", "is stunned until the round ends", _WHO_IS_DUE
    return None


def is_due(character: Character, phase: int) -> bool:
    """Return whether a character can act in this phase, so that the fight must wait for them."""
    return (
        character.alive
        and character.actions > PHASES - phase
        and not (character.stunned or character.unconscious or character.out)
        and not (character.dazed or character.busy or character.surrendered)
        and character.kind not in ("bystander", "thing")
    )


def to_act(state: Encounter) -> list[str]:
    phase, done = state.phase, {*state.acted, *state.yielding}
    if not phase:
        return []
    return in_order(
        c.id for c in state.characters.values() if c.id not in done and is_due(c, phase)
    )


def is_hit_by(state: Encounter, character: Character, action: str) -> bool:
    """Return whether a shot or strike has hit a character in this step, without landing yet."""
    if action == "strike" and any(hold.target == character.id for hold in state.holds):
        return True
    hitters = (blow.who for blow in state.blows if blow.target == character.id)
    return any(state.acted.get(who, "").startswith(action) for who in hitters)


def obstacles(state: Encounter, c: Character, action: str, last: bool = False) -> list[Obstacle]:
    """Return every reason why a character cannot take an action now.

    `action` is a verb such as "shoot", or "free" for something that uses up no action.
    """
    found = [unfit] if (unfit := incapacity(c)) else []
    if action in ATTACKS:
        if c.kind == "bystander":
            hint: MessageLike = AtTerminal("Overrule with --force.")
            found.append(("bystanders", "is a bystander, and never attacks", hint))
        if c.surrendered:
            hint = Message(
                "Try ", Suggestion(f"set {c.id} surrendered no", "End the surrender"), "."
            )
            found.append(("surrender", "has surrendered", hint))
        elif c.id in state.yielding:
            hint = Message(
                Suggestion("undo", "Undo"), " the surrender, and enter it after the attack."
            )
            found.append(("surrender", "is surrendering", hint))
        if not state.phase:
            found.append(("fights", "cannot attack outside a fight", START_FIGHT))
    if action == "free" or not state.phase:
        return found
    if not has_action(c, state.phase):
        when = f"acts from phase {PHASES + 1 - c.actions}" if c.actions else "has no actions left"
        found.append(("phases", f"{when}, and this is phase {state.phase}", _WHO_IS_DUE))
    if c.dazed:
        found.append(("specials", "is dazed, and loses this action", _WHO_IS_DUE))
    if c.busy:
        found.append(("aid-in-fight", "is giving first aid until the round ends", _WHO_IS_DUE))
    if state.last_step and not last:
        hint = Message(
            "Use ",
            Option("last"),
            ", or put it in earlier",
            AtTerminal(" with `amend N --insert`"),
            ".",
        )
        found.append(("last-step", "is too late: someone has gone last in this phase", hint))
    if _has_acted(state, c, action, last):
        found.append(("one-action", "has already acted in this phase", _NEXT))
    return found


def _has_acted(state: Encounter, character: Character, action: str, last: bool) -> bool:
    done = state.acted.get(character.id)
    if done is None:
        # The action that starts a move may also attack, and nothing else.
        return character.id in state.set_off and action not in (*ATTACKS, "dodge")
    if action == "shoot":
        # The other hand is part of the same action, and so of the same step.
        return done != ("shoot last" if last else "shoot")
    return not (action == "move" and done.startswith(ATTACKS))


def actors(
    decision: Decision,
    typed: str,
    action: str,
    last: bool = False,
    also: Callable[[Character], Obstacle | None] | None = None,
) -> list[Character]:
    """Return those of the named characters who can take an action, and refuse if nobody can.

    `also` checks a character for any further obstacle that is special to the caller's verb.
    """
    state, named = decision.state, decision.many(typed)
    if last and state.phase and not state.last_step:
        close_step(decision)

    def in_the_way(character: Character) -> list[Obstacle]:
        found = obstacles(state, character, action, last)
        return [*found, extra] if also and (extra := also(character)) else found

    able = [character for character in named if character.alive and not in_the_way(character)]
    if not able:
        # Overruled, a group acts with those of its members who are on their feet.
        able = [character for character in named if not incapacity(character)]
        able = able or [max(named, key=lambda character: character.alive)]
        for character in able:
            for rule, problem, hint in in_the_way(character):
                message = Message(character.person, " ", problem, ".")
                if len(named) > 1:
                    group = Person(decision.in_full[typed], people(c.person for c in named).name)
                    message = Message("Nobody in ", group, " can. ", message)
                decision.refuse(rule, message, hint, character.id)
    for character in able:
        decision.involve(character)
    return able
