"""The rules that every game starts from."""

from collections.abc import Mapping

from pb_events.commands import Give, Next
from pb_events.model.command import Command, tag_of
from pb_events.model.game import Decider

# Importing these modules registers their rules.
from pb_events.rules import (  # noqa: F401
    house_rules,
    marks,
    proposing,
    renaming,
    repeating,
    retelling,
    returning,
    scenes,
    set_field,
    sides,
    talk,
    throwing,
    tracks,
)
from pb_events.rules.decision import shared
from pb_events.rules.declaring import in_fights
from pb_events.rules.items import Weapons, item_rules


def with_shared(
    own: Mapping[type[Command], Decider], weapons: Weapons = lambda state: ()
) -> dict[type[Command], Decider]:
    """Merge a game's rules with the shared ones. The game's rule wins when both have one verb.

    The game's rule for `give` gets only the `weapons`, whose ids no item may have.
    """
    others = {kind: rule for kind, rule in own.items() if kind is not Give}
    own = item_rules(weapons, own.get(Give)) | others | house_rules.keeping_shared_switch(own)
    fights = in_fights if any(issubclass(kind, Next) for kind in own) else {}
    by_verb = {tag_of(kind): (kind, rule) for kind, rule in {**shared, **fights, **own}.items()}
    return dict(by_verb.values())
