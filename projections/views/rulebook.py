"""Each game's rules in our words, each marked as the book's, a ruling or a house value."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from pb_events.games import FOLDERS

Source = Literal["book", "core", "ruling", "house", "override"]


class Rule(msgspec.Struct, frozen=True):
    id: str
    topic: str
    source: Source
    text: str


OVERRIDE = Rule("referee", "", "override", "The referee's word, which is recorded.")


@cache
def rulebook(system: str) -> dict[str, Rule]:
    """The file has a table for each topic, and in it `id = [source, text]`."""
    text = (Path(__file__).parent.parent / FOLDERS[system] / "rulebook.toml").read_text("utf-8")
    return {
        name: Rule(name, topic, source, " ".join(words.split()))
        for topic, rules in tomllib.loads(text).items()
        for name, (source, words) in rules.items()
    }
