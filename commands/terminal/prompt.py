"""The terminal side of `play`: the line editor, its completions, the bar, and asking for dice."""

from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.validation import ValidationError, Validator

from commands.language.catalog import Verb, first_words, second_words
from commands.language.completion import offers
from commands.language.parameters import Parameter
from commands.language.words import split
from commands.terminal.terminal import Terminal
from pb_events import Campaign, PbError, Refusal
from pb_events.errors import Cancelled
from pb_events.model.dice import Wanted, read_face
from projections.text.bar import bar_lines
from projections.text.command_text import entered, quoted
from projections.text.lines import printable
from projections.text.rolls import die_question

_REMEMBERED = 100
_OWN_VERBS = ("ask", "quit")


class Prompt:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        depth = None if terminal.screen.colour else ColorDepth.MONOCHROME
        self._lines: PromptSession[str] = PromptSession(
            history=InMemoryHistory(self._recent()),
            completer=_Words(terminal),
            complete_while_typing=False,
            reserve_space_for_menu=4,
            bottom_toolbar=self._bar,
            refresh_interval=0.5,
            color_depth=depth,
        )
        self._dice: PromptSession[str] = PromptSession(color_depth=depth)

    def read(self, offer: str) -> str:
        return self._lines.prompt("pb> ", default=printable(offer))

    def ask(self, wanted: Wanted) -> int | None:
        question = printable(f"  {die_question(wanted)} (Enter rolls): ")
        try:
            typed = self._dice.prompt(
                question, validator=_Face(wanted.sides), validate_while_typing=False
            )
        except (EOFError, KeyboardInterrupt):
            raise Cancelled("Cancelled: nothing was written.") from None
        return int(typed) if typed.strip().isdecimal() else None

    def question(self, text: str) -> str:
        try:
            return PromptSession[str](color_depth=self._dice.color_depth).prompt(printable(text))
        except (EOFError, KeyboardInterrupt):
            raise Refusal("Stopped here.", "`swap`, `learn` and `give` do the rest.") from None

    def _recent(self) -> list[str]:
        """The campaign is its own history file."""
        campaign = _campaign(self._terminal)
        if campaign is None:
            return []
        entries = campaign.journal.line(campaign.head, max(campaign.head - _REMEMBERED, 1))
        return [printable(entered(entry)) for entry in entries]

    def _bar(self) -> str:
        campaign = _campaign(self._terminal)
        if campaign is None:
            return " No campaign."
        return "\n".join(bar_lines(campaign.game, campaign.state, self._terminal.screen.width))


def _campaign(terminal: Terminal) -> Campaign | None:
    """As it is now, with what other terminals have written."""
    try:
        terminal.refresh()
        terminal.campaign.state  # noqa: B018 (loading it is what may fail)
    except PbError:
        return None
    return terminal.campaign


class _Face(Validator):
    def __init__(self, sides: int) -> None:
        self._sides = sides

    def validate(self, document: Document) -> None:
        typed = document.text.strip().lower()
        try:
            if typed not in ("", "x"):
                read_face(int(typed), self._sides)
        except (ValueError, Refusal):
            raise ValidationError(
                len(document.text), f"Type 1 to {self._sides}, or just Enter."
            ) from None


class _Words(Completer):
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        text = document.text_before_cursor
        started = "" if text[-1:].isspace() else "".join(text.split()[-1:])
        try:
            candidates = self._candidates(split(text[: len(text) - len(started)]), started)
        except PbError:
            return
        for word in dict.fromkeys(candidates):
            if word.startswith(started.lower()):
                text = word if word.startswith("-") else quoted(word)
                space = "" if word.endswith(("=", ":")) else " "
                yield Completion(printable(text) + space, -len(started), printable(word))

    def _candidates(self, words: list[str], started: str) -> list[str]:
        if "--" in words:
            words = words[words.index("--") + 1 :]
        if words[:1] == ["help"]:
            words = words[1:]
        names = [*self._terminal.catalog.of(self._terminal.usable_game()), *_OWN_VERBS]
        if not words:
            return sorted(first_words(names))
        if len(words) == 1 and (rest := second_words(names, words[0].lower())):
            return rest
        verb, given = self._terminal.verb(words)
        parameter = None if started.startswith("-") else _wanted(verb, given)
        if parameter is None:
            return [p.flags[0] for p in verb.parameters if not p.positional]
        return offers(_campaign(self._terminal), verb, parameter)


def _wanted(verb: Verb, given: list[str]) -> Parameter | None:
    """The parameter that the next word would be a value of."""
    options = {flag: p for p in verb.parameters if not p.positional for flag in p.flags}
    arguments = [p for p in verb.parameters if p.positional]
    waiting: Parameter | None = None
    for word in given:
        if waiting:
            waiting = None
        elif option := options.get(word.lower()):
            waiting = None if option.bare is bool else option
        elif arguments and not arguments[0].repeats:
            arguments.pop(0)
    return waiting or next(iter(arguments), None)
