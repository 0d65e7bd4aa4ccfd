"""`demo`: the book's example, played through the engine in memory, then disputed and audited."""

from commands.language.scripts import REPLAYS, commands_of, numbered, read_script
from commands.language.words import split
from commands.results import Fields, Result
from commands.terminal.run import held_back, printed
from commands.terminal.terminal import Terminal
from commands.verbs.new import new_campaign
from pb_events import Campaign
from projections.formatting.lines import Line


def demo(terminal: Terminal) -> Fields:
    terminal.require_local("`demo`")
    (_, new), *fight = commands_of(read_script(REPLAYS / "joe-yuen.fight"), "The example")
    verb, values, _ = terminal.read(new)
    with new_campaign(terminal, None, verb, values or {}) as campaign:
        example = terminal.within(campaign, quiet=True)
        for _, words in fight:
            example.execute(words)
        with held_back(terminal.screen) as held:
            _run_with_captions(terminal, campaign)
        shown = list(printed(held))
        output = "".join(shown).splitlines()
        data = {"ok": True, "entries": len(campaign.journal), "output": output}
    return Result(data, document=lambda: shown)


def _run_with_captions(terminal: Terminal, campaign: Campaign) -> None:
    """Run demo.fight, showing its comments as captions and echoing each command."""
    referee = terminal.within(campaign, quiet=False)
    for _, line in numbered(read_script(REPLAYS / "demo.fight")):
        words = split(line)
        if not words:
            terminal.screen.show([Line(line.lstrip("# "), "head")])
        elif words[0] != "expect":
            terminal.screen.show([Line(f"$ pb {line}", "code")])
        if words:
            referee.execute(words)
