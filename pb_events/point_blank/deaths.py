"""Record deaths, and flag those that may cost Honour. Only the referee charges the loss."""

from collections.abc import Iterable

from pb_events.model.events import Died, Event, Revived
from pb_events.model.names import slug
from pb_events.point_blank.commands import Spend
from pb_events.point_blank.decision import Decision
from pb_events.point_blank.events.harm import Wounded, Wrecked
from pb_events.point_blank.events.honour import DeathExcused, DeathFlagged
from pb_events.point_blank.state import Character, Death, Encounter
from pb_events.point_blank.tables import OFFENCES
from pb_events.rules.past import Past, PastEntry

_COPS = ("cop", "undercover", "lawman")


def die(decision: Decision, victim: Character, by: tuple[str, ...] = (), cause: str = "") -> None:
    state = decision.state
    if victim.kind == "thing":
        decision.emit(Wrecked(victim.id))
        return
    died = Died(victim.id, by, cause)
    decision.emit(died)
    then = at_the_wound(died, state, decision.past, decision.past.events()) if cause else state
    fitting: dict[str, list[str]] = {}
    for hero, offence in _offences(died, then, decision.past):
        fitting.setdefault(state.called_now(hero.player), []).append(offence)
    for player, offences in fitting.items():
        offence = max(offences, key=OFFENCES.__getitem__)
        death = Death(victim.id, offence, OFFENCES[offence], state.scene)
        decision.emit(DeathFlagged(player, death))


def at_the_wound(
    died: Died, state: Encounter, past: Past, earlier: Iterable[tuple[PastEntry, Event]]
) -> Encounter:
    """Return the state in which the killing wound landed, given the `state` at the death."""
    if died.cause == "crisis" and state.characters[died.who].wound != "none":
        for entry, event in earlier:
            # A fatal wound that was bought down to a mortal one is still the same wound.
            bought = isinstance(entry.command, Spend)
            if isinstance(event, Wounded) and event.who == died.who and not bought:
                return past.state_before(entry, event).of(Encounter)
    return state


def killers(died: Died, then: Encounter, past: Past) -> list[Character]:
    """Return the heroes who dealt a killing wound, including any who have since left the stage."""
    dealers = []
    for who in died.by:
        if who in then.characters:
            dealers.append(then.characters[who])
        elif (absent := past.absent().get(who)) and absent.player:
            dealers.append(past.as_they_left(absent).of(Encounter).characters[who])
    return [hero for hero in dealers if hero.player and hero.id != died.who]


def killers_of(past: Past, victim: str, scene: int) -> list[Character]:
    """Return the heroes who killed a victim in the given scene, with their sheets as they were."""
    earlier = past.events()
    for entry, event in earlier:
        if entry.at.scene < scene:
            break
        if isinstance(event, Died) and event.who == victim:
            state = past.state_before(entry, event).of(Encounter)
            if state.scene == scene:
                return killers(event, at_the_wound(event, state, past, earlier), past)
    return []


def is_criminal(hero: Character) -> bool:
    return slug(hero.archetype) == "criminal"


def _offences(died: Died, then: Encounter, past: Past) -> list[tuple[Character, str]]:
    """Return a (hero, offence) pair for each offence that a death may be charged as."""
    victim = then.characters[died.who]
    # The victim's weapons are counted as the step closes, so the order of entry does not matter. A
    # victim who threw their last grenade in the same step counts as armed.
    unarmed = not (victim.armed or (then.fighting and victim.id in then.fired))
    if not (unarmed or victim.tags or victim.player or victim.archetype):
        return []
    heroes = killers(died, then, past)
    if not heroes and "innocent" in victim.tags:
        present = (c for c in then.characters.values() if c.player and c.alive and c is not victim)
        return [(hero, "let-innocent-die") for hero in present]
    return [(hero, offence) for hero in heroes for offence in _fitting(hero, victim, unarmed)]


def _fitting(killer: Character, victim: Character, unarmed: bool) -> list[str]:
    cop = "cop" in victim.tags or slug(victim.archetype) in _COPS
    fits = {
        "kill-innocent": "innocent" in victim.tags,
        "kill-friend": "friend" in victim.tags or victim.player,
        "kill-honourable": "honourable" in victim.tags,
        "kill-cop": cop and not is_criminal(killer),
        "kill-unarmed": unarmed,
    }
    return [offence for offence, fit in fits.items() if fit]


def revive(decision: Decision, character: Character) -> None:
    if character.alive:
        return
    decision.emit(Revived(character.id))
    for name, player in decision.state.players.items():
        for death in player.unjudged:
            same_one = character.central or death.scene == decision.state.scene
            if death.victim == character.id and same_one:
                decision.emit(DeathExcused(name, death.victim, death.scene))
