"""The entry point of the `pb` program."""

import os
import sys
import warnings
from collections.abc import Sequence

from commands.language.catalog import Catalog
from commands.language.scripts import path_of
from commands.language.words import take_file
from commands.seat import SHARED_VERBS
from commands.terminal.demo import demo
from commands.terminal.home import home
from commands.terminal.importing import import_
from commands.terminal.play import play
from commands.terminal.run import run as run_script
from commands.terminal.screen import OutputLost, Screen
from commands.terminal.serve import serve
from commands.terminal.terminal import Terminal
from pb_events import PbError
from pb_events.journal.stray_wal import StrayLog

CATALOG = Catalog(*SHARED_VERBS, import_, run_script, demo, play, serve, home)


def terminal_for(file: str | None, screen: Screen) -> Terminal:
    return Terminal(path_of(file) if file else None, screen, CATALOG)


def main() -> None:
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Do one command line, and return its exit status."""
    screen = Screen()
    with warnings.catch_warnings(action="always", category=StrayLog):
        warnings.showwarning = lambda message, *_, **__: screen.aside(str(message))
        return _run(arguments, screen)


def _run(arguments: Sequence[str], screen: Screen) -> int:
    terminal = None
    try:
        file, words = take_file(arguments)
        with terminal_for(file or os.environ.get("PB_FILE"), screen) as terminal:
            # PowerShell leaves the variable behind, empty, after a Tab.
            if words and not words[0].startswith("-") and not os.environ.get("_PB_COMPLETE"):
                terminal.execute(words)
                status = 0
            else:
                from commands.terminal.app import run_app

                status = run_app(terminal, words)
            screen.flush()
            return status
    except PbError as error:
        return screen.complain(error)
    except BrokenPipeError:
        return 0
    except OSError as error:
        message, hint = _explained(error)
        if terminal and terminal.wrote:
            message = f"It was written to {terminal.wrote}, but the report was lost: {message}"
            hint = f"Do not enter it again. {hint}"
        return screen.complain(PbError(message, hint))
    except KeyboardInterrupt:
        return 130


def _explained(error: OSError) -> tuple[str, str]:
    """Return the message and the hint to show for an operating system error."""
    reason = f"{error.strerror or error}."
    if isinstance(error, OutputLost):
        return reason, "Check where the output is going."
    if error.filename:
        return f"Cannot use {error.filename}: {reason}", "Check that file and its folder."
    return reason, "The operating system gave that error. Put its cause right, and go on."
