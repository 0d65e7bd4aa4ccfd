"""Decide `shoot`, for guns and grenades, by one shooter or by a group in a volley."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec.structs import replace

from pb_events.errors import BadUsage, Refusal
from pb_events.messages import AtTerminal, Message, Option
from pb_events.model.events import Modifier, Rolled
from pb_events.point_blank import acting, tables
from pb_events.point_blank.circumstances import Sight, common_modifiers, sight_of
from pb_events.point_blank.commands import Shoot
from pb_events.point_blank.damage import Modifiers, deal, time_wounds, trade_offs
from pb_events.point_blank.decision import Decision, decides, switched
from pb_events.point_blank.dishonour import Dishonour
from pb_events.point_blank.events.actions import DodgeCounted, Fired
from pb_events.point_blank.events.harm import Hit, Marked
from pb_events.point_blank.events.sheets import Expended, Jammed
from pb_events.point_blank.guns import Gun, gun_of, handling, jams, weapon_damage, why_not
from pb_events.point_blank.landing import land
from pb_events.point_blank.rolls import note_unused, roll_under, score_of
from pb_events.point_blank.state import Character
from pb_events.point_blank.stunts import Penalties, limit_dice, roll_stunts
from pb_events.point_blank.targets import easiest, in_turn, line_up, on_stage
from pb_events.rules.declaring import Caution, is_resolving

Seen = tuple[Character, Sight]


class HostageAtRisk(Caution, frozen=True, tag="hostage-at-risk"):
    """Warns that a shot at a group must go to a member who is behind a hostage."""


@decides
def shoot(decision: Decision, command: Shoot) -> None:
    state, hands = decision.state, command.hands
    if command.both and command.off_hand:
        raise BadUsage(
            Message(Option("both"), " fires the off hand already."),
            Message("Leave out ", Option("off_hand"), "."),
        )
    # With --both, a group's members fire whichever guns they have. So does a shooter who has lost a
    # gun since declaring.
    declared = is_resolving(decision)
    some_will_do = command.both and (declared or len(decision.many(command.who)) > 1)

    def unarmed(shooter: Character) -> acting.Obstacle | None:
        first = why_not(state, shooter, hands[0])
        second = why_not(state, shooter, "off") if command.both else None
        return None if some_will_do and not (first and second) else first or second

    shooters = acting.actors(decision, command.who, "shoot", bool(command.last), unarmed)
    hostages = on_stage(decision, command.hostage) if declared and command.hostage else None
    if hostages is not None and not any(hostage.alive for hostage in hostages):
        command = replace(command, hostage="")
    lined_up = line_up(decision, command.targets, shooters)
    guns = [
        gun_of(decision, shooter, hand, command, 1, len(shooters) > 1)
        for shooter in shooters
        for hand in hands
        if not (some_will_do and why_not(state, shooter, hand))
    ]
    lined_up = [_easiest_shots(decision, command, guns, group) for group in lined_up]
    shots = places = 0
    for gun in guns:
        if gun.arms.like == "grenade":
            gun.spread = sum(map(len, lined_up))
        shots += gun.shots
        places += gun.shots * gun.spread
    only_shots = "is only 1 shot" if shots == 1 else f"are only {shots} shots"
    only_places = only_shots if places == shots else f"are only {places} dice"
    limit_dice(decision, command, len(shooters), shots, f"there {only_shots}")
    targets = in_turn(decision, lined_up, places, only_places)
    _caution(decision, command, shooters[0], targets)
    volley, queue = Volley(decision, command, targets), iter(targets)
    volley.stunts = roll_stunts(decision, command, shooters)
    for gun in guns:
        volley.fire(gun, queue)
    note_unused(decision)
    if not state.phase:
        land(decision)


def _easiest_shots(
    decision: Decision, command: Shoot, guns: list[Gun], group: list[Character]
) -> list[Character]:
    """Return the members of a group who are easiest to hit, avoiding any behind a hostage."""
    distinct = {(gun.arms, gun.shooter.place): gun for gun in guns}.values()

    def difficulty(target: Character) -> tuple[int, ...]:
        sights = [(g, sight_of(decision, command, g.shooter, target.place, None)) for g in distinct]
        # A grenade has a die for every member, however hard they are to hit.
        aimed = (_difficulty(g, target, sight) for g, sight in sights if g.arms.like != "grenade")
        return any(sight.hostage for _, sight in sights), *max(aimed, default=())

    return easiest(decision.state, group, difficulty)


def _caution(
    decision: Decision, command: Shoot, shooter: Character, targets: list[Character]
) -> None:
    named = {decision.in_full.get(name, name) for name in command.targets}
    for target in {c.id: c for c in targets if c.place and c.id not in named}.values():
        if hostage := sight_of(decision, command, shooter, target.place, None).hostage:
            whom = "a hostage" if hostage.hidden else hostage.person
            text = Message(
                target.person,
                " is behind ",
                whom,
                ", and no other of the group stands in the clear.",
            )
            decision.emit(HostageAtRisk(text.in_words()))


class Volley:
    """The shots of one `shoot` command, with the modifiers and the hostage that they share."""

    def __init__(self, decision: Decision, command: Shoot, targets: list[Character]) -> None:
        self.decision, self.command, state = decision, command, decision.state
        self.hostage = self._hostage(targets) if command.hostage else None
        for target in targets:
            decision.expose(target)
        self.to_hit, self.bonuses = trade_offs(decision, command)
        self.stunts: Penalties = {}
        self.dishonour = Dishonour(decision, command.dishonour, targets)
        placed = state.veils or any(map(attrgetter("place"), state.characters.values()))
        self._common = None if placed else sight_of(decision, command, None, None, self.hostage)
        """The cover and range for every shot, or None if `place` can make them differ."""

    def _hostage(self, targets: list[Character]) -> Character | None:
        hostage = self.decision.one(self.command.hostage)
        if any(hostage is other for other in (*targets, *self.decision.many(self.command.who))):
            raise Refusal(
                Message(hostage.person, " cannot be the hostage too."), "Name who is in the way."
            )
        if not hostage.alive:
            message = Message(hostage.person, " is dead.")
            hint = AtTerminal("A body is --cover soft.", "A body is soft cover.")
            self.decision.refuse("dead", message, hint, hostage.id)
            return None
        self.decision.expose(hostage)
        return hostage

    def _sight(self, shooter: Character, target: Character) -> Sight:
        decision = self.decision
        decision.show(shooter, "place")
        decision.show(target, "place")
        sight = sight_of(decision, self.command, shooter, target.place, self.hostage)
        if sight.hostage:
            decision.expose(sight.hostage)
        return sight

    def fire(self, gun: Gun, queue: Iterator[Character]) -> None:
        """Fire one gun, taking a target from `queue` for each of its damage dice."""
        decision, command, shooter, arms = self.decision, self.command, gun.shooter, gun.arms
        seen: list[Seen] = []
        ids: tuple[str, ...] = ()
        for _ in range(gun.shots * gun.spread):
            target = next(queue)
            seen.append((target, self._common or self._sight(shooter, target)))
            ids += (target.id,)
        _, sight = seen[0]
        fired = Fired(
            shooter.id,
            gun.kind,
            ids,
            shots=gun.shots,
            like=arms.like if arms.like != gun.kind else "",
            hand=gun.hand,
            aim=command.aim,
            last=command.last or "",
            cover=sight.cover,
            hostage=sight.hostage.id if sight.hostage else "",
            volley=gun.in_volley,
            steadied=gun.steadied,
        )
        decision.emit(fired)
        hits: list[Hit] = []
        # Throwing the other hand's grenade may have moved this gun to another slot.
        slot = shooter.holding(gun.hand) if command.both else None
        slot = gun.slot if slot is None else slot
        for shot in range(gun.shots):
            shared = seen[shot * gun.spread : (shot + 1) * gun.spread]
            rolled, sight = self._roll(gun, shot + 1, shared)
            if rolled.success:
                self._roll_damage(gun, shared, hits)
            elif sight.hostage and rolled.faces[0] >= tables.STRAY and arms.dice:
                hits.append(
                    deal(decision, shooter.id, sight.hostage, self._damage(gun, sight), stray=True)
                )
            if arms.like == "grenade":
                decision.emit(Expended(shooter.id, slot, gun.kind))
                break
            if jams(arms, rolled.faces[0]):
                decision.emit(Jammed(shooter.id, slot, gun.kind))
                break
        if self.dishonour.use:
            self.dishonour.expire([target for target, _ in seen])
        if hits:
            time_wounds(decision, hits, shooter.id)

    def _roll(self, gun: Gun, shot: int, shared: list[Seen]) -> tuple[Rolled, Sight]:
        """Roll one shot to hit.

        A shot shared among targets is rolled against the hardest to hit.
        """
        decision, shooter = self.decision, gun.shooter
        hardest, sight = shared[0]
        for other, its in shared[1:]:
            differs = other.dodge != hardest.dodge or its is not sight
            if differs and _difficulty(gun, other, its) > _difficulty(gun, hardest, sight):
                hardest, sight = other, its
        far = sight.metres > gun.arms.range
        to_hit = handling(gun)
        if far:
            to_hit += (Modifier("long range", tables.LONG_RANGE, "range"),)
        to_hit += self.to_hit + sight.modifiers + common_modifiers(self.command, shooter)
        to_hit += self.stunts.get(shooter.id, ())
        decision.show(hardest, "dodge")
        if hardest.dodge:
            counted = decision.state.dodges_counted
            to_hit += (Modifier("target dodging", -hardest.dodge, "dodging"),)
            for target, _ in shared:
                if target.dodge == hardest.dodge and target.id not in counted:
                    decision.emit(DodgeCounted(target.id))
        if self.dishonour.use:
            to_hit += self.dishonour.take("hit", [target for target, _ in shared])
        if far and _is_extreme(gun, sight):
            base, own = score_of(decision, shooter, "combat")
            if (over := base + sum(modifier.value for modifier in own + to_hit) - 1) > 0:
                to_hit += (Modifier("extreme range", -over, "range"),)
        decision.dice.announce(hardest.id, shot, gun.shots)
        return roll_under(decision, shooter, "attack", "combat", to_hit, "roll", hardest.id), sight

    def _damage(self, gun: Gun, sight: Sight) -> Modifiers:
        far = gun.arms.like == "shotgun" and sight.metres > gun.arms.range
        if far and switched(self.decision.state, "shotgun-falloff"):
            return (
                Modifier(f"{gun.kind} at long range", tables.SHOTGUN_FALLOFF, "shotgun-falloff"),
            )
        return weapon_damage(gun.kind, gun.arms.damage)

    def _roll_damage(self, gun: Gun, shared: list[Seen], hits: list[Hit]) -> None:
        decision, shooter = self.decision, gun.shooter.id
        if not gun.arms.dice:
            for target, _ in shared:
                decision.emit(Marked(shooter, target.id))
            return
        for die, (target, sight) in enumerate(shared, 1):
            damage = self._damage(gun, sight)
            if self.bonuses and (die == 1 or switched(decision.state, "aim-all-dice")):
                damage += self.bonuses
            struck, stray = target, False
            if die == 2 and sight.hostage and gun.arms.like == "shotgun":
                struck, stray = sight.hostage, True
            elif self.dishonour.use:
                damage += self.dishonour.take("damage", [target])
            hits.append(deal(decision, shooter, struck, damage, stray, place=die, of=gun.spread))


def _is_extreme(gun: Gun, sight: Sight) -> bool:
    return sight.metres > gun.arms.range * tables.EXTREME_RANGE


def _difficulty(gun: Gun, target: Character, sight: Sight) -> tuple[bool, int]:
    far = tables.LONG_RANGE if sight.metres > gun.arms.range else 0
    return _is_extreme(gun, sight), target.dodge - far - sum(m.value for m in sight.modifiers)
