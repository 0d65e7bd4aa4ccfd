"""The buttons that a character gets, read off the game's commands and the seat's rights."""

from typing import NamedTuple
from urllib.parse import urlencode

from commands.language.catalog import Verb
from commands.rights import rights_of
from commands.web.chair import Chair
from pb_events.commands import Act
from pb_events.model.marks import PLAYER, marked
from projections.text.lines import capital

_ABOUT_THEM = ("say", "place", "mark", "unmark", "hurt", "heal", "give", "reveal", "remove", "set")


class Button(NamedTuple):
    label: str
    panel: str


class Actions(NamedTuple):
    attacks: list[Button]
    others: list[Button]
    about: list[Button]


def form_for(verb: str, label: str = "", **given: str) -> Button:
    query = urlencode({"verb": verb, **given})
    return Button(label or capital(verb.removeprefix("declare ")), f"form?{query}")


def actions_of(chair: Chair, who: str) -> Actions:
    """In a fight they are declared. Outside one, only the referee has anyone act."""
    game, fighting = chair.game(), chair.campaign.state.fighting
    verbs, found = chair.catalog.of(game), Actions([], [], [])
    rights = rights_of(game)
    for verb in verbs.values():
        if (kind := verb.command) and issubclass(kind, Act):
            name = f"declare {verb.name}" if fighting and kind.declarable else verb.name
            if chair.player is None or name in rights:
                (found.attacks if kind.attack else found.others).append(form_for(name, who=who))
    found.attacks.sort()
    found.others.sort()
    if chair.player is None:
        one = chair.campaign.state.characters.get(who)
        idle = {"reveal": one and not one.hidden, "unmark": one and not one.marks}
        names = (name for name in _ABOUT_THEM if name in verbs and not idle.get(name))
        found.about.extend(form_for(name, who=who) for name in names)
    return found


def accounts_of(chair: Chair) -> list[Button]:
    """What a player may do as themselves, such as spending Honour."""
    game = chair.game()
    verbs: list[Verb] = [v for v in chair.catalog.of(game).values() if v.name in rights_of(game)]
    return [
        form_for(verb.name, " ".join(reversed(verb.name.split())).title())
        for verb in verbs
        if verb.command and marked(verb.command, PLAYER)
    ]
