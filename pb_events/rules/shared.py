"""The rules that every game starts from."""

from collections.abc import Mapping

from pb_events.model.command import Command
from pb_events.model.game import Decider, tag_of
from pb_events.rules import scenes, set_field, talk
from pb_events.rules.decision import shared

MODULES = (scenes, set_field, talk)


def with_shared(own: Mapping[type[Command], Decider]) -> dict[type[Command], Decider]:
    """A game's own command takes the place of the shared one with the same verb."""
    by_verb = {tag_of(kind): (kind, rule) for kind, rule in {**shared, **own}.items()}
    return dict(by_verb.values())
