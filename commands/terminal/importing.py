"""The `import` verb, which makes a campaign file from an export."""

from commands.context import Context
from commands.language.scripts import open_input
from commands.results import Fields
from commands.verbs.verify_export import tallied
from pb_events.journal import transfer
from pb_events.model.command import Text


def import_(context: Context, file: Text) -> Fields:
    context.require_local("`import`")
    with open_input(file) as lines:
        tally = transfer.import_lines(lines, context.path)
    context.wrote = context.path
    return tallied(tally, f"Made {context.path}")
