"""Guns and grenades: one shooter, or a volley."""

from itertools import islice
from typing import Literal

from pb_events.errors import Refusal
from pb_events.model.events import Modifier
from pb_events.point_blank import acting, tables
from pb_events.point_blank.commands import Shoot
from pb_events.point_blank.damage import Modifiers, deal, time_wounds, trade_offs
from pb_events.point_blank.decision import Decision, decides, switched
from pb_events.point_blank.dishonour import Dishonour
from pb_events.point_blank.events.actions import DodgeCounted, Fired
from pb_events.point_blank.events.harm import Hit, Marked
from pb_events.point_blank.events.sheets import Expended, Jammed
from pb_events.point_blank.gunplay import Gun, circumstances, gun_of, handling, jams, why_not
from pb_events.point_blank.landing import land
from pb_events.point_blank.rolls import note_unused, roll_under, standing
from pb_events.point_blank.state import Character
from pb_events.point_blank.targets import in_turn, line_up


@decides
def shoot(decision: Decision, command: Shoot) -> None:
    state = decision.state
    hand: Literal["main", "off"] = "off" if command.off_hand else "main"
    shooters = acting.actors(
        decision, command.who, "shoot", bool(command.last), lambda c: why_not(state, c, hand)
    )
    lined_up = line_up(decision, command.targets, shooters)
    named, several = sum(map(len, lined_up)), len(shooters) > 1
    guns = [gun_of(decision, shooter, hand, command, named, several) for shooter in shooters]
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
        volley.fire(gun, hand, list(islice(queue, gun.shots * gun.spread)))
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
        to_hit, self.bonuses = trade_offs(decision, command)
        self.to_hit = to_hit + circumstances(command)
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

    def fire(self, gun: Gun, hand: Literal["main", "off"], targets: list[Character]) -> None:
        decision, command, shooter = self.decision, self.command, gun.shooter
        fired = Fired(
            shooter.id,
            gun.kind,
            tuple([target.id for target in targets]),
            shots=gun.shots,
            like=gun.arms.like if gun.arms.like != gun.kind else "",
            hand=hand,
            aim=command.aim,
            last=command.last or "",
            cover=command.cover or "",
            hostage=self.hostage.id if self.hostage else "",
            volley=self.several,
            steadied=gun.steadied,
        )
        decision.emit(fired)
        to_hit = handling(gun, hand) + self.to_hit
        hits: list[Hit] = []
        for first in range(0, len(targets), gun.spread):
            shared = targets[first : first + gun.spread]
            face, success = self._roll(gun, to_hit, shared)
            if success:
                hits += self._strike_home(gun, shared)
            elif self.hostage and face >= tables.STRAY and gun.arms.dice:
                hits.append(deal(decision, shooter, self.hostage, gun.damage, stray=True))
            if gun.arms.like == "grenade":
                decision.emit(Expended(shooter.id, gun.slot, gun.kind))
                break
            if jams(gun.arms, face):
                decision.emit(Jammed(shooter.id, gun.slot, gun.kind))
                break
        self.dishonour.expire(targets)
        if hits:
            time_wounds(decision, hits, shooter.id)

    def _roll(self, gun: Gun, to_hit: Modifiers, shared: list[Character]) -> tuple[int, bool]:
        decision = self.decision
        hardest = shared[0] if len(shared) == 1 else max(shared, key=lambda target: target.dodge)
        decision.show(hardest, "dodge")
        if hardest.dodge:
            counted = decision.state.dodges_counted
            to_hit += (Modifier("target dodging", -hardest.dodge, "dodging"),)
            for target in shared:
                if target.dodge == hardest.dodge and target.id not in counted:
                    decision.emit(DodgeCounted(target.id))
        if self.dishonour.use:
            to_hit += self.dishonour.take("hit", shared)
        if gun.extreme:
            base, own = standing(gun.shooter, "combat")
            if (over := base + sum(modifier.value for modifier in own + to_hit) - 1) > 0:
                to_hit += (Modifier("extreme range", -over, "range"),)
        rolled = roll_under(decision, gun.shooter, "attack", "combat", to_hit, "roll", hardest.id)
        return rolled.faces[0], bool(rolled.success)

    def _strike_home(self, gun: Gun, shared: list[Character]) -> list[Hit]:
        decision, shooter = self.decision, gun.shooter
        if not gun.arms.dice:
            for target in shared:
                decision.emit(Marked(shooter.id, target.id))
            return []
        damage, hits = gun.damage + self.bonuses, []
        for die, target in enumerate(shared):
            if die == 1 and not switched(decision.state, "aim-all-dice"):
                damage = gun.damage
            if die == 1 and self.hostage and gun.arms.like == "shotgun":
                hits.append(deal(decision, shooter, self.hostage, damage, stray=True))
            else:
                extra = self.dishonour.take("damage", [target]) if self.dishonour.use else ()
                hits.append(deal(decision, shooter, target, damage + extra))
        return hits
