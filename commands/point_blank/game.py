"""Point Blank's reading verbs, help and lists of choices."""

from pathlib import Path

from commands.language.catalog import Verbs
from commands.point_blank.audit import honour_audit
from commands.point_blank.creation import walk_through
from commands.point_blank.forecasts import forecast, odds, simulate, threat
from commands.point_blank.forms import FORMS
from pb_events.model.asking import Source
from pb_events.point_blank import tables
from pb_events.point_blank.decision import weapon_kinds
from pb_events.point_blank.state import Encounter
from pb_events.point_blank.wounds import doomed

_TAGS = ("innocent", "cop", "friend", "honourable")


def _wounds(state: Encounter, player: str | None) -> object:
    """Return the wounds of a player's heroes, or of all heroes for the referee.

    The Honour balance is included, because a player cannot see a wound that has yet to land.
    """
    dying = {hero.id for hero in doomed(state)}
    return [
        (hero.wound, hero.id in dying, state.players[hero.player].honour)
        for hero in state.characters.values()
        if hero.player and player in (None, hero.player)
    ]


VERBS = Verbs(
    folder=Path(__file__).parent,
    functions=(honour_audit, threat, simulate),
    quick=(threat,),
    odds=odds,
    forecast=forecast,
    choices={
        Source.WEAPONS: weapon_kinds,
        Source.HOUSE_RULES: lambda state: tables.SWITCHES,
        Source.TAGS: lambda state: _TAGS,
    },
    unarmed="unarmed",
    dice_labels={"timer": "Duration dice"},
    walk_through=walk_through,
    needs="{} or under on a d20",
    forms=FORMS,
    reprieve="honour spend {} --wound --from fatal",
    reprieve_offer=(
        "The wound is fatal.",
        f"For {tables.PRICE} Honour it is only mortal: you live, but fall unconscious and need"
        " first aid within a few rounds. Otherwise you die when the referee goes on.",
        "Buy it off",
    ),
    stakes=("honour spend", "wound", _wounds),
    ledger=("Honour", "honour audit"),
)
