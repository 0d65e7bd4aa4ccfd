"""What lies between a shooter and a target: by the shot's own options, or else by `place`."""

from msgspec import Struct

from pb_events.model.events import Modifier
from pb_events.model.state import Spot
from pb_events.point_blank import tables
from pb_events.point_blank.commands import Place, Shoot
from pb_events.point_blank.damage import Modifiers
from pb_events.point_blank.decision import Decision, decides
from pb_events.point_blank.state import Character
from pb_events.rules import places
from pb_events.rules.decision import read_mods


class Sight(Struct, frozen=True, gc=False):
    cover: str
    hostage: Character | None
    metres: int
    modifiers: Modifiers
    """Those for cover and a hostage."""


def sight_of(
    decision: Decision,
    command: Shoot,
    shooter: Character | None,
    spot: Spot | None,
    hostage: Character | None,
) -> Sight:
    """`spot` is the target's, and `hostage` the shot's. A range set for both is the greater."""
    spot, own = spot or _NOWHERE, (shooter and shooter.place) or _NOWHERE
    if not command.hostage and spot.hostage:
        hostage = decision.state.characters.get(spot.hostage)
        hostage = hostage if hostage and hostage.alive and hostage is not shooter else None
    cover = (command.cover or spot.cover).replace("none", "")
    metres = (
        max(int(spot.range or 0), int(own.range or 0)) if command.range is None else command.range
    )
    modifiers = [Modifier(f"{cover} cover", tables.COVER[cover], "cover")] if cover else []
    # A hostage is soft cover, which counts once.
    if (hostage or command.hostage) and cover != "soft":
        modifiers.append(Modifier("hostage", tables.COVER["soft"], "cover"))
    return Sight(cover, hostage, metres, tuple(modifiers))


_NOWHERE = Spot()


def footing(command: Shoot, shooter: Character) -> Modifiers:
    """The modifiers that are the same for every target."""
    modifiers: Modifiers = ()
    if command.platform or (shooter.place and shooter.place.platform):
        modifiers += (Modifier("unsteady platform", tables.PLATFORM, "gun-modifiers"),)
    if command.blind:
        modifiers += (Modifier("firing blind", tables.BLIND, "gun-modifiers"),)
    return (*modifiers, *read_mods(command.mod)) if command.mod else modifiers


decides[Place] = places.place
