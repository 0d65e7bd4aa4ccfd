"""The rules for making and editing characters and weapons."""

from collections.abc import Callable

from pb_events.commands import Give, Set
from pb_events.errors import BadUsage, Refusal
from pb_events.messages import AtTerminal, Message, Option
from pb_events.model.names import slug
from pb_events.model.notation import read_dice
from pb_events.rules import places
from pb_events.rules.joining import bring_on, good_name, identities, scores
from pb_events.rules.plot_names import require_no_item
from pb_events.rules.rounds.harm import follow_maximum
from pb_events.rules.rounds.targeting import carried, given, require_known, wielded
from pb_events.rules.set_field import require_range, set_each
from pb_events.traveller.commands import Add, DefineWeapon, Hero, Place
from pb_events.traveller.events import CharacterMade, Given, WeaponDefined
from pb_events.traveller.state import Arms, Character, Decision, decides
from pb_events.traveller.tables import CHARACTERISTICS, HUMAN_BEST, arsenal
from pb_events.traveller.wounds import follow_stats, lose_hold


@decides
def make(decision: Decision, command: Hero | Add) -> None:
    stats = tuple((name, getattr(command, name)) for name in CHARACTERISTICS)
    skills = scores(command.skill, "revolver=1")
    weapons = carried(command.weapon, arsenal(decision.state), "unarmed")
    for identity in identities(decision, command):
        made = CharacterMade(identity, stats, skills, weapons, command.armour, command.resistance)
        bring_on(decision, command, made)


@decides
def define_weapon(decision: Decision, command: DefineWeapon) -> None:
    if (command.kind == "auto") != bool(command.burst):
        raise BadUsage(
            "An automatic, and only an automatic, has a burst number.",
            AtTerminal(
                "Try --kind auto --burst 4.",
                Message("Give both ", Option("kind"), " and ", Option("burst"), "."),
            ),
        )
    damage = read_dice(command.deals, stored=decision.exact)
    if any(term.explodes for term in damage.terms):
        raise Refusal("These dice must have a maximum.", "Leave out the !.")
    arms = Arms(str(damage), command.kind, command.burst or 0)
    name = slug(good_name(command.name))
    require_no_item(decision.state, name)
    decision.emit(WeaponDefined(name, arms))


@decides
def give(decision: Decision, command: Give) -> None:
    for who, kind in given(decision, command, arsenal(decision.state), "unarmed"):
        decision.emit(Given(who, kind))


decides[Place] = places.place


@decides
def set_(decision: Decision, command: Set) -> None:
    for c, path, was in set_each(decision, command):
        field, _, key = path.partition(".")
        if field == "stats":
            require_range(decision, path, c.stats[key], range(max(c.whole[key], HUMAN_BEST) + 1))
            follow_maximum(decision, c, path, was, path, f"whole.{key}")
            others = [score for name, score in c.stats.items() if name != key]
            follow_stats(decision, c, was_standing=min(was, *others) > 0)
        elif field == "whole":
            follow_maximum(decision, c, path, was, f"stats.{key}", path)
        elif field == "weapons":
            require_known(decision, c, arsenal(decision.state), "unarmed")
        elif field in ("alive", "bound") and (c.bound or not c.alive):
            lose_hold(decision, c)


def weapon_of(
    decision: Decision, character: Character, typed: str, suits: Callable[[Arms], bool] = bool
) -> tuple[str, Arms]:
    """Return the weapon named, or else the character's first that `suits` accepts."""
    known = {kind: arms for kind, arms in arsenal(decision.state).items() if suits(arms)}
    return wielded(decision, character, typed, known, "unarmed")
