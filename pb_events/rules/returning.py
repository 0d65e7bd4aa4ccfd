"""Bring on a character from an existing sheet: one who returns, or a copy of another."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial

import msgspec
from msgspec.structs import asdict, replace

from pb_events.commands import AddLike, Enter
from pb_events.errors import Refusal
from pb_events.messages import AtTerminal, Message, Person, Suggestion
from pb_events.model.events import Joined
from pb_events.model.game import character_type
from pb_events.model.names import Known, Tie, called, known_as, look_up, slug
from pb_events.model.state import AnyStage, Character, Identity
from pb_events.model.veils import apparent_character
from pb_events.rules.decision import AnyDecision, shared
from pb_events.rules.items import return_with_items
from pb_events.rules.joining import identities, require_distinct, require_room
from pb_events.rules.marks import end_marks, prolong_seen_marks
from pb_events.rules.past import Absent, Past
from pb_events.rules.veiling import carry_veils


class CameOn(Joined, frozen=True, tag="came-on"):
    sheet: str
    """The character, as JSON."""

    def apply(self, state: AnyStage) -> None:
        state.admit(msgspec.json.decode(self.sheet, type=character_type(type(state))))
        state.on_entering(self.identity.id)


def find_absent(past: Past, typed: str, exact: bool = False) -> tuple[str, list[Absent]]:
    """Look up a name among those off stage. Return it in full, and the characters that it means.

    A group's name means only the members who left in the latest scene.
    """
    absent = past.absent()
    if typed in absent:
        return typed, [absent[typed]]
    known = [
        Known(a.id, (a.name, a.alias), a.group, a.number, bool(a.player)) for a in absent.values()
    ]
    try:
        name, ids = look_up(typed, known, exact=exact, what="character off stage")
    except Refusal as refusal:
        refusal.advice = refusal.advice if known else Message("Nobody has left the stage yet.")
        raise
    found = [absent[who] for who in ids]
    latest = max(each.scene for each in found)
    return name, [each for each in found if each.scene == latest or each.player]


@shared
def enter(decision: AnyDecision, command: Enter) -> None:
    come_back(decision, command)


def come_back(decision: AnyDecision, command: Enter) -> list[tuple[str, AnyStage]]:
    """Bring characters back on stage. Return each one's id, and the state when they left."""
    stage = decision.state
    here = called(command.who, map(known_as, stage.characters.values()))
    if here and command.who not in decision.past.absent():
        problem = Message(stage.characters[here[0]].person_by_id, " is on stage already.")
        raise Refusal(problem, AtTerminal("`cast` lists those who are not."))
    name, absent = find_absent(decision.past, command.who, decision.exact)
    decision.settle(who=name)
    living = [each for each in absent if not each.fate]
    if not living:
        problem = Message(absent[0].person, f" is {absent[0].fate}.")
        decision.refuse(
            "dead",
            problem,
            AtTerminal("For the body, use --force.", "Overrule this to bring on the body."),
            absent[0].id,
        )
    require_room(stage, len(living or absent))
    came, states = [], {}
    for each in living or absent:
        if each.id in stage.characters or each.id in stage.numbers:
            raise Refusal(
                Message(
                    "There is someone else called ", Person(each.id, each.person.name), " now."
                ),
                Message(Suggestion("remove", "Remove"), " them first."),
            )
        require_distinct(decision, each.name)
        if each.entry not in states:
            states[each.entry] = decision.past.as_they_left(each)
        then = states[each.entry]
        if stage.fighting and then.position == stage.position and then.has_acted(each.id):
            problem = Message(each.person, " acted before leaving, and would act twice.")
            decision.refuse(
                "referee",
                problem,
                Message(
                    "Wait until after ",
                    Suggestion("next", "Next"),
                    ", or ",
                    Suggestion("undo", "Undo"),
                    ".",
                ),
                each.id,
            )
        _bring(decision, then, each.id, partial(_aged, stage, then), command.hidden)
        return_with_items(decision, each.id, then.scene)
        seconds = stage.unseen_seconds - then.unseen_seconds
        rounds = stage.unseen_rounds - then.unseen_rounds
        prolong_seen_marks(decision, stage.characters[each.id], seconds, rounds)
        came.append((each.id, then))
    end_marks(decision)
    return came


def _aged(stage: AnyStage, then: AnyStage, character: Character) -> Character:
    stage.age(character, then)
    return character


def model_for(decision: AnyDecision, command: AddLike) -> tuple[AnyStage, str] | None:
    """Return the state that holds the sheet for `add` to copy, and that character's id.

    Return None if the command names a group that has never been on stage.
    """
    stage, group = decision.state, slug(command.name)
    if command.like:
        try:
            return stage, decision.many(command.like)[0].id
        except Tie:
            raise
        except Refusal as refusal:
            try:
                name, (absent, *_) = find_absent(decision.past, command.like, decision.exact)
            except Refusal:
                raise refusal from None
        decision.settle(like=name)
    elif members := [c for c in stage.characters.values() if c.group == group]:
        return stage, max(members, key=lambda character: character.number).id
    elif gone := [each for each in decision.past.absent().values() if each.group == group]:
        absent = max(gone, key=lambda each: (each.entry, each.number))
    else:
        return None
    return decision.past.as_they_left(absent), absent.id


@shared
def add_like(decision: AnyDecision, command: AddLike) -> None:
    found = model_for(decision, command)
    assert found
    then, who = found
    # An alias or pronouns that were set in secret are not passed on.
    model, tags = apparent_character(then, who), then.characters[who].tags
    if not command.like:
        # New members of a group share the name by which the players know it.
        command = replace(command, count=command.count or 1, alias=command.alias or model.alias)
    command = replace(command, pronouns=command.pronouns or model.pronouns)
    central = model.central and not command.count
    for identity in identities(decision, command, central=central, tags=tags):
        copied = partial(_copied, replace(identity, central=model.central))
        _bring(decision, then, who, copied, command.hidden)


def _copied(identity: Identity, sheet: Character) -> Character:
    character = replace(sheet, **asdict(identity))
    character.reset(("alive", "marks"))
    character.make_whole()
    return character


def _bring(
    decision: AnyDecision,
    then: AnyStage,
    model: str,
    change: Callable[[Character], Character],
    hidden: bool,
) -> None:
    """Bring on a changed copy of character `model` from the state `then`, keeping its veils."""

    def remade(sheet: Character) -> Character:
        sheet = change(deepcopy(sheet))
        sheet.reset(("hidden", "billing", "billing_number", "place", *sheet.fleeting))
        return sheet

    character = remade(then.characters[model])
    identity = Identity(*(getattr(character, name) for name in Identity.__struct_fields__))
    decision.emit(CameOn(identity, msgspec.json.encode(character).decode()))
    decision.events += carry_veils(decision.state, character.id, then, model, remade)
    if not hidden:
        decision.expose(decision.state.characters[character.id])
