"""Covering prisoners: the guard's terms, the rush, the free shot, and finishing the helpless."""

from pb_events.commands import Rule
from pb_events.errors import Refusal
from pb_events.model.events import Died, Modifier
from pb_events.model.notation import read_dice
from pb_events.rules.decision import read_mods
from pb_events.rules.house_rules import switch
from pb_events.rules.rounds.events import Attacked
from pb_events.traveller import combat, tables
from pb_events.traveller.characters import weapon_of
from pb_events.traveller.combat import Assault
from pb_events.traveller.commands import Bind, Cover, Finish, Provoke, Release, Rush
from pb_events.traveller.events import Bound, Covered, Cowed, Defied, Finished, Uncovered
from pb_events.traveller.state import Arms, Character, Decision, decides
from pb_events.traveller.wounds import lose_hold, wound


@decides
def rule(decision: Decision, command: Rule) -> None:
    switch(decision, command, tables.SWITCHES)


@decides
def cover(decision: Decision, command: Cover) -> None:
    state, guard = decision.state, decision.one(command.who)
    combat.ROUNDS.require_fit(decision, guard)
    guns = [k for k in guard.weapons if k in state.arsenal and state.arsenal[k].kind != "melee"]
    kind, arms = weapon_of(decision, guard, command.weapon or next(iter(guns), ""))
    prisoners = [
        c
        for c in decision.all_of(command.targets)
        if c.alive and c is not guard and not state.guard_of(c.id)
    ]
    if not prisoners:
        raise Refusal("Nobody named is left to cover.", "`status` shows who is covered.")
    threatened = command.threatened or any(target == guard.id for target, _, _ in state.blows)
    terms = {
        "surprise": (state.surprise == guard.side, "has no surprise: roll it with `surprise`"),
        "ready": (guard.ready and kind != "unarmed", "has no weapon ready"),
        "threat": (not threatened, "is under threat"),
        "range": (command.range in ("close", "short"), "is too far off"),
    }
    for term, (met, problem) in terms.items():
        if not met:
            decision.refuse("covering", f"{guard.name} {problem}.", "Overrule with --force.", term)
    for prisoner in prisoners:
        decision.expose(prisoner)
    assault = Assault(guard, prisoners[0], kind, arms)
    if arms.kind != "melee" or _gets_the_drop(decision, command, assault, len(prisoners)):
        held = tuple(prisoner.id for prisoner in prisoners)
        decision.emit(Covered(guard.id, held, kind, _capacity(arms, command.apart)))


def _capacity(arms: Arms, apart: bool) -> int:
    if arms.kind == "semi" and not apart:
        return tables.SEMI_AUTOMATIC_COVERS
    return arms.burst or 1


def _gets_the_drop(decision: Decision, command: Cover, assault: Assault, prisoners: int) -> bool:
    guard, prisoner, kind, _ = assault
    if not decision.state.switches.get("melee-cover", tables.SWITCHES["melee-cover"]):
        decision.refuse(
            "melee-cover", "Covering takes a gun.", "Try `rule melee-cover on`.", "switch"
        )
    if prisoners > 1 or guard.id in decision.state.covers or command.range != "close":
        decision.refuse(
            "melee-cover", "A melee weapon covers one prisoner, at close range.", "Use a gun."
        )
    combat.ROUNDS.take_turn(decision, guard)
    hit = assault.roll_to_hit(decision, read_mods(command.mod) + combat.armour_of(prisoner), "roll")
    if not hit:
        decision.emit(Attacked(guard.id, prisoner.id, kind, "miss", melee=True))
    return hit


@decides
def release(decision: Decision, command: Release) -> None:
    prisoners = [c for c in decision.many(command.who) if decision.state.guard_of(c.id)]
    if not prisoners:
        raise Refusal(f"{command.who} is not covered.", "Name the prisoner, not the guard.")
    for prisoner in prisoners:
        decision.emit(Uncovered(prisoner.id))


@decides
def defy(decision: Decision, command: Rush | Provoke) -> None:
    """`rush` and `provoke`. The free shot comes first, so it lands at once and takes no turn."""
    state, prisoner = decision.state, decision.one(command.who)
    if not (guard_id := state.guard_of(prisoner.id)):
        raise Refusal(f"{prisoner.name} is not covered.", "Attack with `shoot` or `strike`.")
    if prisoner.cowed:
        hint = f"When things change: `set {prisoner.id} cowed no`."
        decision.refuse(
            "rushing", f"{prisoner.name} has failed morale, and can only obey.", hint, prisoner.id
        )
    if unfit := combat.helpless(prisoner) if prisoner.alive else ("dead", "is dead"):
        decision.refuse(unfit[0], f"{prisoner.name} {unfit[1]}.", "See `status`.", prisoner.id)
    if isinstance(command, Rush) and not combat.holds(decision, prisoner, command.mod):
        decision.emit(Cowed(prisoner.id))
        return
    guard = state.characters[guard_id]
    fires = guard.alive and guard.ready and not combat.helpless(guard)
    decision.involve(prisoner)
    if fires:
        decision.expose(guard)
    decision.emit(Defied(prisoner.id, guard_id, "rush" if isinstance(command, Rush) else "provoke"))
    if fires:
        _free_shot(decision, guard, prisoner, read_mods(command.vs_mod))
    if isinstance(command, Rush) and state.guard_of(prisoner.id):
        decision.emit(Uncovered(prisoner.id))


def _free_shot(
    decision: Decision, guard: Character, prisoner: Character, mods: list[Modifier]
) -> None:
    kind = decision.state.covers[guard.id].weapon
    arms = (tables.UNARMED | decision.state.arsenal)[kind]
    modifiers = [Modifier("free shot", tables.FREE_SHOT, "free-shot"), *mods]
    assault = Assault(guard, prisoner, kind, arms)
    if not assault.hits(decision, modifiers, "vs-roll"):
        return
    if prisoner.armour or prisoner.resistance or arms.kind == "melee":
        damage = assault.roll_damage(decision)
    else:
        dice = read_dice(arms.damage)
        damage = dice.dice * dice.sides + dice.bonus
    wound(decision, prisoner, damage, guard.id)


@decides
def bind(decision: Decision, command: Bind) -> None:
    for character in decision.many(command.who):
        subdued = decision.state.guard_of(character.id) or combat.helpless(character)
        if character.alive and not subdued:
            message = f"{character.name} is free to resist."
            decision.refuse("binding", message, "`cover` them first.", character.id)
        decision.emit(Bound(character.id))
        lose_hold(decision, character)


@decides
def finish(decision: Decision, command: Finish) -> None:
    killer, victim = decision.one(command.who), decision.one(command.target)
    if not victim.alive or victim is killer:
        raise Refusal(f"{victim.name} cannot be finished.", "Name another, who is alive.")
    combat.ROUNDS.take_turn(decision, killer)
    kind, _ = weapon_of(decision, killer, command.weapon)
    terms = {
        "helpless": (combat.helpless(victim), f"{victim.name} is neither unconscious nor bound."),
        "range": (command.range == "close", "It can only be done at close range."),
        "blow": (
            kind != "unarmed" and not command.weakened,
            "An unarmed or weakened blow will not do.",
        ),
    }
    for term, (met, problem) in terms.items():
        if not met:
            decision.refuse("finishing", problem, "Attack with `shoot` or `strike`.", term)
    decision.expose(victim)
    decision.emit(Finished(killer.id, victim.id, kind))
    decision.emit(Died(victim.id, (killer.id,)))
    lose_hold(decision, victim)
