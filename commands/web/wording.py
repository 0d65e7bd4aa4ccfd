"""Characters and commands as a page words them, with no ids or option marks."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import fields

from pb_events.model.command import Command, Request, tag_of
from pb_events.model.marks import marked
from pb_events.model.names import members_of, short_list, split_number
from pb_events.model.state import AnyStage, Character
from projections.secrets import Lens
from projections.text.lines import Line, capital, series

Names = Mapping[str, str]


class Deed(NamedTuple):
    text: str
    details: list[str]
    how: str
    secret: bool


def called(lens: Lens, character: Character) -> str:
    return _numbered(*lens.name_of(character))


def names_in(state: AnyStage, lens: Lens) -> dict[str, str]:
    """By the viewer's ids."""
    cast = lens.seeming(state).characters.values()
    return {lens.id_of(c): called(lens, c) for c in cast if lens.sees(c)}


def named(word: str, names: Names) -> str:
    """For an id, a list of them, or a group. They may have left the stage."""
    ids = [word] if word in names else members_of(word)
    each = [names.get(who) or _numbered(*split_number(who)) for who in ids]
    if len(ids) > 3 or (ids[1:] and len({split_number(who)[0] for who in ids}) == 1):
        return short_list(each)
    return series(each)


def spelt(lines: Iterable[Line], state: AnyStage) -> list[Line]:
    """The referee's lines, with Thug 1 for thug1, but for what is quoted or is to be typed."""
    stems = {group: group for group in state.numbers}
    for character in state.characters.values():
        name, number = Lens().name_of(character)
        if number:
            stems |= {character.group: name, name: name}
    if not stems:
        return list(lines)
    ids = re.compile(rf"`.*?`|“.*”|(?<![\w-])({'|'.join(map(re.escape, stems))})([0-9]{{1,9}})\b")

    def spell(found: re.Match[str]) -> str:
        return _numbered(stems[found[1]], int(found[2])) if found[1] else found[0]

    return [line._replace(text=ids.sub(spell, line.text)) for line in lines]


def _numbered(name: str, number: int) -> str:
    return capital(f"{name} {number}" if number else name)


def label(field: str) -> str:
    return field.rstrip("_").replace("_", " ")


def deed_of(request: Request[Command], names: Names, *, actor: bool = False) -> Deed:
    command, words, details = request.command, [], []
    kind = type(command)
    for n, field in enumerate(fields(kind)):
        value = getattr(command, field.name)
        if field.name in (*kind.internal, "who", "seed") or value == field.default:
            continue
        each = value if isinstance(value, tuple) else (value,)
        text = series([named(v, names) if field.name in marked(kind) else str(v) for v in each])
        text = text.replace("=", " ") if field.name == "skill" else text
        if n < kind.words:
            words.append(f"and {text}" if field.name == "others" else text)
        else:
            details.append(label(field.name) if value is True else f"{label(field.name)} {text}")
    for pool, faces in request.faces.items() if request.mode != "resolve" else ():
        details.append(f"{pool} {', '.join('?' if face is None else str(face) for face in faces)}")
    verb = "go" if request.mode in ("go", "pause") else kind.verb or tag_of(kind)
    text = capital(" ".join([verb, *words]))
    if actor and (who := getattr(command, "who", "")):
        text = f"{named(who, names)}: {verb} {' '.join(words)}".rstrip()
    return Deed(text, details, request.how, request.secret)
