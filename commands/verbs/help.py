"""The `help` verb, and the page that any verb shows for --help."""

from collections.abc import Callable, Iterable
from functools import partial

from commands.context import Context
from commands.language.catalog import Verb, second_words
from commands.language.help import overview, page
from commands.language.parameters import for_players
from commands.results import Result
from pb_events.model.command import Names
from pb_events.model.names import british
from projections.formatting.lines import WIDTH, Line


@for_players("verb")
def help_(context: Context, verb: Names = ()) -> Result[list[str]]:
    game, family = context.usable_game(), british(" ".join(verb).lower())
    verbs = context.catalog.of(game)
    if verb and not second_words(verbs, family):
        return verb_help(context, context.verb(verb)[0])
    return _pages(lambda width: overview(game, verbs, width, family))


def verb_help(context: Context, verb: Verb) -> Result[list[str]]:
    return _pages(partial(page, verb.game or context.usable_game(), verb))


def _pages(lines: Callable[[int], Iterable[Line]]) -> Result[list[str]]:
    return Result([line.text for line in lines(WIDTH)], lines)
