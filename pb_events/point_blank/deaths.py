"""Deaths, and pointing out those that may cost Honour. Only the referee ever charges one."""

from pb_events.model.events import Died, Revived
from pb_events.point_blank.decision import Decision
from pb_events.point_blank.events.harm import Wrecked
from pb_events.point_blank.events.honour import DeathExcused, DeathFlagged
from pb_events.point_blank.state import Character, Death
from pb_events.point_blank.tables import OFFENCES


def die(decision: Decision, victim: Character, by: tuple[str, ...] = (), cause: str = "") -> None:
    state = decision.state
    if victim.kind == "thing":
        decision.emit(Wrecked(victim.id))
        return
    decision.emit(Died(victim.id, by, cause))
    # One who threw a last grenade in the same instant was armed, whichever was entered first.
    unarmed = victim.hit_unarmed and not (state.fighting and victim.id in state.fired)
    if not (unarmed or victim.tags):
        return
    killers = [c for who in by if (c := state.characters.get(who)) and c.player and c is not victim]
    charges = {killer.player: _worst_offence(killer, victim, unarmed) for killer in killers}
    if not killers and "innocent" in victim.tags:
        heroes = (c for c in state.characters.values() if c.player and c.alive)
        charges = {hero.player: "let-innocent-die" for hero in heroes}
    for player, offence in charges.items():
        if offence:
            death = Death(victim.id, offence, OFFENCES[offence], state.scene)
            decision.emit(DeathFlagged(player, death))


def _worst_offence(killer: Character, victim: Character, unarmed: bool) -> str:
    fitting = [f"kill-{tag}" for tag in ("innocent", "friend", "honourable") if tag in victim.tags]
    if "cop" in victim.tags and killer.archetype != "criminal":
        fitting.append("kill-cop")
    if unarmed:
        fitting.append("kill-unarmed")
    return max(fitting, key=OFFENCES.__getitem__, default="")


def revive(decision: Decision, character: Character) -> None:
    if character.alive:
        return
    decision.emit(Revived(character.id))
    for name, player in decision.state.players.items():
        for death in player.unjudged:
            same_one = character.central or death.scene == decision.state.scene
            if death.victim == character.id and same_one:
                decision.emit(DeathExcused(name, death.victim, death.scene))
