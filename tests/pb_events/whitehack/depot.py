"""The firefight that the Whitehack tests start from."""

from pb_events.model.events import Rolled
from pb_events.rules.rounds.events import Attacked

NEW = "new --system whitehack --seed test\n"
KIT = "hero Kit --player red --hp 20 --av 12 --st 8"


def depot(kit="--weapon medium-ranged", goons="", hp=20):
    """Round 1: Kit with AV 12 and ST 8, then two goons with AV 10 and ST 6."""
    return (
        f"{NEW}{KIT} {kit}\n"
        f"add goon --count 2 --hp {hp} --av 10 --st 6 {goons}\n"
        "fight --initiative 6,3,2\n"
    )


def attack(face, success, target="goon1"):
    return Rolled("kit", "attack", (face,), (), 20, (), target, "AV", 12, 12, success)


def save(who, face, success):
    return Rolled(who, "save", (face,), basis="ST", base=6, needed=6, success=success)


def d6(who, purpose, face, total, **fields):
    return Rolled(who, purpose, (face,), sides=6, total=total, **fields)


def results(events):
    return [event.result for event in events if isinstance(event, Attacked)]
