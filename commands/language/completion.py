"""The words that could come next, for the prompt and for the shell."""

from commands.language.catalog import Verb, verbs_of
from commands.language.parameters import Parameter
from pb_events import Campaign
from pb_events.games import FOLDERS
from pb_events.model.marks import CHARACTER, bears
from pb_events.model.names import HEROES, in_order
from pb_events.model.state import Character
from pb_events.rules.set_field import settable

_OF_THE_DEAD_TOO = {"sheet", "remove", "set", "from_", "victim"}


def offers(campaign: Campaign | None, verb: Verb, parameter: Parameter) -> list[str]:
    if parameter.choices or parameter.name == "system":
        return list(parameter.choices or FOLDERS)
    if campaign is None:
        return []
    state = campaign.state
    if own := verbs_of(campaign.game).choices(verb.name, parameter.name, state):
        return list(own)
    cast: list[Character] = list(state.characters.values())
    if bears(parameter.type, CHARACTER):
        cast = [c for c in cast if c.alive or _OF_THE_DEAD_TOO & {verb.name, parameter.name}]
        groups = dict.fromkeys(HEROES if c.player else c.group for c in cast)
        return in_order([*(c.id for c in cast), *filter(None, groups)])
    if parameter.name == "player":
        return list(dict.fromkeys(c.player for c in cast if c.player))
    if parameter.name == "field" and cast:
        return [field.replace("_", "-") for field in settable(type(cast[0]))]
    return []
