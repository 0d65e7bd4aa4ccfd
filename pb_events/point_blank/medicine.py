"""First aid, hospital, and the roll that ends a crisis."""

from pb_events.errors import Refusal
from pb_events.events import Modifier
from pb_events.point_blank import acting, tables
from pb_events.point_blank.clock import pass_time, require_no_crisis
from pb_events.point_blank.commands import Aid, Crisis, Hospital
from pb_events.point_blank.deaths import die
from pb_events.point_blank.events.harm import Admitted, CrisisSurvived, Relieved, Treated
from pb_events.point_blank.rolls import roll_under
from pb_events.point_blank.state import Character
from pb_events.point_blank.tables import WOUNDS, one_better
from pb_events.point_blank.turn import Turn
from pb_events.point_blank.wounds import ease, roll_crisis
from pb_events.turn import read_mods


def aid(turn: Turn, command: Aid) -> None:
    state, medic, patient = turn.state, turn.one(command.who), turn.one(command.patient)
    acting.actors(turn, medic.id, "aid")
    _require_wound(patient)
    wound, takes = patient.wound, WOUNDS[patient.wound].timer
    if not takes:
        turn.refuse(
            "first-aid", f"A {wound} wound cannot be treated.", "It heals with rest.", patient.id
        )
    elif state.fighting and wound != "mortal":
        message = f"A {wound} wound takes too long to treat in a fight."
        turn.refuse("aid-in-fight", message, "Only a mortal one can be. `cease` first.", patient.id)
    if not state.fighting and patient.crisis_in != 0:
        require_no_crisis(turn)
    modifiers = read_mods(command.mod)
    if patient.aid_attempts:
        earlier = tables.EARLIER_AID * patient.aid_attempts
        modifiers.append(Modifier("earlier attempts", earlier, "first-aid"))
    success = roll_under(turn, medic, "aid", "medical", modifiers, target=patient.id).success
    turn.emit(Treated(medic.id, patient.id, bool(success)))
    if success:
        coming = [relief.wound for relief in state.reliefs if relief.target == patient.id]
        better = one_better(coming[-1] if coming and coming[-1] != "none" else wound)
        timed = WOUNDS[better].timer and patient.in_hospital is None
        crisis_in = roll_crisis(turn, medic.id, patient.id, better) if timed else None
        if state.fighting:
            turn.emit(Relieved(patient.id, better, crisis_in))
        else:
            ease(turn, patient, better, "aid", crisis_in)
    if takes and not state.fighting:
        pass_time(turn, takes, patient.id)


def hospital(turn: Turn, command: Hospital) -> None:
    named = turn.many(command.who)
    patients = [c for c in named if c.alive and c.wound != "none" and c.in_hospital is None]
    if not patients:
        _require_wound(named[0])
        raise Refusal(f"{named[0].name} is already in hospital.", "Let time pass with `wait 8h`.")
    if turn.state.fighting:
        turn.refuse("hospital", "Nobody reaches a hospital in mid-fight.", "End it with `cease`.")
    for patient in patients:
        turn.emit(Admitted(patient.id))


def crisis(turn: Turn, command: Crisis) -> None:
    patient = turn.one(command.who)
    if patient.crisis_in != 0 or not patient.alive:
        _require_wound(patient)
        message = f"{patient.name} has no crisis due."
        turn.refuse("crisis", message, "`wait` and `next` stop when one is.", patient.id)
    if roll_under(turn, patient, "crisis", "str", read_mods(command.mod)).success:
        turn.emit(CrisisSurvived(patient.id))
    else:
        die(turn, patient, patient.wounded_by, "crisis")


def _require_wound(patient: Character) -> None:
    if not patient.alive:
        raise Refusal(f"{patient.name} is dead.", f"If not, say so: `set {patient.id} alive yes`.")
    if patient.wound == "none":
        raise Refusal(f"{patient.name} has no wound.", "`status` shows who has.")
