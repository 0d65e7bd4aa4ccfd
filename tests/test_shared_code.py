"""Shared code and templates name no verb, field or idea that belongs to one game."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import get_type_hints

from commands.language.catalog import verbs_of
from pb_events.games import FOLDERS, load_game
from pb_events.model.command import tag_of
from pb_events.rules.parts.hit_points import Combatant
from projections.board import Card
from projections.game_views import views_of

ROOT = Path(__file__).parents[1]

ORDINARY = """
    actions aim apart attribute auto award bind blind blocked both bound burst checked close
    condition dark defend dismiss distance double down draw drew drive drop dropped duration effect
    empty end every finish finished from guard harmed head holds int last learn level levels
    location lose marked me other out part pb points reached ready release reloaded rounds save
    setting share short spared stop struck style suppress surrendered swap treated victim vs waited whole
    wound with wounds yielded
"""
"""One game's words that are also plain English or HTML. Shared code may use, but not test, them."""

_SPOT = {"hostage", "platform"}
EXCEPTIONS = {
    # `Spot` is stored, and has the circumstances of every game.
    "pb_events/model/state.py": _SPOT,
    "pb_events/rules/places.py": _SPOT,
    "projections/board.py": _SPOT,
    "projections/board_text.py": _SPOT,
    "projections/secrets.py": _SPOT,
    "projections/text/changes.py": _SPOT,
    "commands/web/tiles.py": _SPOT,
    # The story ranks the harms of every game on one scale, and has one list of kinds of attack.
    "projections/story/facts.py": {"absorbed", "blast", "stunned", "wrecked"},
    # Windows reserves this name for a device.
    "commands/home/library.py": {"con"},
    # American spellings are accepted for any word.
    "pb_events/model/names.py": {"honour"},
    # A proposed hero's JSON has `points_left`, from the `unspent` of a point-buy game.
    "commands/verbs/proposing.py": {"points_left", "unspent"},
    "commands/web/previews.py": {"points_left", "unspent"},
}

HOMONYMS = {
    "pb_events/journal/transfer.py": {"end"},
    "projections/story/passages.py": {"victim"},
    "projections/views/spans.py": {"last"},
}
"""Values of shared code's own that happen to be spelt like a game's word."""


def vocabulary(system):
    """Return a game's own verbs, dice, events and fields, and those that it takes from the core."""
    game, own, shared = load_game(system), set(), set(Card.__annotations__)
    # The ready-made parts have hit points, and "attack" is the purpose of a roll in every game.
    shared |= {*Combatant.__struct_fields__, "attack"}
    for kind in (*game.deciders, *game.events):
        for base in (base for base in kind.__mro__ if base.__module__.startswith("pb_events.")):
            words = own if base.__module__.startswith(f"pb_events.{FOLDERS[system]}.") else shared
            words.update(tag_of(base).split())
            if kind in game.deciders or words is shared:
                words.update(base.__struct_fields__, getattr(base, "dice", ()))
    card = get_type_hints(views_of(game).sheets.card)["return"]
    own.update(getattr(card, "__annotations__", ()))
    own.update(function.__name__ for function in verbs_of(game).functions)
    return {word.rstrip("_") for word in own}, {word.rstrip("_") for word in shared}


@cache
def words_of_one_game():
    own, shared = zip(*map(vocabulary, FOLDERS), strict=True)
    games = Counter(word for words in own for word in words)
    return {word for word, count in games.items() if count == 1}.difference(*shared)


def shared_files():
    for package in ("pb_events", "projections", "commands"):
        for path in sorted((ROOT / package).rglob("*")):
            name = path.relative_to(ROOT)
            is_shared = name.parts[1] not in (*FOLDERS.values(), "testing")
            if is_shared and path.suffix in (".py", ".html", ".js", ".css"):
                yield name.as_posix(), path.read_text("utf-8")


def named_in(text):
    text = text.lower().replace("sys.platform", "")
    return (words_of_one_game() - set(ORDINARY.split())) & set(re.findall(r"\w+", text))


def compared_in(source):
    comparisons = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Compare))
    parts = (part for comparison in comparisons for part in ast.walk(comparison))
    texts = (p.value for p in parts if isinstance(p, ast.Constant) and isinstance(p.value, str))
    return words_of_one_game() & {text.rstrip("_") for text in texts}


def test_the_search_finds_each_games_words():
    assert named_in("<p>Honour, a quirk and the threat</p>") == {"honour", "quirk", "threat"}
    assert named_in(".cleave, .ambushed, .provoke, .iq {}") == {
        *("cleave", "ambushed", "provoke", "iq")
    }
    assert compared_in('if p.name in ("aim", "name"): pass') == {"aim"}


def test_no_shared_file_names_a_word_of_one_game():
    found = {name: named_in(text) - EXCEPTIONS.get(name, set()) for name, text in shared_files()}

    assert {name: words for name, words in found.items() if words} == {}


def test_no_shared_code_compares_a_value_with_a_word_of_one_game():
    found = {
        name: compared_in(text).difference(EXCEPTIONS.get(name, ()), HOMONYMS.get(name, ()))
        for name, text in shared_files()
        if name.endswith(".py")
    }

    assert {name: words for name, words in found.items() if words} == {}
