"""Heroes that players make for themselves, and that the referee then accepts or declines."""

import msgspec
from msgspec.structs import replace

from pb_events.commands import Accept, Decline, Propose
from pb_events.errors import Refusal
from pb_events.messages import AtTerminal, Message
from pb_events.model.command import Command
from pb_events.model.dice import EntryDice, Seed
from pb_events.model.events import Event
from pb_events.model.game import AnyGame
from pb_events.model.names import find_player
from pb_events.model.renames import all_names
from pb_events.model.state import AnyStage, Proposal
from pb_events.rules.decision import AnyDecision, Decision, shared
from pb_events.rules.engine_dice import ENGINE_DICE, ENGINE_ROLLS, engine_rolls
from pb_events.rules.past import Absent, Past


class Proposed(Event, frozen=True, tag="proposed"):
    player: str
    proposal: Proposal

    def apply(self, state: AnyStage) -> None:
        state.proposed[self.player] = self.proposal


class Accepted(Event, frozen=True, tag="accepted"):
    """The referee accepted a player's hero. The entry's later events create the character."""

    player: str

    def apply(self, state: AnyStage) -> None:
        del state.proposed[self.player]
        state.accepted[self.player] = state.accepted.get(self.player, 0) + 1


class Declined(Event, frozen=True, tag="declined"):
    player: str
    text: str = ""

    def apply(self, state: AnyStage) -> None:
        state.proposed[self.player] = replace(state.proposed[self.player], declined=self.text)


def scores_for(
    game: AnyGame, seed: Seed, state: AnyStage, past: Past, player: str
) -> dict[str, int]:
    """Roll the scores for a player's next hero. They stay the same until a hero is accepted."""
    _require_no_hero(state, past, player)
    blank = game.state()
    first_name, *_ = all_names(state.renames, player)
    roller = f"{first_name}\thero {state.accepted.get(player, 0) + 1}"
    return game.hero_scores(Decision(blank, EntryDice(seed, blank, {})), roller)


def _require_no_hero(state: AnyStage, past: Past, player: str) -> None:
    hint = "Only the referee can give you another."
    if any(c.alive and c.player == player for c in state.characters.values()):
        raise Refusal("You have a hero already.", hint)
    if heroes_off_stage(past, player):
        raise Refusal("You have a hero already, who is off stage.", hint)


def heroes_off_stage(past: Past, player: str) -> list[Absent]:
    """Return the player's living heroes who have left the stage."""
    return [each for each in past.absent().values() if each.player == player and not each.fate]


@shared
def propose(decision: AnyDecision, command: Propose) -> None:
    _require_no_hero(decision.state, decision.past, command.player)
    if command.rolled and engine_rolls(decision.state):
        raise Refusal(ENGINE_ROLLS, f"Arrange its scores: {', '.join(map(str, command.rolled))}.")
    proposal = Proposal(command.name, command.request, command.rolled)
    decision.emit(proposed_by(command.player, proposal))


def proposed_by(player: str, proposal: Proposal) -> Proposed:
    """Return the event for a proposal, with the player's present name in its stored request."""
    hero = msgspec.json.decode(proposal.request)
    hero["command"]["player"] = player
    return Proposed(player, replace(proposal, request=msgspec.json.encode(hero).decode()))


@shared
def decline(decision: AnyDecision, command: Decline) -> None:
    decision.emit(Declined(_waiting(decision, command.player), command.text.strip()))


@shared
def accept(decision: AnyDecision, command: Accept) -> None:
    player = _waiting(decision, command.player)
    if decision.state.proposed[player].rolled and engine_rolls(decision.state):
        decision.refuse(ENGINE_DICE, "Those scores are not the engine's.", "Send the hero back.")
    decision.emit(Accepted(player))


def hero_for(game: AnyGame, decision: AnyDecision, command: Accept) -> Command:
    """Return the game's `hero` command that creates the accepted hero."""
    proposal = decision.state.proposed[_waiting(decision, command.player)]
    hero = game.read_request(proposal.request).command
    return replace(hero, name=command.name or proposal.name)


def _waiting(decision: AnyDecision, typed: str) -> str:
    players = [name for name, each in decision.state.proposed.items() if each.declined is None]
    if not players:
        raise Refusal(
            "No hero is waiting.",
            Message("A player makes one at the table", AtTerminal(": see `pb serve`"), "."),
        )
    player = find_player(typed, players)
    decision.settle(player=player)
    return player
