"""Finding a player, by their own name or their hero's."""

from pb_events.errors import Refusal
from pb_events.names import answers_to, choose, slug
from pb_events.point_blank.state import Character, Encounter, Player
from pb_events.point_blank.turn import Turn


def seat_of(turn: Turn, typed: str, field: str = "player") -> tuple[str, Player]:
    """The player that a command's `field` names."""
    state = turn.state
    if not state.players:
        raise Refusal("There are no players yet.", "Make one a hero: `hero NAME --player P`.")
    heroes = {c.id: c.player for c in state.characters.values() if c.player}
    own_name = any(player.startswith(slug(typed)) for player in state.players)
    known = state.players if own_name and slug(typed) not in heroes else [*state.players, *heroes]
    try:
        name = choose(typed, known, "player")
    except Refusal:
        # It may be a hero's alias.
        aliased = [hero for hero in heroes if answers_to(state.characters[hero], slug(typed))]
        if len(aliased) != 1:
            raise
        name = aliased[0]
    turn.settle(**{field: name})
    name = name if name in state.players else heroes[name]
    return name, state.players[name]


def hero_of(state: Encounter, player: str, typed: str = "") -> Character | None:
    """The player's hero: the one named, or else their newest, the living before the dead."""
    heroes = [c for c in reversed(state.characters.values()) if c.player == player]
    named = slug(typed) if slug(typed) != player else ""
    return max(
        heroes, key=lambda c: (bool(named) and c.id.startswith(named), c.alive), default=None
    )
