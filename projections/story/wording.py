"""Phrases from the wording files, and the grammar that fits them to whom they are about.

A phrase is a format string. `<fires/fire/firing>` gives a verb's singular, plural and participle.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from pb_events.model.names import in_order
from projections.story.figures import Figure
from projections.text.lines import capital, series

SINGULAR, PLURAL, PARTICIPLE = range(3)
_FORMS = re.compile(r"<([^<>]*)>")
_NAMED_SINGLY = 3
_NEEDS_NO_ARTICLE = re.compile(r"(the|an?|some\w*|(mr|mrs|ms|miss|dr)\.?)( |$)")


@cache
def wording_of(folder: Path | None) -> dict[str, Any]:
    """The shared wording with the game's on top, flat: {"wounded.serious": [...]}."""
    here = Path(__file__).parent
    flat: dict[str, Any] = {}

    def flatten(table: Mapping[str, Any], prefix: str) -> None:
        for key, value in table.items():
            if isinstance(value, dict):
                flatten(value, f"{prefix}{key}.")
            else:
                flat[prefix + key] = value

    for path in filter(None, (here, folder)):
        flatten(tomllib.loads((path / "wording.toml").read_text("utf-8")), "")
    return flat


@cache
def _inflect(phrase: str, form: int) -> str:
    def choose(verb: re.Match[str]) -> str:
        forms = verb[1].split("/")
        return forms[form] if form < len(forms) else forms[0]

    return _FORMS.sub(choose, phrase)


class Wording:
    """Phrases come round in turn, from a start that depends only on the scene's number.

    So a story never varies, seldom repeats itself, and keeps its words when more is added.
    """

    def __init__(self, folder: Path | None, scene: int) -> None:
        self._phrases, self._scene = wording_of(folder), scene
        self._used: dict[str, int] = {}
        self.silent = self._tags("silent")
        """Tags of the events that are bookkeeping, and no part of any story."""
        self.effects = self._tags("effects")
        """Tags of the events that can be what a hit did."""
        self.cast: dict[str, Figure] = {}

    def _tags(self, key: str) -> set[str]:
        return {*self._phrases[f"{key}.shared"], *self._phrases.get(f"{key}.own", ())}

    def __contains__(self, key: str) -> bool:
        return key in self._phrases

    def has_phrases(self, key: str) -> bool:
        return bool(self._phrases.get(key))

    def word(self, key: str, default: str = "") -> str:
        return str(self._phrases.get(key, default))

    def turn(self, key: str, choices: int) -> int:
        if key in self._used:
            self._used[key] += 1
        else:
            self._used[key] = crc32(f"{key} {self._scene}".encode())
        return self._used[key] % choices

    def say(self, key: str, form: int = SINGULAR, /, **fields: object) -> str:
        phrases = self._phrases[key]
        return _inflect(phrases[self.turn(key, len(phrases))], form).format(**fields)

    def about(self, key: str, ids: Sequence[str], /, **fields: object) -> str:
        """A phrase whose subject is `{who}`."""
        form = PLURAL if len(ids) > 1 else SINGULAR
        return self.say(key, form, **{**fields, "who": self.names(ids), "own": self.own(ids)})

    def name(self, who: str) -> str:
        figure = self.cast.get(who, Figure(who))
        if figure.number:
            return f"{capital(figure.name)} {figure.number}"
        # A name without a capital is a role: "the driver".
        if figure.name.islower() and not figure.hero and not _NEEDS_NO_ARTICLE.match(figure.name):
            return figure.name if figure.name[-1].isdigit() else f"the {figure.name}"
        return figure.name

    def names(self, ids: Sequence[str]) -> str:
        """Joe, Mei and twelve thugs."""
        groups: dict[tuple[str, bool], list[str]] = {}
        for who in dict.fromkeys(ids):
            figure = self.cast.get(who, Figure(who))
            group = (figure.name, True) if figure.number else (who, False)
            groups.setdefault(group, []).append(who)
        parts: list[str] = []
        for (name, _), members in groups.items():
            if len(members) < _NAMED_SINGLY:
                parts += map(self.name, in_order(members))
            else:
                parts.append(f"{self.number(len(members))} {self._plural(name)}")
        return series(parts)

    def own(self, ids: Sequence[str]) -> str:
        """His, her or their pistol; or "the" pistol, where a sheet gives no pronouns."""
        if len(ids) != 1:
            return "their"
        forms = self._pronouns(ids[0])
        return self.word(f"possessive.{forms[0]}", forms[2] if len(forms) > 2 else "the")

    def without_repeats(self, sentence: str, previous: str) -> str:
        """He or she in place of a name that also opened the sentence before."""
        if not previous.startswith(sentence.partition(" ")[0]):
            return sentence
        who = self._subject_of(sentence)
        if who and who == self._subject_of(previous) and (pronoun := self.pronoun(who)):
            return pronoun + sentence.removeprefix(self.name(who))
        return sentence

    def _subject_of(self, sentence: str) -> str:
        """The one character whose name opens it. Of Mei and Mei Ling, the longer fits better."""
        fitting = [who for who in self.cast if sentence.startswith(f"{self.name(who)} ")]
        who = max(fitting, key=lambda who: len(self.name(who)), default="")
        return "" if sentence.startswith(f"{self.name(who)} and ") else who

    def pronoun(self, who: str, case: str = "subject") -> str:
        """He or she, where the sheet says so. Any other would change the verb."""
        return self.word(f"{case}.{self._pronouns(who)[0]}")

    def _pronouns(self, who: str) -> list[str]:
        figure = self.cast.get(who, Figure(who))
        return [form.strip() for form in figure.pronouns.lower().split("/")]

    def weapon(self, kind: str) -> str:
        words = self.word(f"noun.{kind}", kind).split("-")
        # A word with a digit in it is a model: M16.
        return " ".join(
            w.upper() if re.search("[0-9]", w) else self.word(f"noun.{w}", w) for w in words
        )

    def number(self, count: int) -> str:
        return self.word(f"number.{count}", f"{count:,}")

    def _plural(self, name: str) -> str:
        head, *tail = re.split("( (?:in|of|with) .*)", name, maxsplit=1)
        *leading, last = head.split(" ")
        if irregular := self.word(f"plural.{last.lower()}"):
            last = last[0] + irregular[1:]
        else:
            last = _regular_plural(last)
        return " ".join([*leading, last]) + "".join(tail)


def _regular_plural(noun: str) -> str:
    already_plural = re.search("[^su]s$", noun)
    if already_plural or not re.search("[A-Za-z]$", noun):
        return noun
    if noun.endswith("man") and noun.lower() not in ("human", "shaman", "german", "roman"):
        return noun[:-2] + "en"
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def article(noun: str) -> str:
    """A revolver, an smg."""
    return f"an {noun}" if re.match("[aeio]|u[nz]|[fhlmnrsx][0-9]", noun.lower()) else f"a {noun}"
