"""What the forms in forms.html show. Each function is given the state as the player knows it."""

from collections.abc import Iterator
from typing import NamedTuple

from pb_events.point_blank import tables, trades
from pb_events.point_blank.commands import Dodge
from pb_events.point_blank.decision import arms_of
from pb_events.point_blank.game import GAME
from pb_events.point_blank.players import hero_of
from pb_events.point_blank.skills import cost_of
from pb_events.point_blank.state import Character, Encounter
from projections.formatting.lines import counted

_STATS = {
    "str": ("Strength", "From 15 you hit harder and take less damage. Under 10, the reverse."),
    "spd": ("Speed", "Actions a round: 1, or 2 from 10, 3 from 15 and 4 at 20. Raises Combat."),
    "edu": ("Education", "Raises the skills that are learnt from books, such as Medical."),
    "exp": ("Experience", "Raises the skills that are learnt by living, such as Awareness."),
}
_HARMLESS = {"none": "no wound at all", "flesh": "a flesh wound, which has no penalty"}


class Choice(NamedTuple):
    value: str
    label: str
    note: str = ""


def shoot(state: Encounter, player: str, who: str) -> dict[str, object]:
    hero = state.characters[who]
    held = [arms_of(state, weapon.kind) for weapon in hero.weapons if weapon.held]
    options = _attack(state, hero) | {
        "two_handed": any(arms.one_hand for arms in held),
        "rapid": any(arms.shots > 1 for arms in held),
    }
    return {
        "options": options,
        "guns": list(_guns(state, hero)),
        "spare": [weapon.kind for weapon in hero.weapons if weapon.place == "carried"],
        "notes": {c.id: _in_the_way(state, c) for c in state.characters.values()},
    }


def strike(state: Encounter, player: str, who: str) -> dict[str, object]:
    hero = state.characters[who]
    return _attack(state, hero) | {"martial_artist": "martial-arts" in hero.training}


def _attack(state: Encounter, hero: Character) -> dict[str, object]:
    dodges = [str(amount) for amount in tables.DODGES if amount <= hero.dodge_cap]
    declared = (GAME.read_request(d.request).command for d in state.declared if hero.id in d.actors)
    dodging = next((each.amount for each in declared if isinstance(each, Dodge)), hero.dodge)
    return {
        "dodges": [Choice(n, "None" if n == "0" else n, trades.dodge(n)) for n in dodges],
        "dodging": str(dodging),
        "failed_stunt": tables.FAILED_STUNT,
    }


def _guns(state: Encounter, hero: Character) -> Iterator[Choice]:
    """Yield each hand that holds a gun, and both if both do. A value is the option to give."""
    held = {weapon.place: weapon for weapon in hero.weapons if weapon.held}
    guns = {hand: w for hand, w in held.items() if arms_of(state, w.kind).shots}
    for hand, gun in sorted(guns.items()):
        arms = arms_of(state, gun.kind)
        notes = [trades.damage(arms)]
        if hand == "off":
            notes.append(f"{tables.OFF_HAND} to hit")
        if arms.one_hand and len(held) > 1:
            notes.append(f"{arms.one_hand} to hit while your other hand is full")
        if gun.jammed:
            notes = ["out of action until you reload"]
        name = f"{hand.capitalize()} hand: {gun.kind.replace('-', ' ')}"
        yield Choice("--off-hand" if hand == "off" else "", name, "; ".join(notes))
    if len(guns) > 1:
        note = f"fires both; the off hand's shots are at {tables.OFF_HAND}"
        yield Choice("--both", "Both hands", note)


def _in_the_way(state: Encounter, target: Character) -> str:
    """Word what makes a target harder to shoot, and name any hostage whom a shot endangers."""
    notes, spot = [], target.place
    if spot and (hostage := state.characters.get(spot.hostage)) and hostage.alive:
        notes.append(f"Behind a hostage: you may hit {hostage.person.name}")
    if spot and spot.cover in tables.COVER:
        notes.append(f"{spot.cover} cover, {tables.COVER[spot.cover]}")
    if target.dodge:
        notes.append(f"dodging, -{target.dodge}")
    return "; ".join(notes)


def hero(state: Encounter, player: str, who: str) -> dict[str, object]:
    skills: dict[str, dict[str, list[Choice]]] = {}
    for name, skill in tables.SKILLS[state.setting].items():
        free, *bought = list(tables.LEVELS)[skill.common :]
        levels = [Choice("", f"{free.capitalize()}: 0")]
        for level in bought:
            price = cost_of(state.setting, name, level)
            levels.append(Choice(f"{name}={level}", f"{level.capitalize()}: {price}"))
        skills.setdefault(_STATS[skill.stat][0], {})[name] = levels
    return {
        "stats": _STATS,
        # The skills of Speed come first, because a fight uses them most.
        "skills": dict(reversed(skills.items())),
        "points": tables.SKILL_POINTS,
        "training": {name: each.training for name, each in tables.SKILLS[state.setting].items()},
        "training_cost": tables.TRAINING_COST,
    }


def spend(state: Encounter, player: str, who: str) -> dict[str, object]:
    own = hero_of(state, player)
    return {
        "offers": list(_purchases(state, own)) if own and own.alive else [],
        "price": tables.PRICE,
        "honour": state.players[player].honour if player in state.players else 0,
    }


def _purchases(state: Encounter, hero: Character) -> Iterator[Choice]:
    if (wound := hero.wound) != "none":
        better = tables.one_better(wound)
        row = tables.WOUNDS[better]
        lost = f" and costs {counted(row.actions_lost, 'action')}" if row.actions_lost else ""
        result = _HARMLESS.get(better, f"a {better} wound, which is {row.penalty} on rolls{lost}")
        yield Choice(f"--wound --from {wound}", f"Lessen your {wound} wound", f"to {result}")
    for stat, (name, _) in () if state.fighting else _STATS.items():
        score = hero.stats[stat]
        yield Choice(f"--stat {stat}", f"Raise {name}", f"from {score} to {score + 1}")


FORMS = {"shoot": shoot, "strike": strike, "hero": hero, "honour spend": spend}
