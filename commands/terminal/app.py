"""The typer application: `pb --help`, `--version`, and completion in the shell."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer._click.shell_completion import get_completion_class
from typer.core import TyperGroup

from commands.language.catalog import Verb, first_words, verbs_of
from commands.language.completion import offers
from commands.language.parameters import Parameter
from commands.language.parsing import typer_command
from commands.language.words import take_file
from commands.terminal.session import Session
from commands.terminal.shells import ANSWERS
from commands.verbs.help import help_, usable_game
from pb_events import BadUsage, PbError
from projections.text.lines import printable


def run_app(session: Session, words: list[str]) -> int:
    completing = os.environ.get("_PB_COMPLETE", "")
    if completing:
        # The line being completed may name another campaign.
        typed = os.environ.get("COMP_WORDS") or os.environ.get("_TYPER_COMPLETE_ARGS", "")
        with suppress(ValueError, PbError):
            session = Session(
                take_file(shlex.split(typed))[0] or os.environ.get("PB_FILE"), session.screen
            )
    elif not words or words[0] in ("--help", "-h"):
        help_(session)
        return 0
    app = typer.Typer(cls=_group(session), rich_markup_mode=None, invoke_without_command=True)

    @app.callback()
    def pb(
        file: Annotated[str, typer.Option("--file", "-f", help="The campaign.")] = "",
        show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    ) -> None:
        if show_version:
            session.screen.write([f"pb {version('pb')}\n"])

    try:
        with session:
            if completing in ANSWERS:
                answer = ANSWERS[completing](_completions(app, completing))
                session.screen.write([f"{answer}\n"] if answer else [])
                return 0
            return int(app(words, prog_name="pb", standalone_mode=False) or 0)
    except typer.TyperException as error:
        raise BadUsage(
            f"{error.message.rstrip('.')}.", "The verb comes first: see `pb --help`."
        ) from None


def _completions(app: typer.Typer, instruction: str) -> list[str]:
    command = typer.main.get_command(app)
    shell_class = get_completion_class(instruction.removeprefix("complete_"))
    assert shell_class
    shell = shell_class(command, {}, "pb", "_PB_COMPLETE")
    return [item.value for item in shell.get_completions(*shell.get_completion_args())]


def _group(session: Session, family: str = "") -> type[TyperGroup]:
    """The campaign's verbs, or those that begin with a word such as `honour`, made on demand."""
    verbs = {
        name.removeprefix(family): verb
        for name, verb in verbs_of(usable_game(session)).items()
        if name.startswith(family)
    }

    class Verbs(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return first_words(verbs)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if not os.environ.get("_PB_COMPLETE") or cmd_name not in self.list_commands(ctx):
                return None
            if cmd_name not in verbs:
                return _group(session, f"{cmd_name} ")(name=cmd_name)
            verb = verbs[cmd_name]
            return typer_command(cmd_name, verb.parameters, lambda p: _completer(session, verb, p))

    return Verbs


def _completer(session: Session, verb: Verb, parameter: Parameter) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        try:
            words = offers(session.campaign, verb, parameter)
        except PbError:
            words = offers(None, verb, parameter)
        return [word for word in words if word == printable(word)]

    return complete
