"""Making characters."""

import re

from pb_events.gangster import tables
from pb_events.gangster.commands import Add, Hero
from pb_events.gangster.events import CharacterMade
from pb_events.gangster.state import Decision, decides
from pb_events.gangster.tables import GUNS, STATS, Armour
from pb_events.model.names import choose
from pb_events.rules.joining import bring_on, identities, scores

_OWN_ARMOUR = re.compile(r"([a-z,]+)=([0-9]{1,3})")


@decides
def make(decision: Decision, command: Hero | Add) -> None:
    stats = tuple((stat, getattr(command, stat)) for stat in STATS)
    skills = scores(command.skill, "pistol=4")
    for name, score in (*stats, *skills):
        if score not in tables.SCORES:
            decision.refuse("scores", f"{name} runs from 1 to 10, not {score}.", "Change it.", name)
    weapons = tuple(choose(kind, [*GUNS, "knife"], "weapon") for kind in command.weapon)
    worn = [_armour(typed) for typed in command.armour]
    armour = tuple(
        (location, sum(piece.absorbs for piece in worn if part in piece.covers))
        for part, locations in tables.PARTS.items()
        for location in locations
    )
    save = command.shock_save
    if save is None:
        save = command.endurance + tables.SHOCK_SAVE
    ammunition = tuple((kind, GUNS[kind].holds) for kind in weapons if kind in GUNS)
    penalty = sum(piece.melee for piece in worn)
    for identity in identities(decision, command):
        made = CharacterMade(identity, stats, skills, save, weapons, ammunition, armour, penalty)
        bring_on(decision, command, made)


def _armour(typed: str) -> Armour:
    """A piece from the table, or one of their own as PARTS=POINTS."""
    if own := _OWN_ARMOUR.fullmatch(typed.lower().replace(" ", "")):
        parts = tuple(choose(part, tables.PARTS, "part of the body") for part in own[1].split(","))
        return Armour(parts, int(own[2]))
    return tables.ARMOUR[choose(typed, tables.ARMOUR, "armour")]
