"""`again`: everyone's last attack, declared once more."""

from contextlib import suppress

from msgspec.structs import replace

from pb_events.commands import Act, Again
from pb_events.errors import Refusal
from pb_events.model.command import Request
from pb_events.model.events import Rolled
from pb_events.model.marks import renamed
from pb_events.model.names import as_one_word, find, members_of, split_number
from pb_events.model.state import AnyStage, Position
from pb_events.rules.decision import AnyDecision
from pb_events.rules.declaring import in_fights
from pb_events.rules.fights import require_fight


@in_fights
def again(decision: AnyDecision, command: Again) -> None:
    require_fight(decision)
    stage = decision.state
    named = decision.all_of(command.actors) or stage.characters.values()
    looking = {character.id for character in named if character.alive}
    found: dict[str, Position] = {}
    for entry in decision.past.entries():
        attack = entry.command
        if not entry.at.phase:
            break
        if not (isinstance(attack, Act) and attack.attack):
            continue
        rollers = {event.who for event in entry.events if isinstance(event, Rolled)}
        # Both hands may have been entered apart, in the one phase.
        actors = [
            who
            for who in _members(stage, attack.who)
            if who in looking and who in rollers and found.setdefault(who, entry.at) == entry.at
        ]
        if actors:
            retargeted = renamed(replace(attack, who=""), lambda name: _still_there(stage, name))
            each = replace(retargeted, who=as_one_word(actors)).repeats()
            decision.plans.append(tuple(Request(one, secret=entry.secret) for one in each))
    decision.plans.sort(key=lambda plan: split_number(plan[0].command.who))
    if not decision.plans:
        raise Refusal("Nobody has an attack to repeat in this fight.", "`declare` one.")


def _members(stage: AnyStage, name: str) -> list[str]:
    with suppress(Refusal):
        return [character.id for character in find(stage, name, exact=True)[1]]
    return []


def _still_there(stage: AnyStage, name: str) -> str:
    """The same targets, or once they have fallen, what is left of their group."""
    cast, members = stage.characters, _members(stage, name)
    if any(cast[who].alive for who in members):
        return name
    return (cast[members[0]].group if members else split_number(members_of(name)[0])[0]) or name
