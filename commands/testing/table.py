"""A referee's table for tests: a campaign in memory that takes lines as they are typed."""

import io
import json
from contextlib import ExitStack
from typing import Any, Self

import pytest

from commands.language.words import split
from commands.main import terminal_for
from commands.terminal.screen import Screen
from commands.verbs.new import new_campaign
from pb_events import Refusal
from pb_events.model.events import Begun, Event, Idled


class Table:
    """A campaign made from a script, which a test drives with `given`, `when` and `then`."""

    def __init__(self, stack: ExitStack, script: str) -> None:
        lines = [line for line in script.splitlines() if split(line)]
        first, _, rest = "\n".join(lines).partition("\n")
        if not first.startswith("new"):
            first, rest = "new --seed test", script
        screen = Screen()
        screen.terminal = screen.colour = False
        outside = terminal_for(None, screen)
        verb, values, _ = outside.read(split(first))
        self.campaign = stack.enter_context(new_campaign(outside, None, verb, values or {}))
        self.terminal = outside.within(self.campaign, quiet=False)
        self.given(rest)

    def __call__(self, line: str) -> str:
        """Do one line, and return what it printed."""
        self.terminal.screen.out = printed = io.BytesIO()
        if words := split(line):
            self.terminal.execute(words)
        return printed.getvalue().decode()

    def given(self, lines: str) -> Self:
        for line in lines.splitlines():
            self(line)
        return self

    def when(self, line: str) -> list[Event]:
        """Return the events of the entry that a line makes, without `Begun` and `Idled`."""
        self(line)
        return [
            event
            for event in self.campaign.timeline.tip.events
            if not isinstance(event, Begun | Idled)
        ]

    def then(self, *assertions: str) -> None:
        """Check assertions. Each is what follows `expect`, such as "joe.alive true"."""
        for assertion in assertions:
            self(f"expect {assertion}")

    def refuses(self, line: str) -> Refusal:
        """Return a line's refusal, having checked that it left everything as it was."""
        length, state = len(self.campaign.journal), self.campaign.at()
        with pytest.raises(Refusal) as refused:
            self(line)
        assert (len(self.campaign.journal), self.campaign.state) == (length, state)
        return refused.value

    def json(self, line: str) -> Any:
        return json.loads(self(f"{line} --json"))

    def prose(self, line: str) -> str:
        """Do one line, and return what it printed without the line breaks."""
        return " ".join(self(line).split())

    @property
    def head(self) -> int:
        return self.campaign.head
