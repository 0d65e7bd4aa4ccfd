"""Players' names: choosing one, and changing it."""

from pb_events.commands import RenamePlayer
from pb_events.errors import Refusal
from pb_events.messages import AtTerminal, Message
from pb_events.model.events import Event
from pb_events.model.names import Known, look_up, player_from_id, slug
from pb_events.model.state import AnyStage
from pb_events.rules.decision import AnyDecision, shared
from pb_events.rules.joining import good_name, player_name, require_unreserved
from pb_events.rules.proposing import proposed_by


class PlayerRenamed(Event, frozen=True, tag="player-renamed"):
    old: str
    new: str

    def apply(self, state: AnyStage) -> None:
        state.rename_player(self.old, self.new)


@shared
def rename_player(decision: AnyDecision, command: RenamePlayer) -> None:
    state = decision.state
    off_stage = (each.player for each in decision.past.absent().values() if each.player)
    # A renamed player counts even with no hero left, or whoever took the name would read their
    # private messages.
    renamed = (state.called_now(old) for old, _ in state.renames)
    players = list(dict.fromkeys([*state.seats(), *state.proposed, *off_stage, *renamed]))
    if not players:
        raise Refusal(
            "There are no players yet.",
            Message("Make one a hero", AtTerminal(": `hero NAME --player P`"), "."),
        )
    old = look_up(command.old, [Known(p) for p in players], exact=decision.exact, what="player")[0]
    new = slug(good_name(command.new))
    if new in players:
        raise Refusal(
            Message("There is a player called ", player_from_id(new), " already."),
            "Choose another name.",
        )
    if state.called_now(new) != old:
        player_name(decision, new)
    require_unreserved(new)
    decision.settle(old=old, new=new)
    decision.emit(PlayerRenamed(old, new))
    if proposal := state.proposed.get(new):
        decision.emit(proposed_by(new, proposal))
