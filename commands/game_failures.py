"""Report an exception in an outside game's code as an error that names the game and the place."""

from pathlib import Path
from traceback import walk_tb

from commands.language.catalog import verb_name
from pb_events.errors import PbError
from pb_events.games import FOLDERS, package_of
from pb_events.messages import Message, Term, UserText
from pb_events.model.game import AnyGame


def game_failure(game: AnyGame, verb: str, error: Exception, *, referee: bool) -> PbError | None:
    """Return the error to report, or None if the exception did not pass through an outside game.

    Only the referee is given the exception's own text, because that may hold a secret.
    """
    package = game.state.__module__.partition(".")[0]
    places = [
        f"{Path(frame.f_code.co_filename).name}, line {line}, in {frame.f_code.co_name}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] == package
    ]
    if game.name in FOLDERS or not places:
        return None
    kind = type(error).__name__
    cause = f"{kind}: {error}" if referee and str(error) else kind
    problem = Message("The game ", Term(game.name), " failed in ", verb_name(verb), ". ")
    hint = "The campaign is unharmed. Correct or upgrade the package "
    return PbError(
        Message(problem, UserText(f"{cause} ({places[-1]}).")),
        Message(hint, UserText(package_of(game.name) or package), "."),
    )
