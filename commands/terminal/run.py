"""The `run` verb, which plays a script and writes either all of it or nothing."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from commands.context import Context
from commands.language.scripts import at_line, commands_of, read_script
from commands.results import Fields, Result
from commands.terminal.screen import Screen
from commands.terminal.terminal import Terminal
from commands.verbs.new import new_campaign
from commands.verbs.writing import report_new
from pb_events import BadUsage, Campaign
from pb_events.model.command import Text
from projections.formatting.command_text import quoted
from projections.formatting.lines import Line, counted, printable


def run(terminal: Terminal, file: Text, *, verbose: bool = False) -> Fields:
    terminal.require_local("`run`")
    name, text = "The script" if file == "-" else Path(file).name, read_script(file)
    with held_back(terminal.screen) as held:
        entries, assertions, path = perform(terminal, text, name, verbose, held)
    where = f"written to {path}" if path else "played in memory"
    summary = (
        f"{counted(entries, 'entry', 'entries')} {where}; {counted(assertions, 'assertion')} held."
    )

    def document() -> Iterator[str]:
        spoke = held.tell() > 0
        yield from printed(held)
        # What a script prints may be data, with no room for a line of ours.
        if spoke and not verbose:
            terminal.screen.flush()
            terminal.aside(summary)
        else:
            yield f"{printable(summary)}\n"

    output = (line.removesuffix("\n") for line in printed(held))
    data = {"ok": True, "entries": entries, "assertions": assertions, "output": output}
    return Result(data, document=document)


def printed(held: IO[bytes]) -> Iterator[str]:
    with held:
        held.seek(0)
        yield from map(bytes.decode, held)


@contextmanager
def held_back(screen: Screen) -> Iterator[IO[bytes]]:
    """Buffer the screen's output, so that a failed script shows none. `printed` reads it back."""
    out, screen.out = screen.out, SpooledTemporaryFile(2**22)  # noqa: SIM115
    try:
        yield screen.out
    except BaseException:
        screen.out.close()
        raise
    finally:
        screen.out = out


def perform(
    terminal: Terminal, text: str, name: str, verbose: bool, held: IO[bytes]
) -> tuple[int, int, Path | None]:
    """Play a script. Return the counts of entries and assertions, and the campaign's path."""
    first = next(commands_of(text, name), None)
    if first is None:
        raise BadUsage(
            f"{name} has no commands.", "A script has one on each line, without the `pb`."
        )

    def play(campaign: Campaign, skip: int) -> tuple[int, int]:
        script, before = terminal.within(campaign, quiet=not verbose), len(campaign.journal)
        for number, words in commands_of(text, name):
            if number > skip:
                if verbose:
                    typed = " ".join(w if w.startswith("-") else quoted(w) for w in words)
                    terminal.screen.show([Line(f"> {typed}", "dim")])
                with at_line(name, number):
                    script.execute(words)
        return len(campaign.journal) - before, script.assertions

    number, words = first
    if words[0].lower() != "new":

        def attempt() -> tuple[int, int]:
            held.seek(0)
            held.truncate()
            return play(terminal.campaign, 0)

        done = terminal.campaign.atomically(attempt)
        terminal.settle()
        return *done, terminal.path
    with ExitStack() as draft:
        with at_line(name, number):
            verb, values, json = terminal.read(words)
            # Like its other lines, a script's `new` may not read files.
            script = Context(None, terminal.catalog, None)
            campaign = draft.enter_context(new_campaign(script, terminal.file, verb, values or {}))
        terminal.within(campaign, quiet=not verbose).render(report_new(campaign), json)
        assertions = play(campaign, number)[1]
        entries = len(campaign.journal)
    terminal.wrote = terminal.file
    return entries, assertions, terminal.file
