"""Completion: the words that could come next, for the prompt, the shell and the pages."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from commands.language.catalog import Verb, first_words, named_system, second_words, verbs_of
from commands.language.parameters import Parameter
from commands.language.scripts import commands_of, read_script, shipped_scenarios
from commands.language.words import split
from pb_events import Campaign
from pb_events.errors import PbError
from pb_events.games import installed_games
from pb_events.model.asking import Source
from pb_events.model.field_roles import CHARACTER, has_role
from pb_events.model.game import AnyGame
from pb_events.model.names import HEROES, in_order
from pb_events.model.state import AnyStage, Character
from pb_events.rules.engine_dice import ENGINE_DICE
from pb_events.rules.set_field import settable
from projections.formatting.command_text import quoted

Finder = Callable[[Sequence[str]], tuple[Verb, list[str]]]


def offers(campaign: Campaign | None, verb: Verb, parameter: Parameter) -> list[str]:
    if campaign is None:
        return list(
            installed_games() if parameter.ask.choices is Source.GAMES else parameter.choices
        )
    return offers_in(campaign.game, campaign.state, parameter)


def offers_in(game: AnyGame, state: AnyStage, parameter: Parameter) -> list[str]:
    """Return the values to offer for a parameter in a state."""
    ask = parameter.ask
    if parameter.choices:
        return list(parameter.choices)
    if ask.choices is Source.SCENARIOS:
        return [name for name, system in adventures().items() if system == game.name]
    if ask.levels:
        return [f"{name}=" for name in ask.levels(state)]
    if has_role(parameter.type, CHARACTER):
        cast: list[Character] = [c for c in state.characters.values() if c.alive or ask.dead]
        groups = dict.fromkeys(HEROES if c.player else c.group for c in cast)
        return in_order([*(c.id for c in cast), *filter(None, groups)])
    choices = Source.PLAYERS if parameter.names_player else ask.choices
    sources = {**_SHARED_SOURCES, **verbs_of(game).choices}
    if choices is Source.GIFTS:
        return [*sorted(state.items), *sources.get(Source.WEAPONS, lambda state: ())(state)]
    if choices is Source.HOUSE_RULES:
        return [*sources.get(choices, lambda state: ())(state), ENGINE_DICE]
    if isinstance(choices, Source):
        choices = sources.get(choices, ())
    return list(choices(state) if callable(choices) else choices)


def adventures() -> dict[str, str]:
    """Return the name of each adventure that comes with pb, with the name of its game."""
    return {
        name: named_system(next(commands_of(read_script(path), name))[1])
        for name, path in shipped_scenarios().items()
    }


def _players(state: AnyStage) -> Iterable[str]:
    return dict.fromkeys(c.player for c in state.characters.values() if c.player)


def _sheet_fields(state: AnyStage) -> Iterator[str]:
    """Yield each field that `set` can change, and each key of a dict field as FIELD.KEY."""
    for character in state.characters.values():
        for field in settable(type(character)):
            name, value = field.replace("_", "-"), getattr(character, field)
            yield from (f"{name}.{key}" for key in value) if isinstance(value, dict) else [name]


_SHARED_SOURCES: dict[Source, Callable[[AnyStage], Iterable[str]]] = {
    Source.GAMES: lambda state: installed_games(),
    Source.PLAYERS: _players,
    Source.PROPOSERS: lambda state: state.proposed,
    Source.SHEET_FIELDS: lambda state: dict.fromkeys(_sheet_fields(state)),
    Source.MARKS: lambda state: {mark: 0 for c in state.characters.values() for mark in c.marks},
}


def next_words(
    text: str, verbs: Sequence[str], find: Finder, campaign: Campaign | None
) -> Iterator[tuple[str, str, int]]:
    """Yield each completion of the text's last word, its quoted form, and its start offset."""
    started = "" if text[-1:].isspace() else "".join(text.split()[-1:])
    try:
        words = split(text[: len(text) - len(started)])
        candidates = _candidates(words, started, verbs, find, campaign)
    except PbError:
        return
    for word in dict.fromkeys(candidates):
        if word.startswith(started.lower()):
            typed = word if word.startswith("-") else quoted(word)
            yield word, typed + ("" if word.endswith(("=", ":")) else " "), -len(started)


def _candidates(
    words: list[str], started: str, verbs: Sequence[str], find: Finder, campaign: Campaign | None
) -> list[str]:
    if "--" in words:
        words = words[words.index("--") + 1 :]
    if words[:1] == ["help"] or words in (["declare"], ["d"]):
        words = words[1:]
    if not words:
        return sorted(first_words(verbs))
    if len(words) == 1 and (rest := second_words(verbs, words[0].lower())):
        return rest
    verb, given = find(words)
    parameter = None if started.startswith("-") else _wanted(verb, given)
    if parameter is None:
        return [p.flags[0] for p in verb.parameters if not p.positional]
    return offers(campaign, verb, parameter)


def _wanted(verb: Verb, given: list[str]) -> Parameter | None:
    """Return the parameter that the next word would be a value of."""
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
