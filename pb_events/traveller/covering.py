"""Holding prisoners at gunpoint, the guard's free shot if they resist, and killing the helpless."""

from collections.abc import Iterable, Sequence

from pb_events.commands import Rule
from pb_events.errors import Refusal
from pb_events.messages import AtTerminal, Message, MessageLike, Suggestion
from pb_events.model.events import Died, Modifier
from pb_events.model.notation import read_dice
from pb_events.rules.decision import read_mods
from pb_events.rules.hints import SEE_STATUS
from pb_events.rules.house_rules import switch
from pb_events.rules.rounds.commands import said
from pb_events.rules.rounds.events import Attacked, Result
from pb_events.rules.rounds.targeting import placed_range, present
from pb_events.traveller import combat, tables
from pb_events.traveller.characters import weapon_of
from pb_events.traveller.commands import RANGES, Bind, Cover, Finish, Provoke, Release, Rush
from pb_events.traveller.events import (
    Alerted,
    Bound,
    Covered,
    Cowed,
    Defied,
    Finished,
    Stretched,
    Uncovered,
)
from pb_events.traveller.state import Arms, Character, Decision, Standoff, decides
from pb_events.traveller.wounds import lose_cover, lose_hold, wound

_ATTACK = Message(
    "Attack with ", Suggestion("shoot", "Shoot"), " or ", Suggestion("strike", "Strike"), "."
)


@decides
def rule(decision: Decision, command: Rule) -> None:
    switch(decision, command, tables.SWITCHES)


@decides
def cover(decision: Decision, command: Cover) -> None:
    state, guard = decision.state, decision.one(command.who)
    combat.ROUNDS.require_fit(decision, guard)
    known = tables.arsenal(state)
    guns = (k for k in guard.weapons if k in known and known[k].kind != "melee")
    kind, arms = weapon_of(decision, guard, command.weapon or next(guns, ""))
    prisoners = [
        c
        for c in decision.all_of(present(decision, command.targets))
        if c.alive and c is not guard and not state.guard_of(c.id)
    ]
    if not prisoners:
        raise Refusal(
            "Nobody named is left to cover.", AtTerminal("`status` shows who is covered.")
        )
    threatened = command.threatened or state.is_hit(guard.id)
    surprised = state.surprise == guard.side and not any(c.id in state.alert for c in prisoners)
    terms: dict[str, tuple[object, MessageLike]] = {
        "surprise": (
            surprised,
            Message("has no surprise: roll it with ", Suggestion("surprise", "Surprise")),
        ),
        "ready": (guard.ready and kind != "unarmed", "has no weapon ready"),
        "threat": (not threatened, "is under threat"),
        "range": (_range(command, guard, *prisoners) in ("close", "short"), "is too far off"),
    }
    for term, (met, problem) in terms.items():
        if not met:
            decision.refuse(
                "covering",
                Message(guard.person, " ", problem, "."),
                AtTerminal("Overrule with --force."),
                term,
            )
    for prisoner in prisoners:
        decision.expose(prisoner)
    if arms.kind != "melee" or _melee_cover_hits(decision, command, guard, prisoners, kind):
        held = tuple(prisoner.id for prisoner in prisoners)
        decision.emit(Covered(guard.id, held, kind, _capacity(arms, command.apart)))


def _range(command: Cover | Finish, *ends: Character) -> str:
    return said(command.range, placed_range(RANGES, *ends))


def _capacity(arms: Arms, apart: bool) -> int:
    if arms.kind == "semi" and not apart:
        return tables.SEMI_AUTOMATIC_COVERS
    return arms.burst or 1


def _melee_cover_hits(
    decision: Decision, command: Cover, guard: Character, prisoners: list[Character], kind: str
) -> bool:
    if not decision.state.switches.get("melee-cover", tables.SWITCHES["melee-cover"]):
        decision.refuse(
            "melee-cover",
            "Covering takes a gun.",
            Message("Try ", Suggestion("rule melee-cover on", "Allow melee cover"), "."),
            "switch",
        )
    close = _range(command, guard, *prisoners) == "close"
    if prisoners[1:] or guard.id in decision.state.covers or not close:
        decision.refuse(
            "melee-cover", "A melee weapon covers one prisoner, at close range.", "Use a gun."
        )
    combat.ROUNDS.take_turn(decision, guard)
    hit = _FreeShot.of(decision, guard, prisoners[0], kind, command.mod, "roll").roll(decision)
    if not hit:
        decision.emit(Attacked(guard.id, prisoners[0].id, kind, "miss", melee=True))
    return hit


@decides
def release(decision: Decision, command: Release) -> None:
    prisoners = [c for c in decision.many(command.who) if decision.state.guard_of(c.id)]
    if not prisoners:
        raise Refusal(
            Message(decision.named(command.who), " is not covered."),
            "Name the prisoner, not the guard.",
        )
    for prisoner in prisoners:
        decision.emit(Uncovered(prisoner.id))


@decides
def defy(decision: Decision, command: Rush | Provoke) -> None:
    """Decide a covered prisoner's `rush` or `provoke`.

    The guard's free shot comes first, so it wounds at once and takes no turn.
    """
    state, prisoner = decision.state, decision.one(command.who)
    if not (guard_id := state.guard_of(prisoner.id)):
        raise Refusal(Message(prisoner.person, " is not covered."), _ATTACK)
    if prisoner.cowed:
        hint = Message(
            "When things change: ",
            Suggestion(f"set {prisoner.id} cowed no", "No longer cowed"),
            ".",
        )
        decision.refuse(
            "rushing",
            Message(prisoner.person, " has failed morale, and can only obey."),
            hint,
            prisoner.id,
        )
    if unfit := combat.helpless(prisoner) if prisoner.alive else ("dead", "is dead"):
        decision.refuse(
            unfit[0], Message(prisoner.person, f" {unfit[1]}."), SEE_STATUS, prisoner.id
        )
    if isinstance(command, Rush) and not combat.passes_morale(decision, prisoner, command.mod):
        decision.emit(Cowed(prisoner.id))
        return
    guard = state.characters[guard_id]
    fires = guard.alive and guard.ready and not combat.helpless(guard)
    decision.involve(prisoner)
    if fires:
        decision.expose(guard)
    decision.emit(Defied(prisoner.id, guard_id, "rush" if isinstance(command, Rush) else "provoke"))
    if fires:
        extra = state.extra_prisoners(guard_id)
        if state.fighting and extra > state.stretched.get(guard_id, 0):
            decision.emit(Stretched(guard_id, extra))
        mods = (*command.vs_mod, *(command.mod if isinstance(command, Provoke) else ()))
        _FreeShot.of(decision, guard, prisoner, state.covers[guard.id].weapon, mods).play(decision)
    if isinstance(command, Rush) and state.guard_of(prisoner.id):
        decision.emit(Uncovered(prisoner.id))
        if state.surprise and prisoner.id not in state.alert:
            decision.emit(Alerted(prisoner.id))


class _FreeShot(combat.Attack, frozen=True, kw_only=True):
    @classmethod
    def of(
        cls,
        decision: Decision,
        guard: Character,
        prisoner: Character,
        weapon: str,
        mods: Sequence[str],
        pool: str = "vs-roll",
    ) -> "_FreeShot":
        arms = tables.arsenal(decision.state)[weapon]
        return cls(
            attacker=guard,
            target=prisoner,
            weapon=weapon,
            melee=arms.kind == "melee",
            modifiers=(Modifier("free shot", tables.FREE_SHOT, "free-shot"), *read_mods(mods)),
            arms=arms,
            no_armour=True,
            pool=pool,
        )

    def extra_prisoners(self, state: Standoff) -> int:
        """Count the prisoners beyond the guard's capacity, as at the round's first free shot.

        Prisoners who rush in one round rush together, so each counts against every shot.
        """
        return state.stretched.get(self.attacker.id) or super().extra_prisoners(state)

    def blow(self, decision: Decision, result: Result) -> int:
        if self.target.armour or self.target.resistance or self.melee:
            return super().blow(decision, result)
        return read_dice(self.arms.damage).most

    def land(self, decision: Decision, blows: Iterable[int]) -> None:
        for damage in blows:
            wound(decision, self.target, damage, self.attacker.id)
        lose_cover(decision, self.target)


@decides
def bind(decision: Decision, command: Bind) -> None:
    for character in decision.many(command.who):
        subdued = decision.state.guard_of(character.id) or combat.helpless(character)
        if character.alive and not subdued:
            message = Message(character.person, " is free to resist.")
            decision.refuse(
                "binding",
                message,
                Message(Suggestion("cover", "Cover"), " them first."),
                character.id,
            )
        decision.emit(Bound(character.id))
        lose_hold(decision, character)


@decides
def finish(decision: Decision, command: Finish) -> None:
    killer, victim = decision.one(command.who), decision.one(command.target)
    if not victim.alive or victim is killer:
        raise Refusal(Message(victim.person, " cannot be finished."), "Name another, who is alive.")
    combat.ROUNDS.take_turn(decision, killer)
    kind, _ = weapon_of(decision, killer, command.weapon)
    terms: dict[str, tuple[object, MessageLike]] = {
        "helpless": (
            combat.helpless(victim),
            Message(victim.person, " is neither unconscious nor bound."),
        ),
        "range": (
            _range(command, killer, victim) == "close",
            "It can only be done at close range.",
        ),
        "blow": (
            kind != "unarmed" and not command.weakened,
            "An unarmed or weakened blow will not do.",
        ),
    }
    for term, (met, problem) in terms.items():
        if not met:
            decision.refuse("finishing", problem, _ATTACK, term)
    decision.expose(victim)
    decision.emit(Finished(killer.id, victim.id, kind))
    decision.emit(Died(victim.id, (killer.id,)))
    lose_hold(decision, victim)
