"""Guns and grenades: one shooter, or a volley."""

from itertools import islice
from typing import Literal

from pb_events.errors import Refusal
from pb_events.events import Modifier
from pb_events.point_blank import acting, tables
from pb_events.point_blank.commands import Shoot
from pb_events.point_blank.damage import Modifiers, deal, time_wounds, trade_offs
from pb_events.point_blank.dishonour import Dishonour
from pb_events.point_blank.events.actions import DodgeCounted, Fired
from pb_events.point_blank.events.harm import Hit, Marked
from pb_events.point_blank.events.sheets import Expended, Jammed
from pb_events.point_blank.gunplay import Gun, circumstances, gun_of, handling, jams, why_not
from pb_events.point_blank.landing import land
from pb_events.point_blank.rolls import note_unused, roll_under, standing
from pb_events.point_blank.state import Character
from pb_events.point_blank.targets import in_turn, line_up
from pb_events.point_blank.turn import Turn, switched


def shoot(turn: Turn, command: Shoot) -> None:
    state = turn.state
    hand: Literal["main", "off"] = "off" if command.off_hand else "main"
    shooters = acting.actors(
        turn, command.who, "shoot", bool(command.last), lambda c: why_not(state, c, hand)
    )
    lined_up = line_up(turn, command.targets, shooters)
    named = sum(map(len, lined_up))
    guns = [gun_of(turn, shooter, hand, command, named, len(shooters) > 1) for shooter in shooters]
    shots = places = 0
    for gun in guns:
        shots += gun.shots
        places += gun.shots * gun.spread
    only_shots = "is only 1 shot" if shots == 1 else f"are only {shots} shots"
    only_places = only_shots if places == shots else f"are only {places} dice"
    turn.dice.at_most("roll", shots, f"there {only_shots}")
    targets = in_turn(turn, lined_up, places, only_places)
    volley = _Volley(turn, command, targets, len(shooters) > 1)
    queue = iter(targets)
    for gun in guns:
        volley.fire(gun, hand, list(islice(queue, gun.shots * gun.spread)))
    note_unused(turn)
    if not state.phase:
        land(turn)


class _Volley:
    """What all the shots of one command have in common."""

    def __init__(self, turn: Turn, command: Shoot, targets: list[Character], several: bool) -> None:
        self.turn, self.command, self.several = turn, command, several
        self.hostage = self._hostage(targets) if command.hostage else None
        for target in targets:
            if target.hidden:
                turn.expose(target)
        to_hit, self.bonuses = trade_offs(turn, command)
        self.to_hit = to_hit + circumstances(command)
        self.dishonour = Dishonour(turn, command.dishonour, targets)

    def _hostage(self, targets: list[Character]) -> Character | None:
        hostage = self.turn.one(self.command.hostage)
        if any(hostage is other for other in (*targets, *self.turn.many(self.command.who))):
            raise Refusal(f"{hostage.name} cannot be the hostage too.", "Name who is in the way.")
        if not hostage.alive:
            self.turn.refuse(
                "dead", f"{hostage.name} is dead.", "A body is --cover soft.", hostage.id
            )
            return None
        self.turn.expose(hostage)
        return hostage

    def fire(self, gun: Gun, hand: Literal["main", "off"], targets: list[Character]) -> None:
        turn, command, shooter = self.turn, self.command, gun.shooter
        turn.emit(
            Fired(
                shooter.id,
                gun.kind,
                tuple([target.id for target in targets]),
                gun.shots,
                gun.arms.like if gun.arms.like != gun.kind else "",
                hand,
                command.aim,
                command.last or "",
                command.cover or "",
                self.hostage.id if self.hostage else "",
                self.several,
                gun.steadied,
            )
        )
        to_hit = handling(gun, hand) + self.to_hit
        hits: list[Hit] = []
        for first in range(0, len(targets), gun.spread):
            shared = targets[first : first + gun.spread]
            face, success = self._roll(gun, to_hit, shared)
            if success:
                hits += self._strike_home(gun, shared)
            elif self.hostage and face >= tables.STRAY and gun.arms.dice:
                hits.append(deal(turn, shooter, self.hostage, gun.damage, stray=True))
            if gun.arms.like == "grenade":
                turn.emit(Expended(shooter.id, gun.slot, gun.kind))
                break
            if jams(gun.arms, face):
                turn.emit(Jammed(shooter.id, gun.slot, gun.kind))
                break
        self.dishonour.expire(targets)
        if hits:
            time_wounds(turn, hits, shooter.id)

    def _roll(self, gun: Gun, to_hit: Modifiers, shared: list[Character]) -> tuple[int, bool]:
        hardest = shared[0] if len(shared) == 1 else max(shared, key=lambda target: target.dodge)
        self.turn.show(hardest, "dodge")
        if hardest.dodge:
            counted = self.turn.state.dodges_counted
            to_hit += (Modifier("target dodging", -hardest.dodge, "dodging"),)
            for target in shared:
                if target.dodge == hardest.dodge and target.id not in counted:
                    self.turn.emit(DodgeCounted(target.id))
        if self.dishonour.use:
            to_hit += self.dishonour.take("hit", shared)
        if gun.extreme:
            base, own = standing(gun.shooter, "combat")
            if (over := base + sum(modifier.value for modifier in own + to_hit) - 1) > 0:
                to_hit += (Modifier("extreme range", -over, "range"),)
        rolled = roll_under(self.turn, gun.shooter, "attack", "combat", to_hit, "roll", hardest.id)
        return rolled.faces[0], bool(rolled.success)

    def _strike_home(self, gun: Gun, shared: list[Character]) -> list[Hit]:
        turn, bonuses, hits = self.turn, self.bonuses, []
        for die, target in enumerate(shared):
            if not gun.arms.dice:
                turn.emit(Marked(gun.shooter.id, target.id))
                continue
            if die == 1 and not switched(turn.state, "aim-all-dice"):
                bonuses = ()
            if die == 1 and self.hostage and gun.arms.like == "shotgun":
                hits.append(deal(turn, gun.shooter, self.hostage, gun.damage + bonuses, stray=True))
            else:
                extra = self.dishonour.take("damage", [target]) if self.dishonour.use else ()
                hits.append(deal(turn, gun.shooter, target, gun.damage + bonuses + extra))
        return hits
