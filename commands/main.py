"""The program `pb`."""

import gc
import os
import sys
from collections.abc import Sequence

from commands.screen import Screen
from commands.session import Session
from commands.words import take_file
from pb_events import PbError


def main() -> None:
    # What the imports made lives to the end, so the collector need never walk it.
    gc.freeze()
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Do one command line, and return its exit status."""
    screen = Screen()
    try:
        file, words = take_file(arguments)
        with Session(file or os.environ.get("PB_FILE"), screen) as session:
            if words and not words[0].startswith("-") and "_PB_COMPLETE" not in os.environ:
                session.execute(words)
                screen.flush()
                return 0
            from commands.app import run_app

            return run_app(session, words)
    except PbError as error:
        return screen.complain(error)
    except BrokenPipeError:
        return 0
    except OSError as error:
        return screen.complain(PbError(f"{error.strerror}.", "Check where the output is going."))
    except KeyboardInterrupt:
        return 130
