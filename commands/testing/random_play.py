"""Seeded random play for any game, over all its writing verbs, made from their parameters."""

from collections.abc import Container, Iterator
from random import Random

from msgspec import NODEFAULT

from commands.language.catalog import Verb
from commands.language.completion import offers
from commands.language.help import about
from commands.language.parameters import Dice, Parameter
from commands.language.words import split
from commands.main import CATALOG
from commands.testing.table import Table
from pb_events import BadUsage, Campaign, Refusal
from pb_events.commands import Act
from projections.formatting.command_text import quoted

_OFTEN = {
    "shoot": 12,
    "attack": 12,
    "next": 5,
    "go": 5,
    "fight": 6,
    "strike": 4,
    "pass": 3,
    "aid": 2,
    "crisis": 2,
    "add": 2,
}
_SELDOM = {
    "new": 0,
    # Tests go on asking for the players by the names that they began with.
    "rename-player": 0,
    "adventure": 0.05,
    "scene": 0.3,
    "cease": 0.7,
    "remove": 0.4,
    "rewind": 0.3,
    "surrender": 0.3,
}
_USUALLY_GIVEN = {("item", "with_"), ("item", "text"), ("track", "of"), ("track", "add")}
_WORDS = {
    "for_": ["A favour"],
    "name": ["thug", "punk", "Ann", "Big Al", "thug1"],
    "player": ["red", "blue", "green"],
    "label": ["blinded", "soaked"],
    "duration": ["9s", "40m", "8h", "3d", "2w"],
    "expression": ["d20", "3d6+1", "1d10!"],
    "deals": ["2d6", "3d6+1", "5"],
    "skills": ["medical=trained"],
    "other": ["spd"],
    "scenario": ["bank-job"],
    "open": ["1", "2", "3"],
    "amount": ["3", "1d6"],
    "mod": ["-5", "3:luck"],
    "vs_mod": ["-1"],
    "skill": ["combat=3", "combat=expert", "pistol", "agility"],
    "value": ["0", "1", "5", "25", "yes", "no", "none", "mortal", "minor", "dropped", "-3"],
    "point": ["r1p4", "r2", "12", "s1r1p2"],
}
# Tests look for the characters' names and ids in text, so no item or track shares one.
_WORDS_BY_VERB = {
    ("item", "name"): ["key", "map", "Ledger", "Sealed Letter", "reel2"],
    ("track", "name"): ["alarm", "heat", "Flood", "Rising Tide", "fuse2"],
}
_FIELDS = [
    "alive",
    "wound",
    "weapons.0.state",
    "honour",
    "spd",
    "hp",
    "stats.end",
    "hidden",
    "alias",
]


def random_line(campaign: Campaign, random: Random, skip: Container[str] = ()) -> str:
    # Sorted, since their own order follows that in which other tests have imported the rules.
    verbs = [v for n, v in sorted(CATALOG.of(campaign.game).items()) if v.command and n not in skip]
    (verb,) = random.choices(verbs, [_weight(verb) for verb in verbs])
    words = [verb.name]
    chances = {"odds": 0, "json": 0, "force": 0.06, "secret": 0.04, "reroll": 0.02, "hostage": 0.05}
    # Tests expect an undo to take back any line, which it does not do for a revision.
    chances |= {"revise": 0, "open": 0.05, "offstage": 0.05}
    for p in verb.parameters:
        usual = 0.8 if p.positional else 0.3 if verb.name.startswith(("honour", "blast")) else 0.08
        usual = 0.6 if (verb.name, p.name) in _USUALLY_GIVEN else usual
        chance = 0.02 if p.type == Dice else chances.get(p.name, usual)
        if p.default is NODEFAULT or random.random() < chance:
            words += [] if p.positional else [p.flags[0]]
            words += [] if p.bare is bool else [quoted(_value(campaign, verb, p, random))]
    return " ".join(words)


def _weight(verb: Verb) -> float:
    # An outside game has few actions of its own, and they are what its author wants tried.
    is_outside = verb.target.__module__.partition(".")[0] != "pb_events"
    is_action = verb.command and issubclass(verb.command, Act)
    return (_OFTEN | _SELDOM).get(verb.name, 8 if is_outside and is_action else 1)


def _value(campaign: Campaign, verb: Verb, p: Parameter, random: Random) -> object:
    waiting = campaign.game.to_act(campaign.state)
    if p.name == "who" and waiting and random.random() < 0.7:
        return waiting[0] if not campaign.game.simultaneous else random.choice(waiting)
    if p.type == Dice:
        return random.choice(["1", "x", "6,x,x", "10,3"])
    if p.bare is int and not offers(campaign, verb, p):
        return random.choice([1, 2, 3, 5, 5, 10, 10, 15, 40])
    if p.name == "field" and random.random() < 0.6:
        return random.choice(_FIELDS)
    known = [word for word in offers(campaign, verb, p) if not word.endswith("=")]
    words = _WORDS_BY_VERB.get((verb.name, p.name)) or _WORDS.get(p.name)
    return random.choice(known or words or _in_example(campaign, verb, p))


def _in_example(campaign: Campaign, verb: Verb, p: Parameter) -> list[str]:
    """Return the values that the example in a verb's help gives a parameter, or else some words."""
    words = split(about(campaign.game, verb.name)["example"])[len(verb.name.split()) :]
    given = None if p.is_prose else (verb.parser.parse(words) or {}).get(p.name)
    return list(given if isinstance(given, tuple) else [given]) if given else ["Look out"]


def play(
    table: Table, seed: int, commands: int, skip: Container[str] = ()
) -> Iterator[tuple[str, bool]]:
    """Play random lines, and yield each with whether it was accepted."""
    random = Random(seed)
    for _ in range(commands):
        line = random_line(table.campaign, random, skip)
        if "declare" not in skip and table.campaign.state.fighting and random.random() < 0.15:
            line = f"declare {line}"
        if "amend" not in skip and random.random() < 0.03:
            entry = max(table.head - random.randrange(12), 2)
            line = f"amend {entry} {random.choice(['--drop', f'--insert -- {line}', f'-- {line}'])}"
        try:
            table(line)
        except (Refusal, BadUsage):
            yield line, False
        else:
            yield line, True
