"""Ids, and finding who a typed name means."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from pb_events.errors import Refusal
from pb_events.stage import C, Character, Stage

HEROES = "heroes"
_RANGE = re.compile(r"(.*?\D)(\d{1,6})[-–](?:\1)?(\d{1,6})")
_NUMBERED = re.compile(r"(.*?)([0-9]{0,9})", re.DOTALL)
_SHOWN = 8


def slug(name: str) -> str:
    """A name as an id: the same however it was capitalised, composed or apostrophised."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name).replace("’", "'")
    return "-".join(name.lower().split())


@lru_cache(maxsize=4_096)
def split_number(name: str) -> tuple[str, int]:
    match = _NUMBERED.fullmatch(name)
    assert match
    return match[1], int(match[2] or 0)


def in_order(ids: Iterable[str]) -> list[str]:
    """Sorted with thug2 before thug10."""
    return sorted(ids, key=split_number)


def fold(ids: Iterable[str]) -> list[str]:
    """Ids with each run of numbers as a range that can be typed back: thug1-3, thug7."""
    runs: list[tuple[str, str, int]] = []
    for name in ids:
        group, number = split_number(name)
        if runs and runs[-1][2] and runs[-1][1:] == (group, number - 1):
            runs[-1] = (runs[-1][0], group, number)
        else:
            runs.append((name, group, number))
    return [
        first if split_number(first)[1] == last else f"{first}-{last}" for first, _, last in runs
    ]


def listing(names: Iterable[str]) -> str:
    """A list short enough for one message."""
    folded = fold(names)
    more = f" and {len(folded) - _SHOWN} more" if len(folded) > _SHOWN else ""
    return ", ".join(folded[:_SHOWN]) + more


def suggest(typed: str, known: Collection[str]) -> str:
    """A hint for a word that is none of the known ones."""
    from difflib import get_close_matches

    within = [word for word in known if len(typed) > 2 and typed in word]
    # A long name is often typed by its first word, and mistyped that way too.
    heads = {word.partition("-")[0]: word for word in known} | {word: word for word in known}
    close = within[:3] or [heads[head] for head in get_close_matches(typed, heads)]
    if close:
        return f"Did you mean {' or '.join(dict.fromkeys(close))}?"
    return f"Choose from: {', '.join(fold(known)[:60])}." if known else ""


def choose(typed: str, known: Collection[str], what: str) -> str:
    """The one known word that this is, or begins."""
    if typed in known:
        return typed
    word = slug(typed)
    if word in known:
        return word
    matches = [candidate for candidate in known if word and candidate.startswith(word)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Refusal(f"{typed!r} could be {listing(matches)}.", "Type more of it.")
    raise Refusal(f"There is no {what} called {typed!r}.", suggest(word, known))


def find(stage: Stage[C], typed: str, *, exact: bool = False) -> tuple[str, list[C]]:
    """What a typed name stands for, in full, and the characters that it means.

    An exact id or group wins, then a range, then a unique prefix, then a word of just one alias.
    """
    cast = stage.characters
    name = typed if typed in cast else slug(typed)
    if name in cast:
        return name, [cast[name]]
    if members := _members(stage, name):
        return name, members
    if match := _RANGE.fullmatch(name):
        group, (first, last) = match[1], sorted((int(match[2]), int(match[3])))
        members = [c for c in _members(stage, group) if first <= c.number <= last]
        if members and not exact and last > stage.numbers.get(group, last):
            raise Refusal(
                f"There is no {group}{last}.",
                f"There are {listing(c.id for c in _members(stage, group))}.",
            )
        if members:
            return f"{group}{first}-{last}", members
    groups = list(dict.fromkeys(c.group for c in cast.values() if c.group))
    if name and not exact:
        matches = [group for group in groups if group.startswith(name)]
        matches += [c.id for c in cast.values() if c.id.startswith(name) and c.group not in matches]
        # thug1 is a whole name: once he has gone it must not come to mean thug12.
        if matches and split_number(name)[0] not in groups:
            if len(matches) > 1:
                raise Refusal(f"{typed!r} could be {listing(matches)}.", "Type more of the name.")
            return find(stage, matches[0])
    known = [c.id for c in cast.values() if answers_to(c, name)]
    if len(known) == 1 and not exact:
        return find(stage, known[0])
    hint = f"Did you mean {listing(known)}?" if known else suggest(name, [*groups, *cast])
    raise Refusal(f"Nobody here is called {typed!r}.", hint or "Nobody is on stage yet.")


def answers_to(character: Character, name: str) -> bool:
    """Whether this is their alias, or a word of it."""
    return bool(name) and f"-{name}-" in f"-{slug(character.alias)}-"


def _members(stage: Stage[C], group: str) -> list[C]:
    if group == HEROES:
        return [c for c in stage.characters.values() if c.player]
    members = [c for c in stage.characters.values() if group and c.group == group]
    return sorted(members, key=lambda c: c.number)


def find_one(stage: Stage[C], typed: str, *, exact: bool = False) -> C:
    _, found = find(stage, typed, exact=exact)
    if len(found) > 1:
        raise Refusal(f"{typed!r} is {listing(c.id for c in found)}.", "Name just one of them.")
    return found[0]
