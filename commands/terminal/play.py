"""The `play` verb: an interactive prompt for commands, which carries on after any error."""

import sys
from collections.abc import Callable

from commands.language.catalog import Guide, verbs_of
from commands.language.words import split
from commands.results import Result
from commands.terminal.terminal import Terminal
from pb_events import BadUsage, PbError, Refusal
from pb_events.journal import points
from pb_events.journal.id_remapping import joiners
from pb_events.model import limits
from pb_events.model.dice import AskForDie, Wanted
from projections.formatting.command_text import entered
from projections.formatting.lines import Line

_WELCOME = "Tab completes, `help` lists the verbs, `ask on` asks for dice, `quit` leaves."
_LONGEST = limits.LINE_LENGTH * 4 + 4
_QUIT = (["quit"], ["exit"])


def play(terminal: Terminal, *, ask: bool = False) -> Result[None]:
    terminal.require_local("`play`")
    if terminal.playing:
        raise BadUsage("This is the prompt already.", "`help` lists the verbs.")
    if terminal.exists():
        terminal.refresh()
    terminal.playing = True
    read: Callable[[str], str]
    ask_die: AskForDie | None
    question: Callable[[str], str] | None = None
    if sys.stdin.isatty() and terminal.screen.terminal:
        from commands.terminal.prompt import Prompt

        prompt = Prompt(terminal)
        read, ask_die, question = prompt.read, prompt.ask, prompt.question
        start = "" if terminal.exists() else f"There is no {terminal.path} yet: start with `new`. "
        terminal.screen.show([Line(start + _WELCOME, "dim")])
    else:
        read, ask_die = _read_plainly, None
    terminal.ask = ask_die if ask else None
    offer = ""
    while True:
        try:
            terminal.screen.flush()
            offer, line = "", offer
            words = split(read(line))
            lowered = [word.lower() for word in words]
            if lowered in _QUIT:
                return Result(None)
            if lowered[:1] == ["ask"]:
                _switch_asking(terminal, lowered[1:], ask_die)
            elif words:
                offer = take_turn(terminal, words, question)
        except EOFError:
            return Result(None)
        except PbError as error:
            terminal.screen.complain(error)
        except KeyboardInterrupt:
            # The interrupt may have come in mid-command, so reload the campaign from disk.
            terminal.close()
            terminal.screen.write(["\n"])
        except OSError:
            raise
        except Exception as error:
            terminal.close()
            terminal.screen.aside(
                f"That went wrong inside pb ({error!r}). The campaign is unharmed."
            )


def take_turn(
    terminal: Terminal, words: list[str], question: Callable[[str], str] | None = None
) -> str:
    """Do one command. Returns a line to offer for editing, if there is one."""
    if terminal.exists():
        terminal.refresh()
    else:
        terminal.close()
    if len(words) == 2 and words[1].isdecimal() and terminal.verb(words)[0].name == "amend":
        campaign = terminal.campaign
        old = points.successor(campaign.journal, campaign.head, int(words[1]))
        if old is None:
            raise Refusal(f"Entry {words[1]} is not in force.", "`history` lists those that are.")
        return f"amend {words[1]} -- {entered(old)}"
    call = terminal.read(words)
    terminal.render(terminal.run(call), call.json)
    if question and call.verb.makes_hero and set(call.values or ()) == {"name", "player"}:
        _finish_hero(terminal, question)
    return ""


def _finish_hero(terminal: Terminal, question: Callable[[str], str]) -> None:

    def ask(text: str) -> str:
        terminal.screen.flush()
        return question(text)

    def do(words: list[str]) -> None:
        try:
            terminal.execute(words)
        except PbError as error:
            terminal.screen.complain(error)

    campaign = terminal.campaign
    if walk_through := verbs_of(campaign.game).walk_through:
        (hero,) = joiners(campaign.timeline.head.events)
        walk_through(Guide(lambda: campaign.state, terminal.screen.show, ask, do), hero.id)


def _switch_asking(terminal: Terminal, words: list[str], ask_die: AskForDie | None) -> None:
    if words not in ([], ["on"], ["off"], ["players"]):
        raise BadUsage("`ask` takes on, players or off.", "They say whose dice are asked for.")
    choice = words[0] if words else "off" if terminal.ask else "on"

    def heroes_only(wanted: Wanted) -> int | None:
        roller = terminal.campaign.state.characters.get(wanted.who)
        return ask_die(wanted) if ask_die and roller and roller.player else None

    terminal.ask = ask_die and {"on": ask_die, "players": heroes_only}.get(choice)
    whose = "Each die" if choice == "on" else "Each of the heroes' dice"
    text = (
        f"{whose} will be asked for. Enter lets the engine roll it."
        if terminal.ask
        else "The engine rolls."
    )
    terminal.screen.show([Line(text)])


def _read_plainly(offer: str) -> str:
    """Read a line from piped input, which cannot be given an `offer` to edit."""
    line = rest = sys.stdin.buffer.readline(_LONGEST)
    if not line:
        raise EOFError
    while len(rest) == _LONGEST and not rest.endswith(b"\n"):
        # The tail of an overlong line is no command of its own.
        rest = sys.stdin.buffer.readline(_LONGEST)
    try:
        return line.decode()
    except UnicodeError:
        raise BadUsage("That line is not UTF-8 text.", "Save it again as UTF-8.") from None
