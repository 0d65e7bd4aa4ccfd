"""Casts and event builders for Point Blank's tests.

Joe and Kane both have Combat 23, three actions, and no Toughness or melee bonus.
"""

from pb_events.model.events import Modifier, Rolled

PISTOL = Modifier("autopistol", 5, "weapon-table")
REVOLVER = Modifier("revolver", 5, "weapon-table")
RIFLE = Modifier("rifle", 9, "weapon-table")
SHOTGUN = Modifier("shotgun", 9, "weapon-table")
FIST = Modifier("unarmed", 1, "weapon-table")

LEAST = {"flesh": 10, "minor": 11, "serious": 14, "critical": 18, "mortal": 22, "fatal": 26}
"""A damage total that gives each wound."""


def sheet(options="", combat="expert", **stats):
    scores = {"str": 14, "spd": 16, "edu": 12, "exp": 17} | stats
    typed = " ".join(f"--{stat} {score}" for stat, score in scores.items())
    return f"{typed} --skill combat={combat} {options}\n"


def joe(options="--weapon autopistol", **changes):
    return "hero Joe --player red " + sheet(options, **changes)


def mei(options="--weapon autopistol --skill medical=expert", **changes):
    """Her Medical is 17."""
    return "hero Mei --player blue " + sheet(options, **changes)


def kane(options="--weapon rifle", **changes):
    return "villain Kane " + sheet(options, **changes)


def thugs(count, options=""):
    return f"add thug --as henchman --count {count} {options}\n"


THUG = "add thug --as henchman\n"
TELLER = "add teller --as bystander\n"
FIGHT = "fight\n"
TO_PHASE_4 = "fight\nnext\nnext\n"
"""For a cast whose fastest has three actions."""


def rifle_shot(total, timer="5,5", who="kane", target="joe"):
    """A hit for exactly this damage, before armour and Toughness."""
    tens, last = divmod(total - 9, 10)
    return f"shoot {who} {target} --roll 2 --damage {'10,' * tens}{last} --timer {timer}\n"


def wounding(wound, timer="5,5"):
    """Kane gives Joe this wound in a fight of its own."""
    return FIGHT + rifle_shot(LEAST[wound], timer) + "cease\n"


def d20(who, purpose, face, base, *modifiers, needed, success, target="", basis="combat"):
    return Rolled(who, purpose, (face,), (), 20, modifiers, target, basis, base, needed, success)


def attack(who, target, face, *modifiers, base=23, needed=23, success=True):
    return d20(who, "attack", face, base, *modifiers, needed=needed, success=success, target=target)


def damage(who, target, faces, *modifiers, total):
    return Rolled(who, "damage", tuple(faces), (), 10, modifiers, target, total=total)


def timer(who, target, face, basis="crisis"):
    return Rolled(who, "timer", (face,), (), 10, (), target, basis, total=face)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def successes(table, line):
    """Whether each d20 of this line succeeded."""
    return [roll.success for roll in only(Rolled, table.when(line)) if roll.sides == 20]


def damage_dealt(table, line):
    """Each damage die of this line, as its target and total."""
    rolls = only(Rolled, table.when(line))
    return [(roll.target, roll.total) for roll in rolls if roll.purpose == "damage"]


def to_act(table):
    return table.json("status")["to_act"]


def moment(table):
    status = table.json("status")
    return status["round"], status["phase"]


def weapons(table, who):
    held = table.json("status")["characters"][who]["weapons"]
    return [f"{weapon['kind']} {weapon['state']}" for weapon in held]


def unjudged(table):
    """The deaths that the audit points out, as player, victim and suggested points."""
    findings = table.json("honour audit")["findings"]
    return sorted(
        (finding["player"], finding["victim"], finding["suggested"])
        for finding in findings
        if finding["kind"] == "unjudged-death"
    )
