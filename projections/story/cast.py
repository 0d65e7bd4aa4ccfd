"""Choose the story's words for people and weapons: names, numbers, plurals and pronouns."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from pb_events.model.names import REFEREE
from pb_events.model.renames import Renames, latest_name
from projections.formatting.lines import capital, series
from projections.story.facts import THE_REFEREE, Figure
from projections.story.wording import Wording

_NEEDS_NO_ARTICLE = re.compile(r"(the|an?|some\w*|(mr|mrs|ms|miss|dr)\.?)( |$)")
_TITLED = re.compile(r"(mr|mrs|ms|miss|dr)\.? ", re.IGNORECASE)


class Cast:
    """The characters whom a scene's story has named so far, and the words for them."""

    def __init__(self, words: Wording) -> None:
        self._words = words
        self.figures: dict[str, Figure] = {}
        self.renames: Renames = ()
        """Every renaming of a player so far, so that each is counted under one name."""
        self.off_stage: dict[str, str] = {}
        """By player, the name of a hero who left in an earlier scene."""
        self._names: dict[str, str] = {}
        self._pronouns: dict[str, list[str]] = {}
        self._groups: dict[str, set[str]] = {}
        self._weapons: dict[tuple[str, str, bool], dict[str, str]] = {}

    def meet(self, figures: Mapping[str, Figure]) -> None:
        self.figures |= figures
        for who, figure in figures.items():
            self._names[who] = name_of(figure)
            if figure.number:
                self._groups.setdefault(figure.name, set()).add(who)
            self._pronouns[who] = figure.pronouns.lower().replace(" ", "").split("/")

    def figure(self, who: str) -> Figure:
        return self.figures.get(who) or Figure(who)

    def name(self, who: str) -> str:
        return self._names.get(who, who)

    def player(self, name: str) -> str:
        """Return the present name of the player who once had this name."""
        return latest_name(self.renames, name)

    def heroes(self, on_stage: dict[str, str] | None = None) -> dict[str, str]:
        """Return each player's hero's name: from `on_stage`, or else one who has left the stage."""
        met = {f.player: self.name(who) for who, f in self.figures.items() if f.player}
        sources = self.off_stage, met, on_stage or {}
        return {self.player(player): hero for each in sources for player, hero in each.items()}

    def roller(self, who: str) -> str:
        """Return the name of whoever made a roll, to begin a sentence with."""
        return capital(THE_REFEREE if who == REFEREE else self.name(who))

    def names(self, ids: Sequence[str], told: set[str] | None = None) -> str:
        """Return a list of names in words, such as "Joe, Mei and twelve thugs".

        `told` collects the groups that a sentence has named, whose next mention is "two more".
        """
        if len(ids) == 1 and told is None:
            return self._names.get(ids[0], ids[0])
        groups: dict[tuple[str, bool], list[str]] = {}
        for who in dict.fromkeys(ids):
            figure = self.figure(who)
            group = (figure.name, True) if figure.number else (who, False)
            groups.setdefault(group, []).append(who)
        parts = []
        for (name, numbered), members in groups.items():
            if numbered and told and name in told:
                parts.append(f"{self.number(len(members))} more" if members[1:] else "another")
            elif members[1:] and not _TITLED.match(name):
                parts.append(f"{self.number(len(members))} {self.plural(name)}")
            else:
                parts += map(self.name, members)
            if numbered and told is not None:
                told.add(name)
        return series(parts)

    def whole_group(self, ids: Sequence[str]) -> str:
        """Return words such as "both guards" if the ids are a whole group, or else ""."""
        first = self.figure(ids[0])
        if len(ids) < 2 or self._groups.get(first.name) != set(ids):
            return ""
        count = f"all {self.number(len(ids))}" if ids[2:] else "both"
        return f"{count} {self.plural(first.name)}"

    def own(self, ids: Sequence[str]) -> str:
        """Return "his", "her" or "their" for characters, or "" if a sheet gives no pronouns."""
        if len(ids) != 1:
            return "their"
        forms = self._pronouns.get(ids[0], [""])
        return forms[0] and self._words.word(f"possessive.{forms[0]}", "".join(forms[2:3]))

    def pronoun(self, who: str, case: str = "subject") -> str:
        """Return a character's "he" or "she", or "" for a pronoun that would change the verb."""
        first = self._pronouns.get(who, [""])[0]
        return first and self._words.word(f"{case}.{first}")

    def about(self, ids: Sequence[str], weapon: str = "") -> dict[str, str]:
        """Return the values of a phrase's {own} and weapon placeholders for these characters."""
        key = self.own(ids), weapon, len(ids) > 1
        return self._weapons.get(key) or self._weapons.setdefault(key, self._armed(*key))

    def _armed(self, own: str, kind: str, several: bool) -> dict[str, str]:
        if not kind:
            return {"own": own or "the"}
        # A word with a digit in it is a model: M16.
        noun = self._words.word(f"noun.{kind}") or " ".join(
            part.upper() if re.search("[0-9]", part) else self._words.word(f"noun.{part}", part)
            for part in kind.split("-")
        )
        noun = self.plural(noun) if several else noun
        one = noun if several else _with_article(noun)
        theirs = f"{own} {noun}" if own else one
        return {"own": own or "the", "weapon": noun, "a_weapon": one, "own_weapon": theirs}

    def number(self, count: int) -> str:
        return self._words.word(f"number.{count}") or f"{count:,}"

    def plural(self, name: str) -> str:
        leading, last, tail = _parts(name)
        irregular = self._words.word(f"plural.{last.lower()}")
        return leading + (last[0] + irregular[1:] if irregular else _regular_plural(last)) + tail


def name_of(figure: Figure) -> str:
    if figure.number:
        return f"{capital(figure.name)} {figure.number}"
    # A name without a capital is a role: "the driver".
    if figure.name.islower() and not figure.hero and not _NEEDS_NO_ARTICLE.match(figure.name):
        return figure.name if figure.name[-1].isdigit() else f"the {figure.name}"
    return figure.name


@lru_cache(256)
def _parts(name: str) -> tuple[str, str, str]:
    """Split a name around the word that takes the plural: "tall ", "man", " in black"."""
    head, *tail = re.split("( (?:in|of|with) .*)", name, maxsplit=1)
    leading, space, last = head.rpartition(" ")
    return leading + space, last, "".join(tail)


@lru_cache(256)
def _regular_plural(noun: str) -> str:
    already_plural = re.search("[^su]s$", noun)
    if already_plural or not re.search("[A-Za-z]$", noun):
        return noun
    if noun.endswith("man") and noun.lower() not in ("human", "shaman", "german", "roman"):
        return noun[:-2] + "en"
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _with_article(noun: str) -> str:
    """Put "a" or "an" before a noun: a revolver, an M16."""
    return f"an {noun}" if re.match("[aeio]|u[nz]|[fhlmnrsx][0-9]", noun.lower()) else f"a {noun}"
