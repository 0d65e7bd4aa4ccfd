"""Making heroes, villains and minor characters."""

from typing import Any

from pb_events import stagecraft
from pb_events.casting import bring_on, identities, pairs, scores
from pb_events.commands import Remove
from pb_events.dice import throw_of
from pb_events.events import Rolled
from pb_events.names import choose, slug
from pb_events.point_blank import tables
from pb_events.point_blank.commands import Add, Hero, Make, Villain
from pb_events.point_blank.events.sheets import CharacterMade, Unseated
from pb_events.point_blank.tables import LEVELS, SKILLS, STATS, stat_row
from pb_events.point_blank.turn import Turn, weapon_kinds


def make_central(turn: Turn, command: Hero | Villain) -> None:
    (identity,) = identities(turn, command, central=True)
    stats = {stat: _stat(turn, identity.id, stat, getattr(command, stat)) for stat in STATS}
    skills = SKILLS[turn.state.setting]
    levels = {name: "trained" for name, skill in skills.items() if skill.common}
    for typed, level in pairs(command.skill, "combat=expert"):
        name = choose(typed, skills, "skill")
        levels[name] = choose(level, LEVELS, "skill level")
        if skills[name].common and levels[name] == "untrained":
            turn.refuse("skill-levels", f"Everyone is trained in {name}.", "Leave it out.", name)
    training = _training(turn, command)
    spent = tables.TRAINING_COST * len(training) + sum(
        LEVELS[level].common_cost if skills[name].common else LEVELS[level].cost
        for name, level in levels.items()
    )
    if spent > tables.SKILL_POINTS:
        turn.refuse(
            "skill-budget",
            f"Those skills cost {spent} points, and there are {tables.SKILL_POINTS}.",
            "Lower a level, or leave out a skill or a training.",
        )
    made = CharacterMade(
        identity,
        "hero" if identity.player else "villain",
        (stats["str"], stats["spd"], stats["edu"], stats["exp"]),
        stat_row(stats["spd"]).actions,
        skills=tuple((n, skill_total(level, stats[skills[n].stat])) for n, level in levels.items()),
        levels=tuple(levels.items()),
        training=training,
        unspent=max(tables.SKILL_POINTS - spent, 0),
        toughness=stat_row(stats["str"]).toughness,
        archetype=slug(command.archetype),
        drive=command.drive,
        quirk=command.quirk,
        flaw=command.flaw,
        **_gear(turn, command, ()),
    )
    bring_on(turn, command, made)


def add(turn: Turn, command: Add) -> None:
    name = choose(command.as_, tables.MINOR_KINDS, "kind of minor character")
    kind = tables.MINOR_KINDS[name]
    strength, speed, education, experience = (
        kind.stats if (given := getattr(command, stat)) is None else _stat(turn, "", stat, given)
        for stat in STATS
    )
    known = SKILLS[turn.state.setting]
    skills = [(choose(n, known, "skill"), total) for n, total in scores(command.skill, "combat=12")]
    training = _training(turn, command)
    gear = _gear(turn, command, (tables.DEFAULT_GUN[turn.state.setting],) if kind.armed else ())
    tags = ("innocent",) if name == "bystander" else ()
    for identity in identities(turn, command, tags=tags):
        made = CharacterMade(
            identity,
            name,
            (strength, speed, education, experience),
            stat_row(speed).actions if command.actions is None else command.actions,
            skills=tuple(skills),
            other_skills=kind.skills,
            training=training,
            toughness=kind.toughness,
            effect=kind.effect if command.effect is None else command.effect,
            **gear,
        )
        bring_on(turn, command, made)


def remove(turn: Turn, command: Remove) -> None:
    """A scenario's hero who is sent off before its first fight was a spare, with no player."""
    state = turn.state
    players = {character.player for character in turn.many(command.who) if character.player}
    stagecraft.remove(turn, command)
    if state.cue == state.scene == 1 and not state.round:
        for player in sorted(players - {c.player for c in state.characters.values()}):
            turn.emit(Unseated(player))


def skill_total(level: str, stat: int) -> int:
    return LEVELS[level].base + LEVELS[level].adds * stat_row(stat).skill_add


def _stat(turn: Turn, who: str, stat: str, given: int | None) -> int:
    if given is None:
        return _roll_stat(turn, who, stat)
    if given not in tables.STAT_RANGE:
        turn.refuse("stats", f"A stat is from 4 to 20, not {given}.", f"Change --{stat}.", stat)
    return given


def _roll_stat(turn: Turn, who: str, stat: str) -> int:
    """2d10, rolling any 1 again, and starting over on a total under 10."""
    # A purpose for each stat, so that amending one leaves the dice of the others alone.
    purpose = f"{stat} stat"
    thrown: list[tuple[int, int]] = []
    pair: list[int] = []
    while len(pair) < 2 or sum(pair) < 10:
        if len(pair) == 2:
            pair = []
        face, draw = turn.dice.face(who, purpose, 10, "roll", None)
        thrown.append((face, draw))
        if face != 1:
            pair.append(face)
    turn.emit(Rolled(who, purpose, *throw_of(thrown), 10, total=sum(pair)))
    return sum(pair)


def _training(turn: Turn, command: Make) -> tuple[str, ...]:
    """Each is named by its skill or by itself: combat, or martial-arts."""
    offered = {n: s.training for n, s in SKILLS[turn.state.setting].items() if s.training}
    offered |= {training: training for training in offered.values()}
    return tuple(dict.fromkeys(offered[choose(n, offered, "training")] for n in command.train))


def _gear(turn: Turn, command: Make, default: tuple[str, ...]) -> dict[str, Any]:
    if command.armour not in tables.ARMOUR:
        turn.refuse(
            "armour", f"Armour is 5, 10, 15 or 20, not {command.armour}.", "Change --armour."
        )
    known = [*weapon_kinds(turn.state), "none"]
    kinds = [choose(typed, known, "weapon") for typed in command.weapon] or default
    # An empty hand keeps its place in the list, so what follows it is carried.
    weapons = tuple("" if kind in ("none", "unarmed") else kind for kind in kinds)
    return {"weapons": weapons, "armour": command.armour}
