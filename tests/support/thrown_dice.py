"""The fights in which dice thrown at the live table are tested."""

from tests.support.random_play import opening

HERO = "--str 10 --spd 16 --edu 10 --exp 10 --skill combat=experienced --weapon revolver"
STREET = f"""new --seed street
hero Joe --player red {HERO}
hero Mei --player red {HERO}
hero Sam --player blue {HERO}
add thug --as henchman --count 3 --actions 3
villain Kane {HERO} --hidden
fight
"""


def fight_in(system, seed):
    ranges = "place heroes,thug,guard --range 5" if system == "gangster" else ""
    return f"{opening(system, seed)}{ranges}\nfight\nask on"
