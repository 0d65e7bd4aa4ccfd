"""A campaign of like chapters, each heavy in the plot, preparation and thrown dice.

A step's cost in a late chapter can be compared with its cost in an early one.
"""

from commands.web.table_store import REFEREE, SCREEN

OPENING = """
new --seed chapters
hero Joe --player red --str 16 --spd 16 --weapon autopistol
hero Mei --player blue --str 16 --spd 16
hero Tang --player green --str 16 --spd 16
remove tang
note "The first secret." --to red
ask players
"""
"""Green's hero stays off stage throughout."""
FIRST_SECRET = 6
SEATS = (REFEREE, "red", "blue", "green", SCREEN)
_ROWS = 64
"""Every chapter has this many rows, so that snapshots fall at the same steps in each."""


def play(table, chapters):
    """Play these chapters at a `Hosted` table."""
    for n in chapters:
        for _, seat, line in chapter(table, n):
            table.do(seat, line)


def chapter(table, n):
    """Yield each step's name, seat and line. The caller carries each out before taking the next."""

    def head():
        return table.seat().campaign.head

    yield "prepare a scene", REFEREE, f"prepare -- scene Chapter{n}"
    yield "prepare a line", REFEREE, f"prepare --scene {n} -- add thug --as henchman --count 3"
    yield "prepare a note", REFEREE, f'prepare --scene {n} -- note "Rain falls on the docks."'
    yield "prepare --drop", REFEREE, f"prepare --scene {n} --line 2 --drop"
    yield "scene --open", REFEREE, f"scene --open {n} --keep heroes"
    yield "evening", REFEREE, f"evening Night{n}"
    yield "add --offstage", REFEREE, f'add "Fence {n}a" --as bystander --offstage'
    yield "enter", REFEREE, f"enter fence-{n}a"
    for _ in range(5):
        yield "note", REFEREE, 'note "The tide turns."'
        yield "say --to, by a player", "red", 'say joe "Trust nobody." --to blue'
        yield "say --to", REFEREE, f'say fence-{n}a "I know a man." --to mei'
        yield "note --to, off stage", REFEREE, 'note "You hear of it." --to green'
        yield "note --to", REFEREE, 'note "You are being followed." --to red'
    yield "disclose", REFEREE, f"disclose {head()}"
    yield "highlight", REFEREE, f"highlight {head()}"
    yield "disclose, an old entry", REFEREE, f"disclose {FIRST_SECRET}"
    yield "undo", REFEREE, "undo"
    yield "item", REFEREE, f'item key{n} --text "It is brass." --with joe'
    yield "give, by a player", "red", f"give mei key{n}"
    yield "give", REFEREE, f"give joe key{n} --secret"
    yield "item --gone", REFEREE, f"item key{n} --gone"
    yield "track", REFEREE, f"track alarm{n} --of 6"
    yield "track --add", REFEREE, f"track alarm{n} --add 2 --secret"
    yield "track --end", REFEREE, f"track alarm{n} --end"
    yield "side", REFEREE, f"side fence-{n}a heroes"
    yield "rename-player", REFEREE, "rename-player blue navy"
    yield "undo", REFEREE, "undo"
    yield "a called roll", REFEREE, "check joe awareness"
    yield "die, for a called roll", "red", "die 12"
    yield "fight", REFEREE, "fight"
    yield "declare --stunt", "red", "declare strike joe thug1 --stunt athletics"
    yield "go, asking", REFEREE, "go"
    yield "die", "red", "die 19"
    yield "die --back", REFEREE, "die --back"
    yield "die", "red", "die 18"
    yield "die, the last", "red", "die 19"
    yield "cease", REFEREE, "cease"
    yield "honour award", REFEREE, "honour award red --flair 3 --effect 3 --force Bold"
    yield "honour dismiss", REFEREE, f"honour dismiss {head()} --why Mistaken"
    yield "seen", "red", "seen"
    while len(table.seat().campaign.journal) % _ROWS:
        yield "note", REFEREE, 'note "Night falls."'
