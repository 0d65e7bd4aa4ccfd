"""`import`."""

import sys
from contextlib import nullcontext

from commands.language.scripts import path_of
from commands.results import Fields
from commands.sitting import Sitting
from commands.verbs.record import tallied
from pb_events.errors import Unusable
from pb_events.model.command import Text


def import_(sitting: Sitting, file: Text) -> Fields:
    from pb_events.journal import transfer

    sitting.require_local("`import`")
    try:
        source = nullcontext(sys.stdin.buffer) if file == "-" else path_of(file).open("rb")
    except OSError as error:
        raise Unusable(f"Cannot read {file}: {error.strerror}.", "Check the name.") from None
    with source as lines:
        tally = transfer.import_lines(lines, sitting.path)
    sitting.wrote = sitting.path
    return tallied(tally, f"Made {sitting.path}")
