"""Normalise, list and look up the names and ids that users type."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

from msgspec import Struct

from pb_events.errors import Refusal
from pb_events.messages import Message, MessageLike, Person, Term, UserText
from pb_events.model.notation import plain_dashes
from pb_events.model.state import C, Character, Stage

HEROES = "heroes"
REFEREE = "referee"
_SPELLINGS = {"honor": "honour", "armor": "armour", "immobilize": "immobilise"}
_RANGE = r"(.*?\D)(\d{1,6})[-–](?:\1)?(\d{1,6})"
_SHOWN = 8
# Only alphabets' accents are dropped, since the marks of Thai, Hindi or kana change the word.
_UNACCENTED = {
    **dict.fromkeys(range(0x300, 0x370), ""),
    **{ord(letter): plain for letter, plain in zip("ıøłđħ", "ioldh", strict=True)},
    ord("æ"): "ae",
    ord("œ"): "oe",
}


class Known(Struct, frozen=True):
    """A character or player who can be looked up, under the names that the user knows."""

    id: str
    names: tuple[str, ...] = ()
    """The names that match them, besides the id. The first is the one to show."""
    group: str = ""
    number: int = 0
    hero: bool = False

    @property
    def person(self) -> Person:
        if not self.names or self.number:
            return person_from_id(self.id)
        return Person(self.id, self.names[0][:1].upper() + self.names[0][1:])


ToPart = Callable[[str], MessageLike]
"""Makes a message part of an id, as `Term` and `person_from_id` do."""


class Tie(Refusal):
    """A typed name matches several ids equally well."""

    def __init__(self, typed: str, ids: list[str], part: ToPart | None = None) -> None:
        super().__init__(
            Message(UserText(repr(typed)), " could be ", listing(ids, part or person_from_id), "."),
            "Type more of it, or one of those.",
        )
        self.ids = ids


def slug(name: str) -> str:
    """Return the id for a name, whatever its case, Unicode form or style of apostrophe."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name).replace("’", "'")
    return "-".join(name.lower().split())


def british(word: str) -> str:
    """Convert American spellings of the engine's own words. Do not use it on users' names."""
    for theirs, ours in _SPELLINGS.items():
        word = word.replace(theirs, ours)
    return word


@lru_cache(maxsize=4_096)
def _loose(name: str) -> str:
    """Return the name without case or accents, and with one hyphen for any spaces, dashes or #."""
    letters = unicodedata.normalize("NFKD", slug(name)).casefold().translate(_UNACCENTED)
    return re.sub(r"[-#\s]+", "-", plain_dashes(letters)).lstrip("-")


@lru_cache(maxsize=4_096)
def _tight(name: str) -> str:
    """Return `_loose(name)` without hyphens, except between digits: thug1-2 is not thug12."""
    return re.sub(r"(?<![0-9])-|-(?![0-9])", "", _loose(name))


@lru_cache(maxsize=4_096)
def likeness(name: str) -> str:
    """Return a key that is equal for names that print alike, such as diver3 and Diver #3."""
    spaced = re.sub(r"[-#]+", "-", plain_dashes(slug(name)).replace("i\u0307", "i"))
    return re.sub(r"(?<=[^0-9])-(?=[0-9]+$)", "", spaced)


def with_article(name: str) -> tuple[str, ...]:
    """Return the name, and also "the driver" if it is a lower-case role such as "driver"."""
    return (name, f"the {name}") if name.islower() else (name,)


@lru_cache(maxsize=4_096)
def split_number(name: str) -> tuple[str, int]:
    digits = min(len(name) - len(name.rstrip("0123456789")), 9)
    return (name[:-digits], int(name[-digits:])) if digits else (name, 0)


def in_order(ids: Iterable[str]) -> list[str]:
    """Sort ids naturally, with thug2 before thug10."""
    return sorted(ids, key=split_number)


def _runs(ids: Iterable[str]) -> list[tuple[str, str]]:
    """Group consecutively numbered ids into runs: ("thug1", "-3"), or ("thug7", "") for one."""
    runs: list[tuple[str, str, int]] = []
    for name in ids:
        group, number = split_number(name)
        if runs and runs[-1][2] and runs[-1][1:] == (group, number - 1):
            runs[-1] = (runs[-1][0], group, number)
        else:
            runs.append((name, group, number))
    return [
        (first, "" if split_number(first)[1] == last else f"-{last}") for first, _, last in runs
    ]


def fold(ids: Iterable[str]) -> list[str]:
    """Replace each run of numbered ids with a range that can be typed back: thug1-3, thug7."""
    return [first + end for first, end in _runs(ids)]


def short_list(names: Iterable[str], comma: str = ", ") -> str:
    """Join names, giving each group's name only once: thug1-3, 7, 9."""
    parts, previous = [], ""
    for name in fold(names):
        group = split_number(re.sub(r"(?<=[0-9])-[0-9]+$", "", name))[0]
        parts.append(name[len(group) :] if group == previous and name != group else name)
        previous = group if name != group else ""
    return comma.join(parts)


def person_from_id(who: str) -> Person:
    """Name someone in a message when only their id is at hand."""
    stem, number = split_number(who)
    name = stem.replace("-", " ") + (f" {number}" if number else "")
    return Person(who, name[:1].upper() + name[1:])


def player_from_id(player: str) -> Person:
    """Name a player from their id, which is all that is stored: ann-marie is Ann Marie."""
    return Person(player, " ".join(word[:1].upper() + word[1:] for word in player.split("-")))


def people(persons: Iterable[Person]) -> Person:
    """Join names into one part of a message, with each group's numbers run together."""
    persons = list(persons)
    return Person(short_list(p.typed for p in persons), short_list(p.name for p in persons))


def as_one_word(ids: Iterable[str]) -> str:
    """Return one word that `look_up` resolves to exactly these ids: thug1-3,7,joe."""
    return short_list(in_order(ids), ",")


def _listed(typed: str) -> list[str]:
    """Split a comma-separated word into full names: "thug1-3,7" gives thug1-3 and thug7."""
    parts, group = [], ""
    for part in typed.split(","):
        if re.fullmatch(r"[0-9]+(-[0-9]+)?", part):
            part = group + part
        group = re.sub(r"[0-9]+(-[0-9]+)?$", "", part)
        parts.append(part)
    return parts


def members_of(word: str) -> list[str]:
    """Expand a list or a range, such as thug1-3,7, into its ids."""
    members = []
    for part in _listed(word):
        span = re.fullmatch(_RANGE, part)
        members += (
            [f"{span[1]}{n}" for n in range(int(span[2]), int(span[3]) + 1)] if span else [part]
        )
    return members


def listing(ids: Iterable[str], part: ToPart = person_from_id, most: int = _SHOWN) -> Message:
    """List ids in a message, folding numbered runs and counting any beyond the first `most`."""
    runs = _runs(ids)
    more = f" and {len(runs) - most} more" if len(runs) > most else ""
    shown = (Message(part(first), end) for first, end in runs[:most])
    return Message(Message.join(", ", shown), more)


def close_to(typed: str, known: Collection[str]) -> list[str]:
    """Return up to three known words that `typed` may be a part or a misspelling of."""
    within = [word for word in known if len(typed) > 2 and typed in word]
    # A long name is often typed by its first word, and mistyped that way too.
    heads = {word.partition("-")[0]: word for word in known} | {word: word for word in known}
    return list(
        dict.fromkeys(within[:3] or map(heads.__getitem__, get_close_matches(typed, heads)))
    )


def suggest(
    typed: str,
    known: Collection[str],
    otherwise: MessageLike = "",
    prefix: str = "",
    part: ToPart = Term,
) -> MessageLike:
    """Return a hint for an unknown word: the closest known words, `otherwise`, or all of them."""
    if close := close_to(typed, known):
        return Message(
            "Did you mean ", Message.join(" or ", (part(prefix + w) for w in close)), "?"
        )
    return otherwise or (Message("Choose from: ", listing(known, part, 60), ".") if known else "")


def choose(typed: str, known: Collection[str], what: MessageLike, part: ToPart = Term) -> str:
    """Return the known word that `typed` matches or abbreviates, or refuse it as no `what`."""
    if typed in known:
        return typed
    word = slug(typed)
    if word in known:
        return word
    typed = british(word) if british(word) != word else typed
    matches = [each for each in known if _is(typed, each)] or [
        each for each in known if _tight(typed) and _loose(each).startswith(_loose(typed))
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Tie(typed, matches, part)
    raise Refusal(
        Message("There is no ", what, " called ", UserText(repr(typed)), "."),
        suggest(word, known, part=part),
    )


def known_as(character: Character) -> Known:
    """Describe a character for `look_up` as the referee knows them, by every name they have."""
    c = character
    names = [c.name, c.alias, c.billed_as]
    return Known(c.id, tuple(filter(None, names)), c.group, c.number, bool(c.player))


def find(stage: Stage[C], typed: str, *, exact: bool = False) -> tuple[str, list[C]]:
    """Resolve a name that the referee typed. Return it in full, and the characters it means."""
    cast = stage.characters
    # Simulations look up exact ids and groups millions of times, so those skip `look_up`.
    name = typed if typed in cast else slug(typed)
    if name in cast:
        return name, [cast[name]]
    if name == HEROES and (heroes := [c for c in cast.values() if c.player]):
        return name, heroes
    if members := [c for c in cast.values() if name and c.group == name]:
        return name, sorted(members, key=lambda c: c.number)
    known = [known_as(character) for character in cast.values()]
    name, ids = look_up(typed, known, exact=exact, numbers=stage.numbers)
    return name, [cast[who] for who in ids]


def find_one(stage: Stage[C], typed: str, *, exact: bool = False) -> C:
    _, found = find(stage, typed, exact=exact)
    return found[0] if len(found) == 1 else stage.characters[just_one(typed, [c.id for c in found])]


def just_one(typed: str, ids: Sequence[str]) -> str:
    if len(ids) > 1:
        raise Refusal(
            Message(UserText(repr(typed)), f" is {len(ids)} characters."),
            Message("Name just one, such as ", person_from_id(ids[0]), "."),
        )
    return ids[0]


def find_player(typed: str, players: Collection[str]) -> str:
    known = [Known(player, (player_from_id(player).name,)) for player in players]
    return look_up(typed, known, what="player")[0]


def look_up(
    typed: str,
    known: Collection[Known],
    *,
    exact: bool = False,
    numbers: Mapping[str, int] | None = None,
    what: str = "",
) -> tuple[str, list[str]]:
    """Resolve a typed name among `known`. Return it in full, and the ids that it means.

    The first kind of match wins: an exact id, group or range; a whole name; a prefix; a word of a
    name. `exact` allows only the first kind. `numbers` holds each group's highest number so far.
    """
    groups: dict[str, list[Known]] = {}
    for each in sorted(known, key=lambda each: each.number):
        for group in filter(None, (each.group, HEROES if each.hero else "")):
            groups.setdefault(group, []).append(each)
    meanings = {group: [each.id for each in members] for group, members in groups.items()}
    meanings |= {each.id: [each.id] for each in known}
    name = typed if typed in meanings else slug(typed)
    if name in meanings:
        return name, meanings[name]
    if span := _range(typed, groups, {} if exact else numbers or {}):
        return span
    whole_groups = [Known(group) for group in groups if group != HEROES]
    persons = {each.id: each.person for each in (*whole_groups, *known)}
    for fits in () if exact else (_is_whole, _begins, _is_word):
        found = _matching(typed, whole_groups, fits)
        # If a group matches, its members are left out: they match only by bearing its name.
        found += _matching(typed, (each for each in known if each.group not in found), fits)
        if len(found) > 1:
            raise Tie(typed, found, persons.__getitem__)
        if found:
            return found[0], meanings[found[0]]
    if all(parts := _listed(typed)) and parts[1:]:
        listed = [look_up(part, known, exact=exact, numbers=numbers, what=what) for part in parts]
        ids = dict.fromkeys(who for _, meant in listed for who in meant)
        return short_list((name for name, _ in listed), ","), list(ids)
    nobody = f"There is no {what}" if what else "Nobody here is"
    hint = suggest(name, persons, part=persons.__getitem__) or "Nobody is on stage yet."
    raise Refusal(Message(f"{nobody} called ", unknown_name(typed), "."), hint)


def unknown_name(typed: str) -> Person:
    """Quote a name that matched nobody. A page shows an id, as a form gives it, as a name."""
    shown = person_from_id(typed).name if typed == slug(typed) else typed
    return Person(repr(typed), repr(shown))


def called(typed: str, known: Iterable[Known]) -> list[str]:
    """Return the ids of everyone whose whole name is `typed`."""
    return _matching(typed, known, _is_whole)


def _matching(typed: str, known: Iterable[Known], fits: Callable[[str, str], bool]) -> list[str]:
    if not _tight(typed):
        return []
    return [each.id for each in known if any(fits(typed, name) for name in (each.id, *each.names))]


def _is(typed: str, name: str) -> bool:
    return _tight(typed) == _tight(name)


def _is_whole(typed: str, name: str) -> bool:
    return any(_is(typed, label) for label in with_article(name))


def _begins(typed: str, name: str) -> bool:
    start, whole = _loose(typed), _loose(name)
    # A prefix never splits a number: once thug1 has left, "thug1" must not match thug12.
    return whole.startswith(start) and not (
        start[-1].isdigit() and whole[len(start) :][:1].isdigit()
    )


def _is_word(typed: str, name: str) -> bool:
    """Return whether `typed` is a word of the name, or several consecutive words."""
    words = "-".join(word.strip("\"'“”(),.") for word in _loose(name).split("-"))
    return any(f"-{form(typed).rstrip('.')}-" in f"-{words}-" for form in (_loose, _tight))


def _range(
    typed: str, groups: Mapping[str, list[Known]], numbers: Mapping[str, int]
) -> tuple[str, list[str]] | None:
    for form in (slug, _tight):
        match = re.fullmatch(_RANGE, form(typed))
        named = [group for group in groups if match and form(group) == match[1]]
        if not match or len(named) != 1:
            continue
        group, (first, last) = named[0], sorted((int(match[2]), int(match[3])))
        ids = [each.id for each in groups[group] if first <= each.number <= last]
        if ids and last > numbers.get(group, last):
            raise Refusal(
                Message("There is no ", person_from_id(f"{group}{last}"), "."),
                Message("There are ", listing(each.id for each in groups[group]), "."),
            )
        if ids:
            return f"{group}{first}-{last}", ids
    return None
