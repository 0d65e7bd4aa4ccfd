"""Decide `set`, including the fields whose change affects other parts of a sheet."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from pb_events.commands import Set
from pb_events.errors import Refusal
from pb_events.messages import AtTerminal, Message, Suggestion, Term
from pb_events.model.command import Amount, Number
from pb_events.model.events import FieldSet, PassedOver
from pb_events.model.names import british, choose, player_from_id
from pb_events.model.notation import plain_dashes
from pb_events.point_blank.deaths import die, revive
from pb_events.point_blank.decision import Decision, decides, phases_fought, weapon_kinds
from pb_events.point_blank.events.actions import Defended
from pb_events.point_blank.events.harm import Admitted, Floored, GotUp, KnockedOut, Woke
from pb_events.point_blank.events.honour import HonourSet
from pb_events.point_blank.events.sheets import HandedOver, WeaponSet
from pb_events.point_blank.players import seat_of
from pb_events.point_blank.skills import change_stat, costs, points_left, skill_total
from pb_events.point_blank.state import Character, Weapon, Wound
from pb_events.point_blank.tables import LEVELS, SEVERITY, SKILLS, STAT_NAMES, STATS, WOUNDS
from pb_events.point_blank.wounds import ease, inflict, lessen
from pb_events.rules.fights import require_fight
from pb_events.rules.joining import player_name
from pb_events.rules.set_field import (
    full_path,
    held,
    read_value,
    set_field,
    settable,
    settle_field,
    value_for,
)


@decides
def set_(decision: Decision, command: Set) -> None:
    path = british(command.field.lower())
    if path == "honour":
        name, player = seat_of(decision, command.who, "who")
        honour = read_value(path, Number, value_for(decision, command, player.honour))
        decision.emit(HonourSet(name, honour - player.honour, decision.state.scene))
        return
    skills = SKILLS[decision.state.setting]
    head, _, key = path.partition(".")
    if not key and (head in skills or head in STATS or head in STAT_NAMES):
        head, key = "skills" if head in skills else "stats", head
    fields = {**settable(Character), **_SETTERS, "weapons": None}
    head = choose(head.replace("-", "_"), fields, "field")
    paths, typed_key = set(), key
    for character in decision.many(command.who):
        key = typed_key
        if head == "stats":
            key = choose(STAT_NAMES.get(key, key), STATS, "stat")
            typed = value_for(decision, command, character.stats[key])
            change_stat(decision, character, key, read_value(key, Amount, typed))
        elif head in ("skills", "levels"):
            key = choose(key, skills, "skill")
            typed = value_for(decision, command, character.skill(key))
            _set_skill(decision, character, key, typed)
        elif head == "weapons":
            _set_weapon(decision, character, key, value_for(decision, command, ""))
        elif head in _SETTERS and not key:
            typed = value_for(decision, command, _now(decision, character, head))
            _SETTERS[head](decision, character, typed)
        else:
            field = full_path(character, f"{head}.{key}" if key else head)
            key = field.partition(".")[2]
            typed = value_for(decision, command, held(character, field))
            if head in _AMOUNTS and plain_dashes(typed).strip().startswith("-"):
                raise Refusal(Message(Term(head), " cannot be negative."), "Give 0 or more.")
            if head == "training":
                _keep_to_budget(
                    decision, character, character.levels, read_value(head, tuple[str, ...], typed)
                )
            set_field(decision, character, field, typed)
        paths.add(f"{head}.{key}" if key else head)
    settle_field(decision, command, paths)


def _now(decision: Decision, character: Character, field: str) -> object:
    """Return the present value of a field in `_SETTERS`, in the units that `set` takes."""
    if field in ("down", "out"):
        return max(getattr(character, field) - phases_fought(decision.state), 0)
    return getattr(character, field, "")


def _keep_to_budget(
    decision: Decision, character: Character, levels: dict[str, str], training: Iterable[str]
) -> None:
    """Refuse a change of skills or training that costs more points and exceeds the budget.

    A stored entry that is being decided again is not checked, unless it was overruled.
    """
    setting = decision.state.setting
    spent = sum(costs(setting, character.levels, character.training).values())
    dearer = sum(costs(setting, levels, training).values()) > spent
    if character.central and dearer and (decision.excused or not decision.exact):
        points_left(decision, levels, training)


def _set_skill(decision: Decision, character: Character, skill: str, typed: str) -> None:
    if (level := typed.strip().lower()) in LEVELS:
        _keep_to_budget(decision, character, character.levels | {skill: level}, character.training)
        decision.emit(FieldSet(character.id, f"levels.{skill}", level))
        total = skill_total(level, character.stats[SKILLS[decision.state.setting][skill].stat])
    else:
        total = read_value(skill, Number, typed)
    decision.emit(FieldSet(character.id, f"skills.{skill}", total))


def _set_weapon(decision: Decision, character: Character, key: str, typed: str) -> None:
    number, _, part = key.partition(".")
    weapons = character.weapons
    slots = [str(slot) for slot in range(len(weapons))]
    if part != "state":
        slots.append(str(len(weapons)))
    if number not in slots or part not in ("", "kind", "state"):
        raise Refusal(
            Message(character.person, " has no such weapon to set."),
            f"Try weapons.N.state or weapons.N.kind. N counts from 0, and {len(weapons)} adds one.",
        )
    slot = int(number)
    old = weapons[slot] if slot < len(weapons) else Weapon("")
    free = character.free_hands
    weapon: Weapon | None
    if part != "state":
        kind = choose(typed, [*weapon_kinds(decision.state), "none"], "weapon")
        place = old.place if old.kind or not free else free[0]
        weapon = None if kind == "none" else Weapon(kind, place)
    elif (state := choose(typed, ("ready", "out", "dropped", "carried"), "state")) in _HELD:
        if not (old.held or free):
            holster, drop = Suggestion("holster", "Holster"), Suggestion("drop", "Drop")
            raise Refusal(
                Message(character.person, " has both hands full."),
                Message(holster, " or ", drop, " one first."),
            )
        weapon = Weapon(old.kind, old.place if old.held else free[0], state == "out")
    else:
        weapon = replace(old, place=state)
    decision.emit(WeaponSet(character.id, slot, weapon))


def _set_wound(decision: Decision, character: Character, typed: str) -> None:
    wound: Wound = read_value("wound", Wound, typed)
    if not character.central:
        raise Refusal(
            Message(character.person, " is minor, and takes no wounds."), "Set stunned or alive."
        )
    if SEVERITY[wound] > SEVERITY[character.wound]:
        inflict(decision, character, wound)
    elif wound != character.wound:
        if character.wound == "fatal":
            revive(decision, character)
        lessen(decision, character, wound, "referee")
        if character.wakes_in is not None:
            decision.emit(Woke(character.id))


def _set_alive(decision: Decision, character: Character, typed: str) -> None:
    if not read_value("alive", bool, typed):
        if character.alive:
            die(decision, character)
        return
    revive(decision, character)
    if character.wound == "fatal":
        ease(decision, character, "mortal", "referee")
    elif character.crisis_in == 0:
        decision.emit(FieldSet(character.id, "crisis_in", None))


def _set_unconscious(decision: Decision, character: Character, typed: str) -> None:
    if read_value("unconscious", bool, typed):
        decision.emit(KnockedOut(character.id))
    elif character.unconscious:
        decision.emit(Woke(character.id))


def _set_actions(decision: Decision, character: Character, typed: str) -> None:
    actions = read_value("actions", Amount, typed)
    # A wounded character's new number of actions lasts only as long as the wound does.
    if not WOUNDS[character.wound].actions_lost:
        decision.emit(FieldSet(character.id, "full_actions", actions))
    decision.emit(FieldSet(character.id, "actions", actions))


def _set_hospital(decision: Decision, character: Character, typed: str) -> None:
    if read_value("hospital", bool, typed):
        decision.emit(Admitted(character.id))
    else:
        decision.emit(FieldSet(character.id, "in_hospital", None))


def _set_defending(decision: Decision, character: Character, typed: str) -> None:
    if not read_value("defending", bool, typed):
        hint = Message(
            "Take it back with ", Suggestion("undo", "Undo"), AtTerminal(" or `amend`"), "."
        )
        raise Refusal("A defence lasts the phase.", hint)
    require_fight(decision)
    decision.emit(Defended(character.id))


def _set_player(decision: Decision, character: Character, typed: str) -> None:
    if not character.central:
        raise Refusal(
            Message(character.person, " is minor."), "A player's character needs a full sheet."
        )
    player = "" if typed.lower() == "none" else player_name(decision, typed)
    state, former = decision.state, character.player
    decision.emit(HandedOver(character.id, player))
    playing = {c.player for c in state.characters.values()}
    if former and former not in playing and (honour := state.players[former].honour):
        hint = "If it is the same person, undo this and rename the player."
        message = Message(f"The {honour} Honour stays with ", player_from_id(former), ". ", hint)
        decision.emit(PassedOver("Honour", message.in_words()))


def _set_floored(decision: Decision, character: Character, typed: str, field: str) -> None:
    """Set how many more phases a character is down or out. The sheet stores the last such phase."""
    if phases := read_value(field, Amount, typed):
        require_fight(decision)
        until = phases_fought(decision.state) + phases
        decision.emit(Floored(character.id, until, out=field == "out"))
    else:
        decision.emit(GotUp(character.id, standing=field == "down"))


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
_SETTERS: dict[str, Callable[[Decision, Character, str], None]] = {
    "wound": _set_wound,
    "alive": _set_alive,
    "unconscious": _set_unconscious,
    "actions": _set_actions,
    "hospital": _set_hospital,
    "defending": _set_defending,
    "player": _set_player,
    "down": partial(_set_floored, field="down"),
    "out": partial(_set_floored, field="out"),
}
