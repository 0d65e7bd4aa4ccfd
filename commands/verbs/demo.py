"""`demo`: the book's example, played through the engine in memory, then disputed and audited."""

from commands.language.words import split
from commands.scenarios import founding
from commands.terminal.scripts import REPLAYS, commands_of, numbered, read_script
from commands.terminal.session import Session
from commands.verbs.run import held_back
from pb_events import Campaign
from projections.text.lines import Line


def demo(session: Session, *, json: bool = False) -> None:
    session.forbid_in_script("`demo`")
    (_, new), *fight = commands_of(read_script(REPLAYS / "joe-yuen.fight"), "The example")
    verb, rest = session.verb(new)
    assert verb.command
    with founding(session, None, verb.command, verb.parser.parse(rest) or {}) as campaign:
        example = session.within(campaign, quiet=True)
        for _, words in fight:
            example.execute(words)
        if not json:
            _show_off(session, campaign)
            return
        with held_back(session.screen) as held:
            _show_off(session, campaign)
            held.seek(0)
            output = held.read().decode().splitlines()
        session.screen.json({"ok": True, "entries": len(campaign.journal), "output": output})


def _show_off(session: Session, campaign: Campaign) -> None:
    """Run the sequel, with its comments as captions and its commands as a referee types them."""
    referee = session.within(campaign, quiet=False)
    for _, line in numbered(read_script(REPLAYS / "demo.fight")):
        words = split(line)
        if not words:
            session.screen.show([Line(line.lstrip("# "), "head")])
        elif words[0] != "expect":
            session.screen.show([Line(f"$ pb {line}", "code")])
        if words:
            referee.execute(words)
