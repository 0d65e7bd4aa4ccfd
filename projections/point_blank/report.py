"""Point Blank's events, as the referee needs them at the table."""

from collections.abc import Iterator, Sequence

from pb_events.events import Event, Rolled
from pb_events.names import in_order
from pb_events.point_blank.clock import crises_due
from pb_events.point_blank.events import actions, harm, honour, sheets
from pb_events.point_blank.gunplay import why_not
from pb_events.point_blank.state import Encounter
from pb_events.point_blank.tables import SEVERITY, STATS
from projections.point_blank.ledger import what_for
from projections.report import Reporter
from projections.rolls import Namer
from projections.text import Line, Tone, counted, duration, series, short_list

_RANK = SEVERITY | {"stunned": 1, "dead": 9}


def describe(event: Event, name: Namer) -> Line | None:
    return _action(event, name) or _harm(event, name) or _sheet(event, name) or _honour(event)


def _action(e: Event, name: Namer) -> Line | None:
    match e:
        case actions.Fired():
            verb = "throws" if "grenade" in (e.weapon, e.like) else "fires"
            at = short_list(map(name, dict.fromkeys(e.targets)))
            hand = "off-hand " * (e.hand == "off")
            return Line(
                f"{name(e.who)} {verb} the {hand}{e.weapon} at {at}{', going last' * bool(e.last)}."
            )
        case actions.Struck():
            how = [e.weapon, e.special or "", "going last" * bool(e.last)]
            at = series([name(target) for target in e.targets])
            return Line(f"{name(e.who)} strikes at {at} ({', '.join(filter(None, how))}).")
        case actions.Checked():
            results = {"success": "succeeds", "failure": "fails", "unsettled": "settles nothing"}
            tone: Tone = "good" if e.outcome == "success" else ""
            return Line(f"{e.skill} {results[e.outcome]}.", tone, name(e.who))
        case actions.Defended():
            return Line("defending.", about=name(e.who))
        case actions.Dodged():
            return Line(f"dodging {e.dodge}." if e.dodge else "not dodging.", about=name(e.who))
        case actions.SetOff():
            return Line("moving, up to 3 m a phase.", about=name(e.who))
        case actions.Halted():
            return Line("stopped.", about=name(e.who))
        case actions.Surrendered():
            return Line("surrendered.", about=name(e.who))
        case actions.ActionLost():
            return Line("an action lost to the daze.", "dim", name(e.who))
    return None


def _harm(e: Event, name: Namer) -> Line | None:
    match e:
        case harm.Hit():
            return Line(
                f" → {name(e.target)}: {_result(e.harm)}{', stray' * e.stray}", "bad", joins=True
            )
        case harm.Marked():
            return Line(f"  {name(e.target)} is hit, for no damage.")
        case harm.TimerRolled() if e.wakes_in:
            return Line(
                f"  crisis in {duration(e.crisis_in)}, unconscious for {duration(e.wakes_in)}"
            )
        case harm.TimerRolled():
            return Line(f" → crisis in {duration(e.crisis_in)}", joins=True)
        case harm.SpecialHit():
            phases = f" for {counted(e.phases, 'phase')}" if e.phases else ""
            return Line(f"  {e.special}{phases} → {name(e.target)}", "bad")
        case harm.Wounded() if e.wound != "fatal":
            crisis = "" if e.crisis_in is None else f", crisis in {duration(e.crisis_in)}"
            effects = f" ({e.penalty}, {counted(e.actions, 'action')}{crisis})" * bool(e.penalty)
            return Line(f"{e.wound} wound{effects}.", "bad", name(e.who))
        case harm.ShruggedOff():
            return Line(f"a {e.wound} wound changes nothing.", "dim", name(e.who))
        case harm.Stunned():
            return Line("stunned until the round ends.", "warn", name(e.who))
        case harm.Dazed():
            return Line("will lose the next action.", "warn", name(e.who))
        case harm.Floored():
            return Line("down and out." if e.out else "down.", "warn", name(e.who))
        case harm.GotUp():
            return Line("up again." if e.standing else "able to act.", about=name(e.who))
        case harm.KnockedOut():
            return Line("unconscious.", "bad", name(e.who))
        case harm.Woke():
            return Line("conscious again.", "good", name(e.who))
        case harm.RoundEnded():
            return None
        case harm.TimePassed():
            return Line(f"Time passes: {duration(e.seconds)}.")
        case harm.CrisisSurvived():
            return Line("survives the crisis.", "good", name(e.who))
        case harm.Treated():
            return Line(f"{name(e.who)} treats {name(e.patient)}{' in vain' * (not e.success)}.")
        case harm.Relieved():
            return Line(
                f"the wound will be {e.wound} when the step closes.", "good", name(e.target)
            )
        case harm.Admitted():
            return Line("in hospital, with no crisis ahead.", "good", name(e.who))
        case harm.WoundEased():
            crisis = "" if e.crisis_in is None else f", crisis in {duration(e.crisis_in)}"
            text = "healed." if e.wound == "none" else f"now a {e.wound} wound{crisis}."
            return Line(text, "good", name(e.who))
        case harm.Spared():
            return Line(f"the {e.was} wound will land as {e.wound}.", "good", name(e.who))
    return None


def _sheet(e: Event, name: Namer) -> Line | None:
    match e:
        case sheets.TableSet():
            return Line(f"Setting: {e.setting}. Style: {e.style}.")
        case sheets.WeaponDefined():
            arms = e.arms
            gun = f", {counted(arms.shots, 'shot')}, {arms.range} m" * bool(arms.shots)
            return Line(f"{e.weapon}: damage {arms.damage}, {counted(arms.dice, 'd10')}{gun}.")
        case sheets.CharacterMade():
            return Line(_made(e), about=e.identity.name)
        case sheets.StatChanged():
            return Line(f"{e.stat} is now {e.score}.", about=name(e.who))
        case sheets.HandedOver():
            return Line(f"now played by {e.player or 'the referee'}.", about=name(e.who))
        case sheets.WeaponSet():
            what = f"{e.weapon.kind}, {e.weapon.state}" if e.weapon else "gone"
            return Line(f"weapon {e.slot} is {what}.", about=name(e.who))
        case sheets.Reloaded():
            return Line(
                f"{e.weapon} {'ready' if e.success else 'still out of action'}.", about=name(e.who)
            )
        case sheets.WeaponEvent():
            tone: Tone = "warn" if isinstance(e, sheets.Jammed | sheets.Disarmed) else ""
            return Line(f"{e.weapon} {_HANDLED[type(e)]}.", tone, name(e.who))
    return None


_HANDLED = {
    sheets.Jammed: "out of action",
    sheets.Dropped: "dropped",
    sheets.Disarmed: "dropped",
    sheets.Holstered: "put away",
    sheets.Drew: "drawn",
    sheets.PickedUp: "picked up",
    sheets.Expended: "gone",
}


def _made(e: sheets.CharacterMade) -> str:
    parts = [
        e.kind,
        counted(e.actions, "action"),
        f"combat {dict(e.skills).get('combat', e.other_skills)}",
    ]
    parts += [
        f"{stat} {score}" for stat, score in zip(STATS, e.stats, strict=True) if e.identity.central
    ]
    parts += list(filter(None, e.weapons)) or ["unarmed"]
    return ", ".join(parts) + (
        f". {counted(e.unspent, 'skill point')} unspent." if e.unspent else "."
    )


def _honour(e: Event) -> Line | None:
    match e:
        case honour.HonourChanged():
            return Line(
                f"{e.player}: {e.points:+} Honour, {what_for(e)}.",
                "good" if e.points > 0 else "warn",
            )
        case honour.DeathFlagged():
            text = f"may cost {e.player} {e.death.points} Honour ({e.death.offence})."
            text += " See `honour audit`."
            return Line(text, "warn", e.death.victim)
        case honour.DeathExcused():
            return Line(f"costs {e.player} no Honour.", about=e.victim)
        case honour.DishonourUsed():
            return Line(f"One bonus against {e.player} is used.", "dim")
    return None


def _result(result: str) -> str:
    return result if result in ("stunned", "dead") else f"{result} wound"


def summary(events: Sequence[Event], name: Namer) -> Iterator[Line | Event]:
    """A volley in a few lines."""
    declared = [e for e in events if isinstance(e, actions.Fired | actions.Struck)]
    rolls = [e for e in events if isinstance(e, Rolled) and e.purpose == "attack"]
    hits: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, harm.Hit):
            hits.setdefault(event.target, []).append(event.harm)
    for event in events:
        if declared and event is declared[0]:
            needs = "/".join(map(str, sorted({roll.needed or 0 for roll in rolls})))
            made = sum(bool(roll.success) for roll in rolls)
            tries = counted(len(rolls), "attack")
            attackers = short_list(name(e.who) for e in declared)
            yield Line(f"{attackers}: {tries} needing {needs}, {counted(made, 'hit')}.")
            for target in in_order(hits):
                worst = max(hits[target], key=_RANK.__getitem__)
                count = f"{len(hits[target])} wounds, the worst {worst}"
                several = len(hits[target]) > 1 and worst in SEVERITY
                yield Line(
                    f"{count if several else _result(worst)}, as the step closes.",
                    "bad",
                    name(target),
                )
        if not isinstance(event, actions.Fired | actions.Struck | harm.Hit | harm.TimerRolled):
            yield event


def reminders(state: Encounter) -> Iterator[Line]:
    for patient in crises_due(state):
        yield Line(
            f"{patient.name} is in a medical crisis, and time stops: `crisis {patient.id}`.", "bad"
        )
    for who, fired in list(state.fired.items())[-1:] if state.fighting else ():
        other = "off" if "main" in fired else "main"
        if state.characters[who].central and not why_not(state, state.characters[who], other):
            yield Line(f"{state.characters[who].name} may still fire the {other} hand.", "dim")


REPORTER = Reporter(describe, summary, reminders)
