"""Load and choose the story's phrases. projections/story/wording.toml explains their format."""

import re
from collections.abc import Callable, Mapping
from copy import copy
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any
from zlib import crc32

from msgspec import Struct

from pb_events.model.command import tag_of
from pb_events.model.events import Event
from pb_events.model.game import AnyGame
from projections.game_files import read_toml
from projections.game_views import views_of

SINGULAR, PLURAL, PARTICIPLE = range(3)
_FORMS = re.compile(r"<([^<>]*)>")
_JOINER = re.compile(r",| and ")
_PREDICATE = re.compile(r"\{who\} ((?:(?!\{who\}|[.:] ).)*)\.")


class Phrase(Struct, frozen=True):
    text: str
    forms: tuple[str, ...]
    fields: frozenset[str]
    predicate: bool
    """Whether the phrase reads "{who} does this.", in which case `forms` hold only "does this"."""
    ends_in: str
    """The placeholder that ends the phrase, if any. A clause about that character may follow it."""
    compound: bool
    """Whether the phrase has several parts, so that a comma must set off what is joined to it."""


class _Choice(Struct, frozen=True):
    phrases: list[Phrase]
    plainest: Phrase | None


@cache
def wording_of(folder: Path | None) -> dict[str, Any]:
    """Return the shared phrases overlaid with a game's, under dotted keys such as "died.other"."""
    flat: dict[str, Any] = {}

    def flatten(table: Mapping[str, Any], prefix: str) -> None:
        for key, value in table.items():
            if isinstance(value, dict):
                flat.setdefault(prefix + key, {})
                flatten(value, f"{prefix}{key}.")
            else:
                flat[prefix + key] = value

    for path in (Path(__file__).parent, folder):
        flatten(read_toml(path, "wording.toml"), "")
    return flat


@cache
def unworded(game: AnyGame) -> frozenset[type[Event]]:
    """Return an outside game's own events that have no phrases, and are not listed as silent."""
    wording = wording_of(views_of(game).folder)
    own = (kind for kind in game.events if not kind.__module__.startswith("pb_events."))
    known = {*wording, *wording.get("silent.own", ())}
    return frozenset(kind for kind in own if tag_of(kind) not in known)


def told_events(game: AnyGame) -> frozenset[type[Event]]:
    """Return the types of event that the story tells."""
    wording = wording_of(views_of(game).folder)
    return unworded(game) | {kind for kind in game.events if tag_of(kind) in wording}


@cache
def _parsed(text: str) -> Phrase:
    predicate = _PREDICATE.fullmatch(text)
    body = predicate[1] if predicate else text
    parts = list(Formatter().parse(body))
    return Phrase(
        text=text,
        forms=tuple(_inflected(body, form) for form in (SINGULAR, PLURAL, PARTICIPLE)),
        fields=frozenset(name for _, name, *_ in Formatter().parse(text) if name),
        predicate=bool(predicate),
        ends_in=(parts[-1][1] or "") if parts else "",
        compound=bool(_JOINER.search(body)),
    )


def _inflected(text: str, form: int) -> str:
    def choose(verb: re.Match[str]) -> str:
        forms = verb[1].split("/")
        return forms[form] if form < len(forms) else forms[0]

    return _FORMS.sub(choose, text)


@cache
def _phrasebook(folder: Path | None, setting: str, start: int) -> Callable[..., _Choice]:
    """Return a function that finds the phrases that fit a key, rotated according to `start`."""
    wording = wording_of(folder)

    @cache
    def fitting(key: str, fields: tuple[str, ...], shape: str) -> _Choice:
        texts = wording.get(f"{setting}.{key}") or wording.get(key, ())
        phrases = [p for p in map(_parsed, texts) if p.fields.issubset(fields)]
        if shape:
            phrases = [p for p in phrases if shape in (p.ends_in, p.predicate and "predicate")]
        turn = crc32(f"{key} {start}".encode()) % (len(phrases) or 1)
        return _Choice([*phrases[turn:], *phrases[:turn]], phrases[0] if phrases else None)

    return fitting


class Wording:
    """Chooses one scene's phrases, always taking the least used of those that fit.

    A story is therefore the same each time, repeats itself little, and keeps its words as it grows.
    No phrase comes twice in a phase, unless a fact has to be told and its phrases are all used.
    It then takes the plainest, which is the first in wording.toml.
    """

    def __init__(self, folder: Path | None, scene: int, setting: str = "") -> None:
        self._fitting = _phrasebook(folder, setting, scene % 12)
        self._table = wording_of(folder)
        self._uses: dict[str, int] = {}
        self._used_in_phase: set[str] = set()

    def __deepcopy__(self, memo: object) -> "Wording":
        """Copy only the counts of use, since the phrases never change."""
        copied = copy(self)
        copied._uses, copied._used_in_phase = self._uses.copy(), self._used_in_phase.copy()
        return copied

    def begin_phase(self) -> None:
        self._used_in_phase.clear()

    def __contains__(self, key: str) -> bool:
        """Return whether the wording has phrases, or a table of phrases, under this key."""
        return key in self._table

    def has_phrases(self, key: str) -> bool:
        return bool(self._table.get(key))

    def word(self, key: str, default: str = "") -> str:
        word = self._table.get(key, default)
        return word if isinstance(word, str) else default

    def number(self, key: str) -> int:
        return int(self._table.get(key, 0))

    def tags(self, key: str) -> frozenset[str]:
        """Return one of the wording's lists of event tags: the shared ones and the game's own."""
        return frozenset((*self._table[f"{key}.shared"], *self._table.get(f"{key}.own", ())))

    def pick(
        self, key: str, fields: tuple[str, ...] = (), shape: str = "", optional: bool = False
    ) -> Phrase | None:
        """Choose a phrase whose placeholders are all among `fields`, or None if there is none.

        `shape` narrows the choice: it is "predicate", or the placeholder that must end the phrase.
        An `optional` phrase is left out rather than repeated in a phase.
        """
        choice, used = self._fitting(key, fields, shape), self._used_in_phase
        best, least = None, 0
        for phrase in choice.phrases:
            if phrase.text in used:
                continue
            if (uses := self._uses.get(phrase.text, 0)) < least or not best:
                best, least = phrase, uses
        if not best:
            return None if optional else choice.plainest
        self._uses[best.text] = least + 1
        used.add(best.text)
        return best

    def say(self, key: str, form: int = SINGULAR, /, **words: str) -> str:
        """Choose a phrase for a key and fill in its placeholders. Return "" if no phrase fits."""
        phrase = self.pick(key, tuple(words))
        return phrase.forms[form].format_map(words) if phrase else ""

    def say_if_fresh(self, key: str, form: int = SINGULAR, /, **words: str) -> str:
        """Like `say`, but return "" rather than repeat a phrase in a phase."""
        phrase = self.pick(key, tuple(words), optional=True)
        return phrase.forms[form].format_map(words) if phrase else ""
