"""`set`, for the fields of a sheet from which others follow."""

from collections.abc import Callable

from msgspec.structs import replace

from pb_events.casting import good_name
from pb_events.commands import Amount, Number, Set
from pb_events.editing import held, read_value, set_field, settable, value_for
from pb_events.errors import Refusal
from pb_events.events import FieldSet, Revived
from pb_events.names import choose, slug
from pb_events.notation import plain_dashes
from pb_events.point_blank.characters import skill_total
from pb_events.point_blank.deaths import die
from pb_events.point_blank.events.actions import Defended
from pb_events.point_blank.events.harm import Admitted, Floored, GotUp, KnockedOut, Woke
from pb_events.point_blank.events.honour import DeathExcused, HonourSet
from pb_events.point_blank.events.sheets import HandedOver, StatChanged, WeaponSet
from pb_events.point_blank.players import seat_of
from pb_events.point_blank.state import Character, Weapon, Wound
from pb_events.point_blank.tables import (
    LEVELS,
    PHASES,
    SEVERITY,
    SKILLS,
    STAT_NAMES,
    STATS,
    WOUNDS,
    stat_row,
)
from pb_events.point_blank.turn import Turn, weapon_kinds
from pb_events.point_blank.wounds import actions_with, ease, inflict, roll_crisis
from pb_events.stagecraft import require_fight

Setter = Callable[[Turn, Character, str], None]


def set_(turn: Turn, command: Set) -> None:
    path = command.field.lower().replace("armor", "armour")
    if path in ("honour", "honor"):
        name, player = seat_of(turn, command.who, "who")
        points = read_value(path, Number, value_for(turn, command, player.honour)) - player.honour
        turn.emit(HonourSet(name, points, turn.state.scene))
        return
    skills = SKILLS[turn.state.setting]
    head, _, key = path.partition(".")
    if not key and (head in skills or head in STATS or head in STAT_NAMES):
        head, key = "skills" if head in skills else "stats", head
    head = choose(
        head.replace("-", "_"), {**settable(Character), **_SETTERS, "weapons": None}, "field"
    )
    for character in turn.many(command.who):
        if head == "stats":
            stat = choose(STAT_NAMES.get(key, key), STATS, "stat")
            typed = value_for(turn, command, character.stats[stat])
            change_stat(turn, character, stat, read_value(stat, Amount, typed))
        elif head in ("skills", "levels"):
            skill = choose(key, skills, "skill")
            _set_skill(turn, character, skill, value_for(turn, command, character.skill(skill)))
        elif head == "weapons":
            _set_weapon(turn, character, key, value_for(turn, command, ""))
        elif head in _SETTERS and not key:
            _SETTERS[head](turn, character, value_for(turn, command, _now(turn, character, head)))
        else:
            field = f"{head}.{key}" if key else head
            typed = value_for(turn, command, held(character, field))
            if head in _AMOUNTS and plain_dashes(typed).strip().startswith("-"):
                raise Refusal(f"{head} cannot be negative.", "Give 0 or more.")
            set_field(turn, character, field, typed)


def _now(turn: Turn, character: Character, field: str) -> object:
    """What a field with a setter of its own holds, in the terms that the setter takes."""
    if field in ("down", "out"):
        return max(getattr(character, field) - turn.state.round * PHASES - turn.state.phase, 0)
    return getattr(character, field, "")


def change_stat(turn: Turn, character: Character, stat: str, score: int) -> None:
    """Totals follow the stat, by as much as its row of the table changes."""
    was, now = stat_row(character.stats[stat]), stat_row(score)
    skills = tuple(
        (name, character.skill(name) + LEVELS[level].adds * (now.skill_add - was.skill_add))
        for name, level in character.levels.items()
        if SKILLS[turn.state.setting][name].stat == stat
    )
    toughness, full_actions = character.toughness, character.full_actions
    if stat == "str" and character.central:
        toughness += now.toughness - was.toughness
    if stat == "spd":
        full_actions = max(full_actions + now.actions - was.actions, 0)
    actions = actions_with(turn.state, full_actions, character.wound)
    turn.emit(StatChanged(character.id, stat, score, skills, toughness, full_actions, actions))


def _set_skill(turn: Turn, character: Character, skill: str, typed: str) -> None:
    if (level := typed.strip().lower()) in LEVELS:
        turn.emit(FieldSet(character.id, f"levels.{skill}", level))
        total = skill_total(level, character.stats[SKILLS[turn.state.setting][skill].stat])
    else:
        total = read_value(skill, Number, typed)
    turn.emit(FieldSet(character.id, f"skills.{skill}", total))


def _set_weapon(turn: Turn, character: Character, key: str, typed: str) -> None:
    number, _, part = key.partition(".")
    weapons = character.weapons
    slots = [str(slot) for slot in range(len(weapons))]
    if part != "state":
        slots.append(str(len(weapons)))
    if number not in slots or part not in ("", "kind", "state"):
        raise Refusal(
            f"{character.name} has no such weapon to set.",
            f"Try weapons.N.state or weapons.N.kind. N counts from 0, and {len(weapons)} adds one.",
        )
    slot = int(number)
    old = weapons[slot] if slot < len(weapons) else Weapon("")
    free = character.free_hands
    weapon: Weapon | None
    if part != "state":
        kind = choose(typed, [*weapon_kinds(turn.state), "none"], "weapon")
        place = old.place if old.kind or not free else free[0]
        weapon = None if kind == "none" else Weapon(kind, place)
    elif (state := choose(typed, ("ready", "out", "dropped", "carried"), "state")) in _HELD:
        if not (old.held or free):
            raise Refusal(
                f"{character.name} has both hands full.", "`holster` or `drop` one first."
            )
        weapon = Weapon(old.kind, old.place if old.held else free[0], state == "out")
    else:
        weapon = replace(old, place=state)
    turn.emit(WeaponSet(character.id, slot, weapon))


def _set_wound(turn: Turn, character: Character, typed: str) -> None:
    wound: Wound = read_value("wound", Wound, typed)
    if not character.central:
        raise Refusal(f"{character.name} is minor, and takes no wounds.", "Set stunned or alive.")
    if SEVERITY[wound] > SEVERITY[character.wound]:
        inflict(turn, character, wound)
    elif wound != character.wound:
        if character.wound == "fatal":
            _revive(turn, character)
        running = WOUNDS[wound].timer and character.crisis_in is not None
        crisis_in = roll_crisis(turn, character.id, character.id, wound) if running else None
        ease(turn, character, wound, "referee", crisis_in)
        if character.wakes_in is not None:
            turn.emit(Woke(character.id))


def _set_alive(turn: Turn, character: Character, typed: str) -> None:
    if not read_value("alive", bool, typed):
        if character.alive:
            die(turn, character)
        return
    _revive(turn, character)
    if character.wound == "fatal":
        ease(turn, character, "mortal", "referee")
    elif character.crisis_in == 0:
        turn.emit(FieldSet(character.id, "crisis_in", None))


def _revive(turn: Turn, character: Character) -> None:
    if character.alive:
        return
    turn.emit(Revived(character.id))
    for name, player in turn.state.players.items():
        for death in player.unjudged:
            if death.victim == character.id and (
                character.central or death.scene == turn.state.scene
            ):
                turn.emit(DeathExcused(name, death.victim, death.scene))


def _set_unconscious(turn: Turn, character: Character, typed: str) -> None:
    if read_value("unconscious", bool, typed):
        turn.emit(KnockedOut(character.id))
    elif character.unconscious:
        turn.emit(Woke(character.id))


def _set_actions(turn: Turn, character: Character, typed: str) -> None:
    actions = read_value("actions", Amount, typed)
    # For the wounded it lasts only as long as the wound does.
    if not WOUNDS[character.wound].actions_lost:
        turn.emit(FieldSet(character.id, "full_actions", actions))
    turn.emit(FieldSet(character.id, "actions", actions))


def _set_hospital(turn: Turn, character: Character, typed: str) -> None:
    admitted = read_value("hospital", bool, typed)
    turn.emit(Admitted(character.id) if admitted else FieldSet(character.id, "in_hospital", None))


def _set_defending(turn: Turn, character: Character, typed: str) -> None:
    if not read_value("defending", bool, typed):
        raise Refusal("A defence lasts the phase.", "Take it back with `undo` or `amend`.")
    require_fight(turn)
    turn.emit(Defended(character.id))


def _set_player(turn: Turn, character: Character, typed: str) -> None:
    if not character.central:
        raise Refusal(f"{character.name} is minor.", "A player's character needs a full sheet.")
    turn.emit(HandedOver(character.id, "" if typed.lower() == "none" else slug(good_name(typed))))


def _set_floored(field: str) -> Setter:
    """The referee gives the phases still to go; the sheet keeps the last one."""

    def setter(turn: Turn, character: Character, typed: str) -> None:
        state, phases = turn.state, read_value(field, Amount, typed)
        if phases:
            require_fight(turn)
            until = state.round * PHASES + state.phase + phases
            turn.emit(Floored(character.id, until, out=field == "out"))
        else:
            turn.emit(GotUp(character.id, standing=field == "down"))

    return setter


_HELD = ("ready", "out")
_AMOUNTS = {
    "crisis_in",
    "wakes_in",
    "in_hospital",
    "rested",
    "aid_attempts",
    "full_actions",
    "dodge",
}
_SETTERS: dict[str, Setter] = {
    "wound": _set_wound,
    "alive": _set_alive,
    "unconscious": _set_unconscious,
    "actions": _set_actions,
    "hospital": _set_hospital,
    "defending": _set_defending,
    "player": _set_player,
    "down": _set_floored("down"),
    "out": _set_floored("out"),
}
