"""The game as a player knows it, in a form that the rules can run on.

Whatever a rule says of this state, a refusal or a hint or a number, it can say to that player.
"""

from typing import NamedTuple

from pb_events.model.game import AnyGame
from pb_events.model.marks import renamed
from pb_events.model.names import find, fold, slug
from pb_events.model.state import AnyStage, copy_of
from projections.board import public_turn
from projections.secrets import Lens


class Masked(NamedTuple):
    state: AnyStage
    true_ids: dict[str, str]

    def true_name(self, word: str) -> str:
        """For a name in full. A group is its members in view, and none who may be hiding."""
        found = find(self.state, word, exact=True)[1]
        return ",".join(fold(self.true_ids[character.id] for character in found))


def masked(game: AnyGame, truth: AnyStage, lens: Lens) -> Masked:
    state = copy_of(lens.seeming(truth))
    phase, _ = public_turn(game, state, lens)
    for character in [c for c in state.characters.values() if not lens.sees(c)]:
        state.dismiss(character.id)
    if phase != state.phase:
        state.phase = phase
        state.on_phase()
    state.veils, state.drawn, state.numbers = {}, {}, {}
    state.on_masking(lens.player)
    public = {who: lens.id_of(character) for who, character in state.characters.items()}
    for c in state.characters.values():
        name, number = lens.name_of(c)
        c.group, c.number, c.note, c.tags = slug(name) if number else "", number, "", ()
        if not (c.player and c.player == lens.player):
            c.name, c.alias = f"{name}{number or ''}", ""
    state = renamed(state, lambda who: public.get(who, ""))
    return Masked(state, {known: true for true, known in public.items()})
