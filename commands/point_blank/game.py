"""Point Blank's reading verbs, and the words that complete its options."""

from collections.abc import Sequence

from commands.language.catalog import Extras
from pb_events.point_blank import tables
from pb_events.point_blank.decision import weapon_kinds
from pb_events.point_blank.state import Encounter

_WORDS: dict[str, Sequence[str]] = {
    "as_": list(tables.MINOR_KINDS),
    "rule name": list(tables.SWITCHES),
    "honour lose for_": list(tables.OFFENCES),
    "honour redeem for_": list(tables.OFFENCES),
    "stat": tables.STATS,
    "tag": ("innocent", "cop", "friend", "honourable"),
    "archetype": (
        "cop",
        "undercover",
        "assassin",
        "criminal",
        "lawman",
        "bounty-hunter",
        "gambler",
    ),
    "dodge amount": [str(dodge) for dodge in tables.DODGES],
}


def choices(verb: str, field: str, state: Encounter) -> Sequence[str]:
    skills = tables.SKILLS[state.setting]
    if (verb, field) == ("check", "skill"):
        return [*skills, *tables.STATS]
    if field == "skill":
        return [f"{skill}=" for skill in skills]
    if field == "train":
        return [name for name, skill in skills.items() if skill.training]
    if field in ("weapon", "like"):
        return weapon_kinds(state)
    return _WORDS.get(f"{verb} {field}") or _WORDS.get(field, ())


EXTRAS = Extras(
    functions={
        "honour audit": "commands.point_blank.audit:audit",
        "threat": "commands.point_blank.forecasts:threat",
        "simulate": "commands.point_blank.forecasts:simulate",
    },
    odds="commands.point_blank.forecasts:odds",
    choices=choices,
)
