"""Guns and grenades: one shooter, or a volley."""

from functools import partial
from itertools import islice

from pb_events.errors import BadUsage, Refusal
from pb_events.model.events import Modifier, Rolled
from pb_events.point_blank import acting, tables
from pb_events.point_blank.circumstances import Sight, footing, sight_of
from pb_events.point_blank.commands import Shoot
from pb_events.point_blank.damage import Modifiers, deal, time_wounds, trade_offs
from pb_events.point_blank.decision import Decision, decides, switched
from pb_events.point_blank.dishonour import Dishonour
from pb_events.point_blank.events.actions import DodgeCounted, Fired
from pb_events.point_blank.events.harm import Hit, Marked
from pb_events.point_blank.events.sheets import Expended, Jammed
from pb_events.point_blank.gunplay import (
    Gun,
    gun_of,
    handling,
    jams,
    weapon_damage,
    why_not,
)
from pb_events.point_blank.landing import land
from pb_events.point_blank.rolls import note_unused, roll_under, standing
from pb_events.point_blank.state import Character
from pb_events.point_blank.targets import in_turn, line_up


@decides
def shoot(decision: Decision, command: Shoot) -> None:
    state, hands = decision.state, command.hands
    if command.both and command.off_hand:
        raise BadUsage("--both fires the off hand already.", "Leave out --off-hand.")
    # Of a group, each fires what they have.
    some_will_do = command.both and len(decision.many(command.who)) > 1

    def unarmed(shooter: Character) -> acting.Obstacle | None:
        found = [why_not(state, shooter, hand) for hand in hands]
        return None if some_will_do and not all(found) else found[0] or found[-1]

    shooters = acting.actors(decision, command.who, "shoot", bool(command.last), unarmed)
    lined_up = line_up(decision, command.targets, shooters)
    named, several = sum(map(len, lined_up)), len(shooters) > 1
    guns = [
        gun_of(decision, shooter, hand, command, named, several)
        for shooter in shooters
        for hand in hands
        if not (some_will_do and why_not(state, shooter, hand))
    ]
    shots = places = 0
    for gun in guns:
        shots += gun.shots
        places += gun.shots * gun.spread
    only_shots = "is only 1 shot" if shots == 1 else f"are only {shots} shots"
    only_places = only_shots if places == shots else f"are only {places} dice"
    decision.dice.at_most("roll", shots, f"there {only_shots}")
    targets = in_turn(decision, lined_up, places, only_places)
    volley = _Volley(decision, command, targets, several)
    queue = iter(targets)
    for gun in guns:
        volley.fire(gun, list(islice(queue, gun.shots * gun.spread)))
    note_unused(decision)
    if not state.phase:
        land(decision)


class _Volley:
    """What all the shots of one command have in common."""

    def __init__(
        self, decision: Decision, command: Shoot, targets: list[Character], several: bool
    ) -> None:
        self.decision, self.command, self.several = decision, command, several
        self.hostage = self._hostage(targets) if command.hostage else None
        for target in targets:
            if target.hidden:
                decision.expose(target)
        self.to_hit, self.bonuses = trade_offs(decision, command)
        self._unplaced: Sight | None = None
        self.dishonour = Dishonour(decision, command.dishonour, targets)

    def _hostage(self, targets: list[Character]) -> Character | None:
        hostage = self.decision.one(self.command.hostage)
        if any(hostage is other for other in (*targets, *self.decision.many(self.command.who))):
            raise Refusal(f"{hostage.name} cannot be the hostage too.", "Name who is in the way.")
        if not hostage.alive:
            message = f"{hostage.name} is dead."
            self.decision.refuse("dead", message, "A body is --cover soft.", hostage.id)
            return None
        self.decision.expose(hostage)
        return hostage

    def _sight(self, shooter: Character, target: Character) -> Sight:
        decision = self.decision
        for each in (shooter, target) if decision.state.veils else ():
            decision.show(each, "place")
        if not (shooter.place or target.place):
            self._unplaced = self._unplaced or sight_of(
                decision, self.command, shooter, target, self.hostage
            )
            return self._unplaced
        sight = sight_of(decision, self.command, shooter, target, self.hostage)
        if sight.hostage:
            decision.expose(sight.hostage)
        return sight

    def fire(self, gun: Gun, targets: list[Character]) -> None:
        decision, command, shooter = self.decision, self.command, gun.shooter
        seen = [(target, self._sight(shooter, target)) for target in targets]
        _, sight = seen[0]
        fired = Fired(
            shooter.id,
            gun.kind,
            tuple([target.id for target in targets]),
            shots=gun.shots,
            like=gun.arms.like if gun.arms.like != gun.kind else "",
            hand=gun.hand,
            aim=command.aim,
            last=command.last or "",
            cover=sight.cover,
            hostage=sight.hostage.id if sight.hostage else "",
            volley=self.several,
            steadied=gun.steadied,
        )
        decision.emit(fired)
        hits: list[Hit] = []
        # The other hand's grenade may have gone from the list since.
        slot = shooter.holding(gun.hand) if command.both else None
        slot = gun.slot if slot is None else slot
        for shot, first in enumerate(range(0, len(targets), gun.spread), 1):
            shared = seen[first : first + gun.spread]
            hardest, sight = (
                shared[0] if len(shared) == 1 else max(shared, key=partial(_difficulty, gun))
            )
            decision.dice.announce(hardest.id, shot, gun.shots)
            rolled = self._roll(gun, hardest, sight, [target for target, _ in shared])
            if rolled.success:
                hits += self._strike_home(gun, shared)
            elif sight.hostage and rolled.faces[0] >= tables.STRAY and gun.arms.dice:
                hits.append(
                    deal(decision, shooter.id, sight.hostage, self._damage(gun, sight), stray=True)
                )
            if gun.arms.like == "grenade":
                decision.emit(Expended(shooter.id, slot, gun.kind))
                break
            if jams(gun.arms, rolled.faces[0]):
                decision.emit(Jammed(shooter.id, slot, gun.kind))
                break
        self.dishonour.expire(targets)
        if hits:
            time_wounds(decision, hits, shooter.id)

    def _roll(self, gun: Gun, hardest: Character, sight: Sight, shared: list[Character]) -> Rolled:
        decision, shooter = self.decision, gun.shooter
        to_hit = handling(gun)
        if sight.metres > gun.arms.range:
            to_hit += (Modifier("long range", tables.LONG_RANGE, "range"),)
        to_hit += self.to_hit + sight.modifiers + footing(self.command, shooter)
        decision.show(hardest, "dodge")
        if hardest.dodge:
            counted = decision.state.dodges_counted
            to_hit += (Modifier("target dodging", -hardest.dodge, "dodging"),)
            for target in shared:
                if target.dodge == hardest.dodge and target.id not in counted:
                    decision.emit(DodgeCounted(target.id))
        if self.dishonour.use:
            to_hit += self.dishonour.take("hit", shared)
        if _is_extreme(gun, sight):
            base, own = standing(decision, shooter, "combat")
            if (over := base + sum(modifier.value for modifier in own + to_hit) - 1) > 0:
                to_hit += (Modifier("extreme range", -over, "range"),)
        return roll_under(decision, shooter, "attack", "combat", to_hit, "roll", hardest.id)

    def _damage(self, gun: Gun, sight: Sight) -> Modifiers:
        falls_off = gun.arms.like == "shotgun" and switched(self.decision.state, "shotgun-falloff")
        if falls_off and sight.metres > gun.arms.range:
            return (
                Modifier(f"{gun.kind} at long range", tables.SHOTGUN_FALLOFF, "shotgun-falloff"),
            )
        return weapon_damage(gun.kind, gun.arms.damage)

    def _strike_home(self, gun: Gun, shared: list[tuple[Character, Sight]]) -> list[Hit]:
        decision, shooter, hits = self.decision, gun.shooter.id, []
        if not gun.arms.dice:
            for target, _ in shared:
                decision.emit(Marked(shooter, target.id))
            return []
        for die, (target, sight) in enumerate(shared):
            damage = self._damage(gun, sight)
            if self.bonuses and (not die or switched(decision.state, "aim-all-dice")):
                damage += self.bonuses
            place = die + 1, len(shared)
            if die == 1 and sight.hostage and gun.arms.like == "shotgun":
                hits.append(deal(decision, shooter, sight.hostage, damage, stray=True, place=place))
            else:
                extra = self.dishonour.take("damage", [target]) if self.dishonour.use else ()
                hits.append(deal(decision, shooter, target, damage + extra, place=place))
        return hits


def _is_extreme(gun: Gun, sight: Sight) -> bool:
    return sight.metres > gun.arms.range * tables.EXTREME_RANGE


def _difficulty(gun: Gun, seen: tuple[Character, Sight]) -> tuple[bool, int]:
    """One roll for several targets is made against the hardest."""
    target, sight = seen
    far = tables.LONG_RANGE if sight.metres > gun.arms.range else 0
    return _is_extreme(gun, sight), target.dodge - far - sum(m.value for m in sight.modifiers)
