"""`run`: a script, all or nothing."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from commands.scenarios import founding
from commands.terminal.screen import Screen
from commands.terminal.scripts import at_line, commands_of, read_script
from commands.terminal.session import Session
from commands.verbs.writing import show_founding
from pb_events import BadUsage, Campaign
from pb_events.commands import Text
from projections.text.command_text import quoted
from projections.text.lines import Line, counted


def run(session: Session, file: Text, *, verbose: bool = False, json: bool = False) -> None:
    session.forbid_in_script("`run`")
    name, screen = "The script" if file == "-" else Path(file).name, session.screen
    text = read_script(file)
    with held_back(screen) as held:
        entries, assertions, path = perform(session, text, name, verbose, held)
        spoke = held.tell() > 0
        held.seek(0)
        if json:
            output = held.read().decode().splitlines()
    if json:
        screen.json({"ok": True, "entries": entries, "assertions": assertions, "output": output})
        return
    where = f"written to {path}" if path else "played in memory"
    summary = (
        f"{counted(entries, 'entry', 'entries')} {where}; {counted(assertions, 'assertion')} held."
    )
    # What a script prints may be data, with no room for a line of ours.
    if spoke and not verbose:
        screen.flush()
        screen.aside(summary)
    else:
        screen.show([Line(summary, "code")])


@contextmanager
def held_back(screen: Screen) -> Iterator[IO[bytes]]:
    """Nothing is shown of a script that fails. What is left unread is shown when the block ends."""
    out = screen.out
    with SpooledTemporaryFile(2**22) as held:
        screen.out = held
        try:
            yield held
        finally:
            screen.out = out
        shutil.copyfileobj(held, out)


def perform(
    session: Session, text: str, name: str, verbose: bool, held: IO[bytes]
) -> tuple[int, int, Path | None]:
    """How many entries it made and assertions it held, and where the campaign is."""
    first = next(commands_of(text, name), None)
    if first is None:
        raise BadUsage(
            f"{name} has no commands.", "A script has one on each line, without the `pb`."
        )

    def play(campaign: Campaign, skip: int) -> tuple[int, int]:
        script, before = session.within(campaign, quiet=not verbose), len(campaign.journal)
        for number, words in commands_of(text, name):
            if number > skip:
                if verbose:
                    typed = " ".join(w if w.startswith("-") else quoted(w) for w in words)
                    session.screen.show([Line(f"> {typed}", "dim")])
                with at_line(name, number):
                    script.execute(words)
        return len(campaign.journal) - before, script.assertions

    number, words = first
    if words[0].lower() != "new":

        def attempt() -> tuple[int, int]:
            held.seek(0)
            held.truncate()
            return play(session.campaign, 0)

        done = session.campaign.atomically(attempt)
        session.settle()
        return *done, session.path
    with ExitStack() as draft:
        with at_line(name, number):
            verb, rest = session.verb(words)
            assert verb.command
            values = verb.parser.parse(rest) or {}
            new = founding(session.within(None, quiet=True), session.file, verb.command, values)
            campaign = draft.enter_context(new)
        show_founding(session.within(campaign, quiet=not verbose), values.get("json", False))
        assertions = play(campaign, number)[1]
        entries = len(campaign.journal)
    session.wrote = session.file
    return entries, assertions, session.file
