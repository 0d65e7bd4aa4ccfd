"""The gunfight that the gangster tests start from."""

from pb_events.model.events import Rolled

NEW = "new --system gangster --seed test\n"


def alley(fish="", paddy="", fight=""):
    """Round 1, with Fish first. His agility and pistol come to 10, and other stats are 5."""
    return (
        f"{NEW}hero Fish --player red --skill pistol=5 --weapon colt {fish}\n"
        f"add Paddy --weapon colt {paddy}\n"
        f"fight --initiative 10,9,1,2 {fight}\n"
    )


def d10s(who, purpose, *faces, **fields):
    return Rolled(who, purpose, faces, sides=10, **fields)
