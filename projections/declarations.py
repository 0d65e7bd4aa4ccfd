"""Who has declared what, as a viewer may know it."""

from msgspec.structs import replace

from pb_events.errors import Refusal
from pb_events.model.command import Command, Request
from pb_events.model.field_roles import renamed
from pb_events.model.game import AnyGame
from pb_events.model.names import as_one_word, find, in_order, slug
from pb_events.model.state import AnyStage, Character, Declaration
from projections.formatting.command_text import script_line
from projections.secrets import Lens


def declared_lines(game: AnyGame, state: AnyStage, lens: Lens) -> dict[str, list[str]]:
    """Return each character's declared command lines. A player gets only their own heroes'."""
    lines: dict[str, list[str]] = {}
    for each in sorted(state.declared, key=lambda each: (each.step, each.rank)):
        whole = script_line(game.read_request(each.request))
        for actor in (state.characters[who] for who in each.actors):
            if lens.referee:
                lines.setdefault(actor.id, []).append(whole)
            elif each.seen and lens.sees(actor):
                own = lines.setdefault(lens.id_of(actor), [])
                if known := as_known(game, state, lens, each, actor):
                    own.append(script_line(known))
    return {who: lines[who] for who in in_order(lines)}


def as_known(
    game: AnyGame, state: AnyStage, lens: Lens, declaration: Declaration, actor: Character
) -> Request[Command] | None:
    """Return a declaration of the viewer's own hero, using the names that the viewer knows.

    Return None if it is secret, is someone else's, or names a hidden character.
    """
    if declaration.secret or not lens.player or actor.player != lens.player:
        return None
    request = game.read_request(declaration.request)
    try:
        own = replace(request.command, who=actor.id)
        command = renamed(own, lambda name: public_name(state, lens, name))
    except Refusal:
        return None
    return Request(command, request.faces, how=request.how)


def public_name(state: AnyStage, lens: Lens, name: str) -> str:
    """Translate a true id, list or group into the viewer's ids. Refuse if all are hidden."""
    seen = [c for c in find(state, name, exact=True)[1] if lens.sees(c)]
    if not seen:
        raise Refusal("They are hidden.")
    groups = {slug(lens.name_of(character)[0]) for character in seen}
    whole_group = name == seen[0].group and len(groups) == 1
    return groups.pop() if whole_group else as_one_word(map(lens.id_of, seen))
