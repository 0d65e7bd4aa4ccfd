"""Draws the referee's Prepare tab. This runs in a read worker, which has no table."""

from functools import partial
from hashlib import blake2b

from commands.language.catalog import verbs_of
from commands.seat import Seat
from commands.web.rendering import macro
from pb_events.commands import Enter, Join, Note, Say
from pb_events.journal.preparation import preparation_of
from pb_events.model import limits
from pb_events.model.names import person_from_id
from projections.formatting.command_summary import summary_of
from projections.formatting.command_text import script_line
from projections.views.prepared import Part


def prepare_tab(seat: Seat, parts: object) -> str:
    """Draw the tab from the parts that `prepared` has reviewed."""
    campaign, game = seat.campaign, seat.game()
    preparation = preparation_of(campaign.timeline)
    usual = [
        name
        for kind in (Join, Enter, Note, Say)
        for name, verb in sorted(seat.catalog.of(game).items())
        if verb.command and issubclass(verb.command, kind) and not verb.makes_hero
    ]

    def odds_key(part: Part) -> str:
        """Return a hash of all that a scene's odds depend on, so that the page can keep them."""
        basis = (
            campaign.timeline.head.digest,
            preparation.due,
            [each.request for each in part.lines],
        )
        return blake2b(repr(basis).encode(), digest_size=8).hexdigest()

    page = {
        "game": game,
        "preparation": preparation,
        "usual": usual,
        "odds_key": odds_key if verbs_of(game).forecast else None,
        "summary": partial(summary_of, name=person_from_id, actor=True),
        "script_line": script_line,
        "most_bytes": limits.SCENARIO_BYTES,
    }
    return macro("prepare", "tab", page, parts)
