"""The game, as the command language sees it."""

from pathlib import Path

from commands.language.catalog import Verbs
from pb_events.palladium.state import Roster

_RIGHTS = {"hero": "name player alias pronouns iq me ma ps pp pe pb spd random"}

VERBS: Verbs[Roster] = Verbs(folder=Path(__file__).parent, rights=_RIGHTS)
