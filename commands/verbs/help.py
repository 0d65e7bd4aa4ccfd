"""`help`."""

from collections.abc import Callable, Iterable
from functools import partial

from commands.language.catalog import Verb, second_words
from commands.results import Result
from commands.sitting import Sitting
from pb_events.model.command import Names
from pb_events.model.names import british
from projections.text.lines import WIDTH, Line


def help_(sitting: Sitting, verb: Names = ()) -> Result[list[str]]:
    from commands.language.help import overview

    game, family = sitting.usable_game(), british(" ".join(verb).lower())
    verbs = sitting.catalog.of(game)
    if verb and not second_words(verbs, family):
        return verb_help(sitting, sitting.verb(verb)[0])
    return _pages(lambda width: overview(game, verbs, width, family))


def verb_help(sitting: Sitting, verb: Verb) -> Result[list[str]]:
    from commands.language.help import page

    return _pages(partial(page, verb.game or sitting.usable_game(), verb))


def _pages(lines: Callable[[int], Iterable[Line]]) -> Result[list[str]]:
    return Result([line.text for line in lines(WIDTH)], lines)
