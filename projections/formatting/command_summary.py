"""A command in words, for a page: no ids and no option marks."""

from typing import Literal, NamedTuple, get_args, get_origin

from pb_events.journal.entry import Entry
from pb_events.messages import Term
from pb_events.model.asking import Source, ask_of
from pb_events.model.command import Command, Request, actor_of, tag_of
from pb_events.model.field_roles import (
    ACTOR,
    CHARACTER,
    NAME_OR_ID,
    PLAYER,
    TERM,
    has_role,
    types_of,
)
from pb_events.model.names import members_of, player_from_id, short_list, slug, split_number
from projections.formatting.command_text import given_fields, typed
from projections.formatting.lines import capital, series
from projections.formatting.naming import Namer
from projections.formatting.parts import CommandText


class CommandSummary(NamedTuple):
    text: str
    """The verb and its arguments, such as "Joe: shoot Thug 1"."""
    details: list[str]
    """Its options and table dice, such as "aim 5"."""
    how: str
    secret: bool


def summary_of(request: Request[Command], name: Namer, *, actor: bool = False) -> CommandSummary:
    """Word a request by the types of its fields. With `actor`, begin with who makes it."""
    command, types = request.command, types_of(type(request.command))
    words = ["go" if request.mode in ("go", "pause") else command.verb or tag_of(command)]
    details, after_people = [], False
    for field, values, is_option in given_fields(command):
        if has_role(types[field], ACTOR):
            continue
        text = series([_value_in_words(str(value), types[field], name) for value in values])
        if is_option:
            label = Term(field).in_words()
            details.append(label if values[0] is True else f"{label} {text}")
        else:
            are_people = has_role(types[field], CHARACTER)
            words.append(f"and {text}" if are_people and after_people else text)
            after_people = are_people
    for pool, faces in request.faces.items() if request.mode != "resolve" else ():
        shown = ("?" if face is None else str(face) for face in faces)
        details.append(f"{Term(pool).in_words()} {', '.join(shown)}")
    if actor and not command.for_another and (who := actor_of(command)):
        words.insert(0, f"{names_in_words(who, name)}:")
    return CommandSummary(capital(" ".join(words)), details, request.how, request.secret)


def command_part(line: str, request: Request[Command], name: Namer) -> CommandText:
    """Return a message part that is `line` at a terminal, and the request's summary on a page."""
    return CommandText(line, summary_of(request, name, actor=True).text)


def cited_command(entry: Entry, name: Namer) -> CommandText:
    """Return a message part for an entry's command, to be quoted within a sentence."""
    summary = summary_of(entry.request(entry.command), name, actor=True).text
    kind = "the declaration " if entry.mode == "declare" else ""
    author = f", by {player_from_id(entry.seat).name}" if entry.seat else ""
    return CommandText(typed(entry), f"{kind}“{summary}”{author}")


def names_in_words(word: str, name: Namer) -> str:
    """Name whoever a command's word means: an id, a group, or a list such as thug1-3,joe.

    An opponent may be given with the skill that they use, as WHO:SKILL.
    """
    who, _, skill = word.partition(":")
    ids = members_of(who)
    names = [name(each).name for each in ids]
    one_group = len({split_number(each)[0] for each in ids}) == 1
    text = short_list(names) if one_group or names[3:] else series(names)
    return f"{text} with {Term(skill).in_words()}" if skill else text


def _value_in_words(value: str, hint: object, name: Namer) -> str:
    if has_role(hint, CHARACTER):
        return names_in_words(value, name)
    if has_role(hint, PLAYER) or ask_of(hint).choices in (Source.PLAYERS, Source.PROPOSERS):
        return player_from_id(value).name
    if has_role(hint, NAME_OR_ID) and value == slug(value):
        return Term(value).in_words()
    if has_role(hint, TERM) or _is_choice(hint):
        key, _, setting = value.partition("=")
        return f"{Term(key).in_words()} {setting}".strip()
    return value


def _is_choice(hint: object) -> bool:
    return get_origin(hint) is Literal or any(map(_is_choice, get_args(hint)))
