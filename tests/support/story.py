"""A fight to tell, and a phase of its story."""

CAST = """
hero Joe --player red --str 14 --spd 20 --edu 12 --exp 17 --skill combat=expert --weapon autopistol
add guard --as elite --weapon rifle
add thug --as henchman --count 30
add teller --as bystander
scene Bank
fight
"""


def phase(table, heading="Round 1, phase 1"):
    (frame,) = (f for f in table.json("story")["frames"] if f["heading"] == heading)
    return " ".join(block["text"] for block in frame["blocks"])
