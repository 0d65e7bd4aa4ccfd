"""The standoff that the traveller tests start from."""

from pb_events.model.events import Rolled

NEW = """new --system traveller --seed test
weapon revolver --deals 2d6 --kind single
weapon pistol --deals 2d6 --kind semi
weapon carbine --deals 3d6 --kind auto --burst 4
weapon knife --deals 2d6 --kind melee
"""
SURPRISE = "surprise --roll 6 --vs-roll 1\n"


def office(lois="--weapon revolver", rhino=""):
    """Lois, and Rhino with Endurance 12. Every other characteristic is 7."""
    return f"{NEW}hero Lois --player red {lois}\nadd Rhino --end 12 {rhino}\n"


def covered(rhino=""):
    """Round 2, with surprise spent and Rhino at gunpoint."""
    return office(rhino=rhino) + SURPRISE + "cover lois rhino\nfight\nnext\n"


def d6s(who, purpose, *faces, **fields):
    return Rolled(who, purpose, faces, sides=6, **fields)


def stats(end, strength, dex):
    return ("end", end), ("str", strength), ("dex", dex)
