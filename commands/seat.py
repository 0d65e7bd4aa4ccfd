"""Parse a line, check the viewer's rights and run the verb. Every front end uses this."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from commands.context import Context
from commands.game_failures import game_failure
from commands.language.catalog import Catalog, Verb
from commands.language.parsing import Values
from commands.language.words import split, take_file
from commands.results import AnyResult, failure
from commands.rights import require_right
from commands.verbs.amend import amend
from commands.verbs.cast import cast
from commands.verbs.expect import expect
from commands.verbs.help import help_, verb_help
from commands.verbs.history import diff, explain, history
from commands.verbs.preparing import prepare, prepared
from commands.verbs.sql import search, sql
from commands.verbs.status import sheet, status
from commands.verbs.story import recap, replay, story
from commands.verbs.throwing import die
from commands.verbs.verify_export import export, verify
from commands.verbs.writing import write
from pb_events.campaign import Campaign
from pb_events.errors import BadUsage, PbError
from pb_events.messages import AtTerminal

_READING = status, sheet, cast, history, explain, diff, story, recap, replay, sql, search
SHARED_VERBS = *_READING, prepared, prepare, amend, die, expect, verify, export, help_
_CATALOG = Catalog(*SHARED_VERBS)


class Call(NamedTuple):
    """A parsed line: its verb, the values of its parameters, and whether it has --json."""

    verb: Verb
    values: Values | None
    """None if the words ask for the verb's help."""
    json: bool


class Seat(Context):
    """Runs lines against a campaign as the referee, or as one player. It uses no other file."""

    def __init__(
        self, source: Campaign | Path | None, player: str | None = None, catalog: Catalog = _CATALOG
    ) -> None:
        super().__init__(source, catalog, player)

    def do(self, line: str) -> AnyResult:
        """Run one line. A failure is not raised, but returned as a result with an `error`."""
        try:
            self.refresh()
            return self.run(self.read(split(line)))
        except PbError as error:
            return failure(error)

    def read(self, words: Sequence[str]) -> Call:
        if not words:
            raise BadUsage("There is no command.", AtTerminal("`help` lists the verbs."))
        if take_file(words)[0]:
            raise BadUsage(
                "The campaign is chosen once, on the command line.", "Leave out -f here."
            )
        verb, rest = self.verb(words)
        values = verb.parser.parse(rest)
        return Call(verb, values, bool(values and values.pop("json", False)))

    def run(self, call: Call) -> AnyResult:
        try:
            return self._run(call)
        except PbError:
            raise
        except Exception as error:
            game, referee = call.verb.game or self.usable_game(), self.player is None
            if reported := game_failure(game, call.verb.name, error, referee=referee):
                raise reported from error
            raise

    def _run(self, call: Call) -> AnyResult:
        verb, values, _ = call
        self.wrote = None
        require_right(self.player, verb, values or ())
        if values is None:
            return verb_help(self, verb)
        if isinstance(verb.target, type):
            return write(self, verb, values)
        if values.get("output"):
            self.require_local("-o")
        return verb.target(self, **values)
